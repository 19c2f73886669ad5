//! What the project's own tests, benchmarks and Python package need. It may change.

use sleuthsim_games::{Game, InputError, Rules};

pub use crate::error::Fatal;
pub use crate::job::{
    Cluster, Notebook, Options, Order, Part, Request, plan_part, play_part, replay, run, spread,
};
pub use crate::play::{Draft, Plan, Pool};
pub use crate::runner::Monitor;
use crate::spec::{RuleSet, TableText};
pub use crate::store::Saved;
use crate::study::{Origin, load_rules};

/// The rules that `--rules PRESET|FILE` names.
pub fn read_rules<G: Game>(text: &str) -> Result<Rules, InputError> {
    load_rules(G::NAME, &G::standard_rules(), text, &Origin::default())
}

/// `rules` as a text that needs no file.
pub fn store_rules<G: Game>(rules: &Rules) -> String {
    let mut tables = Vec::new();
    let rule_set = RuleSet::new(rules, &G::standard_rules(), &mut tables);
    serde_json::to_string(&(rule_set, tables)).expect("rules are plain data")
}

/// Reads what [`store_rules`] gave. With the rules comes a description of them, for people.
pub fn restore_rules<G: Game>(text: &str) -> Result<(Rules, String), InputError> {
    let (rule_set, tables): (RuleSet, Vec<TableText>) = serde_json::from_str(text)
        .map_err(|error| InputError::new(format!("the stored rules are damaged: {error}")))?;
    Ok((rule_set.rules(&G::standard_rules(), &tables)?, rule_set.about))
}
