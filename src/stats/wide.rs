//! Sums too wide for a machine word.

use std::ops::{Add, AddAssign, Mul, Sub};

use ethnum::I256;
use serde::{Deserialize, Serialize};

/// A 256-bit integer, stored as decimal text because most JSON readers round a long number.
///
/// Arithmetic wraps, so a result that fits is exact even if a step on the way did not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Wide(#[serde(with = "ethnum::serde::decimal")] I256);

impl Wide {
    pub fn of(value: impl Into<I256>) -> Self {
        Self(value.into())
    }

    pub fn to_i128(self) -> i128 {
        self.0.as_i128()
    }

    pub fn to_u128(self) -> u128 {
        self.0.as_u128()
    }

    pub fn to_f64(self) -> f64 {
        // Converted by magnitude, so that the two halves of a small negative number cannot cancel.
        let (high, low) = self.0.unsigned_abs().into_words();
        let magnitude = libm::scalbn(high as f64, 128) + low as f64;
        if self.0.is_negative() { -magnitude } else { magnitude }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }
}

/// The most values that a vectorised loop sums in narrow lanes before it adds them to a [`Wide`].
pub(super) const CHUNK: usize = 1 << 12;

/// The number of bits that the largest of `values` takes.
pub(super) fn bits(values: &[u32]) -> u32 {
    u32::BITS - values.iter().fold(0, |all, value| all | value).leading_zeros()
}
