//! One entry of a belief, with a weight that cannot underflow.

use serde::{Deserialize, Serialize};

use super::{Space, Step, ThiefState};

/// 2⁻²⁵⁶. A flight or a clue scales a weight by far less than the rest of the range of `f64`.
const FAINT: f64 = f64::from_bits((1023 - 256) << 52);

/// A state of the thief, whose weight is `weight` × [`FAINT`] to the power of `depth`.
///
/// A trail can lose ground with each of thousands of clues and still be the one that the next clue
/// leaves standing, so its weight needs a wider exponent than `f64` has. In play, `depth` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub fn plain(self) -> f64 {
        if self.depth == 0 { self.weight } else { self.weight_at(0).max(f64::MIN_POSITIVE) }
    }

    #[cold]
    fn weight_at(self, depth: u16) -> f64 {
        // Five steps take any weight below the least `f64`.
        (depth..self.depth).take(5).fold(self.weight, |weight, _| weight * FAINT)
    }

    #[inline]
    fn absorb(&mut self, other: Self) {
        if self.depth == other.depth {
            self.weight += other.weight;
        } else {
            let depth = self.depth.min(other.depth);
            self.weight = self.weight_at(depth) + other.weight_at(depth);
            self.depth = depth;
        }
    }
}

/// What one pass over some entries finds.
struct Survey {
    total: f64,
    /// Whether the states rise strictly.
    in_order: bool,
    any_faint: bool,
}

impl Survey {
    #[inline(always)]
    fn of(entries: &[Entry]) -> Self {
        // A sign bit in `falls` or `faint` records a finding, which is quicker than a flag.
        let (mut total, mut falls, mut faint, mut least_next) = (0.0, 0, 0, 0);
        for entry in entries {
            total += entry.weight;
            falls |= entry.state.index() as isize - least_next;
            faint |=
                (entry.weight.to_bits() as i64 - FAINT.to_bits() as i64) | -i64::from(entry.depth);
            least_next = entry.state.index() as isize + 1;
        }
        Self { total, in_order: falls >= 0, any_faint: faint < 0 }
    }
}

/// Puts `entries` in order, with one for each state. Tells how many are left, and their total.
#[inline(always)]
pub(super) fn tidy(entries: &mut [Entry]) -> (usize, f64) {
    let Survey { total, in_order, any_faint } = Survey::of(entries);
    if in_order & !any_faint {
        return (entries.len(), total);
    }
    let count = merge(entries);
    let entries = &mut entries[..count];
    let total = if any_faint { rescale(entries) } else { entries.iter().map(|at| at.weight).sum() };
    (count, total)
}

/// Sorts `entries` and adds up those of one state. Tells how many are left at the front.
pub(super) fn merge(entries: &mut [Entry]) -> usize {
    match entries.len() {
        0 => return 0,
        1..=8 => sort_few::<8>(entries),
        9..=24 => sort_few::<24>(entries),
        // No two different entries tie, so sums do not depend on how the library sorts.
        _ => {
            entries.sort_unstable_by_key(|entry| (entry.state, entry.depth, entry.weight.to_bits()))
        }
    }
    let mut last = 0;
    for at in 1..entries.len() {
        let entry = entries[at];
        if entry.state == entries[last].state {
            entries[last].absorb(entry);
        } else {
            last += 1;
            entries[last] = entry;
        }
    }
    last + 1
}

/// A stable sort that counts each entry's place. It has no branch to mispredict, and it vectorises.
#[inline]
fn sort_few<const MOST: usize>(entries: &mut [Entry]) {
    let (mut copies, mut keys) = ([Entry::default(); MOST], [i32::MAX; MOST]);
    for (at, &entry) in entries.iter().enumerate().take(MOST) {
        (copies[at], keys[at]) = (entry, (entry.state.index() * MOST + at) as i32);
    }
    for at in 0..entries.len().min(MOST) {
        let place: u32 = keys.iter().map(|&other| u32::from(other < keys[at])).sum();
        entries[place as usize] = copies[at];
    }
}

/// Brings the weights back to where products of them cannot underflow. Tells their new total.
#[cold]
fn rescale(entries: &mut [Entry]) -> f64 {
    let least = entries.iter().map(|entry| entry.depth).min().unwrap_or(0);
    let total: f64 = entries.iter().map(|entry| entry.weight_at(least)).sum();
    for entry in &mut *entries {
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
    entries.iter().map(|entry| entry.plain()).sum()
}
