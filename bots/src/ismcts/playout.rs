//! One iteration: a sample played on, by the trees and then by the rollout bot.

use sleuthsim_games::rollout::{Course, Rollout};
use sleuthsim_games::{Deal, Fault, Game, Purpose, Rng, Sampler, View};

use super::tree::{Errand, Forest};
use super::worth::{Ledger, Prices, Worth};
use super::{Ismcts, SIMULATED};

const PLAYOUT: Purpose = Purpose::named("playout");

/// The decision that is being searched.
pub(super) struct Question<'a, G: Game> {
    pub view: View<'a, G>,
    pub sampler: Sampler<'a, G>,
}

/// The working memory of playouts.
pub(super) struct Playouts<G: Game> {
    state: G::State,
    course: Course,
    forest: Forest<G>,
    ledger: Ledger,
    /// `None` for uniformly random play.
    rollout: Option<Box<dyn Rollout<G>>>,
    actions: Vec<G::Action>,
}

impl<G: Game> Playouts<G> {
    pub(super) fn new(bot: &Ismcts<G>, game: &G) -> Self {
        Self {
            state: game.start(Deal::new(0, 0)),
            course: Course::new(game.players(), bot.depth, bot.fade),
            forest: Forest::new(game, bot.exploration),
            ledger: Ledger::new(game.players(), bot.score_weight),
            rollout: bot.rollout.as_ref().map(|rollout| rollout.at_every_seat(game.players())),
            actions: Vec::new(),
        }
    }

    /// What the rollout bot would do, if there is one.
    pub(super) fn advice(
        &mut self,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<Option<G::Action>, Fault> {
        self.rollout.as_mut().map(|bot| bot.advise(view, Rng::seeded(rng.word()))).transpose()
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
        let (root, mut rng) = (question.view, luck.stream(PLAYOUT));
        let game = root.game();
        // Drawing the same sample again keeps the state's memory, which a clone need not.
        question.sampler.sample_into(&mut rng, &mut self.state);
        self.course.open(root, &mut self.state, action)?;
        if let Some(rollout) = &mut self.rollout {
            rollout.begin(game, &self.state, luck)?;
        }
        self.forest.enter(root, action, errand);
        if self.forest.holds_any() {
            self.play_in_trees(game, &mut rng)?;
        }
        match &mut self.rollout {
            Some(rollout) => rollout.play_on(game, &mut self.state, &mut self.course)?,
            None => {
                play_on_at_random(game, &mut self.state, &mut self.course, &mut self.actions, rng)?
            }
        }
        SIMULATED.set(SIMULATED.get() + self.course.decisions());
        self.ledger.close(root, &self.state, &mut self.course);
        self.forest.learn(&self.ledger);
        Ok(self.ledger.worth(root.seat()))
    }

    /// Plays on until every seat has left its tree.
    fn play_in_trees(&mut self, game: &G, rng: &mut Rng) -> Result<(), Fault> {
        let Self { state, course, forest, ledger, rollout, actions } = self;
        while let Some(seat) = course.to_act(game, state).filter(|_| forest.holds_any()) {
            let view = View::new(game, state, seat);
            let is_in_tree = forest.holds(seat);
            let searched = if is_in_tree { forest.choose(view, ledger) } else { None };
            let action = match (searched, &mut *rollout) {
                (Some(action), _) => {
                    // Uniform play takes one draw a decision, and playouts of a sample keep in step.
                    rng.word();
                    action
                }
                (None, Some(rollout)) => rollout.choose(view)?,
                (None, None) => G::random_action(view, actions, rng),
            };
            if is_in_tree {
                forest.follow(game, seat, action);
            }
            course.apply(game, state, seat, action)?;
        }
        Ok(())
    }
}

#[inline(never)]
fn play_on_at_random<G: Game>(
    game: &G,
    state: &mut G::State,
    course: &mut Course,
    actions: &mut Vec<G::Action>,
    mut rng: Rng,
) -> Result<(), Fault> {
    game.play_on(
        state,
        course,
        #[inline(always)]
        |view| Ok(G::random_action(view, actions, &mut rng)),
    )
}
