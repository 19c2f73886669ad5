//! A fully resolved experiment: a list of matchups, played on the same deals.
//!
//! These types are stored in `manifest.json`, so a new field needs a default.

mod check;
mod plan;
mod rule_set;
mod shard;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sleuthsim_games::{Deal, Purpose, Value};

pub(crate) use check::is_blank;
pub use plan::{Draft, Plan};
pub(crate) use rule_set::{RuleSet, TableText};
pub use shard::Shard;

use crate::outside::ProgramRecord;

/// The most matchups of one experiment.
pub(crate) const MOST_MATCHUPS: usize = 2_000;
/// The most games of one matchup.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000;
/// The most bots of a tournament.
pub(crate) const MOST_CONTENDERS: usize = crate::stats::RoundRobin::MOST_BOTS;

/// Everything that the results depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    pub(crate) title: Option<String>,
    pub(crate) game: String,
    pub(crate) method: Method,
    pub(crate) seed: u64,
    /// For each matchup, before rounding up to whole deals.
    pub(crate) games: u64,
    pub(crate) fixed_seats: bool,
    pub(crate) per_game: bool,
    /// Whether the balance statistics that cost time are gathered.
    pub(crate) balance: bool,
    pub(crate) on_bot_error: OnBotError,
    /// The bots that run in other processes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) programs: Vec<ProgramRecord>,
    /// How many seconds a program has for an answer, if there are programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) move_timeout: Option<f64>,
    pub(crate) rule_sets: Vec<RuleSet>,
    /// The tables that rule sets use in place of the standard ones.
    pub(crate) tables: Vec<TableText>,
    pub(crate) matchups: Vec<Matchup>,
}

/// The question that an experiment answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Method {
    Run,
    /// Either one matchup of A and B, or two: A and the field, then B and the field.
    Compare {
        alpha: f64,
        margin: f64,
    },
    /// One matchup for each pair of `bots`, in the order (1,2), (1,3), …, (2,3), …
    Tournament {
        bots: Vec<String>,
    },
    /// One matchup for each cell of the grid. The last key changes fastest.
    Sweep {
        keys: Vec<String>,
    },
}

impl Method {
    pub fn command(&self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Compare { .. } => "compare",
            Self::Tournament { .. } => "tournament",
            Self::Sweep { .. } => "sweep",
        }
    }
}

/// What happens when a bot fails or plays illegally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OnBotError {
    Stop,
    Forfeit,
}

/// One line-up under one set of rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Matchup {
    /// The value of each key of a sweep.
    pub cell: Vec<Value>,
    /// A position in the experiment's `rule_sets`.
    pub rule_set: usize,
    /// The distinct bots.
    pub bots: Vec<Entrant>,
    /// For each place of the line-up, a position in `bots`.
    pub line_up: Vec<usize>,
    /// The games of one deal: 1, or one for each seat.
    pub rotations: u32,
    /// The names of what each game counts, `turns` first.
    pub metrics: Vec<String>,
    pub breakdowns: Vec<Shares>,
}

/// A bot under its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entrant {
    pub label: String,
    /// `name:key=value:…`, with every parameter.
    pub spec: String,
    pub cheats: bool,
}

/// The stored form of a [`sleuthsim_games::Breakdown`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shares {
    pub table: String,
    pub column: String,
    pub parts: Vec<(String, usize)>,
}

impl Matchup {
    pub fn players(&self) -> usize {
        self.line_up.len()
    }

    /// How many seats the bot at this position of `bots` fills.
    pub fn copies(&self, bot: usize) -> u32 {
        self.line_up.iter().filter(|&&seated| seated == bot).count() as u32
    }

    /// The label of the bot at this place of the line-up.
    pub fn label(&self, place: usize) -> &str {
        &self.bots[self.line_up[place]].label
    }

    /// The labels of the line-up, separated by spaces.
    pub fn labels(&self) -> String {
        (0..self.players()).map(|place| self.label(place)).collect::<Vec<_>>().join(" ")
    }

    /// The number, from 1, of this rotation (from 0) of this deal (from 0).
    pub fn game_number(&self, deal: u64, rotation: u32) -> u64 {
        deal * u64::from(self.rotations) + u64::from(rotation) + 1
    }

    /// Fills `seating` with the place in the line-up of the bot at each seat.
    ///
    /// The line-up is shuffled for the deal, so that no bot always follows the same neighbour.
    #[inline]
    pub fn seat(&self, deal: Deal, rotation: u32, seating: &mut [u8]) {
        const SEATING: Purpose = Purpose::named("seating");
        let players = seating.len();
        seating.iter_mut().zip(0..).for_each(|(seat, place)| *seat = place);
        if self.rotations > 1 {
            deal.stream(SEATING).shuffle(seating);
            seating.rotate_left(rotation as usize % players);
        }
    }
}

impl Experiment {
    /// The deal at this position, from 0.
    #[inline]
    pub(crate) fn deal(&self, position: u64) -> Deal {
        Deal::new(self.seed, position + 1)
    }

    /// The deals of the matchup that plays the most.
    pub(crate) fn deals(&self) -> u64 {
        self.matchups.iter().map(|matchup| self.deals_of(matchup)).max().unwrap_or(0)
    }

    pub(crate) fn deals_of(&self, matchup: &Matchup) -> u64 {
        self.games.div_ceil(u64::from(matchup.rotations))
    }

    /// How many of `deals` this matchup plays. They are the first ones.
    pub(crate) fn deals_within(&self, matchup: &Matchup, deals: &Range<u64>) -> u64 {
        deals.end.min(self.deals_of(matchup)).saturating_sub(deals.start)
    }

    /// The games of all matchups on `deals`.
    pub(crate) fn games_within(&self, deals: &Range<u64>) -> u64 {
        let games = |matchup| self.deals_within(matchup, deals) * u64::from(matchup.rotations);
        self.matchups.iter().map(games).sum()
    }

    /// The metrics of all matchups, in order of first appearance.
    pub(crate) fn metric_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.matchups.iter().flat_map(|matchup| &matchup.metrics) {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
        names
    }

    /// The labels of a comparison's A, B and field.
    pub(crate) fn contenders(&self) -> (&str, &str, Vec<&str>) {
        let first = &self.matchups[0];
        match self.matchups.get(1) {
            Some(second) => (
                first.label(0),
                second.label(0),
                (1..first.players()).map(|place| first.label(place)).collect(),
            ),
            None => (first.label(0), first.label(1), Vec::new()),
        }
    }

    /// A sweep's cell as `key=value key=value`; empty for any other matchup.
    pub(crate) fn cell_name(&self, matchup: &Matchup) -> String {
        let Method::Sweep { keys } = &self.method else { return String::new() };
        let pairs = keys.iter().zip(&matchup.cell).map(|(key, value)| format!("{key}={value}"));
        pairs.collect::<Vec<_>>().join(" ")
    }
}
