//! The hands, the sleuth deck and the stack of posters. Both piles are shuffled only as drawn.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::Card;
use super::settings::LARGEST_HAND;
use crate::Rng;

type Cards = ArrayVec<Card, LARGEST_HAND>;

/// One detective's cards. Both lists are sorted, so their order tells nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Hand {
    pub cards: Cards,
    /// Those of them that everyone knows, because they came round from under the deck.
    pub known: Cards,
}

impl Hand {
    #[inline]
    pub fn clear(&mut self) {
        self.cards.clear();
        self.known.clear();
    }

    #[inline]
    pub fn add(&mut self, card: Card, known: bool) {
        insert(&mut self.cards, card);
        if known {
            insert(&mut self.known, card);
        }
    }

    /// Of identical cards a known one goes first, since playing it gives nothing else away.
    pub fn remove(&mut self, card: Card) {
        for cards in [&mut self.cards, &mut self.known] {
            if let Some(at) = cards.iter().position(|&held| held == card) {
                cards.remove(at);
            }
        }
    }

    /// The cards that only their holder knows.
    pub fn secret(&self) -> impl Iterator<Item = Card> + '_ {
        let mut known = self.known.iter().peekable();
        self.cards.iter().copied().filter(move |card| known.next_if_eq(&card).is_none())
    }
}

#[inline]
fn insert(cards: &mut Cards, mut card: Card) {
    for held in cards.iter_mut() {
        (*held, card) = (card.min(*held), card.max(*held));
    }
    cards.push(card);
}

/// The sleuth deck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Deck {
    /// The cards that have never been drawn, in no order that matters.
    pub fresh: Vec<Card>,
    /// The played cards under those, the next to come round first.
    pub under: VecDeque<Card>,
}

impl Deck {
    /// The top card, and whether everyone knows it.
    #[inline]
    pub fn draw(&mut self, rng: &mut Rng) -> (Card, bool) {
        if self.fresh.is_empty() {
            (self.under.pop_front().expect("a card goes under the deck before one is drawn"), true)
        } else {
            (self.fresh.swap_remove(rng.below(self.fresh.len())), false)
        }
    }
}

/// Turns a poster from `left`, which is first refilled with all `count` of them if it is empty.
///
/// The order of `left` follows from the posters turned so far, so it is no secret.
#[inline]
pub(super) fn turn_poster(left: &mut Vec<u16>, count: usize, rng: &mut Rng) -> u16 {
    if left.is_empty() {
        left.extend(0..count as u16);
    }
    left.swap_remove(rng.below(left.len()))
}
