//! A random stream in each lane.

use fearless_simd::SimdBase;

use super::{LANES, LaneSet, Mask, Row, Simd};
use crate::Rng;

/// The multiplier of `Pcg64Mcg`, in halves.
const HIGH: u64 = 0x2360_ed05_1fc6_5da4;
const LOW: u64 = 0x4385_df64_9fcc_f645;

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Streams {
    high: [u64; LANES],
    low: [u64; LANES],
}

impl Streams {
    pub const UNSEEDED: Self = Self { high: [0; LANES], low: [0; LANES] };

    #[inline(always)]
    pub fn set(&mut self, lane: usize, rng: &Rng) {
        (self.high[lane], self.low[lane]) = ((rng.state() >> 64) as u64, rng.state() as u64);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Rng {
        Rng::at(u128::from(self.high[lane]) << 64 | u128::from(self.low[lane]))
    }

    /// [`Rng::below`] in `lanes`. The others draw nothing, and get anything.
    #[inline(always)]
    pub fn below<S: Simd>(&mut self, simd: S, lanes: LaneSet, bound: impl Fn(usize) -> u8) -> Row {
        if is_worth_vectors::<S>(lanes) {
            let drawing = Row(Mask::of(simd, lanes).pick(1, 0).to_array());
            return self.side_by_side(&drawing, bound);
        }
        self.singly(lanes, |rng, lane| rng.below(bound(lane).into()) as u8)
    }

    /// What `draw` gives in each of `lanes`, and 0 in the others.
    #[inline(always)]
    pub fn singly(&mut self, lanes: LaneSet, draw: impl Fn(&mut Rng, usize) -> u8) -> Row {
        let mut drawn = Row::ZERO;
        for lane in lanes.iter() {
            let mut rng = self.get(lane);
            drawn[lane] = draw(&mut rng, lane);
            self.set(lane, &rng);
        }
        drawn
    }

    /// [`Rng::below`] over again, with each 128-bit product taken in 32-bit parts, which vectors can
    /// multiply. The loop is plain, and the compiler widens it.
    #[inline(always)]
    fn side_by_side(&mut self, drawing: &Row, bound: impl Fn(usize) -> u8) -> Row {
        let mut drawn = Row::ZERO;
        for lane in 0..LANES {
            let (high, low) = (self.high[lane], self.low[lane]);
            let (carry, next_low) = wide_product(low, LOW);
            let next_high =
                carry.wrapping_add(high.wrapping_mul(LOW)).wrapping_add(low.wrapping_mul(HIGH));
            let [upper, lower] =
                halves((next_high ^ next_low).rotate_right((next_high >> 58) as u32));
            let bound = u64::from(bound(lane));
            drawn[lane] = ((upper * bound + ((lower * bound) >> 32)) >> 32) as u8;
            (self.high[lane], self.low[lane]) =
                if drawing[lane] == 0 { (high, low) } else { (next_high, next_low) };
        }
        drawn
    }
}

/// In 32-bit parts, a vector of draws costs about three plain ones, and idle lanes cost it too.
#[inline(always)]
fn is_worth_vectors<S: Simd>(lanes: LaneSet) -> bool {
    lanes.count() * S::u64s::LEN > 3 * LANES
}

#[inline(always)]
fn halves(word: u64) -> [u64; 2] {
    [word >> 32, word & u64::from(u32::MAX)]
}

/// The high and the low word of the product.
#[inline(always)]
fn wide_product(one: u64, other: u64) -> (u64, u64) {
    let ([a, b], [c, d]) = (halves(one), halves(other));
    let [first_carry, lowest] = halves(b * d);
    let [second_carry, middle] = halves(a * d + first_carry);
    let middle = b * c + middle;
    (a * c + second_carry + (middle >> 32), middle << 32 | lowest)
}
