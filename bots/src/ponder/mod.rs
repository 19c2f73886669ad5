//! Weighs a seat's actions by paired playouts, for the bot `ponderer` and for `analyse`.
//!
//! `playouts` plays one guess at the hidden state on, `contest` spends a bot's budget, and
//! `appraisal` gives every action the same number. docs/search.md has the method.

mod appraisal;
mod bot;
mod contest;
mod playouts;

use std::sync::Arc;

use sleuthsim_games::shared::Pantry;
use sleuthsim_games::{AnyBot, View};

pub use self::appraisal::{Appraiser, Trials, appraiser};
pub use self::bot::Schooling;
pub(crate) use self::bot::ponderer;
use crate::luck::{Judge, Practice};

/// A game whose decisions can be weighed.
pub trait Ponder: Practice {
    /// The bot that plays the playouts, unless another is named.
    const BASE: &'static str;
    /// How often the turn comes back in a playout of `ponderer` before the judge rates it, at a small
    /// budget. Each round adds noise, and shows what the judge cannot see.
    const ROUNDS: u32;
    /// What is known of how sensible players play.
    type Habits: Send + Sync;
    /// What one seat has made of its rivals' play.
    type Hunch: Default + Send;

    /// Where the bots of this game keep their judges.
    fn judges() -> &'static Pantry<Schooling<Self>>;

    /// Those of players under these rules.
    fn habits(&self) -> Self::Habits;

    /// Brings `hunch` up to `view`, and says whether some samples of it fit better than others.
    ///
    /// `doubt` is the chance, before any evidence, that a rival plays at random.
    fn read(_hunch: &mut Self::Hunch, _view: View<'_, Self>, _doubt: f64) -> bool {
        false
    }

    /// How well a sample of the view last read fits the rivals' play, up to a common factor.
    fn credence(
        &self,
        _habits: &Self::Habits,
        _hunch: &mut Self::Hunch,
        _sample: &Self::State,
    ) -> f64 {
        1.0
    }
}

/// What all playouts under one set of rules share.
struct Counsel<G: Ponder> {
    base: AnyBot<G>,
    judge: Arc<Judge<G>>,
    habits: G::Habits,
    /// See [`Ponder::read`].
    doubt: f64,
}
