//! Chance outcomes on their way from a fast engine to a plain one, and the audit of their odds.

use std::collections::{BTreeMap, VecDeque};

use sleuthsim_conformance::Odds;
use sleuthsim_games::Rng;

/// What a chance outcome decides, such as `dice`.
pub type Kind = &'static str;

/// Outcomes that the fast engine has had and the plain one has yet to use.
pub struct Luck {
    waiting: BTreeMap<Kind, VecDeque<usize>>,
    /// By kind, situation and outcome.
    outcomes: BTreeMap<(Kind, Option<usize>, usize), Odds>,
    /// How often two kinds of outcome, the latest of each, fell in the same third of their odds.
    /// It finds streams that are fair alone but echo each other, or themselves.
    echoes: BTreeMap<(Kind, Kind), Odds>,
    latest_third: BTreeMap<Kind, usize>,
    /// Spreads an outcome over the share of the unit interval that it owns.
    spread: Rng,
}

impl Luck {
    pub fn new() -> Self {
        Self {
            waiting: BTreeMap::new(),
            outcomes: BTreeMap::new(),
            echoes: BTreeMap::new(),
            latest_third: BTreeMap::new(),
            spread: Rng::seeded(1),
        }
    }

    /// Drops whatever a failed game left over.
    pub fn new_game(&mut self) {
        self.waiting.clear();
    }

    pub fn supply(&mut self, kind: Kind, outcome: usize) {
        self.waiting.entry(kind).or_default().push_back(outcome);
    }

    /// The next outcome of this kind, which must be one of `equally_likely`. They may repeat.
    pub fn one_of(&mut self, kind: Kind, equally_likely: &[usize]) -> usize {
        self.one_at(kind, None, equally_likely)
    }

    /// As [`Luck::one_of`], with the odds also audited for this `situation` alone.
    pub fn one_at(&mut self, kind: Kind, situation: Option<usize>, options: &[usize]) -> usize {
        let mut odds = BTreeMap::new();
        for &option in options {
            *odds.entry(option).or_insert(0.0) += 1.0 / options.len() as f64;
        }
        self.take(kind, situation, &odds)
    }

    pub fn happens(&mut self, kind: Kind, chance: f64) -> bool {
        self.take(kind, None, &BTreeMap::from([(0, 1.0 - chance), (1, chance)])) == 1
    }

    fn take(&mut self, kind: Kind, situation: Option<usize>, odds: &BTreeMap<usize, f64>) -> usize {
        let Some(outcome) = self.waiting.entry(kind).or_default().pop_front() else {
            panic!("the rules call for one more `{kind}` than the engine had");
        };
        let chance = odds.get(&outcome).copied().unwrap_or(0.0);
        assert!(chance > 0.0, "`{kind}` gave {outcome}, but the rules allow only {odds:?}");
        for (&option, &probability) in odds {
            let count = self.outcomes.entry((kind, situation, option)).or_default();
            count.add(option == outcome, probability.min(1.0));
        }
        let below: f64 = odds.range(..outcome).map(|(_, probability)| probability).sum();
        let third = ((below + chance * self.spread.unit()) * 3.0) as usize;
        for (&other, &other_third) in &self.latest_third {
            self.echoes.entry((other, kind)).or_default().add(third == other_third, 1.0 / 3.0);
        }
        self.latest_third.insert(kind, third);
        outcome
    }

    pub fn assert_spent(&self) {
        for (kind, left) in &self.waiting {
            assert!(left.is_empty(), "the engine had `{kind}` {left:?}, which no rule calls for");
        }
    }

    /// Every frequency that the odds do not explain.
    pub fn oddities(&self) -> Vec<String> {
        let outcomes = self.outcomes.iter().filter(|(_, count)| !count.is_plausible());
        let echoes = self.echoes.iter().filter(|(_, count)| !count.is_plausible());
        let outcomes = outcomes.map(|odd| format!("{odd:?}"));
        outcomes.chain(echoes.map(|odd| format!("echo {odd:?}"))).collect()
    }

    /// Asserts that the odds held, over at least this many outcomes of each kind.
    pub fn assert_fair(&self, least: &[(Kind, u32)]) {
        assert_eq!(self.oddities(), [""; 0]);
        for &(kind, least) in least {
            let of_kind = self.outcomes.iter().filter(|(key, _)| key.0 == kind);
            let count: f64 = of_kind.map(|(_, odds)| odds.seen).sum();
            assert!(count >= f64::from(least), "only {count} outcomes of `{kind}` were audited");
        }
    }
}

fn audit_of_dice(mut roll: impl FnMut(&mut Rng) -> [usize; 2]) -> Vec<String> {
    let (mut luck, mut rng) = (Luck::new(), Rng::seeded(2));
    for _ in 0..20_000 {
        for (kind, die) in ["red", "blue"].into_iter().zip(roll(&mut rng)) {
            luck.supply(kind, die);
            luck.one_of(kind, &[0, 1, 2, 3, 4, 5]);
        }
    }
    luck.oddities()
}

#[test]
fn the_audit_passes_fair_dice_and_fails_loaded_or_linked_ones() {
    assert!(audit_of_dice(|rng| [rng.below(6), rng.below(6)]).is_empty());
    assert!(!audit_of_dice(|rng| [rng.below(6), rng.below(31) % 6]).is_empty());
    assert!(!audit_of_dice(|rng| [rng.below(6); 2]).is_empty());
}
