//! Dick Tracy's array.

use super::{CardType, DickTracy, Hand, Phase};
use crate::View;
use crate::array::{Encode, Sink};

const TYPES: usize = CardType::ALL.len();
const PHASES: [Phase; 3] = [Phase::TakeOrDraw, Phase::SolveOrDiscard, Phase::Discard];

#[inline]
fn counts(cards: Hand, out: &mut [f32]) {
    out.copy_from_slice(&cards.counts().map(f32::from));
}

impl Encode for DickTracy {
    /// The copies of each type, or 1 if there are none.
    type Scales = [f32; TYPES];

    fn scales(&self) -> Self::Scales {
        self.deck().counts().map(|copies| f32::from(copies.max(1)))
    }

    fn encode(view: View<'_, Self>, copies: &Self::Scales, sink: &mut impl Sink) {
        let (game, hand) = (view.game(), view.hand());
        let deck = game.deck();
        let most_copies = f32::from(deck.counts().into_iter().fold(1, u8::max));
        let largest_case = game.cases().map(|case| game.needs(case).len()).fold(1, usize::max);
        let shares = |cards: Hand, out: &mut [f32]| {
            counts(cards, out);
            out.iter_mut().zip(copies).for_each(|(count, copies)| *count /= copies);
        };
        sink.one_hot("phase", PHASES.len(), PHASES.iter().position(|&at| at == view.phase()));
        sink.number("turn", 1.0, view.turn() as f32 / game.max_turns() as f32);
        sink.part("hand", TYPES, most_copies, |out| counts(hand, out));
        sink.part("missing", game.cases().len(), largest_case as f32, |out| {
            for case in game.cases() {
                out[case.index()] = game.needs(case).without(hand).len() as f32;
            }
        });
        sink.one_hot("top_discard", TYPES, view.top_discard().map(CardType::index));
        sink.part("discards", TYPES, 1.0, |out| {
            view.discards().iter().for_each(|card| out[card.index()] += 1.0);
            out.iter_mut().zip(copies).for_each(|(count, copies)| *count /= copies);
        });
        sink.part("solved_cards", TYPES, 1.0, |out| shares(view.solved_cards(), out));
        sink.part("unseen", TYPES, 1.0, |out| shares(view.unseen(), out));
        sink.number("pile_size", 1.0, view.pile_size() as f32 / deck.len() as f32);
        sink.number_by_seat(view, ("score", 1.0), |seat| {
            view.score(seat) as f32 / game.cases_to_win() as f32
        });
        sink.number_by_seat(view, ("hand_size", 1.0), |seat| {
            view.hand_size(seat) as f32 / deck.len() as f32
        });
        sink.by_seat(view, ("known", TYPES, most_copies), |seat, out| {
            counts(view.known(seat), out)
        });
    }
}
