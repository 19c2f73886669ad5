//! Random rules, as proptest strategies that shrink toward the standard ones.

use std::cell::RefCell;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sleuthsim_games::{Game, Rules};

/// Changes to a game's standard rules, and a number of players.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub players: usize,
    /// Each group, with the name of an entry to add.
    pub added: Vec<(String, String)>,
    pub settings: Vec<(String, String)>,
    /// Each table's name, with CSV text to replace it.
    pub tables: Vec<(String, String)>,
}

impl Variant {
    pub fn rules<G: Game>(&self) -> Rules {
        let mut rules = G::standard_rules();
        for (group, name) in &self.added {
            rules.add(group, name).unwrap();
        }
        for (key, value) in &self.settings {
            rules.set(key, value).unwrap();
        }
        for (name, csv) in &self.tables {
            rules.replace_table(name, "a test", csv).unwrap();
        }
        rules
    }
}

/// No setting or one, so that changes can be chained.
pub type Change = BoxedStrategy<Option<(String, String)>>;

/// Sets `key` to one of `values`.
pub fn always(key: &str, values: impl Strategy<Value: ToString> + 'static) -> Change {
    let key = key.to_owned();
    values.prop_map(move |value| Some((key.clone(), value.to_string()))).boxed()
}

/// Sets `key` to one of `values` with this probability.
pub fn maybe(chance: f64, key: &str, values: impl Strategy<Value: ToString> + 'static) -> Change {
    proptest::option::weighted(chance, always(key, values)).prop_map(Option::flatten).boxed()
}

pub fn settings(changes: Vec<Change>) -> impl Strategy<Value = Vec<(String, String)>> {
    changes.prop_map(|changes| changes.into_iter().flatten().collect())
}

/// Runs `check` on this many values, the same ones every time. It gives false to skip a value.
fn for_all<T: Debug>(cases: u32, values: impl Strategy<Value = T>, check: impl FnMut(T) -> bool) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1979),
        failure_persistence: None,
        max_shrink_iters: 60,
        max_global_rejects: 20 * cases,
        ..Config::default()
    };
    let check = RefCell::new(check);
    let result = TestRunner::new(config).run(&values, |value| {
        prop_assume!(check.borrow_mut()(value));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Runs `check` on this many playable games, each with a seed of its own.
pub fn for_games<G: Game>(
    cases: u32,
    variants: impl Strategy<Value = Variant>,
    mut check: impl FnMut(&G, u64),
) {
    for_all(cases, (variants, any::<u64>().no_shrink()), |(variant, seed)| {
        G::new(&variant.rules::<G>(), variant.players).map(|game| check(&game, seed)).is_ok()
    });
}
