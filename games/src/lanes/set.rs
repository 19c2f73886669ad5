//! Sets of lanes, for the steps that are taken in one lane at a time.

use super::LANES;

/// Some lanes, as a bit for each. Unlike a [`Mask`](super::Mask), it belongs to no instruction set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LaneSet(pub(super) u64);

impl LaneSet {
    pub const ALL: Self = Self(u64::MAX);

    /// How many lanes there are.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These lanes, and those of `other`.
    #[inline(always)]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These lanes and `lane`.
    #[inline(always)]
    #[must_use]
    pub fn with(self, lane: usize) -> Self {
        Self(self.0 | 1 << lane)
    }

    /// The lanes that are in both sets.
    #[inline(always)]
    #[must_use]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// These lanes, less those of `other`.
    #[inline(always)]
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The lanes, lowest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            // The remainder changes nothing, and spares every use of a lane its bounds check.
            let lane = (left != 0).then(|| left.trailing_zeros() as usize % LANES)?;
            left &= left - 1;
            Some(lane)
        })
    }
}
