//! The decision itself: sequential halving (Karnin, Koren and Somekh, 2013) on shared samples.
//!
//! Luck moves a playout's value far more than one action does. So every action still in the
//! running is played on the same sample, with the same luck to come, and most of it cancels.

use sleuthsim_games::{Deal, Fault, Game, Rng, View};

use super::Ismcts;
use super::playout::{Playouts, Question};
use super::tree::Errand;
use super::worth::Worth;

struct Candidate<A> {
    action: A,
    head_start: f64,
    /// Over the playouts that judged it. All candidates have had equally many.
    total: Worth,
}

/// The working memory of one seat's searches.
pub(super) struct Search<G: Game> {
    actions: Vec<G::Action>,
    candidates: Vec<Candidate<G::Action>>,
    playouts: Playouts<G>,
}

impl<G: Game> Search<G> {
    pub(super) fn new(bot: &Ismcts<G>, game: &G) -> Self {
        Self { actions: Vec::new(), candidates: Vec::new(), playouts: Playouts::new(bot, game) }
    }

    /// The best action, if the seat has any.
    pub(super) fn choose(
        &mut self,
        bot: &Ismcts<G>,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<Option<G::Action>, Fault> {
        self.nominate(bot, view, rng)?;
        if self.candidates.len() > 1 {
            self.halve(bot, view, rng)?;
        }
        Ok(self.candidates.first().map(|candidate| candidate.action))
    }

    /// Lists the rollout bot's choice and then, in random order, as many other sensible actions
    /// as the budget can try. Ties go to the earlier.
    fn nominate(&mut self, bot: &Ismcts<G>, view: View<'_, G>, rng: &mut Rng) -> Result<(), Fault> {
        let advice = self.playouts.advice(view, rng)?;
        G::sensible_actions(view, &mut self.actions);
        self.actions.retain(|&action| Some(action) != advice);
        rng.shuffle(&mut self.actions);
        let candidate =
            |action, head_start| Candidate { action, head_start, total: Worth::default() };
        let advised = advice.map(|action| candidate(action, bot.trust));
        let others = self.actions.iter().map(|&action| candidate(action, 0.0));
        self.candidates.clear();
        self.candidates.extend(advised.into_iter().chain(others).take(bot.iterations));
        Ok(())
    }

    /// Spends the budget in equal rounds, and drops the worse half of the candidates after each.
    fn halve(&mut self, bot: &Ismcts<G>, view: View<'_, G>, rng: &mut Rng) -> Result<(), Fault> {
        let question = &mut Question { view, sampler: view.sampler() };
        let mut budget = bot.iterations;
        self.playouts.forget();
        while self.candidates.len() > 1 {
            let running = self.candidates.len();
            let rounds_left = running.next_power_of_two().ilog2() as usize;
            let each = (budget / rounds_left / running).max(1).min(budget / running);
            budget -= each * running;
            let studies = (each as f64 * bot.study) as usize;
            for _ in 0..studies {
                for &Candidate { action, .. } in &self.candidates {
                    self.playouts.play(question, action, Deal::drawn_from(rng), Errand::Study)?;
                }
            }
            for _ in studies..each {
                let luck = Deal::drawn_from(rng);
                for Candidate { action, total, .. } in &mut self.candidates {
                    *total += self.playouts.play(question, *action, luck, Errand::Judge)?;
                }
            }
            let prices = self.playouts.prices();
            let merit =
                |candidate: &Candidate<_>| prices.of(candidate.total) + candidate.head_start;
            self.candidates.sort_by(|left, right| merit(right).total_cmp(&merit(left)));
            self.candidates.truncate(running.div_ceil(2));
        }
        Ok(())
    }
}
