//! `random`: solves when it can, and leaves all else to chance.

use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView};
use sleuthsim_games::dick_tracy::{Action, DickTracy, Phase};
use sleuthsim_games::lanes::{Bytes, Mask, Mind, Simd};
use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};

pub fn kind() -> BotKind<DickTracy> {
    let about = "solves when it can; takes, draws and discards at random";
    BotKind::batched("random", about, |_| Ok(Random))
}

struct Random;

impl Bot<DickTracy> for Random {
    type Memory = ();

    #[inline(always)]
    fn act(
        &self,
        _: &mut (),
        view: View<'_, DickTracy>,
        rng: &mut Rng,
    ) -> Result<Action, BotError> {
        let hand = view.hand();
        if view.phase() == Phase::TakeOrDraw {
            let takes = view.top_discard().is_some() && rng.below(2) == 1;
            return Ok(if takes { Action::Take } else { Action::Draw });
        }
        if view.phase() == Phase::SolveOrDiscard
            && let Some(case) = view.game().solvable(hand).next()
        {
            return Ok(Action::Solve(case));
        }
        Ok(hand.card_at(rng.below(hand.len())).map_or(Action::Draw, Action::Discard))
    }
}

impl BatchBot for Random {
    #[inline(always)]
    fn take<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        Ok(mind.below(2, view.can_take()).equals(1))
    }

    #[inline(always)]
    fn discard<S: Simd>(
        &self,
        view: BatchView<S>,
        mind: &mut Mind<S>,
    ) -> Result<Bytes<S>, BotError> {
        let hand = view.hand();
        Ok(hand.card_at(mind.below(hand.size(), view.asked())))
    }
}
