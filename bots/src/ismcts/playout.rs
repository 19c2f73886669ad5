//! One iteration: a sample played on, by the trees and then by the rollout bot.

use sleuthsim_games::{Deal, Fault, Game, Player, Purpose, Rng, Sampler, Seat, View};

use super::tree::{Errand, Forest};
use super::worth::{Ledger, Prices, Worth};
use super::{Ismcts, SIMULATED};

const PLAYOUT: Purpose = Purpose::named("playout");

/// The decision that is being searched.
pub(super) struct Question<'a, G: Game> {
    pub bot: &'a Ismcts<G>,
    pub view: View<'a, G>,
    pub sampler: Sampler<'a, G>,
}

/// The working memory of playouts.
pub(super) struct Playouts<G: Game> {
    state: G::State,
    forest: Forest<G>,
    ledger: Ledger,
    /// The rollout bot at each seat, or nobody for uniformly random play.
    players: Vec<Player<G>>,
    actions: Vec<G::Action>,
}

impl<G: Game> Playouts<G> {
    pub(super) fn new(bot: &Ismcts<G>, game: &G) -> Self {
        let seats = Seat::all(game.players());
        Self {
            state: game.start(Deal::new(0, 0)),
            forest: Forest::new(game, bot.exploration),
            ledger: Ledger::new(game.players(), bot.score_weight),
            players: seats.filter_map(|_| Some(bot.rollout.as_ref()?.player())).collect(),
            actions: Vec::new(),
        }
    }

    /// What the rollout bot would do, if there is one.
    pub(super) fn advice(
        &mut self,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<Option<G::Action>, Fault> {
        let Some(player) = self.players.get_mut(view.seat().index()) else { return Ok(None) };
        player.begin(view, Rng::seeded(rng.word()))?;
        player.choose(view).map(Some)
    }

    /// Prepares for a new decision.
    pub(super) fn forget(&mut self) {
        self.forest.clear();
        self.ledger.clear();
    }

    pub(super) fn prices(&self) -> Prices {
        self.ledger.prices()
    }

    /// Plays `action` on a sample and then on, and gives the worth to the searcher. The sample and
    /// all chance in the playout come from `luck`.
    pub(super) fn play(
        &mut self,
        question: &mut Question<'_, G>,
        action: G::Action,
        luck: Deal,
        errand: Errand,
    ) -> Result<Worth, Fault> {
        let Self { state, forest, ledger, players, actions } = self;
        let Question { bot, view: root, .. } = *question;
        let (game, mut rng) = (root.game(), luck.stream(PLAYOUT));
        // Drawing the same sample again keeps the state's memory, which a clone need not.
        question.sampler.sample_into(&mut rng, state);
        ledger.open(root);
        forest.enter(root, action, errand);
        game.apply(state, action)?;
        for (seat, player) in Seat::all(game.players()).zip(&mut *players) {
            player.begin(View::new(game, state, seat), luck.bot_stream(seat))?;
        }

        let (mut decisions, mut weight, mut last_to_act) = (1, 1.0, root.seat());
        while decisions < bot.depth
            && let Some(seat) = game.to_act(state)
        {
            ledger.record(last_to_act, game.score(state, last_to_act), weight);
            let view = View::new(game, state, seat);
            let is_in_tree = forest.holds(seat);
            let searched = if is_in_tree { forest.choose(view, ledger) } else { None };
            let action = match (searched, players.get_mut(seat.index())) {
                (Some(action), _) => {
                    // Uniform play takes one draw a decision, and playouts of a sample keep in step.
                    rng.word();
                    action
                }
                (None, Some(player)) => player.choose(view)?,
                (None, None) => {
                    game.legal_actions(state, actions);
                    actions[rng.below(actions.len())]
                }
            };
            if is_in_tree {
                forest.follow(game, seat, action);
            }
            game.apply(state, action)?;
            (decisions, weight, last_to_act) = (decisions + 1, weight * bot.fade, seat);
        }
        SIMULATED.set(SIMULATED.get() + decisions);
        ledger.close(root, state, weight);
        forest.learn(ledger);
        Ok(ledger.worth(root.seat()))
    }
}
