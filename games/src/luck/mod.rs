//! Measures the luck of a game. docs/luck.md has the method.
//!
//! An action's luck is a judge's value of the position that it led to, less the mean value of those
//! that it could have led to. That is zero on average, whatever the judge is worth.

mod cells;
mod fresh;
mod meter;

use std::sync::Arc;

pub(crate) use cells::cell;
pub use fresh::Fresh;
pub use meter::Meter;

use crate::learning::{Features, Truth};
use crate::{Game, Seat};

/// A game whose positions can be played on with other luck, and described to a judge.
pub trait Chance: Game {
    /// Rises whenever the features change their meaning.
    const LAYOUT: u32;

    /// Makes `copy` the position of `state`, with each of its random streams taken from `fresh`.
    ///
    /// The copy may lack the earlier history. But an action that adds the same events to both, as it
    /// must if their streams agree, must lead to the same [`Chance::features`] in both, and to states
    /// whose own forks are equal.
    fn fork(&self, state: &Self::State, fresh: &mut Fresh, copy: &mut Self::State);

    /// Says how to try out what chance may do in `action`, by appending a width for each trial.
    ///
    /// The first draw of the first stream is cut into strata of these widths, and one trial falls
    /// in each. With none, the action counts as free of luck. No answer can bias a result, as long
    /// as it does not depend on the random streams.
    fn strata(&self, state: &Self::State, action: Self::Action, widths: &mut Vec<u32>);

    /// Describes a game that is not over, secrets included, from the seat to act onward.
    ///
    /// It must not read the random streams, and must add the same groups for every state.
    fn features(&self, state: &Self::State, features: &mut Features);
}

/// What a [`Judge`](crate::learning::Judge) of `G` is shown.
pub fn truth<G: Chance>() -> Arc<dyn Truth<G>> {
    Arc::new(OwnFeatures)
}

struct OwnFeatures;

impl<G: Chance> Truth<G> for OwnFeatures {
    fn layout(&self) -> u32 {
        G::LAYOUT
    }

    fn describe(&self, game: &G, state: &G::State, features: &mut Features) -> Seat {
        game.features(state, features);
        game.to_act(state).unwrap_or_default()
    }
}
