//! Weighted accounts of where the unseen cards are.
//!
//! A *pool* is the cards of one draw pile that are still unseen, with the number of them that each
//! seat holds. An *explanation* is a list of pools, the present draw pile's first. Given one, every
//! way to deal each pool is equally likely.

use super::thinning::thin;
use crate::dick_tracy::pile::Pile;
use crate::dick_tracy::state::Holding;
use crate::dick_tracy::{CardType, Hand};
use crate::{Rng, Seat};

/// A pool is a word of cards, and then a 16-bit count for each seat.
const SEATS_PER_WORD: usize = 4;

/// The word of a pool that counts the cards of `seat`, and the shift to its count.
#[inline]
fn place(seat: usize) -> (usize, usize) {
    (1 + seat / SEATS_PER_WORD, 16 * (seat % SEATS_PER_WORD))
}

#[inline]
fn held(pool: &[u64], seat: usize) -> usize {
    let (word, shift) = place(seat);
    usize::from((pool[word] >> shift) as u16)
}

/// Explanations with their probabilities.
#[derive(Clone, Debug, Default)]
pub struct Explanations {
    pool_words: usize,
    /// The words of each explanation. One with fewer pools than others ends in empty ones.
    width: usize,
    words: Vec<u64>,
    weights: Vec<f64>,
    /// The running total of the weights, once they are final. Empty if there is only one.
    totals: Vec<f64>,
}

impl Explanations {
    /// The only explanation: the seats hold these numbers of `cards`, and the draw pile the rest.
    pub fn one_pool(cards: Hand, hidden: impl ExactSizeIterator<Item = usize>) -> Self {
        let width = 1 + hidden.len().div_ceil(SEATS_PER_WORD);
        let mut words = vec![0; width];
        words[0] = cards.0;
        for (seat, count) in hidden.enumerate() {
            let (word, shift) = place(seat);
            words[word] += (count as u64) << shift;
        }
        Self { pool_words: width, width, words, weights: vec![1.0], totals: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// The size of them all, which is what a step costs.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    fn iter(&self) -> impl Iterator<Item = (&[u64], f64)> {
        self.words.chunks_exact(self.width).zip(self.weights.iter().copied())
    }

    /// Empties these, for explanations of `width` words with pools like those of `like`.
    fn reset(&mut self, like: &Self, width: usize) {
        (self.pool_words, self.width) = (like.pool_words, width);
        self.words.clear();
        self.weights.clear();
    }

    /// `seat` draws `count` unseen cards.
    pub fn draw(&mut self, seat: Seat, count: usize) {
        let (word, shift) = place(seat.index());
        for explanation in self.words.chunks_exact_mut(self.width) {
            explanation[word] += (count as u64) << shift;
        }
    }

    /// `seat` shows `card` from among its unseen ones, which may leave no explanation.
    pub fn show(&mut self, seat: Seat, card: CardType, scratch: &mut Self) {
        let (word, shift) = place(seat.index());
        scratch.reset(self, self.width);
        for start in (0..self.width).step_by(self.pool_words) {
            for (explanation, weight) in self.iter() {
                let pool = &explanation[start..];
                let cards = Hand(pool[0]);
                // It is any of the seat's cards from this pool, each of which may be of that type.
                let ways = held(pool, seat.index()) * cards.count(card);
                if ways > 0 {
                    let at = scratch.words.len() + start;
                    scratch.words.extend_from_slice(explanation);
                    scratch.words[at] = (cards - card).0;
                    scratch.words[at + word] -= 1 << shift;
                    scratch.weights.push(weight * ways as f64 / cards.len() as f64);
                }
            }
        }
        self.merge_from(scratch);
    }

    /// The draw pile is used up, and the next has these unseen `cards`.
    pub fn reshuffle(&mut self, cards: Hand, scratch: &mut Self) {
        let size = self.pool_words;
        let left = |explanation: &[u64]| explanation.chunks(size).filter(|p| p[0] != 0).count();
        let most = self.iter().map(|(explanation, _)| left(explanation)).max().unwrap_or(0);
        scratch.reset(self, (1 + most) * size);
        let mut pools = Vec::new();
        for (explanation, weight) in self.iter() {
            // The age of an old pool does not matter, so sorting lets more explanations merge.
            pools.clear();
            pools.extend(explanation.chunks(size).filter(|pool| pool[0] != 0));
            pools.sort_unstable();
            let start = scratch.words.len();
            scratch.words.push(cards.0);
            scratch.words.resize(start + size, 0);
            pools.iter().for_each(|pool| scratch.words.extend_from_slice(pool));
            scratch.words.resize(start + scratch.width, 0);
            scratch.weights.push(weight);
        }
        self.merge_from(scratch);
    }

    /// Becomes the distinct explanations of `all`, in order, with weights that sum to 1.
    fn merge_from(&mut self, all: &Self) {
        // A stable sort fixes the order of the sums, and is quick on the sorted runs of a show.
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_key(|&index| all.get(index));
        let total: f64 = all.weights.iter().sum();
        self.reset(all, all.width);
        for equal in order.chunk_by(|&one, &other| all.get(one) == all.get(other)) {
            let weight: f64 = equal.iter().map(|&index| all.weights[index]).sum();
            self.words.extend_from_slice(all.get(equal[0]));
            // What is possible must not round to zero: it may be all that a later card leaves.
            self.weights.push((weight / total).max(1e-200));
        }
    }

    /// Keeps at most `most`, each with the same expected weight as before.
    pub fn thin(&mut self, most: usize, rng: &mut Rng) {
        if self.len() <= most {
            return;
        }
        thin(&mut self.weights, most, rng);
        let mut kept = 0;
        for (index, _) in self.weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            self.words.copy_within(index * self.width..(index + 1) * self.width, kept);
            kept += self.width;
        }
        self.words.truncate(kept);
        self.weights.retain(|&weight| weight > 0.0);
    }

    /// Makes these ready to deal from.
    pub fn finished(mut self) -> Self {
        let add = |total: &mut f64, weight: &f64| {
            *total += weight;
            Some(*total)
        };
        self.totals = self.weights.iter().scan(0.0, add).collect();
        self
    }

    /// Picks an explanation, adds the unseen cards to `holdings`, and gives the draw pile.
    #[inline]
    pub fn deal(&self, holdings: &mut [Holding], rng: &mut Rng) -> Pile {
        let index = self.totals.split_last().map_or(0, |(total, earlier)| {
            let point = rng.unit() * total;
            earlier.partition_point(|&below| below <= point)
        });
        let mut deal = |pool: &[u64]| {
            let mut pile = Pile::from(Hand(pool[0]));
            for (seat, holding) in holdings.iter_mut().enumerate() {
                holding.hand += pile.draw_many(held(pool, seat), rng);
            }
            pile
        };
        let (present, mut old) = self.get(index).split_at(self.pool_words);
        while let Some((pool, rest)) = old.split_at_checked(self.pool_words) {
            deal(pool);
            old = rest;
        }
        deal(present)
    }
}
