//! The metrics of each lane's game.

use crate::lanes::{Mask, Row, Simd};

// The positions of the metrics, as in `Game::metrics`.
pub(super) const TURNS: usize = 0;
pub(super) const RESHUFFLES: usize = 1;
pub(super) const DISCARDS_TAKEN: usize = 2;
pub(super) const FIRST_CASE: usize = 3;

/// The turns that bytes can count. None adds more than 3: a draw's reshuffle, and a refill's two.
pub(super) const TURNS_HELD: u8 = u8::MAX / 3;

/// A row for each metric, with what has not been handed in yet.
pub(super) struct Counts(pub Vec<Row>);

impl Counts {
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, lanes: Mask<S>) {
        for row in &mut self.0 {
            row.set_in(lanes, 0);
        }
    }

    /// Adds the counts of `lane` to those of `game` in `columns`.
    #[inline(always)]
    pub fn hand_in(&self, lane: usize, columns: &mut [Vec<u32>], game: usize) {
        for (column, row) in columns.iter_mut().zip(&self.0) {
            column[game] += u32::from(row[lane]);
        }
    }
}
