//! The whole sleuthsim command line, with one more bot for Dick Tracy that has a batch form.

use std::cmp::Reverse;
use std::process::ExitCode;

use sleuthsim::Catalog;
use sleuthsim::games::dick_tracy::batch::{BatchBot, BatchView};
use sleuthsim::games::dick_tracy::{Action, CardType, DickTracy, Phase};
use sleuthsim::games::lanes::{Bytes, Mask, Mind, Simd};
use sleuthsim::games::{Bot, BotError, BotKind, Rng, View};

/// Collects one card of each type: takes a type that it lacks, and discards its commonest.
struct Collector;

impl Bot<DickTracy> for Collector {
    type Memory = ();

    fn act(&self, _: &mut (), view: View<'_, DickTracy>, _: &mut Rng) -> Result<Action, BotError> {
        let hand = view.hand();
        let commonest = hand.types().min_by_key(|&card| Reverse(hand.count(card)));
        Ok(match (view.phase(), view.game().solvable(hand).next()) {
            (Phase::TakeOrDraw, _) => match view.top_discard() {
                Some(card) if !hand.holds(card) => Action::Take,
                _ => Action::Draw,
            },
            (Phase::SolveOrDiscard, Some(case)) => Action::Solve(case),
            _ => Action::Discard(commonest.ok_or("the hand is empty")?),
        })
    }
}

impl BatchBot for Collector {
    #[inline(always)]
    fn take<S: Simd>(&self, view: BatchView<S>, _: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        Ok(view.can_take() & view.hand().count_of(view.top_discard()).equals(0))
    }

    #[inline(always)]
    fn discard<S: Simd>(&self, view: BatchView<S>, _: &mut Mind<S>) -> Result<Bytes<S>, BotError> {
        let (hand, mut most, mut commonest) = (view.hand(), view.all(0), view.all(0));
        for card in CardType::ALL {
            commonest = hand.count(card).above(most).pick(card.index() as u8, commonest);
            most = most.max(hand.count(card));
        }
        Ok(commonest)
    }
}

fn main() -> ExitCode {
    let collector = BotKind::batched("collector", "collects one of each type", |_| Ok(Collector));
    Catalog::standard().with_bot(collector).main()
}
