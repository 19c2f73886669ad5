//! The games that Python can play, by name.

use std::sync::Arc;

use sleuthsim::games::array::Encode;
use sleuthsim::games::{Game, InputError, Roster, Rules, names};
use sleuthsim::internal::{read_rules, restore_rules, store_rules};
use sleuthsim::{Catalog, bots};

use crate::bot::Guest;
use crate::convert::RuleChoice;
use crate::engine::{Engine, Typed};

pub trait Kind {
    fn name(&self) -> &'static str;
    fn compile(&self, choice: &RuleChoice, players: usize) -> Result<Arc<dyn Engine>, InputError>;
    fn restore(&self, stored: &str, players: usize) -> Result<Arc<dyn Engine>, InputError>;
    /// Adds a Python bot to this game's roster in `catalog`.
    fn admit(&self, catalog: Catalog, guest: &Arc<Guest>) -> Result<Catalog, InputError>;
}

pub fn all() -> [Box<dyn Kind>; 2] {
    [Box::new(bots::dick_tracy::roster()), Box::new(bots::stop_thief::roster())]
}

pub fn find(name: &str) -> Result<Box<dyn Kind>, InputError> {
    let kinds = all();
    let position = names::find("game", "", name, kinds.iter().map(|kind| kind.name()))?;
    Ok(Vec::from(kinds).swap_remove(position))
}

pub fn chosen_rules<G: Game>(choice: &RuleChoice) -> Result<Rules, InputError> {
    let mut rules = read_rules::<G>(&choice.rules)?;
    choice.set.iter().try_for_each(|(key, value)| rules.set(key, value))?;
    Ok(rules)
}

impl<G: Encode> Kind for Roster<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn compile(&self, choice: &RuleChoice, players: usize) -> Result<Arc<dyn Engine>, InputError> {
        let rules = chosen_rules::<G>(choice)?;
        Ok(Typed::new(self, &rules, store_rules::<G>(&rules), players)?)
    }

    fn restore(&self, stored: &str, players: usize) -> Result<Arc<dyn Engine>, InputError> {
        Ok(Typed::new(self, &restore_rules::<G>(stored)?.0, stored.to_owned(), players)?)
    }

    fn admit(&self, catalog: Catalog, guest: &Arc<Guest>) -> Result<Catalog, InputError> {
        if let Ok(built_in) = self.find(&guest.name) {
            return Err(InputError::new(format!(
                "`{}` is a built-in bot; give yours another name, as in (\"mine\", bot)",
                built_in.name()
            )));
        }
        Ok(catalog.with_bot(guest.kind(self)))
    }
}
