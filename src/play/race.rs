//! Who leads during a game. It needs only the scores, so it serves any game.

use sleuthsim_games::{Game, Seat};

use super::observer::{Decision, Observer, scores};

/// Follows the scores of one game, from its start and after every decision.
#[derive(Default)]
pub(super) struct Race {
    scores: Vec<u32>,
    decisions: u64,
    /// For each seat, after how many decisions it was last behind.
    last_behind: Vec<Option<u64>>,
    /// Who last had the top score alone.
    leader: Option<usize>,
    lead_changes: u32,
    /// `None` until a score rises. Inside is `None` if several rose at once.
    first_scorer: Option<Option<usize>>,
}

/// How one game went.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub lead_changes: u32,
    /// `None` without a winner, or without one seat that scored first.
    pub first_scorer_won: Option<bool>,
    pub comeback: Option<bool>,
    pub late_comeback: Option<bool>,
}

impl<G: Game> Observer<G> for Race {
    const SEES_DECISIONS: bool = true;

    fn begun(&mut self, game: &G, state: &G::State) {
        self.scores.clear();
        self.scores.extend(scores(game, state));
        self.last_behind.clear();
        self.last_behind.resize(self.scores.len(), None);
        (self.decisions, self.leader, self.lead_changes, self.first_scorer) = (0, None, 0, None);
        self.rank();
    }

    #[inline]
    fn decided(&mut self, game: &G, state: &G::State, _: Decision<G::Action>) {
        self.decisions += 1;
        let is_first = self.first_scorer.is_none();
        for (seat, (old, new)) in self.scores.iter_mut().zip(scores(game, state)).enumerate() {
            if is_first && new > *old {
                self.first_scorer = Some(self.first_scorer.is_none().then_some(seat));
            }
            *old = new;
        }
        self.rank();
    }
}

impl Race {
    #[inline]
    fn rank(&mut self) {
        let top = self.scores.iter().copied().max().unwrap_or(0);
        let (mut on_top, mut leader) = (0, None);
        for (seat, (&score, behind)) in self.scores.iter().zip(&mut self.last_behind).enumerate() {
            if score < top {
                *behind = Some(self.decisions);
            } else {
                (on_top, leader) = (on_top + 1, Some(seat));
            }
        }
        if on_top == 1 {
            self.lead_changes += u32::from(self.leader.is_some() && self.leader != leader);
            self.leader = leader;
        }
    }

    pub fn course(&self, winner: Option<Seat>) -> Course {
        let winner = winner.map(Seat::index);
        let behind = winner.map(|winner| self.last_behind[winner]);
        Course {
            lead_changes: self.lead_changes,
            first_scorer_won: winner.zip(self.first_scorer.flatten()).map(|(a, b)| a == b),
            comeback: behind.map(|behind| behind.is_some()),
            late_comeback: behind.map(|behind| behind.is_some_and(|at| 2 * at >= self.decisions)),
        }
    }
}
