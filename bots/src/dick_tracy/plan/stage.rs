//! Value iteration over the hands of one size, for a player who needs a given score.

use sleuthsim_games::dick_tracy::{CardType, Case, Hand};

use super::odds::{ByType, dot, uncounted};
use crate::dick_tracy::numbering::{first, hands, number};

/// Iteration ends when no value falls by more than this many turns.
const SETTLED: f32 = 1e-3;
const MOST_SWEEPS: usize = 100;

/// The best case to solve with a hand, and the turns to win after it; infinite if there is none.
pub type Solve = (f32, Option<Case>);

/// The expected turns to win from each hand of one size.
pub struct Stage {
    /// The number of the first hand, and of the first with one card more.
    first: usize,
    first_drawn: usize,
    /// The turns spent waiting for each type until the next case, and last the turns after it.
    turns: Vec<ByType>,
    /// By the hand with one card more.
    solves: Vec<Solve>,
    /// By the hand with one card more: the turns after its best solve or discard, uncounted.
    played: Vec<f32>,
}

/// The chance that a turn brings each type whose value `after` is lower than `now`. The top
/// discard is as random as a draw, and is taken if it is better than one.
fn progress(next: &ByType, after: &ByType, now: f32) -> ByType {
    let drawn = dot(next, &after.map(|turns| turns.min(now)));
    let taken: ByType =
        std::array::from_fn(|at| if after[at] < drawn.min(now) { next[at] } else { 0.0 });
    let draws = 1.0 - dot(&taken, &[1.0; 8]);
    std::array::from_fn(|at| if after[at] < now { taken[at] + draws * next[at] } else { 0.0 })
}

impl Stage {
    /// `solve` is asked about hands of `size + 1`. No hand gets more turns than `hopeless`.
    pub fn new(deck: Hand, size: usize, hopeless: f32, solve: impl Fn(Hand) -> Solve) -> Self {
        let (held, drawn) = (hands(size), hands(size + 1));
        let (first, first_drawn) = (first(size), first(size + 1));
        let solves: Vec<_> = drawn.iter().map(|&hand| solve(hand)).collect();
        let nexts: Vec<_> = held.iter().map(|&hand| uncounted(deck, hand)).collect();
        let with_card =
            |&hand: &Hand| CardType::ALL.map(|card| (number(hand + card) - first_drawn) as u32);
        let with_cards: Vec<_> = held.iter().map(with_card).collect();

        // A player can always keep a hand, so values only fall, and a turn that brings nothing
        // can be solved for at once instead of being iterated.
        let mut values = vec![hopeless; held.len()];
        // For each hand after its draw: its value, and the hand kept unless it solves.
        let mut best: Vec<_> = solves.iter().map(|solve| (solve.0.min(hopeless), None)).collect();
        let after = |best: &[(f32, Option<u32>)], at: usize| -> ByType {
            std::array::from_fn(|card| {
                with_cards[at].get(card).map_or(hopeless, |&to| best[to as usize].0)
            })
        };
        for _ in 0..MOST_SWEEPS {
            let mut fall = 0.0_f32;
            for (at, value) in values.iter_mut().enumerate() {
                let after = after(&best, at);
                let chances = progress(&nexts[at], &after, *value);
                let lower = (1.0 + dot(&chances, &after)) / dot(&chances, &[1.0; 8]);
                if lower < *value {
                    (fall, *value) = (fall.max(*value - lower), lower);
                    for &to in &with_cards[at] {
                        if lower < best[to as usize].0 {
                            best[to as usize] = (lower, Some(at as u32));
                        }
                    }
                }
            }
            if fall < SETTLED {
                break;
            }
        }

        // Each step of progress is charged to the type that brings it, best hands first.
        let mut order: Vec<_> = (0..held.len()).collect();
        order.sort_by(|&one, &other| values[one].total_cmp(&values[other]));
        let mut turns = vec![[0.0; 8]; held.len()];
        for at in order {
            let after = after(&best, at);
            let chances = progress(&nexts[at], &after, values[at]);
            let (total, mut waits) = (dot(&chances, &[1.0; 8]), [0.0; 8]);
            for card in (0..7).filter(|&card| chances[card] > 0.0) {
                let share = chances[card] / total;
                waits[card] += share * (values[at] - after[card]);
                if let Some(kept) = best[with_cards[at][card] as usize].1 {
                    (0..7).for_each(|later| waits[later] += share * turns[kept as usize][later]);
                }
            }
            waits[7] = values[at] - dot(&waits, &[1.0; 8]);
            turns[at] = waits;
        }
        let played = best.iter().map(|&(turns, _)| turns).collect();
        Self { first, first_drawn, turns, solves, played }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.turns) + size_of_val(&*self.solves) + size_of_val(&*self.played)
    }

    /// The turns to win from `hand`, between turns.
    #[inline]
    pub fn turns(&self, hand: Hand, waits: &ByType) -> f32 {
        dot(&self.turns[number(hand) - self.first], waits)
    }

    /// The turns to win from `hand` after its draw, with no cards counted.
    #[inline]
    pub fn played(&self, hand: Hand) -> f32 {
        self.played[number(hand) - self.first_drawn]
    }

    /// The best solve of `hand`, after its draw.
    #[inline]
    pub fn solve(&self, hand: Hand) -> Solve {
        self.solves[number(hand) - self.first_drawn]
    }
}
