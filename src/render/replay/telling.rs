//! A game that was played again, with all that is said of it.

use std::fmt::Write;

use serde_json::{Map, Value as Json, json};

use super::page::{Billing, page};
use crate::error::Error;
use crate::play::{Conclusion, Story};
use crate::render::sentences::cheat_notice;
use crate::spec::{Experiment, Matchup};

/// One game, played again.
pub struct Replay {
    /// With only the game's own matchup.
    pub(crate) experiment: Experiment,
    /// The matchup's number in the whole experiment.
    pub(crate) matchup: usize,
    pub(crate) game_number: u64,
    pub(crate) story: Story,
}

impl Replay {
    fn played(&self) -> &Matchup {
        &self.experiment.matchups[0]
    }

    /// The game's name, its rules, the seed and the deal's number.
    fn facts(&self) -> (&str, &str, u64, u64) {
        let Experiment { game, rule_sets, seed, .. } = &self.experiment;
        let (deal, _) = self.played().locate(self.game_number);
        (game, &rule_sets[self.played().rule_set].about, *seed, deal + 1)
    }

    /// The label at each seat.
    fn seating(&self) -> Vec<String> {
        self.story.seating.iter().map(|&place| self.played().label(place.into()).into()).collect()
    }

    fn result(&self, end: &Conclusion) -> String {
        match end.winner {
            Some(seat) => format!("Winner: seat {seat}, {}", self.seating()[seat.index()]),
            None => "Unfinished: nobody wins".to_owned(),
        }
    }

    fn metrics(&self, end: &Conclusion) -> String {
        let metrics = self.played().metrics.iter().zip(&end.metrics);
        metrics.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
    }

    /// The game for people, one event a line.
    pub fn text(&self) -> String {
        let Self { matchup, game_number, .. } = self;
        let ((game, rules, seed, deal), seating) = (self.facts(), self.seating());
        let mut text = format!("{game}, seed {seed}, rules: {rules}\n");
        let _ = writeln!(text, "Game {game_number} of matchup {matchup}, on deal {deal}");
        for (label, seat) in seating.iter().zip(1..) {
            let _ = writeln!(text, "Seat {seat}: {label}");
        }
        for turn in self.story.events.chunk_by(|one, next| one.turn == next.turn) {
            let _ = match turn[0].turn {
                0 => writeln!(text, "\nSet-up"),
                number => writeln!(text, "\nTurn {number}"),
            };
            turn.iter().for_each(|event| text.extend(["  ", &event.text, "\n"]));
        }
        let Ok(end) = &self.story.end else { return text };
        forfeits(end).for_each(|forfeit| text.extend(["\n", &forfeit]));
        format!("{text}\n{}\n{}\n", self.result(end), self.metrics(end))
    }

    /// The game as one HTML page, which needs no network.
    pub fn html(&self) -> String {
        let Self { matchup, game_number, .. } = self;
        let ((game, rules, seed, deal), seating) = (self.facts(), self.seating());
        let (result, details) = match &self.story.end {
            Ok(end) => (self.result(end), forfeits(end).chain([self.metrics(end)]).collect()),
            Err(error) => ("A failure stopped the game".to_owned(), vec![error.to_string()]),
        };
        let cheats = self.played().bots.iter().filter(|bot| bot.cheats);
        let billing = Billing {
            title: format!("{game}, game {game_number}"),
            facts: vec![
                seating.join(", "),
                format!("matchup {matchup}"),
                format!("deal {deal}"),
                format!("seed {seed}"),
                format!("rules: {rules}"),
            ],
            seating,
            warnings: cheats.map(|bot| cheat_notice(&bot.label)).collect(),
            result,
            details,
        };
        page(&billing, &self.story)
    }

    /// The game for programs: a `game` object, the events and decisions in order, and a `result`.
    pub fn json_lines(&self) -> Vec<Json> {
        let Self { matchup, game_number, story, .. } = self;
        let ((game, rules, seed, deal), seating) = (self.facts(), self.seating());
        let mut lines = vec![json!({
            "event": "game", "game": game, "rules": rules, "seed": seed, "matchup": matchup,
            "game_number": game_number, "deal": deal, "seating": seating,
        })];
        let mut decisions = story.decisions.iter().peekable();
        for told in 0..=story.events.len() {
            while let Some(decision) = decisions.next_if(|decision| decision.after_events <= told) {
                lines.push(
                    json!({"event": "decision", "seat": decision.seat, "action": decision.action.1, "action_id": decision.action.0}),
                );
            }
            lines.extend(story.events.get(told).map(|event| {
                let mut line = event.data.as_object().cloned().unwrap_or_default();
                line.extend([
                    ("turn".into(), event.turn.into()),
                    ("text".into(), event.text.as_str().into()),
                ]);
                Json::Object(line)
            }));
        }
        lines.extend(self.story.end.as_ref().ok().map(|end| {
            let metrics: Map<_, _> = self.played().metrics.iter().zip(&end.metrics).map(|(name, value)| (name.clone(), json!(value))).collect();
            let forfeits: Vec<_> = end.forfeits.iter().map(|(seat, cause)| json!({"seat": seat, "cause": cause})).collect();
            json!({
                "event": "result", "winner_seat": end.winner, "winner_bot": end.winner.map(|seat| &seating[seat.index()]),
                "metrics": metrics, "forfeits": forfeits,
            })
        }));
        lines
    }

    /// The failure that cut the game short, if one did.
    pub fn into_result(self) -> Result<(), Error> {
        Ok(self.story.end.map(drop)?)
    }
}

fn forfeits(end: &Conclusion) -> impl Iterator<Item = String> {
    end.forfeits.iter().map(|(seat, cause)| format!("Seat {seat} forfeits: {cause}"))
}
