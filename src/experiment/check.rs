//! Checks on stored experiments: whether one is whole, and how two differ.

use serde_json::Value as Json;
use sleuthsim_games::{InputError, Seat, names};

use super::{
    Entrant, Experiment, MOST_CONTENDERS, MOST_GAMES, MOST_MATCHUPS, Matchup, Method, OnBotError,
};
use crate::error::refuse;
use crate::outside::{MOVE_TIMEOUTS, ProgramRecord};

/// Whether a label cannot have this character: a list of labels is separated by spaces.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

impl Experiment {
    /// Refuses an experiment, read from a file, whose parts do not fit together.
    pub(crate) fn check(&self) -> Result<(), InputError> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("`games` must be from 1 to {MOST_GAMES}, not {}", self.games);
        }
        if !(1..=MOST_MATCHUPS).contains(&self.matchups.len()) {
            refuse!("there must be 1 to {MOST_MATCHUPS} matchups");
        }
        if self
            .rule_sets
            .iter()
            .flat_map(|rules| &rules.tables)
            .any(|&table| table >= self.tables.len())
        {
            refuse!("a rule set names a table that is not there");
        }
        if let Some(broken) = self.matchups.iter().position(|matchup| !self.holds(matchup)) {
            refuse!("the parts of matchup {} do not fit together", broken + 1);
        }
        for matchup in &self.matchups {
            for (position, Entrant { label, .. }) in matchup.bots.iter().enumerate() {
                let is_taken = matchup.bots[..position].iter().any(|other| other.label == *label);
                if label.is_empty() || label.contains(is_blank) || is_taken {
                    let label = names::excerpt(label);
                    refuse!("`{label}` cannot be a label: each bot needs its own, with no spaces");
                }
            }
        }
        if let Some(program) = self.programs.iter().find(|program| program.command.is_empty()) {
            refuse!("the program `{}` has no command", names::excerpt(&program.name));
        }
        if self.move_timeout.is_some_and(|seconds| !MOVE_TIMEOUTS.contains(&seconds)) {
            refuse!("`move_timeout` must be within {MOVE_TIMEOUTS:?} seconds");
        }
        if !self.fits_its_method() {
            refuse!("the matchups are not those of a {}", self.method.command());
        }
        Ok(())
    }

    fn holds(&self, matchup: &Matchup) -> bool {
        let is_plain =
            |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let mut parts = matchup.breakdowns.iter().flat_map(|shares| &shares.parts);
        matchup.rule_set < self.rule_sets.len()
            && (1..=Seat::LIMIT).contains(&matchup.players())
            && matchup.line_up.iter().all(|&bot| bot < matchup.bots.len())
            && (0..matchup.bots.len()).all(|bot| matchup.copies(bot) > 0)
            && [1, matchup.players()].contains(&(matchup.rotations as usize))
            && !matchup.metrics.is_empty()
            && parts.all(|&(_, metric)| metric < matchup.metrics.len())
            && matchup.breakdowns.iter().all(|shares| is_plain(&shares.table))
    }

    fn fits_its_method(&self) -> bool {
        let is_duel = |matchup: &Matchup| matchup.players() == 2 && matchup.rotations == 2;
        match (&self.method, self.matchups.as_slice()) {
            (Method::Run, matchups) => matchups.len() == 1,
            (Method::Compare { alpha, margin }, _)
                if !(*alpha > 0.0 && *alpha < 1.0 && *margin >= 0.0) =>
            {
                false
            }
            (Method::Compare { .. }, [duel]) => is_duel(duel),
            (Method::Compare { .. }, [a, b]) => a.rotations == b.rotations,
            (Method::Compare { .. }, _) => false,
            (Method::Tournament { bots }, matchups) => {
                (2..=MOST_CONTENDERS).contains(&bots.len())
                    && matchups.len() == bots.len() * (bots.len() - 1) / 2
                    && matchups.iter().all(|duel| is_duel(duel) && duel.line_up == [0, 1])
            }
            (Method::Sweep { keys }, matchups) => {
                matchups.iter().all(|matchup| matchup.cell.len() == keys.len())
            }
        }
    }

    /// The first thing that differs and matters, as `` `seed` is 1 there and 2 here``.
    pub(crate) fn difference(there: &Self, here: &Self) -> Option<String> {
        let json = |experiment: &Self| {
            let mut bare = Self { title: None, ..experiment.clone() };
            bare.rule_sets.iter_mut().for_each(|rules| rules.about.clear());
            bare.programs.iter_mut().for_each(|program| program.folder.clear());
            // Unless a late answer forfeits, the time allowed changes no result.
            bare.move_timeout.take_if(|_| experiment.on_bot_error == OnBotError::Stop);
            serde_json::to_value(bare).expect("an experiment is plain data")
        };
        let programs = there.programs.iter().zip(&here.programs);
        programs
            .filter(|(there, here)| there.name == here.name)
            .find_map(|(there, here)| ProgramRecord::difference(there, here))
            .or_else(|| first_difference("", &json(there), &json(here)))
    }
}

fn first_difference(path: &str, there: &Json, here: &Json) -> Option<String> {
    match (there, here) {
        _ if there == here => None,
        (Json::Object(there), Json::Object(here)) => {
            there.keys().chain(here.keys()).find_map(|key| {
                let [there, here] =
                    [there, here].map(|object| object.get(key).unwrap_or(&Json::Null));
                first_difference(format!("{path}.{key}").trim_start_matches('.'), there, here)
            })
        }
        (Json::Array(there), Json::Array(here)) if there.len() == here.len() => {
            let mut pairs = there.iter().zip(here).zip(1..);
            pairs.find_map(|((there, here), number)| {
                first_difference(&format!("{path}[{number}]"), there, here)
            })
        }
        (Json::Array(there), Json::Array(here)) => {
            Some(format!("`{path}` has {} entries there and {} here", there.len(), here.len()))
        }
        (Json::String(there), Json::String(here)) if there.contains('\n') => {
            let same =
                there.lines().zip(here.lines()).take_while(|(there, here)| there == here).count();
            Some(format!("`{path}` differs from its line {} on", same + 1))
        }
        _ => {
            let show = |value: &Json| {
                if value.is_null() { "absent".into() } else { names::excerpt(&value.to_string()) }
            };
            Some(format!("`{path}` is {} there and {} here", show(there), show(here)))
        }
    }
}
