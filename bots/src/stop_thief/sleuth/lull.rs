//! What has happened since anyone tried an arrest on this thief.

use sleuthsim_games::stop_thief::{Event, StopThief};
use sleuthsim_games::{Seat, View};

use super::MOST_PLAYERS;

/// How many turns the bot looks back for the last arrest.
const LONGEST_LULL: u32 = 80;
/// How much of the certainty that a tip gave is left after each move of the thief.
const TIP_FADES: f64 = 0.8;

/// It follows one game, so each event is read once.
#[derive(Default)]
pub struct Lull {
    /// How many events have been read.
    seen: usize,
    now: Moment,
    /// When each seat had its latest tip.
    tips: [Option<Moment>; MOST_PLAYERS],
}

/// Counted from the start of the lull.
#[derive(Clone, Copy, Default)]
struct Moment {
    turns: u32,
    moves: u32,
}

impl Lull {
    pub fn follow(&mut self, view: View<'_, StopThief>) {
        let history = view.history();
        if self.seen == 0 {
            // In a search, the bot takes its seat in a game that is under way.
            self.seen = history.since(0).rposition(begins_lull).unwrap_or(0);
        }
        for event in history.since(self.seen) {
            // Counting takes no branch, and the kind of an event could not be predicted.
            self.now.turns += u32::from(matches!(event, Event::TurnBegan { .. }));
            self.now.moves += u32::from(matches!(event, Event::ThiefMoved { .. }));
            match event {
                Event::Tipped { seat, .. } => self.tips[seat.index()] = Some(self.now),
                _ if begins_lull(event) => *self = Self::default(),
                _ => {}
            }
        }
        self.seen = history.len();
    }

    /// How many turns it has lasted, as far as the bot looks back.
    pub fn turns(&self) -> u32 {
        self.now.turns.min(LONGEST_LULL)
    }

    /// What is left of the certainty that a tip gave `seat`.
    pub fn tip(&self, seat: Seat) -> f64 {
        let tip = self.tips[seat.index()].filter(|tip| self.now.turns - tip.turns <= LONGEST_LULL);
        tip.map_or(0.0, |tip| (tip.moves..self.now.moves).fold(1.0, |left, _| left * TIP_FADES))
    }
}

fn begins_lull(event: Event) -> bool {
    matches!(event, Event::Arrest { .. } | Event::ThiefStarted { .. })
}
