//! `cheater`: `blocker`, shown what that bot has to infer.

use sleuthsim_games::dick_tracy::{Action, DickTracy, State};
use sleuthsim_games::{BotError, BotKind, CheatingBot, Game, Rng, View};

use super::plan::{Intent, Odds, Plan};
use super::stake::harm;

pub fn kind() -> BotKind<DickTracy> {
    let about = "plays like blocker, but sees all hands and the draw pile's cards, not their order";
    BotKind::cheating("cheater", about, |setup| Ok(Cheater(Plan::new(setup.game()))))
}

struct Cheater(Plan);

impl CheatingBot<DickTracy> for Cheater {
    type Memory = Intent;

    #[inline(always)]
    fn cheat(
        &self,
        intent: &mut Intent,
        view: View<'_, DickTracy>,
        truth: &State,
        _: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.0.choose(
            view,
            intent,
            #[inline(always)]
            move |view| {
                let odds = Odds::counted(view, truth.pile());
                let (game, seat) = (view.game(), view.seat());
                let next = seat.next(game.players());
                let gains = self.0.gains(view, next, truth.hand(next), &odds.next);
                (odds, harm(game, seat, view.turn(), |seat| view.score(seat), gains))
            },
        ))
    }
}
