//! A bot for any game: every legal action is equally likely.

use sleuthsim_games::{Bot, BotError, BotKind, Game, Rng, View};

/// The bot `random` for any game, a third party's included. It picks among the legal actions, each
/// equally likely.
///
/// ```
/// use sleuthsim_games::Roster;
/// use sleuthsim_games::stop_thief::StopThief;
///
/// let roster = Roster::<StopThief>::new().with(sleuthsim_bots::uniform());
/// assert!(roster.find("random").is_ok());
/// ```
pub fn uniform<G: Game>() -> BotKind<G> {
    BotKind::new("random", "any legal action, each equally likely", |_| Ok(Uniform))
}

struct Uniform;

impl<G: Game> Bot<G> for Uniform {
    /// A buffer for the legal actions.
    type Memory = Vec<G::Action>;

    #[inline]
    fn act(
        &self,
        actions: &mut Self::Memory,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<G::Action, BotError> {
        if view.to_act() != Some(view.seat()) {
            return Err("it is not this seat's turn".into());
        }
        Ok(G::random_action(view, actions, rng))
    }

    fn begin(
        &self,
        actions: &mut Self::Memory,
        view: View<'_, G>,
        _rng: &mut Rng,
    ) -> Result<(), BotError> {
        /// A game may have far more actions than are ever legal at once.
        const MOST_RESERVED: usize = 4096;
        actions.clear();
        actions.reserve(view.game().action_count().min(MOST_RESERVED));
        Ok(())
    }
}
