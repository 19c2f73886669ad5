//! What the harness needs of a game that can be played in batches.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Vectors;
use crate::{AnyBot, Fault, Game, Seat};

/// A game with an engine for batches.
pub trait Batched: Game {
    /// A place for one thread to play this line-up, unless a bot has no batch form or lanes cannot
    /// hold these rules.
    fn batch(game: &Arc<Self>, bots: &[AnyBot<Self>], vectors: Vectors) -> Option<Box<dyn Batch>>;
}

/// Plays games side by side, to the same ends as [`Game::apply`] would.
pub trait Batch: Send {
    /// Plays `schedule`. A fault in any game ends all its games.
    fn play(&mut self, schedule: &Programme<'_>) -> Result<&Scoreboard, Fault>;

    /// Whose bot was last asked. It is to blame for a fault or a panic.
    fn active_seat(&self) -> Option<Seat>;
}

/// Some deals, each to be played in the same number of rotations.
///
/// The games are counted rotation after rotation. Deals go by their numbers, so that none can be in
/// two lanes, where a bot would see in one what is hidden from it in the other.
pub struct Programme<'a> {
    /// The run's seed.
    pub seed: u64,
    /// The numbers of the deals.
    pub deals: Range<u64>,
    /// Game after game, the place in the line-up of the bot at each seat.
    pub seatings: &'a [u8],
    /// Once it is set, the games that are not over are left.
    pub cancel: &'a AtomicBool,
}

/// How the games of a [`Programme`] ended. Each column has a value for each game.
#[derive(Debug, Default)]
pub struct Scoreboard {
    /// False for a game that was left, to be played singly. Its other values mean nothing.
    pub is_played: Vec<bool>,
    /// The index of the seat that won, or [`Scoreboard::NOBODY`].
    pub winners: Vec<u8>,
    /// A column for each seat.
    pub scores: Vec<Vec<u8>>,
    /// A column for each of [`Game::metrics`].
    pub metrics: Vec<Vec<u32>>,
}

impl Scoreboard {
    /// The winner of an unfinished game.
    pub const NOBODY: u8 = u8::MAX;

    /// Makes room for this many games, none of them played.
    pub(crate) fn clear(&mut self, games: usize, seats: usize, metrics: usize) {
        fn blank<T: Clone + Default>(column: &mut Vec<T>, games: usize) {
            column.clear();
            column.resize(games, T::default());
        }
        self.scores.resize(seats, Vec::new());
        self.metrics.resize(metrics, Vec::new());
        blank(&mut self.is_played, games);
        blank(&mut self.winners, games);
        self.scores.iter_mut().for_each(|column| blank(column, games));
        self.metrics.iter_mut().for_each(|column| blank(column, games));
    }
}
