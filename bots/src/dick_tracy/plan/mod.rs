//! What a hand is worth: the expected turns until its holder has won, playing alone.

mod estimate;
mod odds;
mod outlook;
mod stage;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sleuthsim_games::dick_tracy::{CardType, Case, DickTracy, Hand};

use self::estimate::Estimate;
pub use self::odds::{ByType, Odds};
pub use self::outlook::NO_HARM;
use self::stage::Stage;
use super::numbering::{MOST_CARDS, first, hands, number};

/// The most hands in all tables together. Each takes about 55 bytes.
const MOST_HANDS: usize = 150_000;
/// The turns by which a hand that can never solve a case is worse than a new one.
const HOPELESS: f32 = 1000.0;

/// The one with fewer turns, or the first.
#[inline]
fn better<T>(one: (f32, T), other: (f32, T)) -> (f32, T) {
    if other.0 < one.0 { other } else { one }
}

/// The values of hands under one set of rules.
pub struct Plan {
    /// A player who needs more than this plans as if it needed this much.
    horizon: u32,
    /// By the score needed and the size of the hand between turns.
    stages: Vec<[Option<Box<Stage>>; MOST_CARDS]>,
    estimate: Estimate,
}

/// The size of a hand of `size` after a turn that solves `case`.
fn size_after(game: &DickTracy, size: usize, case: Case) -> Option<usize> {
    let left = (size + 1).checked_sub(game.needs(case).len())?;
    Some((left + game.refill()).saturating_sub(game.discard_after_solve().into()))
}

impl Plan {
    pub fn new(game: &DickTracy) -> Self {
        let most_worth = game.enabled_cases().map(|case| game.worth(case)).max().unwrap_or(1);
        let horizon = game.cases_to_win().min(2 * most_worth + 1);
        let stages = (0..=horizon).map(|_| Default::default()).collect();
        let mut plan = Self { horizon, stages, estimate: Estimate::new(game) };
        for (need, size) in plan.stages_to_build(game) {
            plan.stages[need as usize][size] = Some(Box::new(plan.build(game, need, size)));
        }
        plan
    }

    /// The stages that play or planning can come to, earliest first while there is room.
    fn stages_to_build(&self, game: &DickTracy) -> BTreeSet<(u32, usize)> {
        let mut queue = VecDeque::from([(game.cases_to_win(), game.hand_size())]);
        let (mut seen, mut chosen, mut room) = (BTreeSet::new(), BTreeSet::new(), MOST_HANDS);
        while let Some((need, size)) = queue.pop_front() {
            if need == 0 || size >= MOST_CARDS || !seen.insert((need, size)) {
                continue;
            }
            if need > self.horizon {
                queue.push_front((self.horizon, size));
            } else if let Some(left) = room.checked_sub(first(size + 1) - first(size)) {
                room = left;
                chosen.insert((need, size));
            }
            queue.extend(game.solvable(game.deck()).filter_map(|case| {
                Some((need.saturating_sub(game.worth(case)), size_after(game, size, case)?))
            }));
        }
        chosen
    }

    /// The stages with a smaller need must be built already.
    fn build(&self, game: &DickTracy, need: u32, size: usize) -> Stage {
        let key = |case| (need.saturating_sub(game.worth(case)), size + 1 - game.needs(case).len());
        let mut refills = BTreeMap::new();
        for case in game.solvable(game.deck()).filter(|&case| game.needs(case).len() <= size + 1) {
            refills
                .entry(key(case))
                .or_insert_with_key(|&(need, left)| self.refilled(game, need, left));
        }
        Stage::new(game, size, HOPELESS + self.estimate.scoring(need), |hand| {
            let solve = |case| {
                let (key, left) = (key(case), hand - game.needs(case));
                Some((refills.get(&key)?[number(left) - first(key.1)], Some(case)))
            };
            game.solvable(hand).filter_map(solve).fold((f32::INFINITY, None), better)
        })
    }

    /// The turns to score `need` from each hand of `left` cards that is about to be refilled.
    fn refilled(&self, game: &DickTracy, need: u32, left: usize) -> Vec<f32> {
        let full = left + game.refill();
        let kept = full.saturating_sub(game.discard_after_solve().into());
        let Some(stage) = self.stage(need, kept) else {
            return vec![self.estimate.scoring(need); first(left + 1) - first(left)];
        };
        let turns = |hand| stage.turns(hand, &[1.0; 8]);
        let value = |hand: Hand| match kept < full {
            true => hand.types().map(|card| turns(hand - card)).fold(f32::INFINITY, f32::min),
            false => turns(hand),
        };
        let mut values: Vec<f32> = hands(full).into_iter().map(value).collect();
        for size in (left..full).rev() {
            let before_draw = |hand: Hand| {
                let next = Odds::uncounted(game, hand).next;
                let with = |card: CardType| values[number(hand + card) - first(size + 1)];
                CardType::ALL.map(|card| next[card.index()] * with(card)).iter().sum()
            };
            values = hands(size).into_iter().map(before_draw).collect();
        }
        values
    }

    #[inline]
    fn stage(&self, need: u32, size: usize) -> Option<&Stage> {
        self.stages[need as usize].get(size)?.as_deref()
    }
}
