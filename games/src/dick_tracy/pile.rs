//! The draw pile.
//!
//! How a word becomes a card is pinned: each card takes one [`Rng::below`] of the pile's size,
//! and is the card at that position when the pile is sorted by type. So a deal fixes the order of
//! the deck up to the first reshuffle, whoever draws and however many at a time.

use serde::{Deserialize, Serialize};

use super::cards::{HIGH_BITS, LOW_BITS};
use super::{CardType, Hand};
use crate::Rng;

/// Cards to draw from at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Hand", into = "Hand")]
pub(super) struct Pile {
    cards: Hand,
    size: usize,
}

impl Pile {
    #[inline]
    pub fn cards(self) -> Hand {
        self.cards
    }

    #[inline]
    pub fn size(self) -> usize {
        self.size
    }

    /// Takes out one card. The pile must not be empty.
    #[inline]
    pub fn draw(&mut self, rng: &mut Rng) -> CardType {
        CardType::lowest_in(self.draw_one(rng).0)
    }

    /// Like [`Pile::draw`], but as a hand, which can be added without waiting for its type.
    #[inline]
    pub fn draw_one(&mut self, rng: &mut Rng) -> Hand {
        let past = self.cards.past(rng.below(self.size), self.size);
        let card = Hand((past & past.wrapping_neg()) >> 7);
        self.cards -= card;
        self.size -= 1;
        card
    }

    /// Takes out what `count` single draws would. The pile must hold that many.
    #[inline]
    pub fn draw_many(&mut self, count: usize, rng: &mut Rng) -> Hand {
        if self.size > Hand::MOST_COPIES {
            return (0..count).map(|_| self.draw(rng)).sum();
        }
        // Each byte counts the cards of its type and of earlier ones, so that a draw takes one
        // from exactly the bytes that exceed its position.
        let before = self.cards.0.wrapping_mul(LOW_BITS);
        let (mut sums, mut stream) = (before, rng.clone());
        for drawn in 0..count {
            let position = stream.below(self.size - drawn) as u64;
            sums -= ((sums + (0x7f - position) * LOW_BITS) & HIGH_BITS) >> 7;
        }
        *rng = stream;
        let taken = before - sums;
        let cards = Hand(taken.wrapping_sub(taken << 8) & (LOW_BITS * 0xff));
        self.cards -= cards;
        self.size -= count;
        cards
    }
}

impl From<Hand> for Pile {
    #[inline]
    fn from(cards: Hand) -> Self {
        Self { cards, size: cards.len() }
    }
}

impl From<Pile> for Hand {
    fn from(pile: Pile) -> Self {
        pile.cards
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_many_is_drawing_one_at_a_time() {
        let mut rng = Rng::seeded(2);
        for bound in [2, 16, 37, 128].repeat(200) {
            let mut pile = Pile::from(Hand::from_counts([(); 7].map(|()| rng.below(bound) as u8)));
            let count = rng.below(pile.size() + 1);
            let (mut twin, mut twin_rng) = (pile, rng.clone());
            let singly: Hand = (0..count).map(|_| twin.draw(&mut twin_rng)).sum();
            assert_eq!((pile.draw_many(count, &mut rng), pile, &rng), (singly, twin, &twin_rng));
        }
    }
}
