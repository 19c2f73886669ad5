//! `blocker`: `planner`, who also keeps from the next player what that player seems to need.

use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView};
use sleuthsim_games::dick_tracy::{Action, DickTracy};
use sleuthsim_games::lanes::{Bytes, LANES, Mask, Mind, Simd};
use sleuthsim_games::shared::Shared;
use sleuthsim_games::{Bot, BotError, BotKind, Game, Rng, Seat, View};

use super::plan::{ByType, Intent, Odds, Plan};
use super::reading::Reading;
use super::stake::harm;
use super::tells::{BatchWatcher, Tells, Watcher};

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

const WATCHER: BatchWatcher = BatchWatcher(Plan::SLOTS);
/// The slots that count the seat's own turns, lowest byte first. A batch's count stops at 255.
const OWN_TURNS: std::ops::Range<usize> =
    WATCHER.0 + BatchWatcher::SLOTS..WATCHER.0 + BatchWatcher::SLOTS + 3;

impl Blocker {
    /// [`Blocker::harm`] for a lane and its odds.
    #[inline(always)]
    fn harms<'a, S: Simd>(
        &'a self,
        view: BatchView<'a, S>,
        mind: &Mind<S>,
    ) -> impl Fn(usize, &Odds) -> ByType + use<'a, S> {
        let (game, seat, tells) = (view.game(), view.seat(), WATCHER.tells(mind));
        let mut own_turns = [0; LANES];
        for slot in OWN_TURNS.rev() {
            for (turns, byte) in own_turns.iter_mut().zip(mind.recall(slot).to_array()) {
                *turns = *turns << 8 | u32::from(byte);
            }
        }
        #[inline(always)]
        move |lane, odds| {
            let turn = (own_turns[lane] - 1) * game.players() as u32 + seat.number() as u32;
            self.harm(
                game,
                seat,
                turn,
                #[inline(always)]
                |seat| view.score(seat).to_array()[lane].into(),
                tells[lane],
                odds,
            )
        }
    }
}

impl BatchBot for Blocker {
    fn slots(&self) -> usize {
        OWN_TURNS.end
    }

    #[inline(always)]
    fn take<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        WATCHER.follow(view, mind);
        let mut carries = view.asked();
        for slot in OWN_TURNS {
            mind.remember(slot, mind.recall(slot).plus_one(carries));
            carries = carries & mind.recall(slot).equals(0);
        }
        Ok(self.plan.take(view, mind, self.harms(view, mind)))
    }

    #[inline(always)]
    fn solve<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Bytes<S>, BotError> {
        Ok(self.plan.solve(view, mind, self.harms(view, mind)))
    }

    #[inline(always)]
    fn discard<S: Simd>(
        &self,
        view: BatchView<S>,
        mind: &mut Mind<S>,
    ) -> Result<Bytes<S>, BotError> {
        Ok(self.plan.discard(view, mind, self.harms(view, mind)))
    }
}
