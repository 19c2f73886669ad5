//! `blocker`: `planner`, who also keeps from the next player what that player seems to need.

mod batch;

use sleuthsim_games::dick_tracy::{Action, DickTracy};
use sleuthsim_games::shared::Shared;
use sleuthsim_games::{Bot, BotError, BotKind, Game, Rng, Seat, View};

use super::plan::{ByType, Intent, Odds, Plan};
use super::reading::Reading;
use super::stake::harm;
use super::tells::{Tells, Watcher};

pub fn kind() -> BotKind<DickTracy> {
    let about = "plans, infers what the next player needs, withholds it, and plays to the score";
    BotKind::batched("blocker", about, |setup| {
        // The plan comes first, so that the practice games find its stages built.
        Ok(Blocker { plan: Plan::new(setup.game()), reading: Reading::learn(setup.game()) })
    })
}

struct Blocker {
    plan: Plan,
    reading: Shared<Reading>,
}

impl Blocker {
    /// What it costs `seat` in turns to discard each type.
    #[inline(always)]
    fn harm(
        &self,
        game: &DickTracy,
        seat: Seat,
        turn: u32,
        score: impl Fn(Seat) -> u32,
        tells: Tells,
        odds: &Odds,
    ) -> ByType {
        let gains = self.reading.gains(game, score(seat.next(game.players())), tells, odds);
        harm(game, seat, turn, score, gains)
    }
}

impl Bot<DickTracy> for Blocker {
    type Memory = (Watcher, Intent);

    #[inline(always)]
    fn act(
        &self,
        (watcher, intent): &mut (Watcher, Intent),
        view: View<'_, DickTracy>,
        _: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.plan.choose(
            view,
            intent,
            #[inline(always)]
            move |view| {
                let (tells, odds) = (watcher.follow(view), Odds::counted(view, view.unseen()));
                let score = |seat| view.score(seat);
                (odds, self.harm(view.game(), view.seat(), view.turn(), score, tells, &odds))
            },
        ))
    }
}
