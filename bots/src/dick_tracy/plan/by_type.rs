//! A number for each card type, and the sums that are worked out for all types at once.
//!
//! Only the instructions that every processor of the target has are used: a choice at run time
//! would keep these few lines from being inlined. The order of every sum is that of [`dot`].

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8, u8x16, u64x2};
use sleuthsim_games::dick_tracy::{CardType, Hand};

/// A number for each card type, and an eighth that makes it two vector registers wide.
pub type ByType = [f32; 8];

/// A [`ByType`] that lies within one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Aligned(pub ByType);

/// The count of each type in `cards`.
#[inline(always)]
pub fn counts(cards: Hand) -> ByType {
    dispatch!(Level::baseline(), simd => {
        let bytes: u8x16<_> = u64x2::load_array(simd, [cards.packed().to_le(), 0]).bitcast();
        let (low, high) = bytes.widen().0.widen();
        low.combine(high).bitcast::<i32x8<_>>().to_float::<f32x8<_>>().to_array()
    })
}

/// The whole part of each of `numbers`, which must not be negative, up to `most`.
#[inline(always)]
pub fn floors(numbers: ByType, most: u16) -> [u32; 8] {
    dispatch!(Level::baseline(), simd => {
        let capped = f32x8::load_array(simd, numbers).min(f32::from(most));
        capped.to_int::<i32x8<_>>().cast_unsigned().to_array()
    })
}

#[inline(always)]
pub fn dot(one: &ByType, other: &ByType) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|at| one[at] * other[at] + one[at + 4] * other[at + 4]);
    (a + c) + (b + d)
}

/// The [`dot`] of each type's row with `other`, to the bit. The eighth is infinite.
#[inline(always)]
pub fn dots(rows: [&Aligned; 7], other: &ByType) -> ByType {
    /// Adds the first half of each to its second half, and interleaves the two.
    #[inline(always)]
    fn fold<S: Simd>(one: f32x4<S>, other: f32x4<S>) -> f32x4<S> {
        one.zip_low(other) + one.zip_high(other)
    }
    dispatch!(Level::baseline(), simd => {
        let mut terms = [f32x4::splat(simd, f32::INFINITY); 8];
        for (terms, row) in terms.iter_mut().zip(rows) {
            let products = f32x8::load_array_ref(simd, &row.0) * f32x8::load_array_ref(simd, other);
            let (low, high) = products.split();
            *terms = low + high;
        }
        let [a, b, c, d, e, f, g, h] = terms;
        fold(fold(a, c), fold(b, d)).combine(fold(fold(e, g), fold(f, h))).to_array()
    })
}

/// The least of the sums of `one` and `other`, and the first type that has it. The eighth must not.
#[inline(always)]
pub fn least_sum(one: &ByType, other: &ByType) -> (f32, CardType) {
    dispatch!(Level::baseline(), simd => {
        let sums = f32x8::load_array_ref(simd, one) + f32x8::load_array_ref(simd, other);
        let (low, high) = sums.split();
        let least = low.min(high);
        let least = least.min(least.rotate_elements_left::<2>());
        let least = least.min(least.reverse());
        let card = match sums.simd_eq(least.combine(least)).to_bitmask().trailing_zeros() {
            0 => CardType::Criminal,
            1 => CardType::Felony,
            2 => CardType::Escape,
            3 => CardType::Tracy,
            4 => CardType::Helper,
            5 => CardType::Investigation,
            _ => CardType::Pursuit,
        };
        (least[0], card)
    })
}

#[cfg(test)]
mod tests {
    use sleuthsim_games::Rng;

    use super::*;

    #[test]
    fn sums_for_all_types_at_once_have_the_bits_of_single_ones() {
        let mut rng = Rng::seeded(1);
        for _ in 0..1000 {
            let [other, rows @ ..] = [(); 8].map(|()| Aligned([(); 8].map(|()| rng.unit() as f32)));
            let all = dots(rows.each_ref(), &other.0);
            assert_eq!(all[..7], rows.map(|row| dot(&row.0, &other.0)));
            assert_eq!(all[7], f32::INFINITY);
            let numbers = other.0.map(|number| number * 40.0);
            assert_eq!(floors(numbers, 15), numbers.map(|number| (number as u32).min(15)));

            let hand = Hand::from_counts([(); 7].map(|()| rng.below(128) as u8));
            assert_eq!(counts(hand), hand.packed().to_le_bytes().map(f32::from));
        }
    }

    #[test]
    fn a_tie_for_the_least_goes_to_the_first_type() {
        let one = [5.0, 4.0, 9.0, 3.0, 1.0, 2.0, 1.0, f32::INFINITY];
        let other = [0.0, 0.0, 0.0, 0.0, 2.0, 1.0, 3.0, 0.0];
        assert_eq!(least_sum(&one, &other), (3.0, CardType::Tracy));
        assert_eq!(least_sum(&one, &[0.0; 8]), (1.0, CardType::Helper));
    }
}
