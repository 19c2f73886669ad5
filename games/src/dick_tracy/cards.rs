//! Card types, and sets of cards packed in one word.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The lowest and the highest bit of each byte that holds a count.
pub(super) const LOW_BITS: u64 = 0x0001_0101_0101_0101;
pub(super) const HIGH_BITS: u64 = LOW_BITS << 7;
/// The same word as four 16-bit lanes, for sums that outgrow a byte.
pub(super) const LOW_LANE_BITS: u64 = 0x0001_0001_0001_0001;
pub(super) const EVEN_BYTES: u64 = LOW_LANE_BITS * 0xff;

/// All that matters about a card in play. The order is the one that breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CardType {
    /// A Crime card: who did it.
    Criminal,
    /// A Crime card: what was done.
    Felony,
    /// A Crime card: the way out.
    Escape,
    /// A Law card: the detective himself.
    Tracy,
    /// A Law card: one of his friends.
    Helper,
    /// A Law card: detective work.
    Investigation,
    /// A Law card: the chase.
    Pursuit,
}

impl CardType {
    /// Every type, in order.
    pub const ALL: [Self; 7] = [
        Self::Criminal,
        Self::Felony,
        Self::Escape,
        Self::Tracy,
        Self::Helper,
        Self::Investigation,
        Self::Pursuit,
    ];

    /// Its position in [`CardType::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its name in settings and in JSON.
    pub const fn name(self) -> &'static str {
        ["criminal", "felony", "escape", "tracy", "helper", "investigation", "pursuit"]
            [self.index()]
    }

    /// The type of the lowest byte of `word` that is not zero. There must be one.
    #[inline]
    pub(super) const fn lowest_in(word: u64) -> Self {
        match (word | 1 << 48).trailing_zeros() / 8 {
            0 => Self::Criminal,
            1 => Self::Felony,
            2 => Self::Escape,
            3 => Self::Tracy,
            4 => Self::Helper,
            5 => Self::Investigation,
            _ => Self::Pursuit,
        }
    }
}

impl Display for CardType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A hand, or any other cards whose order does not matter: a count of each type.
///
/// `+` must leave at most [`Hand::MOST_COPIES`] of a type, and `-` must take only cards that are
/// there; debug builds check both. It serialises as an object with a count for every type.
///
/// ```
/// use sleuthsim_games::dick_tracy::{CardType, Hand};
///
/// let hand = Hand::from_counts([2, 0, 1, 0, 0, 0, 0]) + CardType::Tracy;
/// let one_of_each = Hand::from_counts([1; 7]);
/// assert_eq!(hand.to_string(), "2 criminal, 1 escape, 1 tracy");
/// assert_eq!(one_of_each.without(hand).len(), 4);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hand(pub(super) u64);

impl Hand {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The most cards of one type. The eighth bit of a count stays clear, to catch borrows.
    pub const MOST_COPIES: usize = 127;

    /// This many cards of each of [`CardType::ALL`].
    ///
    /// # Panics
    /// If a count is above [`Hand::MOST_COPIES`].
    #[inline]
    pub const fn from_counts(counts: [u8; 7]) -> Self {
        let [a, b, c, d, e, f, g] = counts;
        let word = u64::from_le_bytes([a, b, c, d, e, f, g, 0]);
        assert!(word & HIGH_BITS == 0, "a hand holds at most 127 cards of a type");
        Self(word)
    }

    /// The count of each of [`CardType::ALL`].
    #[inline]
    pub const fn counts(self) -> [u8; 7] {
        let [counts @ .., _] = self.0.to_le_bytes();
        counts
    }

    /// The counts, one to a byte, with the first type lowest.
    #[doc(hidden)]
    #[inline]
    pub const fn packed(self) -> u64 {
        self.0
    }

