//! The draw pile of each lane: first the cards that were drawn ahead, and then a [`Pile`] of its own.

use std::ops::Range;

use super::decks::{Ahead, Decks};
use super::hands::NONE;
use crate::dick_tracy::pile::Pile;
use crate::dick_tracy::{DickTracy, Hand};
use crate::lanes::{Bytes, LANES, Mask, Row, Simd};
use crate::{Deal, Rng};

pub(super) struct Piles {
    decks: Decks,
    deck_size: u8,
    pub sizes: Row,
    /// How many of the pile's cards were drawn ahead.
    ahead: Row,
    floors: [u32; LANES],
    /// The index of each lane's deal, until it has a pile of its own.
    deals: [Option<usize>; LANES],
    own: [(Pile, Rng); LANES],
}

impl Piles {
    pub fn new(game: &DickTracy) -> Self {
        Self {
            decks: Decks::new(game),
            deck_size: game.deck().len() as u8,
            sizes: Row::ZERO,
            ahead: Row::ZERO,
            floors: [0; LANES],
            deals: [None; LANES],
            own: std::array::from_fn(|_| (Pile::default(), Rng::seeded(0))),
        }
    }

    /// Goes on to the deals with this seed and these `numbers`.
    pub fn restart(&mut self, seed: u64, numbers: &Range<u64>) {
        self.decks.restart(seed, numbers);
        (self.ahead, self.floors) = (Row::ZERO, [0; LANES]);
    }

    /// Gives `lane` the whole deck of the deal at `index`.
    #[inline(always)]
    pub fn start_in<S: Simd>(&mut self, simd: S, lane: usize, index: usize) -> Deal {
        let (deal, ahead) = self.decks.open(simd, index);
        (self.sizes[lane], self.ahead[lane]) = (self.deck_size, ahead.count);
        (self.floors[lane], self.deals[lane]) = (ahead.floor, Some(index));
        deal
    }

    /// The top card of each pile that has any drawn ahead. Vectors cannot fetch bytes from all over.
    #[inline(always)]
    pub fn tops(&self) -> Row {
        let mut tops = Row::ZERO;
        for lane in 0..LANES {
            tops[lane] = self.decks.top(self.ahead_in(lane));
        }
        tops
    }

    /// Draws the [top](Self::tops) card in those of `lanes` that have one. The rest get [`NONE`].
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, lanes: Mask<S>, tops: &Row) -> Bytes<S> {
        let simd = lanes.simd();
        let lanes = lanes & !self.ahead.get(simd).equals(0);
        self.ahead.take_one(lanes);
        self.sizes.take_one(lanes);
        lanes.pick(tops.get(simd), NONE)
    }

    /// The next `count` cards of one lane, if that many were drawn ahead.
    #[inline(always)]
    pub fn draw_ahead_in(&mut self, lane: usize, count: u8) -> Option<Hand> {
        let ahead = self.ahead_in(lane);
        self.ahead[lane] = ahead.count.checked_sub(count)?;
        self.sizes[lane] -= count;
        Some(self.decks.top_many(ahead, count))
    }

    /// The next `count` cards of one lane, whose pile must hold that many.
    #[inline]
    pub fn draw_in(&mut self, lane: usize, count: u8) -> Hand {
        let ready = count.min(self.ahead[lane]);
        let cards = self.draw_ahead_in(lane, ready).expect("that many are ahead");
        if ready == count {
            return cards;
        }
        self.sizes[lane] -= count - ready;
        let (pile, stream) = self.own(lane);
        cards + pile.draw_many((count - ready).into(), stream)
    }

    /// Makes `cards` the pile of a lane that has drawn its last card.
    pub fn renew_in(&mut self, lane: usize, cards: Hand) {
        self.own(lane).0 = cards.into();
        self.sizes[lane] = cards.len() as u8;
    }

    #[inline(always)]
    fn ahead_in(&self, lane: usize) -> Ahead {
        Ahead { floor: self.floors[lane], count: self.ahead[lane] }
    }

    #[inline]
    fn own(&mut self, lane: usize) -> &mut (Pile, Rng) {
        if let Some(index) = self.deals[lane].take() {
            self.own[lane] = self.decks.rest(index);
        }
        &mut self.own[lane]
    }
}
