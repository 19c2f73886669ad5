//! What everyone saw of a seat's latest turn. A batch keeps no other history.

use super::hands::NONE;
use crate::lanes::{Bytes, Mask, Row, Simd};

/// What everyone saw of one seat's latest turn in each game. Before its first, it did nothing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LastTurn<S: Simd> {
    /// Where it began by drawing.
    pub drew: Mask<S>,
    /// The card that it took, or [`NONE`].
    pub took: Bytes<S>,
    /// The latest discard, if it drew with that on top of the pile, or [`NONE`].
    pub passed: Bytes<S>,
    /// Where it solved a case.
    pub solved: Mask<S>,
    /// The card that it discarded, or [`NONE`].
    pub discarded: Bytes<S>,
}

/// [`LastTurn`] at rest.
#[derive(Clone, Copy)]
pub(super) struct Deeds {
    /// The card that it took, [`NONE`] if it drew, and [`Self::NO_TURN`] before its first turn.
    pub took: Row,
    pub passed: Row,
    pub case: Row,
    pub discarded: Row,
}

impl Deeds {
    pub const EMPTY: Self =
        Self { took: Row::ZERO, passed: Row::ZERO, case: Row::ZERO, discarded: Row::ZERO };
    const NO_TURN: u8 = NONE - 1;

    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, lanes: Mask<S>) {
        self.took.set_in(lanes, Self::NO_TURN);
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> LastTurn<S> {
        let took = self.took.get(simd);
        let (has_played, drew) = (!took.equals(Self::NO_TURN), took.equals(NONE));
        LastTurn {
            drew,
            took: has_played.pick(took, NONE),
            passed: drew.pick(self.passed.get(simd), NONE),
            solved: has_played & !self.case.get(simd).equals(NONE),
            discarded: has_played.pick(self.discarded.get(simd), NONE),
        }
    }
}
