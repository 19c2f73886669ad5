//! The games and bots that a program knows. The built-in games are named here and nowhere else.

use std::any::Any;
use std::sync::Arc;

use sleuthsim_games::{BotKind, Game, InputError, Roster, names};

use crate::engine::AnyGame;

/// The games and bots that the command line offers.
///
/// A crate of your own adds to it, and gets every command for what it added:
///
/// ```no_run
/// use sleuthsim::games::dick_tracy::DickTracy;
/// use sleuthsim::games::{BotKind, Game};
///
/// # fn my_bot() -> BotKind<DickTracy> { sleuthsim::bots::dick_tracy::roster().kinds()[0].clone() }
/// fn main() -> std::process::ExitCode {
///     sleuthsim::Catalog::standard().with_bot(my_bot()).main()
/// }
/// ```
#[derive(Clone)]
pub struct Catalog {
    games: Vec<Arc<dyn AnyGame>>,
}

impl Catalog {
    /// The built-in games with their built-in bots.
    pub fn standard() -> Self {
        Self { games: Vec::new() }
            .with_game(sleuthsim_bots::dick_tracy::roster())
            .with_game(sleuthsim_bots::stop_thief::roster())
    }

    /// Adds the game `G` with these bots, in place of any game of that name.
    #[must_use]
    pub fn with_game<G: Game>(mut self, bots: Roster<G>) -> Self {
        match self.games.iter_mut().find(|game| names::same(game.name(), G::NAME)) {
            Some(game) => *game = Arc::new(bots),
            None => self.games.push(Arc::new(bots)),
        }
        self
    }

    /// Adds a bot, in place of any of that name, and its game if that is new.
    #[must_use]
    pub fn with_bot<G: Game>(self, bot: BotKind<G>) -> Self {
        let known =
            self.games.iter().find_map(|game| (&**game as &dyn Any).downcast_ref::<Roster<G>>());
        let roster = known.cloned().unwrap_or_default().with(bot);
        self.with_game(roster)
    }

    pub(crate) fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.games
    }

    pub(crate) fn game(&self, name: &str) -> Result<&Arc<dyn AnyGame>, InputError> {
        let known = self.games.iter().map(|game| game.name());
        Ok(&self.games[names::find("game", "", name, known)?])
    }
}
