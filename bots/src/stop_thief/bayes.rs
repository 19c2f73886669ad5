//! `bayes`: walks towards the likeliest space, and arrests when it is sure enough.

use sleuthsim_games::stop_thief::{Action, Belief, Phase, Space, StopThief};
use sleuthsim_games::{Bot, BotError, BotKind, Param, Rng, View};

/// Probabilities that differ by no more than this are equal, so rounding never decides a move.
const TIE: f64 = 0.0001;

pub(super) fn kind() -> BotKind<StopThief> {
    let about = "walks towards the likeliest space and arrests when sure enough; plays no cards";
    BotKind::new("bayes", about, |setup| Ok(Bayes { nerve: setup.params().real("nerve") }))
        .with_param(Param::real("nerve", 0.5, 0.0..=1.0, "the least chance at which it arrests"))
}

struct Bayes {
    nerve: f64,
}

impl Bot<StopThief> for Bayes {
    type Memory = ();

    #[inline]
    fn act(&self, _: &mut (), view: View<'_, StopThief>, _: &mut Rng) -> Result<Action, BotError> {
        Ok(self.decide(view, view.belief()))
    }
}

impl Bayes {
    #[inline]
    fn decide(&self, view: View<'_, StopThief>, belief: &Belief) -> Action {
        let board = view.game().board();
        match view.phase() {
            Phase::AfterRoll => {
                let lowest = board.numbered().next().expect("a board has a crime space");
                let (target, _) = likeliest(lowest, belief.spaces());
                Action::Move(view.destinations().nearest_to(target))
            }
            Phase::AfterMove => {
                let Some(&lowest) = board.arrestable_from(view.pawn()).first() else {
                    return Action::EndTurn;
                };
                let steps = board.steps_from(view.pawn());
                let near = belief.spaces().filter(|(space, _)| steps[space.index()] <= 1);
                let (space, chance) = likeliest(lowest, near);
                if chance >= self.nerve - TIE { Action::Arrest(space) } else { Action::EndTurn }
            }
            _ => Action::EndTurn,
        }
    }
}

/// Scans some spaces by rising number, from `lowest` on. Those left out of `possible` have no chance.
#[inline]
fn likeliest(lowest: Space, possible: impl Iterator<Item = (Space, f64)>) -> (Space, f64) {
    possible.fold((lowest, 0.0), |best, (space, chance)| {
        if space == lowest || chance > best.1 + TIE { (space, chance) } else { best }
    })
}
