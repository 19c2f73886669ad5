//! The pieces of Liar's Dice, and one game in progress.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use sleuthsim::games::{Rng, Seat};

pub const FACES: usize = 6;

/// How many of a seat's dice show each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cup(pub [usize; FACES]);

impl Cup {
    pub fn roll(dice: usize, rng: &mut Rng) -> Self {
        let mut cup = Self::default();
        (0..dice).for_each(|_| cup.0[rng.below(FACES)] += 1);
        cup
    }

    pub fn showing(self, face: usize) -> usize {
        self.0[face - 1]
    }
}

impl Display for Cup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = (1..=FACES).flat_map(|face| vec![face.to_string(); self.showing(face)]);
        formatter.write_str(&dice.collect::<Vec<_>>().join(" "))
    }
}

/// The claim that at least `count` dice on the table show `face`. Bids rise by count, then by face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bid {
    pub count: usize,
    pub face: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Bid(Bid),
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Rolled { seat: Seat, cup: Option<Cup> },
    Bid { seat: Seat, bid: Bid },
    Called { seat: Seat },
    Showed { seat: Seat, cup: Cup },
    Scored { seat: Seat, was_lie: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub cups: Vec<Cup>,
    pub points: Vec<u32>,
    pub to_act: Seat,
    /// The last bid of this round, and who made it.
    pub standing: Option<(Seat, Bid)>,
    pub events: Vec<Event>,
    pub luck: Rng,
}

/// What one seat may know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Observation {
    pub cup: Cup,
    pub bid: Option<Bid>,
    pub points: Vec<u32>,
}
