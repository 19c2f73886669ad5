//! `planner`: plays for the fewest turns to win, and counts cards.

use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView};
use sleuthsim_games::dick_tracy::{Action, DickTracy};
use sleuthsim_games::lanes::{Bytes, Mask, Mind, Simd};
use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};

use super::plan::{Intent, NO_HARM, Odds, Plan};

pub fn kind() -> BotKind<DickTracy> {
    let about = "plays for the fewest expected turns to win, over all cases, and counts cards";
    BotKind::batched("planner", about, |setup| Ok(Planner(Plan::new(setup.game()))))
}

struct Planner(Plan);

impl Bot<DickTracy> for Planner {
    type Memory = Intent;

    #[inline(always)]
    fn act(
        &self,
        intent: &mut Intent,
        view: View<'_, DickTracy>,
        _: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.0.choose(
            view,
            intent,
            #[inline(always)]
            move |view| (Odds::counted(view, view.unseen()), NO_HARM),
        ))
    }
}

impl BatchBot for Planner {
    fn slots(&self) -> usize {
        Plan::SLOTS
    }

    #[inline(always)]
    fn take<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        Ok(self.0.take(view, mind, |_, _| NO_HARM))
    }

    #[inline(always)]
    fn solve<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Bytes<S>, BotError> {
        Ok(self.0.solve(view, mind, |_, _| NO_HARM))
    }

    #[inline(always)]
    fn discard<S: Simd>(
        &self,
        view: BatchView<S>,
        mind: &mut Mind<S>,
    ) -> Result<Bytes<S>, BotError> {
        Ok(self.0.discard(view, mind, |_, _| NO_HARM))
    }
}
