//! Stop Thief's array.

use sleuthsim::games::stop_thief::{Card, Phase, StopThief};
use sleuthsim::games::{Game, View};

use super::{Encode, Sink};

const PHASES: [Phase; 3] = [Phase::AfterRoll, Phase::AfterMove, Phase::AfterArrest];
/// Steps are counted in the greatest roll of two dice.
const ROLL: f32 = 12.0;
/// The allowance after `move-anywhere`, which no walk exceeds.
const ANYWHERE: u8 = 254;
const MOST_LOST_TURNS: f32 = 10.0;

pub struct Scales {
    /// One of each sleuth card, in rising order.
    kinds: Vec<Card>,
    /// The centre of each space, as shares of the board's width and height.
    places: Vec<[f32; 2]>,
    winning_cash: f32,
    max_turns: f32,
}

impl Scales {
    fn count(&self, cards: impl IntoIterator<Item = Card>, out: &mut [f32]) {
        for card in cards {
            out[self.kinds.partition_point(|&kind| kind < card)] += 1.0;
        }
    }
}

impl Encode for StopThief {
    type Scales = Scales;

    fn scales(&self) -> Scales {
        let mut kinds = self.sleuth_cards().to_vec();
        kinds.dedup();
        let boxes = self.board().spaces().map(|space| {
            let at = self.board().rectangle(space);
            [at.x, at.y, at.width, at.height].map(f32::from)
        });
        let (right, bottom) =
            boxes.clone().fold((1.0_f32, 1.0_f32), |edges, [x, y, wide, high]| {
                (edges.0.max(x + wide), edges.1.max(y + high))
            });
        let centre =
            |[x, y, wide, high]: [f32; 4]| [(x + wide / 2.0) / right, (y + high / 2.0) / bottom];
        let setting = |key| self.rules().settings().int::<u32>(key) as f32;
        Scales {
            kinds,
            places: boxes.map(centre).collect(),
            winning_cash: setting("winning_cash"),
            max_turns: setting("max_turns"),
        }
    }

    fn encode(view: View<'_, Self>, scales: &Scales, sink: &mut impl Sink) {
        let (board, kinds) = (view.game().board(), scales.kinds.len());
        let cards = view.game().sleuth_cards().len().max(1) as f32;
        let allowance = if view.phase() == Phase::AfterRoll { view.allowance() } else { 0 };
        let (anywhere, farthest) = (allowance == ANYWHERE, f32::from(ANYWHERE) / ROLL);
        sink.one_hot("phase", PHASES.len(), PHASES.iter().position(|&at| at == view.phase()));
        sink.number("turn", 1.0, view.turn() as f32 / scales.max_turns);
        sink.number(
            "allowance",
            farthest,
            if anywhere { 0.0 } else { f32::from(allowance) / ROLL },
        );
        sink.number("move_anywhere", 1.0, anywhere.into());
        sink.number("card_played", 1.0, view.card_played().into());
        sink.number("another_turn", 1.0, view.another_turn().into());
        sink.number("reward", 1.0, view.reward() as f32 / scales.winning_cash);
        sink.part("belief", board.numbered().len(), 1.0, |out| {
            view.belief().spaces().for_each(|(space, chance)| out[space.index()] = chance as f32);
        });
        sink.by_seat(view, ("position", 2, 1.0), |seat, out| {
            out.copy_from_slice(&scales.places[view.detective(seat).space.index()]);
        });
        sink.by_seat(view, ("distance", 1, farthest), |seat, out| {
            let steps = board.steps_from(view.detective(seat).space);
            let weighted =
                view.belief().spaces().map(|(at, chance)| chance * f64::from(steps[at.index()]));
            out[0] = weighted.sum::<f64>() as f32 / ROLL;
        });
        sink.by_seat(view, ("cash", 1, 1.0), |seat, out| {
            out[0] = view.detective(seat).cash as f32 / scales.winning_cash;
        });
        sink.by_seat(view, ("licensed", 1, 1.0), |seat, out| {
            out[0] = view.detective(seat).licensed.into();
        });
        sink.by_seat(view, ("lost_turns", 1, MOST_LOST_TURNS), |seat, out| {
            out[0] = view.detective(seat).lost_turns as f32;
        });
        sink.part("hand", kinds, cards, |out| scales.count(view.hand().iter().copied(), out));
        sink.by_seat(view, ("known_cards", kinds, cards), |seat, out| {
            scales.count(view.known_cards(seat).iter().copied(), out);
        });
        sink.part("cards_under_deck", kinds, cards, |out| {
            scales.count(view.cards_under_deck(), out)
        });
        sink.number("undrawn_cards", 1.0, view.undrawn_count() as f32 / cards);
    }
}
