//! Where a pawn may end its move.

use arrayvec::ArrayVec;

use super::board::NO_WAY;
use super::{Board, MOST_PLAYERS, Space, SpaceKind, SpaceSet};

/// The allowance of a move that may end anywhere.
pub(super) const ANYWHERE: u8 = NO_WAY - 1;

/// The spaces on which one move may end. Making one costs a few look-ups.
#[derive(Clone, Debug)]
pub struct Destinations<'a> {
    board: &'a Board,
    /// The steps to every space.
    steps: &'a [u8],
    allowance: u8,
    /// The occupied spaces that are within the allowance, and so extend it to their neighbours.
    met: ArrayVec<Space, { MOST_PLAYERS - 1 }>,
    /// The occupied spaces that are not.
    beyond: ArrayVec<Space, { MOST_PLAYERS - 1 }>,
    reaches_subway: bool,
}

impl<'a> Destinations<'a> {
    /// The move of a pawn on `from` that may take `allowance` steps, among the `other_pawns`.
    ///
    /// # Panics
    /// If there are more than three other pawns.
    #[inline]
    pub fn new(
        board: &'a Board,
        from: Space,
        allowance: u8,
        other_pawns: impl IntoIterator<Item = Space>,
    ) -> Self {
        let allowance = allowance.min(ANYWHERE);
        let subway = board.steps_from_subway();
        let steps = if subway[from.index()] == 0 { subway } else { board.steps_from(from) };
        let (met, beyond) = (ArrayVec::new(), ArrayVec::new());
        let reaches_subway = subway[from.index()] <= allowance;
        let mut all = Self { board, steps, allowance, met, beyond, reaches_subway };
        for pawn in other_pawns {
            if matches!(board.kind(pawn), SpaceKind::Agency | SpaceKind::Station) {
                continue;
            }
            if steps[pawn.index()] <= allowance {
                all.met.push(pawn);
                all.reaches_subway |= subway[pawn.index()] == 1;
            } else {
                all.beyond.push(pawn);
            }
        }
        all
    }

    /// Whether the move may end on `space`.
    #[inline]
    pub fn contains(&self, space: Space) -> bool {
        let Some(&steps) = self.steps.get(space.index()) else { return false };
        let kind = self.board.kind(space);
        let in_reach = steps <= self.allowance
            || self.met.iter().any(|&pawn| self.board.steps(pawn, space) == 1)
            || (self.reaches_subway && kind == SpaceKind::Station);
        in_reach && kind != SpaceKind::Window && !self.occupied().any(|pawn| pawn == space)
    }

    #[inline]
    fn occupied(&self) -> impl Iterator<Item = Space> {
        self.met.iter().chain(&self.beyond).copied()
    }

    /// All of them, as a bit set.
    pub fn to_set(&self) -> SpaceSet {
        let mut set = SpaceSet::default();
        for (word, steps) in set.words.iter_mut().zip(self.steps.chunks(64)) {
            *word = at_most(steps, self.allowance);
        }
        for &pawn in &self.met {
            self.board.adjacent(pawn).iter().for_each(|&space| set.insert(space));
        }
        if self.reaches_subway {
            self.board.stations().iter().for_each(|&station| set.insert(station));
        }
        for (word, windows) in set.words.iter_mut().zip(&self.board.windows().words) {
            *word &= !windows;
        }
        self.occupied().for_each(|pawn| set.remove(pawn));
        set
    }

    /// The one with the fewest [`Board::steps`] to `target`; of equals, the earliest in the table.
    ///
    /// # Panics
    /// If `target` has no number, or another pawn stands where this one does and it cannot leave.
    #[inline]
    pub fn nearest_to(&self, target: Space) -> Space {
        // No destination is nearer than this, so the search can skip the rings within.
        let mut least = self.steps[target.index()].saturating_sub(self.allowance);
        for &pawn in &self.met {
            least = least.min(self.board.steps(target, pawn).saturating_sub(1));
        }
        if self.reaches_subway {
            least = least.min(self.board.steps_from_subway()[target.index()]);
        }
        let mut outwards = self.board.outwards(target, least).iter().copied();
        let nearest = if self.met.is_empty() && !self.reaches_subway {
            outwards.find(|space| self.steps[space.index()] <= self.allowance)
        } else {
            outwards.find(|&space| self.contains(space))
        };
        nearest.expect("a pawn may stay where it is")
    }
}

/// One bit for each of up to 64 `values`, set if the value is at most `limit`.
#[inline]
fn at_most(values: &[u8], limit: u8) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0_u8; 64];
    flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = u8::from(value <= limit));
    let bytes = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    bytes
        .enumerate()
        .fold(0, |bits, (at, eight)| bits | eight.wrapping_mul(GATHER) >> 56 << (8 * at))
}
