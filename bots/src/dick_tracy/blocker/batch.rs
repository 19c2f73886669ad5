//! `blocker` for many games at once.

use std::ops::Range;

use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView};
use sleuthsim_games::lanes::{Bytes, LANES, Mask, Mind, Simd};
use sleuthsim_games::{BotError, Game};

use super::Blocker;
use crate::dick_tracy::plan::{ByType, Odds, Plan};
use crate::dick_tracy::tells::BatchWatcher;

const WATCHER: BatchWatcher = BatchWatcher(Plan::SLOTS);
const WATCHER_END: usize = Plan::SLOTS + BatchWatcher::SLOTS;
/// The slots that count the seat's own turns, lowest byte first. A batch's count stops at 255.
const OWN_TURNS: Range<usize> = WATCHER_END..WATCHER_END + 3;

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
