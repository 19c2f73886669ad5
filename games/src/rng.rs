//! Seeds and random streams.
//!
//! Everything here is pinned: a change to how a seed becomes a stream, or a draw a number, gives
//! other games and so raises [`RESULTS_VERSION`](crate::RESULTS_VERSION).

use std::convert::Infallible;

use rand::{Rng as _, TryRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Seat;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): a bijection that spreads every bit.
#[inline]
const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// 2⁶⁴ divided by the golden ratio. It keeps zero from being a fixed point of [`mix`].
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a random stream is for. Streams of different purposes are independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose(u64);

impl Purpose {
    /// The purpose of this name. Keep it in a `const`, so that the name is hashed at compile time.
    pub const fn named(name: &str) -> Self {
        let (bytes, mut hash, mut at) = (name.as_bytes(), GOLDEN, 0);
        while at < bytes.len() {
            hash = mix(hash ^ bytes[at] as u64);
            at += 1;
        }
        Self(hash)
    }

    /// One of a family of purposes, such as one for each seat.
    #[inline]
    #[must_use]
    pub const fn numbered(self, number: u64) -> Self {
        Self(mix(self.0.wrapping_add(GOLDEN.wrapping_mul(number.wrapping_add(1)))))
    }
}

/// All the luck of one game: the source of its random streams.
///
/// ```
/// use sleuthsim_games::{Deal, Purpose};
///
/// const DICE: Purpose = Purpose::named("dice");
/// let roll = Deal::new(7, 1).stream(DICE).below(6) + 1;
/// assert_eq!(roll, Deal::new(7, 1).stream(DICE).below(6) + 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    left: u64,
    right: u64,
}

impl Deal {
    /// Deal `number` of the run with this `seed`.
    #[inline]
    pub const fn new(seed: u64, number: u64) -> Self {
        // A Feistel network is a bijection, so no two (seed, number) pairs share a deal.
        let right = number ^ mix(seed.wrapping_add(GOLDEN));
        let left = seed ^ mix(right.wrapping_add(GOLDEN.wrapping_mul(2)));
        let right = right ^ mix(left.wrapping_add(GOLDEN.wrapping_mul(3)));
        Self { left, right }
    }

    /// A deal that owes nothing to any other, drawn from `rng`. Samples take their streams here.
    #[inline]
    pub fn drawn_from(rng: &mut Rng) -> Self {
        Self::new(rng.word(), rng.word())
    }

    /// This deal's stream for `purpose`, from its start.
    #[inline]
    pub fn stream(self, purpose: Purpose) -> Rng {
        let low = mix(self.left ^ purpose.0);
        let high = mix(self.right.wrapping_add(low));
        Rng::at(u128::from(high) << 64 | u128::from(low))
    }

    /// The stream of whichever bot sits at `seat`.
    #[inline]
    pub fn bot_stream(self, seat: Seat) -> Rng {
        const BOT: Purpose = Purpose::named("bot");
        self.stream(BOT.numbered(seat.index() as u64))
    }
}

/// A `Pcg64Mcg` stream.
///
/// Its own methods give the same values in every release. It also implements the generator trait
/// of `rand`, whose distributions may change with that crate's version.
///
/// ```
/// let mut rng = sleuthsim_games::Rng::seeded(1);
/// assert!(rng.below(6) < 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// A stream that belongs to no run.
    pub fn seeded(seed: u64) -> Self {
        const FREE: Purpose = Purpose::named("free");
        Deal::new(seed, 0).stream(FREE)
    }

    /// The stream whose [`Rng::state`] this is.
    #[inline]
    pub(crate) fn at(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    #[inline]
    pub(crate) fn state(&self) -> u128 {
        self.0.state()
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, from exactly one draw. Gives 0 if `bound` is 0.
    ///
    /// It is the high word of draw × bound (Lemire, 2019) with no rejection step, so each
    /// probability is off by less than 2⁻⁶⁴ and paired games never fall out of step.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number in `[0, 1)`, a multiple of 2⁻⁵³.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 * (1.0 / (1u64 << 53) as f64)
    }

    /// True with this probability, from exactly one draw.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Puts `items` in random order (Fisher–Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

// As text, because most JSON readers round a 128-bit number.
impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:032x}", self.state()))
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = u128::from_str_radix(&String::deserialize(deserializer)?, 16);
        Ok(Self::at(state.map_err(de::Error::custom)?))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn neighbouring_seeds_deals_and_purposes_share_no_stream() {
        let mut first_words = BTreeSet::new();
        for seed in 0..40 {
            for number in 0..200 {
                let deal = Deal::new(seed, number);
                for seat in Seat::all(4) {
                    assert!(first_words.insert(deal.bot_stream(seat).word()));
                }
                for name in ["deck", "dice"] {
                    assert!(first_words.insert(deal.stream(Purpose::named(name)).word()));
                }
            }
        }
    }

    #[test]
    fn first_draws_of_two_streams_are_uniform_and_independent_across_deals() {
        let mut cells = [0.0_f64; 36];
        for number in 0..360_000 {
            let deal = Deal::new(1, number);
            let die = |name| deal.stream(Purpose::named(name)).below(6);
            cells[die("deck") * 6 + die("dice")] += 1.0;
        }
        let chi_square: f64 = cells.iter().map(|seen| (seen - 1e4).powi(2) / 1e4).sum();
        // The 99.99% point with 35 degrees of freedom.
        assert!(chi_square < 74.9, "{chi_square}");
    }

    #[test]
    fn a_stream_survives_json() {
        let mut rng = Rng::seeded(3);
        rng.word();
        let text = serde_json::to_string(&rng).unwrap();
        assert_eq!(serde_json::from_str::<Rng>(&text).unwrap(), rng);
    }
}
