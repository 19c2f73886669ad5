//! Where a pawn may end its move.

use std::hint::select_unpredictable;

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
    /// The other pawns. The agency stands in for any that are missing, since it is never occupied.
    others: [Space; MOST_PLAYERS - 1],
    /// Whether a station is within the allowance.
    walks_to_subway: bool,
}

impl<'a> Destinations<'a> {
    /// The move of a pawn on `from` that may take `allowance` steps, among the `other_pawns`.
    ///
    /// # Panics
    /// If there are more than three other pawns.
    #[inline(always)]
    pub fn new(
        board: &'a Board,
        from: Space,
        allowance: u8,
        other_pawns: impl IntoIterator<Item = Space>,
    ) -> Self {
        let mut others = [board.agency(); MOST_PLAYERS - 1];
        other_pawns.into_iter().enumerate().for_each(|(at, pawn)| others[at] = pawn);
        let allowance = allowance.min(ANYWHERE);
        let from = board.footing(from);
        let walks_to_subway = from.steps_to_subway <= allowance;
        Self { board, steps: board.steps_of_move(from), allowance, others, walks_to_subway }
    }

    /// Whether the move may end on `space`.
    #[inline(always)]
    pub fn contains(&self, space: Space) -> bool {
        let Some(&steps) = self.steps.get(space.index()) else { return false };
        let footing = self.board.footing(space);
        // `|` and `&` do not branch, and none of these tests can be predicted.
        let in_reach = (steps <= self.allowance) | (self.walks_to_subway & footing.is_station);
        (in_reach || self.clone().reaches_past_a_pawn(space))
            && !footing.is_window
            && !self.is_occupied(space)
    }

    #[inline(always)]
    fn is_occupied(&self, space: Space) -> bool {
        self.others.contains(&space) && self.board.footing(space).is_narrow
    }

    /// The occupied spaces that are within the allowance, and so extend it to their neighbours.
    #[inline]
    fn pawns_met(&self) -> impl Iterator<Item = Space> {
        let is_met = |&pawn: &Space| self.steps[pawn.index()] <= self.allowance;
        self.others.into_iter().filter(is_met).filter(|&pawn| self.is_occupied(pawn))
    }

    // This and `nearest_among_pawns` take a copy so that the usual path keeps `self` in registers.
    #[cold]
    fn reaches_past_a_pawn(self, space: Space) -> bool {
        let to_station = self.board.kind(space) == SpaceKind::Station;
        let steps =
            if to_station { self.board.steps_from_subway() } else { self.board.steps_from(space) };
        self.pawns_met().any(|pawn| steps[pawn.index()] == 1)
    }

    /// All of them, as a bit set.
    pub fn to_set(&self) -> SpaceSet {
        let mut set = SpaceSet::default();
        for (word, steps) in set.words.iter_mut().zip(self.steps.chunks(64)) {
            *word = at_most(steps, self.allowance);
        }
        let mut reaches_subway = self.walks_to_subway;
        for pawn in self.pawns_met() {
            self.board.adjacent(pawn).iter().for_each(|&space| set.insert(space));
            reaches_subway |= self.board.steps_from_subway()[pawn.index()] == 1;
        }
        if reaches_subway {
            self.board.stations().iter().for_each(|&station| set.insert(station));
        }
        for (word, windows) in set.words.iter_mut().zip(&self.board.windows().words) {
            *word &= !windows;
        }
        let occupied = self.others.into_iter().filter(|&pawn| self.is_occupied(pawn));
        occupied.for_each(|pawn| set.remove(pawn));
        set
    }

    /// The one with the fewest [`Board::steps`] to `target`; of equals, the earliest in the table.
    ///
    /// # Panics
    /// If `target` has no number, or another pawn stands where this one does and it cannot leave.
    #[inline(always)]
    pub fn nearest_to(&self, target: Space) -> Space {
        let rings = self.board.rings_around(target);
        // No walk ends nearer than this, so the search can skip the rings within.
        let least = self.steps[target.index()].saturating_sub(self.allowance);
        let first = usize::from(rings.starts[usize::from(least)]);
        let is_walk = |space: &Space| self.steps[space.index()] <= self.allowance;
        let on_foot = first + rings.spaces[first..].iter().take_while(|at| !is_walk(at)).count();
        let best = select_unpredictable(self.walks_to_subway, on_foot.min(rings.station), on_foot);
        let nearest = rings.spaces[best];

        // A pawn takes the move further only if it stands at the very end of the allowance.
        let extends = |&pawn: &Space| {
            pawn != self.board.agency() && self.steps[pawn.index()] == self.allowance
        };
        if self.others.iter().any(extends) || self.is_occupied(nearest) {
            return self.clone().nearest_among_pawns(target, best);
        }
        nearest
    }

    /// `alone` is the position in the rings of the nearest destination if there were no pawns.
    #[cold]
    fn nearest_among_pawns(self, target: Space, alone: usize) -> Space {
        let (board, rings) = (self.board, self.board.rings_around(target));
        let mut first = alone;
        for pawn in self.pawns_met().filter(|pawn| self.steps[pawn.index()] == self.allowance) {
            let least = board.steps(target, pawn).saturating_sub(1);
            first = first.min(rings.starts[usize::from(least)].into());
            if board.steps_from_subway()[pawn.index()] == 1 {
                first = first.min(rings.station);
            }
        }
        let nearest = rings.spaces[first..].iter().find(|&&space| self.contains(space));
        *nearest.expect("a pawn may stay where it is")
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
