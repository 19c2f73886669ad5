//! A set of cards in each lane.

use crate::dick_tracy::{CardType, Hand};
use crate::lanes::{Bytes, LANES, Mask, Operand, Row, Simd};

/// No card, or no case. A card is otherwise its [`CardType::index`], and a case its
/// [`Case::index`](crate::dick_tracy::Case::index).
pub const NONE: u8 = u8::MAX;

/// A [`Hand`] in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Hands<S: Simd>(pub(super) [Bytes<S>; 7]);

impl<S: Simd> Hands<S> {
    #[inline(always)]
    pub(super) fn all(simd: S, hand: Hand) -> Self {
        let mut counts = [0.in_lanes(simd); 7];
        for card in CardType::ALL {
            counts[card.index()] = (hand.count(card) as u8).in_lanes(simd);
        }
        Self(counts)
    }

    /// How many cards are of this type.
    #[inline(always)]
    pub fn count(&self, card: CardType) -> Bytes<S> {
        self.0[card.index()]
    }

    /// How many cards are of the type of each lane's own `card`; 0 for [`NONE`].
    #[inline(always)]
    pub fn count_of(&self, card: Bytes<S>) -> Bytes<S> {
        let mut count = 0.in_lanes(card.simd());
        for kind in CardType::ALL {
            count = is(card, kind).pick(self.count(kind), count);
        }
        count
    }

    /// How many cards there are.
    #[inline(always)]
    pub fn size(&self) -> Bytes<S> {
        let [a, b, c, d, e, f, g] = self.0;
        a + b + c + d + e + f + g
    }

    /// How many of `cards` are not here, up to 255.
    #[inline(always)]
    pub fn lack(&self, cards: Hand) -> Bytes<S> {
        let simd = self.0[0].simd();
        let (wanted, mut lacked) = (Self::all(simd, cards), 0.in_lanes(simd));
        for card in CardType::ALL {
            lacked = lacked.saturating_add(wanted.count(card).saturating_sub(self.count(card)));
        }
        lacked
    }

    /// [`Hand::card_at`], with [`NONE`] where there are not that many.
    #[inline(always)]
    pub fn card_at(&self, position: Bytes<S>) -> Bytes<S> {
        let zero = 0.in_lanes(position.simd());
        let (mut so_far, mut card) = (zero, zero);
        for count in self.0 {
            so_far = so_far + count;
            card = card.plus_one(so_far.at_most(position));
        }
        so_far.at_most(position).pick(NONE, card)
    }

    /// Each lane's hand, for work that is easier one game at a time.
    #[inline(always)]
    pub fn to_array(&self) -> [Hand; LANES] {
        let (mut counts, mut hands) = ([[0; LANES]; 7], [Hand::EMPTY; LANES]);
        for (counts, bytes) in counts.iter_mut().zip(self.0) {
            *counts = bytes.to_array();
        }
        for (lane, hand) in hands.iter_mut().enumerate() {
            for card in CardType::ALL {
                hand.0 |= u64::from(counts[card.index()][lane]) << (8 * card.index());
            }
        }
        hands
    }

    /// Where there is a card.
    #[inline(always)]
    pub(super) fn any_card(&self) -> Mask<S> {
        let [a, b, c, d, e, f, g] = self.0;
        !(a | b | c | d | e | f | g).equals(0)
    }

    /// The same cards in the lanes of `mask`, and none in the others.
    #[inline(always)]
    pub(super) fn only(mut self, mask: Mask<S>) -> Self {
        for count in &mut self.0 {
            *count = count.only(mask);
        }
        self
    }

    /// Takes away as many of `cards` as are here.
    #[inline(always)]
    pub(super) fn take(&mut self, cards: &Self) {
        for card in CardType::ALL {
            self.0[card.index()] = self.count(card).saturating_sub(cards.count(card));
        }
    }
}

/// Where `card` is of this `kind`.
#[inline(always)]
pub(super) fn is<S: Simd>(card: Bytes<S>, kind: CardType) -> Mask<S> {
    card.equals(kind.index() as u8)
}

/// [`Hands`] at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cards([Row; 7]);

impl Cards {
    pub const EMPTY: Self = Self([Row::ZERO; 7]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Hands<S> {
        let mut counts = [0.in_lanes(simd); 7];
        for card in CardType::ALL {
            counts[card.index()] = self.0[card.index()].get(simd);
        }
        Hands(counts)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, cards: &Hands<S>) {
        for card in CardType::ALL {
            self.0[card.index()].add(cards.count(card));
        }
    }

    /// Takes away as many of `cards` as are here.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, cards: &Hands<S>) {
        for card in CardType::ALL {
            self.0[card.index()].take(cards.count(card));
        }
    }

    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, lanes: Mask<S>) {
        for row in &mut self.0 {
            row.set_in(lanes, 0);
        }
    }

    /// Adds each lane's `card`, unless that is [`NONE`].
    #[inline(always)]
    pub fn add_card<S: Simd>(&mut self, card: Bytes<S>) {
        for kind in CardType::ALL {
            self.0[kind.index()].add_one(is(card, kind));
        }
    }

    /// Takes away each lane's `card`, if it is here.
    #[inline(always)]
    pub fn take_card<S: Simd>(&mut self, card: Bytes<S>) {
        for kind in CardType::ALL {
            self.0[kind.index()].take(is(card, kind).pick(1, 0));
        }
    }

    #[inline(always)]
    pub fn add_in(&mut self, lane: usize, cards: Hand) {
        for (row, count) in self.0.iter_mut().zip(cards.counts()) {
            row[lane] += count;
        }
    }

    #[inline(always)]
    pub fn set_in(&mut self, lane: usize, cards: Hand) {
        for (row, count) in self.0.iter_mut().zip(cards.counts()) {
            row[lane] = count;
        }
    }

    /// Takes all the cards of one lane.
    pub fn take_all_in(&mut self, lane: usize) -> Hand {
        Hand::from_counts(self.0.each_mut().map(|row| std::mem::take(&mut row[lane])))
    }
}
