//! All that a [`Stage`] is built from, so that rule sets and bots which agree on it share one.

use std::collections::{BTreeMap, BTreeSet};

use sleuthsim_games::dick_tracy::{CardType, Hand};
use sleuthsim_games::shared::{Pantry, Recipe, Shared};

use super::odds::uncounted;
use super::solitaire::{Goal, Solitaire, Standing};
use super::stage::Stage;
use super::values::{Values, better};
use crate::dick_tracy::numbering::{first, hands, number};

/// The turns by which a hand that can never solve a case is worse than a new one.
const HOPELESS: f32 = 1000.0;

static STAGES: Pantry<StageRecipe> = Pantry::new();

/// The stage for `standing`. Later ones are looked up if they are `tabled`, and are otherwise taken
/// to need `pace` turns for each point.
pub fn stage(
    rules: &Solitaire,
    pace: f32,
    tabled: &BTreeSet<Standing>,
    standing: Standing,
) -> Shared<Stage> {
    let (mut later, mut open) = (BTreeSet::new(), vec![standing]);
    while let Some(from) = open.pop() {
        open.extend(rules.onward(from).filter(|to| tabled.contains(to) && later.insert(*to)));
    }
    let rules = rules.capped(standing.need);
    STAGES.get(StageRecipe { rules, pace_bits: pace.to_bits(), standing, later })
}

#[derive(PartialEq, Eq, Hash)]
struct StageRecipe {
    rules: Solitaire,
    pace_bits: u32,
    standing: Standing,
    /// The stages that this one reads, itself or through another.
    later: BTreeSet<Standing>,
}

impl Recipe for StageRecipe {
    type Made = Stage;

    fn build(&self) -> Stage {
        let Self { rules, standing, .. } = self;
        let solves: BTreeSet<_> = rules.solves(*standing).collect();
        let refills: BTreeMap<_, _> =
            solves.into_iter().map(|left| (left, self.refilled(left))).collect();
        Stage::new(rules.deck, standing.size, HOPELESS + self.scoring(standing.need), |hand| {
            let solve = |goal: Goal| {
                let left = standing.solved(goal)?;
                let turns = refills.get(&left)?[number(hand - goal.needs) - first(left.size)];
                Some((turns, Some(goal.case)))
            };
            rules.solvable(hand).filter_map(solve).fold((f32::INFINITY, None), better)
        })
    }

    fn bytes(stage: &Stage) -> usize {
        stage.bytes()
    }
}

impl StageRecipe {
    fn pace(&self) -> f32 {
        f32::from_bits(self.pace_bits)
    }

    fn scoring(&self, need: u32) -> f32 {
        self.pace() * need as f32
    }

    /// The turns to win from each hand that a solve has `left`, and that is about to be refilled.
    fn refilled(&self, left: Standing) -> Vec<f32> {
        let full = left.size + self.rules.refill;
        let kept = Standing { size: self.rules.size_refilled(left.size), ..left };
        if !self.later.contains(&kept) {
            return vec![self.scoring(left.need); first(left.size + 1) - first(left.size)];
        }
        let stage = stage(&self.rules, self.pace(), &self.later, kept);
        let turns = |hand| stage.usual(stage.held(hand));
        let value = |hand: Hand| match kept.size < full {
            true => hand.types().map(|card| turns(hand - card)).fold(f32::INFINITY, f32::min),
            false => turns(hand),
        };
        let mut values: Vec<f32> = hands(full).into_iter().map(value).collect();
        for size in (left.size..full).rev() {
            let before_draw = |hand: Hand| {
                let next = uncounted(self.rules.deck, hand);
                let with = |card: CardType| values[number(hand + card) - first(size + 1)];
                CardType::ALL.map(|card| next[card.index()] * with(card)).iter().sum()
            };
            values = hands(size).into_iter().map(before_draw).collect();
        }
        values
    }
}
