//! What the project's own tests, benchmarks and Python package need. It may change.

use std::sync::Arc;

use sleuthsim_games::InputError;

pub use crate::error::Fatal;
pub use crate::job::{
    Cluster, Notebook, Options, Order, Part, Request, plan_part, play_part, replay, run, spread,
};
use crate::play::Catalog;
pub use crate::play::{
    Act, Cue, Draft, EPISODES_AT_ONCE, Episodes, Feedback, Guest, Plan, Pool, Position, Seater,
    Stage, Trail,
};
pub use crate::runner::Monitor;
pub use crate::spec::Rulebook;
pub use crate::store::Saved;
use crate::study::{Origin, change_rule, load_rules};

/// The rules that `--rules PRESET|FILE` and `--set` give.
pub fn read_rules(
    catalog: &Catalog,
    game: &str,
    text: &str,
    set: &[(String, String)],
) -> Result<Rulebook, InputError> {
    let game = catalog.game(game)?;
    let standard = game.standard_rules();
    let mut rules = load_rules(game.name(), &standard, text, &Origin::default())?;
    for (key, value) in set {
        change_rule(game.name(), &mut rules, key, value, &Origin::default())?;
    }
    Ok(Rulebook::new(game.name(), &standard, rules))
}

/// Reads [`Rulebook::stored`].
pub fn restore_rules(catalog: &Catalog, game: &str, stored: &str) -> Result<Rulebook, InputError> {
    let game = catalog.game(game)?;
    Rulebook::restore(game.name(), &game.standard_rules(), stored.to_owned())
}

/// Compiles rules to be stepped from outside.
pub fn stage(
    catalog: &Catalog,
    rulebook: &Rulebook,
    players: usize,
) -> Result<Arc<dyn Stage>, InputError> {
    Ok(catalog.game(rulebook.game)?.compile(&rulebook.rules, players)?)
}
