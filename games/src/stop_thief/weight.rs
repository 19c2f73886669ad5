//! One entry of a belief, with a weight that cannot underflow.

use serde::{Deserialize, Serialize};

use super::{Space, Step, ThiefState};

/// 2⁻²⁵⁶. A flight or a clue scales a weight by far less than the rest of the range of `f64`.
const FAINT: f64 = f64::from_bits((1023 - 256) << 52);

/// A state of the thief, whose weight is `weight` × [`FAINT`] to the power of `depth`.
///
/// A trail can lose ground with each of thousands of clues and still be the one that the next clue
/// leaves standing, so its weight needs a wider exponent than `f64` has. In play, `depth` is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub state: ThiefState,
    pub space: Space,
    depth: u16,
    weight: f64,
}

impl Entry {
    #[inline]
    pub fn new(state: ThiefState, space: Space, weight: f64) -> Self {
        Self { state, space, depth: 0, weight }
    }

    /// This entry with a `share` of its weight.
    #[inline]
    pub fn scaled(self, share: f64) -> Self {
        Self { weight: self.weight * share, ..self }
    }

    /// This weight, moved along `step`.
    #[inline]
    pub fn after(self, step: &Step) -> Self {
        Self { state: step.state, space: step.space, ..self }
    }

    /// The weight as a plain number, rounded up where it would be zero.
    #[inline]
    pub fn probability(self) -> f64 {
        if self.depth == 0 { self.weight } else { self.weight_at(0).max(f64::MIN_POSITIVE) }
    }

    #[cold]
    fn weight_at(self, depth: u16) -> f64 {
        // Five steps take any weight below the least `f64`.
        (depth..self.depth).take(5).fold(self.weight, |weight, _| weight * FAINT)
    }

    #[inline]
    pub fn absorb(&mut self, other: Self) {
        if self.depth == other.depth {
            self.weight += other.weight;
        } else {
            let depth = self.depth.min(other.depth);
            self.weight = self.weight_at(depth) + other.weight_at(depth);
            self.depth = depth;
        }
    }

    /// An order in which no two different entries tie, so that sums do not depend on the sort.
    pub fn rank(&self) -> (ThiefState, u16, u64) {
        (self.state, self.depth, self.weight.to_bits())
    }
}

/// Scales `entries`, of which there is at least one, to a total of 1.
#[inline]
pub(super) fn normalise(entries: &mut [Entry]) {
    let (mut total, mut any_faint) = (0.0, false);
    for entry in &*entries {
        total += entry.weight;
        any_faint |= (entry.depth != 0) | (entry.weight < FAINT);
    }
    if any_faint {
        return normalise_faint(entries);
    }
    entries.iter_mut().for_each(|entry| entry.weight /= total);
}

#[cold]
fn normalise_faint(entries: &mut [Entry]) {
    let least = entries.iter().map(|entry| entry.depth).min().unwrap_or(0);
    let total: f64 = entries.iter().map(|entry| entry.weight_at(least)).sum();
    for entry in entries {
        entry.depth -= least;
        entry.weight /= total;
        while entry.weight < FAINT {
            entry.weight /= FAINT;
            entry.depth = entry.depth.saturating_add(1);
        }
        while entry.weight >= 1.0 && entry.depth > 0 {
            entry.weight *= FAINT;
            entry.depth -= 1;
        }
    }
}
