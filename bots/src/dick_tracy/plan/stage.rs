//! Value iteration over the hands of one size, for a player who needs a given score.

use sleuthsim_games::dick_tracy::{CardType, Hand};
use sleuthsim_games::shared::Shared;

use super::by_type::{Aligned, ByType, dot, dots};
use super::links::{Links, Place};
use super::odds::uncounted;
use super::values::{Solve, USUAL_WAITS, Values, is_progress};
use crate::dick_tracy::numbering::{first, hands, number};

/// Iteration ends when no value falls by more than this many turns.
const SETTLED: f32 = 1e-3;
const MOST_SWEEPS: usize = 100;

/// The expected turns to win from each hand of one size.
pub struct Stage {
    /// The number of the first hand, and of the first with one card more.
    first: usize,
    first_drawn: usize,
    links: Shared<Links>,
    /// The turns spent waiting for each type until the next case, and last the turns after it.
    /// One more row, of infinite turns, stands for a discard that is not there.
    turns: Vec<Aligned>,
    /// A bit for each type that [helps](Values::helps).
    wanted: Vec<u8>,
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
        let links = Links::of(size);
        let with_cards = |at: usize| links.with[at].0.map(usize::from);

        // A player can always keep a hand, so values only fall, and a turn that brings nothing
        // can be solved for at once instead of being iterated.
        let mut values = vec![hopeless; held.len()];
        // For each hand after its draw: its value, and the hand kept unless it solves.
        let mut best: Vec<_> = solves.iter().map(|solve| (solve.0.min(hopeless), None)).collect();
        let after = |best: &[(f32, Option<u32>)], at: usize| -> ByType {
            std::array::from_fn(|card| {
                links.with[at].0.get(card).map_or(hopeless, |&to| best[usize::from(to)].0)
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
                    for to in with_cards(at) {
                        if lower < best[to].0 {
                            best[to] = (lower, Some(at as u32));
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
        let mut turns = vec![Aligned([0.0; 8]); held.len() + 1];
        turns[held.len()].0[7] = f32::INFINITY;
        for at in order {
            let after = after(&best, at);
            let chances = progress(&nexts[at], &after, values[at]);
            let (total, mut waits) = (dot(&chances, &[1.0; 8]), [0.0; 8]);
            for card in (0..7).filter(|&card| chances[card] > 0.0) {
                let share = chances[card] / total;
                waits[card] += share * (values[at] - after[card]);
                if let Some(kept) = best[with_cards(at)[card]].1 {
                    (0..7).for_each(|later| waits[later] += share * turns[kept as usize].0[later]);
                }
            }
            waits[7] = values[at] - dot(&waits, &[1.0; 8]);
            turns[at].0 = waits;
        }
        let played: Vec<_> = best.iter().map(|&(turns, _)| turns).collect();
        let wanted = |at: usize| {
            let helps = |to: usize| is_progress(dot(&turns[at].0, &USUAL_WAITS), played[to]);
            with_cards(at).into_iter().rev().fold(0, |bits, to| bits << 1 | u8::from(helps(to)))
        };
        let wanted = (0..held.len()).map(wanted).collect();
        Self { first, first_drawn, links, turns, wanted, solves, played }
    }

    /// The memory that it holds, without the links.
    pub fn bytes(&self) -> usize {
        let by_held = size_of_val(&*self.turns) + size_of_val(&*self.wanted);
        by_held + size_of_val(&*self.solves) + size_of_val(&*self.played)
    }
}

impl Values for &Stage {
    type Held = Place;
    type Drawn = Place;

    #[inline(always)]
    fn held(self, hand: Hand) -> Place {
        (number(hand) - self.first) as Place
    }

    #[inline(always)]
    fn drawn(self, hand: Hand) -> Place {
        (number(hand) - self.first_drawn) as Place
    }

    #[inline(always)]
    fn with(self, hand: Place, card: CardType) -> Place {
        self.links.with[usize::from(hand)].0[card.index()]
    }

    #[inline(always)]
    fn without(self, hand: Place, card: CardType) -> Place {
        self.links.without[usize::from(hand)].0[card.index()]
    }

    #[inline(always)]
    fn usual(self, hand: Place) -> f32 {
        dot(&self.turns[usize::from(hand)].0, &USUAL_WAITS)
    }

    #[inline(always)]
    fn played(self, hand: Place) -> f32 {
        self.played[usize::from(hand)]
    }

    #[inline(always)]
    fn helps(self, hand: Place, card: CardType) -> bool {
        self.wanted[usize::from(hand)] >> card.index() & 1 == 1
    }

    #[inline(always)]
    fn solve(self, hand: Place) -> Solve {
        self.solves[usize::from(hand)]
    }

    #[inline(always)]
    fn discarded(self, hand: Place, waits: &ByType) -> ByType {
        let [a, b, c, d, e, f, g] = self.links.without[usize::from(hand)].0;
        let row = |place: Place| &self.turns[usize::from(place)];
        dots([row(a), row(b), row(c), row(d), row(e), row(f), row(g)], waits)
    }
}
