//! The part of the rules that matters to a player who plays alone.

use sleuthsim_games::dick_tracy::{Case, DickTracy, Hand};

/// An enabled case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    pub case: Case,
    pub needs: Hand,
    pub worth: u32,
}

/// Where a player stands between turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standing {
    /// The score that it still needs.
    pub need: u32,
    /// The cards that it holds.
    pub size: usize,
}

/// The rules without the rivals, the opening hand, the winning score and the turn limit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Solitaire {
    pub deck: Hand,
    pub goals: Vec<Goal>,
    pub refill: usize,
    pub discard_after_solve: bool,
}

impl Solitaire {
    pub fn of(game: &DickTracy) -> Self {
        let goal = |case| Goal { case, needs: game.needs(case), worth: game.worth(case) };
        Self {
            deck: game.deck(),
            goals: game.enabled_cases().map(goal).collect(),
            refill: game.refill(),
            discard_after_solve: game.discard_after_solve(),
        }
    }

    /// These rules for a player who has no use for more than `need`.
    pub fn capped(&self, need: u32) -> Self {
        let goals = self.goals.iter().map(|&goal| Goal { worth: goal.worth.min(need), ..goal });
        Self { goals: goals.collect(), ..*self }
    }

    /// The goals whose cards `hand` contains, in table order.
    pub fn solvable(&self, hand: Hand) -> impl Iterator<Item = Goal> {
        self.goals.iter().copied().filter(move |goal| hand.contains(goal.needs))
    }

    /// The size of a hand of `left` cards once the turn of its solve has ended.
    pub fn size_refilled(&self, left: usize) -> usize {
        (left + self.refill).saturating_sub(self.discard_after_solve.into())
    }

    /// Where each solve that is possible from `standing` leaves the player before the refill.
    pub fn solves(&self, standing: Standing) -> impl Iterator<Item = Standing> {
        self.solvable(self.deck).filter_map(move |goal| standing.solved(goal))
    }

    /// Where each solve that is possible from `standing` leaves the player at the end of the turn.
    pub fn onward(&self, standing: Standing) -> impl Iterator<Item = Standing> {
        self.solves(standing).map(|left| Standing { size: self.size_refilled(left.size), ..left })
    }
}

impl Standing {
    /// After a draw and the solve of `goal`, if the hand is large enough, and before the refill.
    pub fn solved(self, goal: Goal) -> Option<Self> {
        let size = (self.size + 1).checked_sub(goal.needs.len())?;
        Some(Self { need: self.need.saturating_sub(goal.worth), size })
    }
}
