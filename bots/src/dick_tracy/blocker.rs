//! `blocker`: `planner`, who also keeps from the next player what that player seems to need.

use sleuthsim_games::dick_tracy::{Action, DickTracy};
use sleuthsim_games::shared::Shared;
use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};

use super::plan::{Intent, Odds, Plan};
use super::reading::Reading;
use super::stake::harm;
use super::tells::Tells;

pub fn kind() -> BotKind<DickTracy> {
    let about = "plans, infers what the next player needs, withholds it, and plays to the score";
    BotKind::new("blocker", about, |setup| {
        // The plan comes first, so that the practice games find its stages built.
        Ok(Blocker { plan: Plan::new(setup.game()), reading: Reading::learn(setup.game()) })
    })
}

struct Blocker {
    plan: Plan,
    reading: Shared<Reading>,
}

impl Bot<DickTracy> for Blocker {
    type Memory = (Tells, Intent);

    #[inline(always)]
    fn act(
        &self,
        (tells, intent): &mut (Tells, Intent),
        view: View<'_, DickTracy>,
        _: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.plan.choose(
            view,
            intent,
            #[inline(always)]
            move |view| {
                tells.follow(view);
                let odds = Odds::counted(view, view.unseen());
                (odds, harm(view, self.reading.gains(view, tells, &odds)))
            },
        ))
    }
}
