//! The exact posterior over the thief's states.

use std::fmt::{self, Debug};
use std::hint::select_unpredictable;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::weight::Entry;
use super::{Space, ThiefState};
use crate::Rng;

/// Evidence that no trail of the thief fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no trail of the thief fits")]
#[non_exhaustive]
pub struct Impossible;

/// Where the thief can be, and how likely each place is. A [`Tracker`](super::Tracker) or a
/// [`View`](crate::View) has one. Whatever is possible has a probability above zero.
#[derive(Default)]
pub struct Belief {
    /// The entries, amid working memory.
    pub(super) buffer: Vec<Entry>,
    /// Where the entries are: by rising state, each once.
    pub(super) live: Range<usize>,
    /// The sum of their weights, taken in order, so that a certain space gets exactly 1.
    pub(super) total: f64,
}

impl Belief {
    /// Each space that he can be on, by rising number, with its probability.
    #[inline]
    pub fn spaces(&self) -> impl Iterator<Item = (Space, f64)> + '_ {
        let by_space = self.entries().chunk_by(|one, other| one.space == other.space);
        by_space.map(|entries| (entries[0].space, self.share(sum(entries))))
    }

    /// Each state that he can be in, in rising order, with its probability.
    #[inline]
    pub fn states(&self) -> impl ExactSizeIterator<Item = (ThiefState, f64)> + Clone + '_ {
        self.entries().iter().map(|entry| (entry.state, self.share(entry.plain())))
    }

    /// The probability that he is on `space`.
    #[inline]
    pub fn probability(&self, space: Space) -> f64 {
        let rest = &self.entries()[self.entries().partition_point(|entry| entry.space < space)..];
        match rest.iter().take_while(|entry| entry.space == space).count() {
            0 => 0.0,
            count => self.share(sum(&rest[..count])),
        }
    }

    /// The likeliest of the spaces that `counts` accepts, with its probability to 12 decimals.
    ///
    /// The scan goes by rising number from `lowest`, which must be the first that counts. A later
    /// space replaces the best so far only if it is likelier by more than `margin`.
    #[inline(always)]
    pub fn likeliest(
        &self,
        lowest: Space,
        margin: f64,
        counts: impl Fn(Space) -> bool,
    ) -> (Space, f64) {
        // Selects stand in for branches, which could not be predicted, and integers for floats,
        // whose sums and selects take several times as long. The scale is the power of two that
        // brings the total to between 2⁶⁰ and 2⁶¹, or anything if there is no total.
        let scale = f64::from_bits((2 * 1023 + 60 - (self.total.to_bits() >> 52)) << 52);
        let whole = self.total * scale;
        let margin = (margin.clamp(0.0, 1.0) * whole) as i64;
        let (mut best, mut bar) = (lowest, margin);
        let (mut space, mut weight) = (lowest, 0);
        for entry in self.entries() {
            let so_far = select_unpredictable(entry.space == space, weight, 0);
            (space, weight) = (entry.space, so_far + (entry.plain() * scale) as i64);
            // A space that leads on part of its weight goes on to take the rest.
            let leads = ((weight > bar) | (space == best)) & counts(space);
            best = select_unpredictable(leads, space, best);
            bar = select_unpredictable(leads, weight + margin, bar);
        }
        (best, ((bar - margin) as f64 / whole.max(1.0)).min(1.0))
    }

    /// The space that [`Belief::likeliest`] gives, if its probability is at least `least`.
    #[inline(always)]
    pub fn suspect(
        &self,
        lowest: Space,
        margin: f64,
        least: f64,
        counts: impl Fn(Space) -> bool,
    ) -> Option<Space> {
        let (space, chance) = self.likeliest(lowest, margin, counts);
        (least <= 0.0 || chance >= least).then_some(space)
    }

    /// One of his states, with its probability, from one draw; `None` before a thief has started.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<ThiefState> {
        let mut left = rng.unit() * self.total;
        let drawn = self.entries().iter().find(|entry| {
            left -= entry.plain();
            left < 0.0
        });
        // Rounding can leave a little over.
        drawn.or(self.entries().last()).map(|entry| entry.state)
    }

    pub(super) fn with_capacity(states: usize) -> Self {
        Self { buffer: Vec::with_capacity(states), ..Self::default() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.live, self.total) = (0..0, 0.0);
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    #[inline]
    fn entries(&self) -> &[Entry] {
        &self.buffer[self.live.clone()]
    }

    /// The probability of something possible that has this weight.
    #[inline]
    fn share(&self, weight: f64) -> f64 {
        (weight / self.total).max(f64::MIN_POSITIVE)
    }
}

#[inline]
fn sum(entries: &[Entry]) -> f64 {
    entries.iter().fold(0.0, |sum, entry| sum + entry.plain())
}

// These are by hand so that the working memory is no part of the value.

impl Clone for Belief {
    fn clone(&self) -> Self {
        Self { buffer: self.entries().to_vec(), live: 0..self.live.len(), total: self.total }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.live, self.total) = (0..source.live.len(), source.total);
        self.room(self.live.clone()).copy_from_slice(source.entries());
    }
}

impl PartialEq for Belief {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl Debug for Belief {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.states()).finish()
    }
}

impl Serialize for Belief {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Belief {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let buffer = Vec::<Entry>::deserialize(deserializer)?;
        Ok(Self { live: 0..buffer.len(), total: sum(&buffer), buffer })
    }
}
