//! A bot that bids what it expects the table to hold, and never bluffs.

use sleuthsim::games::{Bot, BotError, BotKind, Game, Param, Rng, View};

use crate::game::LiarsDice;
use crate::state::{Action, Bid, FACES};

pub fn kind() -> BotKind<LiarsDice> {
    let about = "makes the safest bid, and calls one that is far above what it expects";
    let trust = Param::real("trust", 1.0, 0.0..=30.0, "how far above, in dice");
    BotKind::new("counter", about, |setup| Ok(Counter { trust: setup.params().real("trust") }))
        .with_param(trust)
}

struct Counter {
    trust: f64,
}

impl Bot<LiarsDice> for Counter {
    /// A buffer for the legal actions.
    type Memory = Vec<Action>;

    fn act(
        &self,
        actions: &mut Vec<Action>,
        view: View<'_, LiarsDice>,
        _: &mut Rng,
    ) -> Result<Action, BotError> {
        let (game, seen) = (view.game(), view.observation());
        let hidden_of_a_face = ((game.players() - 1) * game.dice) as f64 / FACES as f64;
        let excess =
            |bid: Bid| bid.count as f64 - seen.cup.showing(bid.face) as f64 - hidden_of_a_face;
        if seen.bid.is_some_and(|bid| excess(bid) > self.trust) {
            return Ok(Action::Call);
        }
        view.legal_actions(actions);
        let bids = actions.iter().filter_map(|action| match *action {
            Action::Bid(bid) => Some(bid),
            Action::Call => None,
        });
        Ok(bids.min_by(|a, b| excess(*a).total_cmp(&excess(*b))).map_or(Action::Call, Action::Bid))
    }
}
