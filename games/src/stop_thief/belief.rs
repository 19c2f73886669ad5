//! The exact posterior over the thief's states.
//!
//! An update builds its result behind the old entries, in the same buffer. So it needs no working
//! memory, and evidence that leaves nothing is undone by cutting the buffer back.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::scanner::FLIGHT_LENGTHS;
use super::weight::{Entry, normalise};
use super::{Clue, Scanner, Sound, Space, Step, ThiefState};
use crate::Rng;

/// Evidence that no trail of the thief fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no trail of the thief fits")]
#[non_exhaustive]
pub struct Impossible;

/// Where the thief can be, and how likely each place is. A [`Tracker`](super::Tracker) or a
/// [`View`](crate::View) has one. Whatever is possible has a probability above zero.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    /// By rising state, each once.
    entries: Vec<Entry>,
}

impl Belief {
    /// Each space that he can be on, by rising number, with its probability.
    #[inline]
    pub fn spaces(&self) -> impl Iterator<Item = (Space, f64)> + '_ {
        let by_space = self.entries.chunk_by(|one, other| one.space == other.space);
        by_space.map(|entries| (entries[0].space, total(entries)))
    }

    /// Each state that he can be in, in rising order, with its probability.
    #[inline]
    pub fn states(&self) -> impl ExactSizeIterator<Item = (ThiefState, f64)> + Clone + '_ {
        self.entries.iter().map(|entry| (entry.state, entry.probability()))
    }

    /// The probability that he is on `space`.
    #[inline]
    pub fn probability(&self, space: Space) -> f64 {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.space < space)..];
        total(&rest[..rest.iter().take_while(|entry| entry.space == space).count()])
    }

    /// One of his states, with its probability, from one draw; `None` before a thief has started.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<ThiefState> {
        let mut left = rng.unit();
        let drawn = self.entries.iter().find(|entry| {
            left -= entry.probability();
            left < 0.0
        });
        // Rounding can leave the total a little short of 1.
        drawn.or(self.entries.last()).map(|entry| entry.state)
    }

    /// Looks ahead over one press of the clue button whose clue is not known. He may wait.
    ///
    /// On a copy made with `clone_from`, this forecasts without allocating.
    pub fn press_unheard(&mut self, scanner: &Scanner) {
        let (old, chance) = (self.entries.len(), scanner.move_chance);
        if old == 0 || chance == 0.0 {
            return;
        }
        self.append_steps(scanner, 0..old, |_| true);
        // The floor keeps a vanishing chance from taking a weight to zero.
        self.entries[old..].iter_mut().for_each(|entry| *entry = entry.scaled(chance.max(1e-100)));
        if chance < 1.0 {
            self.append_where(0..old, 1.0 - chance, |_| true);
        }
        self.merge(old);
        self.adopt(old).expect("he can always move");
    }

    pub(super) fn with_capacity(states: usize) -> Self {
        Self { entries: Vec::with_capacity(states) }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Takes these weights, which are positive and finite.
    pub(super) fn assume(
        &mut self,
        weights: impl IntoIterator<Item = (ThiefState, Space, f64)>,
    ) -> Result<(), Impossible> {
        let old = self.entries.len();
        let entries = weights.into_iter();
        self.entries.extend(entries.map(|(state, space, weight)| Entry::new(state, space, weight)));
        self.merge(old);
        self.adopt(old)
    }

    /// A new thief starts with `clue`.
    pub(super) fn start(&mut self, scanner: &Scanner, clue: Clue) -> Result<(), Impossible> {
        let starts = scanner.starts().iter().filter(|step| step.clue == clue);
        self.assume(starts.map(|step| (step.state, step.space, 1.0)))
    }

    /// He moves with `clue`.
    #[inline]
    pub(super) fn hear(&mut self, scanner: &Scanner, clue: Clue) -> Result<(), Impossible> {
        let old = self.entries.len();
        self.append_heard(scanner, 0..old, clue);
        self.adopt(old)
    }

    /// He is on one of the spaces that `fits` accepts.
    pub(super) fn narrow(&mut self, fits: impl Fn(Space) -> bool) -> Result<(), Impossible> {
        let old = self.entries.len();
        self.append_where(0..old, 1.0, fits);
        self.adopt(old)
    }

    /// He runs from an arrest on `arrest` with just these `clues`, and stops.
    pub(super) fn flee(
        &mut self,
        scanner: &Scanner,
        arrest: Space,
        clues: &[Clue],
    ) -> Result<(), Impossible> {
        let old = self.entries.len();
        // The length that he drew is hidden, so each is followed on its own and the two are added.
        for length in FLIGHT_LENGTHS {
            if !scanner.flees_by_distance && usize::from(length) != clues.len() {
                continue;
            }
            let ends = |moves, space| scanner.flight_ends(length, arrest, moves, space);
            let base = self.entries.len();
            self.append_where(0..old, 1.0, |space| ends(0, space) == clues.is_empty());
            for (moves, &clue) in (1..).zip(clues) {
                let end = self.entries.len();
                self.append_heard(scanner, base..end, clue);
                let is_last = moves == clues.len();
                let heard = end..self.entries.len();
                self.move_down(heard, base, |space| ends(moves, space) == is_last);
            }
        }
        self.merge(old);
        self.adopt(old)
    }

    #[inline]
    fn append_heard(&mut self, scanner: &Scanner, from: Range<usize>, clue: Clue) {
        let base = self.entries.len();
        if clue.is(Sound::Subway) {
            let fits = |step: &Step| step.ride && step.clue.zone() == clue.zone();
            self.append_steps(scanner, from, fits);
        } else {
            self.append_steps(scanner, from, |step| step.clue == clue);
        }
        self.merge(base);
    }

    #[inline]
    fn append_steps(
        &mut self,
        scanner: &Scanner,
        from: Range<usize>,
        fits: impl Fn(&Step) -> bool,
    ) {
        for at in from {
            let steps = scanner.steps(self.entries[at].state);
            let entry = self.entries[at].scaled(1.0 / steps.len() as f64);
            self.entries
                .extend(steps.iter().filter(|step| fits(step)).map(|step| entry.after(step)));
        }
    }

    #[inline]
    fn append_where(&mut self, from: Range<usize>, share: f64, fits: impl Fn(Space) -> bool) {
        for at in from {
            let entry = self.entries[at];
            if fits(entry.space) {
                self.entries.push(entry.scaled(share));
            }
        }
    }

    /// Ends the buffer with those entries of `from` that fit, starting at `to`.
    #[inline]
    fn move_down(&mut self, from: Range<usize>, mut to: usize, fits: impl Fn(Space) -> bool) {
        for at in from {
            let entry = self.entries[at];
            self.entries[to] = entry;
            to += usize::from(fits(entry.space));
        }
        self.entries.truncate(to);
    }

    /// Sorts the entries from `base` on, and adds up those of one state.
    #[inline]
    fn merge(&mut self, base: usize) {
        let new = &mut self.entries[base..];
        if new.is_sorted_by(|one, other| one.state < other.state) {
            return;
        }
        new.sort_unstable_by_key(Entry::rank);
        let mut last = 0;
        for at in 1..new.len() {
            let entry = new[at];
            if entry.state == new[last].state {
                new[last].absorb(entry);
            } else {
                last += 1;
                new[last] = entry;
            }
        }
        self.entries.truncate(base + last + 1);
    }

    /// Makes the entries behind the `old` ones the belief, if there are any.
    #[inline]
    fn adopt(&mut self, old: usize) -> Result<(), Impossible> {
        if self.entries.len() == old {
            return Err(Impossible);
        }
        self.move_down(old..self.entries.len(), 0, |_| true);
        normalise(&mut self.entries);
        Ok(())
    }
}

// By hand, so that `clone_from` keeps the buffer.
impl Clone for Belief {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
    }
}

#[inline]
fn total(entries: &[Entry]) -> f64 {
    entries.iter().fold(0.0, |sum, entry| sum + entry.probability())
}
