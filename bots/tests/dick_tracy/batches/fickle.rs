//! A bot whose every choice hangs on all that it sees, remembers and draws. If its two forms are
//! shown anything different, they play different games.

use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView, Hands, NONE};
use sleuthsim_games::dick_tracy::{Action, CardType, DickTracy, Hand, Phase};
use sleuthsim_games::lanes::{Bytes, Mask, Mind, Simd};
use sleuthsim_games::{Bot, BotError, BotKind, Game, Rng, View};

pub fn kind() -> BotKind<DickTracy> {
    BotKind::batched("fickle", "plays by a hash", |_| Ok(Fickle))
}

struct Fickle;

/// What its hand is measured against.
const SOME_CARDS: Hand = Hand::from_counts([127, 0, 127, 2, 1, 3, 0]);

impl Fickle {
    fn mood(last: &mut u8, view: View<'_, DickTracy>, rng: &mut Rng) -> u8 {
        let discards = view.discards().iter().copied().sum();
        let mut facts = vec![
            view.turn().min(255) as u8,
            view.seat().index() as u8,
            view.phase() as u8,
            view.top_discard().map_or(NONE, |card| card.index() as u8),
            view.pile_size() as u8,
            SOME_CARDS.without(view.hand()).len().min(255) as u8,
            (*last < 100 && rng.chance(0.3)).into(),
        ];
        for cards in [view.hand(), view.unseen(), view.solved_cards(), discards] {
            facts.extend(cards.counts());
        }
        for seat in view.rivals().chain([view.seat()]) {
            facts.extend([view.hand_size(seat) as u8, view.score(seat) as u8]);
            facts.extend(view.known(seat).counts());
        }
        *last = facts.iter().fold(*last, |hash, &fact| hash.wrapping_mul(3).wrapping_add(fact));
        *last
    }

    fn moods<S: Simd>(view: BatchView<S>, mind: &mut Mind<S>) -> Bytes<S> {
        let counts = |cards: Hands<S>| CardType::ALL.map(|card| cards.count(card));
        let last = mind.recall(1);
        let mut facts = vec![
            view.turn(),
            view.all(view.seat().index() as u8),
            view.all(view.phase() as u8),
            view.top_discard(),
            view.pile_size(),
            view.hand().lack(SOME_CARDS),
            mind.chance(0.3, last.below(100)).pick(1, 0),
        ];
        for cards in [view.hand(), view.unseen(), view.solved_cards(), view.discards()] {
            facts.extend(counts(cards));
        }
        for seat in view.rivals().chain([view.seat()]) {
            facts.extend([view.hand_size(seat), view.score(seat)]);
            facts.extend(counts(view.known(seat)));
        }
        let mood = facts.iter().fold(last, |hash, &fact| hash + hash + hash + fact);
        mind.remember(1, mood);
        mood
    }
}

impl Bot<DickTracy> for Fickle {
    type Memory = u8;

    fn act(
        &self,
        last: &mut u8,
        view: View<'_, DickTracy>,
        rng: &mut Rng,
    ) -> Result<Action, BotError> {
        let hand = view.hand();
        if view.phase() == Phase::TakeOrDraw {
            let takes = Self::mood(last, view, rng) > 120 && view.top_discard().is_some();
            return Ok(if takes { Action::Take } else { Action::Draw });
        }
        if view.phase() == Phase::SolveOrDiscard {
            let mut solvable = view.game().solvable(hand);
            let case = match Self::mood(last, view, rng) {
                0..40 => None,
                40..150 => solvable.next(),
                _ => solvable.last(),
            };
            if let Some(case) = case {
                return Ok(Action::Solve(case));
            }
        }
        let position = usize::from(Self::mood(last, view, rng)) % hand.len();
        Ok(Action::Discard(hand.card_at(position).unwrap()))
    }
}

impl BatchBot for Fickle {
    fn slots(&self) -> usize {
        2
    }

    fn take<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        let unasked = view.hand().size().only(!view.asked());
        assert!(!unasked.above(0).any(), "it sees a hand that may be a rival's");
        let is_first = view.turn().at_most(view.game().players() as u8) | !view.asked();
        assert!(!(is_first & mind.recall(0).above(0)).any(), "it remembers another game");
        mind.remember(0, 1);
        Ok(Self::moods(view, mind).above(120) & view.can_take())
    }

    fn solve<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Bytes<S>, BotError> {
        let (game, hand, mut last) = (view.game(), view.hand(), view.all(NONE));
        for case in game.enabled_cases() {
            last = hand.lack(game.needs(case)).equals(0).pick(case.index() as u8, last);
        }
        let mood = Self::moods(view, mind);
        Ok(mood.below(40).pick(NONE, mood.below(150).pick(view.first_solvable(), last)))
    }

    fn discard<S: Simd>(
        &self,
        view: BatchView<S>,
        mind: &mut Mind<S>,
    ) -> Result<Bytes<S>, BotError> {
        let [moods, sizes] = [Self::moods(view, mind), view.hand().size()].map(Bytes::to_array);
        let positions = std::array::from_fn(|lane| moods[lane] % sizes[lane].max(1));
        Ok(view.hand().card_at(view.each(positions)))
    }
}