    /// How many cards are of this type.
    #[inline]
    pub const fn count(self, card: CardType) -> usize {
        (self.0 >> (8 * card.index())) as usize & Self::MOST_COPIES
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        let pairs = (self.0 + (self.0 >> 8)) & EVEN_BYTES;
        (pairs.wrapping_mul(LOW_LANE_BITS) >> 48) as usize
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is a card of this type.
    #[inline]
    pub const fn holds(self, card: CardType) -> bool {
        self.count(card) > 0
    }

    /// Whether all of `cards` are here.
    #[inline]
    pub const fn contains(self, cards: Self) -> bool {
        ((self.0 | HIGH_BITS) - cards.0) & HIGH_BITS == HIGH_BITS
    }

    /// What is left after taking away as many of `cards` as are here.
    #[inline]
    #[must_use]
    pub const fn without(self, cards: Self) -> Self {
        let difference = (self.0 | HIGH_BITS) - cards.0;
        let enough = difference & HIGH_BITS;
        Self(difference & (enough - (enough >> 7)))
    }

    /// One card of each type that is here.
    #[inline]
    pub(super) const fn one_of_each(self) -> Self {
        Self(((self.0 + (HIGH_BITS - LOW_BITS)) & HIGH_BITS) >> 7)
    }

    /// The types that are here, in order, each once.
    #[inline]
    pub fn types(self) -> impl Iterator<Item = CardType> + Clone {
        let mut held = self.one_of_each().0;
        std::iter::from_fn(move || {
            let card = (held != 0).then(|| CardType::lowest_in(held))?;
            held &= held - 1;
            Some(card)
        })
    }

    /// Every card, in order of type.
    pub fn cards(self) -> impl Iterator<Item = CardType> + Clone {
        self.types().flat_map(move |card| std::iter::repeat_n(card, self.count(card)))
    }

    /// The card at `position` of [`Hand::cards`], if there are that many.
    #[inline]
    pub fn card_at(self, position: usize) -> Option<CardType> {
        let size = self.len();
        (position < size).then(|| CardType::lowest_in(self.past(position, size)))
    }

    /// The high bit of each type whose cards, with those of earlier types, number more than
    /// `position`. That must be below `size`, the number of cards.
    #[inline]
    pub(super) fn past(self, position: usize, size: usize) -> u64 {
        // The product sums the lanes from the lowest up, and the bias tips a sum into its high bit.
        if size <= Self::MOST_COPIES {
            return (self.0 + (0x7f - position as u64)).wrapping_mul(LOW_BITS) & HIGH_BITS;
        }
        let (even, odd) = (self.0 & EVEN_BYTES, (self.0 >> 8) & EVEN_BYTES);
        let sums = (even + odd + (0x7fff - position as u64)).wrapping_mul(LOW_LANE_BITS);
        let high = LOW_LANE_BITS << 15;
        (((sums - odd) & high) >> 8 | (sums & high)) & HIGH_BITS
    }
}

impl From<CardType> for Hand {
    #[inline]
    fn from(card: CardType) -> Self {
        Self(1 << (8 * card.index()))
    }
}

impl<Cards: Into<Self>> Add<Cards> for Hand {
    type Output = Self;

    #[inline]
    fn add(self, cards: Cards) -> Self {
        let sum = self.0 + cards.into().0;
        debug_assert!(sum & HIGH_BITS == 0, "a hand holds at most 127 cards of a type");
        Self(sum)
    }
}

impl<Cards: Into<Self>> Sub<Cards> for Hand {
    type Output = Self;

    #[inline]
    fn sub(self, cards: Cards) -> Self {
        let cards = cards.into();
        debug_assert!(self.contains(cards), "{self:?} lacks {cards:?}");
        Self(self.0 - cards.0)
    }
}

impl<Cards: Into<Self>> AddAssign<Cards> for Hand {
    #[inline]
    fn add_assign(&mut self, cards: Cards) {
        *self = *self + cards;
    }
}

impl<Cards: Into<Self>> SubAssign<Cards> for Hand {
    #[inline]
    fn sub_assign(&mut self, cards: Cards) {
        *self = *self - cards;
    }
}

impl<Cards: Into<Self>> Sum<Cards> for Hand {
    #[inline]
    fn sum<I: Iterator<Item = Cards>>(cards: I) -> Self {
        cards.fold(Self::EMPTY, Add::add)
    }
}

impl Display for Hand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return formatter.write_str("no cards");
        }
        let parts: Vec<_> =
            self.types().map(|card| format!("{} {card}", self.count(card))).collect();
        formatter.write_str(&parts.join(", "))
    }
}

impl Debug for Hand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{self}]")
    }
}

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(CardType::ALL.into_iter().zip(self.counts()))
    }
}

impl<'de> Deserialize<'de> for Hand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let counts = BTreeMap::<CardType, u8>::deserialize(deserializer)?;
        if counts.values().any(|&count| usize::from(count) > Self::MOST_COPIES) {
            return Err(de::Error::custom("a hand holds at most 127 cards of a type"));
        }
        Ok(Self::from_counts(CardType::ALL.map(|card| counts.get(&card).copied().unwrap_or(0))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn packed_arithmetic_agrees_with_plain_counts() {
        let mut rng = Rng::seeded(1);
        for bound in [2, 4, 20, 40, 128].repeat(200) {
            let [a, b] = [(); 2].map(|()| [(); 7].map(|()| rng.below(bound) as u8));
            let (hand, other) = (Hand::from_counts(a), Hand::from_counts(b));
            let left: [u8; 7] = std::array::from_fn(|at| a[at].saturating_sub(b[at]));
            assert_eq!(hand.len(), a.iter().map(|&count| usize::from(count)).sum::<usize>());
            assert_eq!(hand.without(other).counts(), left);
            assert_eq!(hand.contains(other), a.iter().zip(b).all(|(&have, need)| have >= need));
            assert_eq!(hand.cards().sum::<Hand>(), hand);
            assert!(hand.cards().eq((0..).map_while(|position| hand.card_at(position))));
        }
    }

    #[test]
    fn a_count_too_large_to_pack_is_not_read() {
        let error = serde_json::from_str::<Hand>(r#"{"tracy": 128}"#).unwrap_err();
        assert!(error.to_string().contains("at most 127"), "{error}");
    }
}
