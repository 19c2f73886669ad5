//! The exact sums that the balance statistics are kept in. An empty one takes any shape.

use std::collections::BTreeMap;

use ethnum::I256;
use serde::{Deserialize, Serialize};

use crate::stats::{Estimate, Ratio};

/// A tally to which that of other deals can be added.
pub(super) trait Merge: Default {
    fn merge(&mut self, other: &Self);
}

impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut().zip(other).for_each(|(own, other)| own.merge(other));
    }
}

impl<T: Merge> Merge for BTreeMap<u8, T> {
    fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(&key, other)| self.entry(key).or_default().merge(other));
    }
}

/// Stored as decimal text, because most JSON readers round a long number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Sum(u128);

impl From<Sum> for String {
    fn from(sum: Sum) -> Self {
        sum.0.to_string()
    }
}

impl TryFrom<String> for Sum {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl Merge for Sum {
    fn merge(&mut self, other: &Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

/// How often something happened, of the times that it could have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Share {
    pub count: u64,
    pub of: u64,
    ratio: Ratio,
}

impl Share {
    /// Adds one deal for each part and its whole.
    pub(super) fn add(&mut self, parts: &[u32], wholes: &[u32]) {
        let total = |column: &[u32]| column.iter().map(|&value| u64::from(value)).sum::<u64>();
        self.count += total(parts);
        self.of += total(wholes);
        self.ratio.add_all(parts, wholes);
    }

    /// There is none if it never could have happened.
    pub fn estimate(&self, confidence: f64) -> Option<Estimate> {
        (self.of > 0).then(|| self.ratio.share_at(confidence))
    }
}

impl Merge for Share {
    fn merge(&mut self, other: &Self) {
        self.count = self.count.wrapping_add(other.count);
        self.of = self.of.wrapping_add(other.of);
        self.ratio.merge(&other.ratio);
    }
}

/// Several counts for each deal: their sums, and how they vary together.
///
/// It is exact for 2⁴⁰ deals of counts below 2⁴⁴.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Joint {
    sums: Vec<Sum>,
    /// Each column's summed products with the columns up to itself, row after row.
    products: Vec<Sum>,
}

impl Joint {
    /// Adds as many deals as each of `columns` is long.
    pub fn add<T: Copy + Into<u64>>(&mut self, columns: &[&[T]]) {
        self.sums.resize(columns.len(), Sum(0));
        self.products.resize(triangle(columns.len()), Sum(0));
        let bits = |column: &&[T]| column.iter().fold(0, |bits, &value| bits | value.into());
        let bits: Vec<u64> = columns.iter().map(bits).collect();
        if bits.iter().all(|&bits| bits <= TINY) && columns[0].len() <= MOST_TINY {
            let narrow = |column: &&[T]| column.iter().map(|&value| value.into() as i16).collect();
            let columns: Vec<Vec<i16>> = columns.iter().map(narrow).collect();
            let sum = |row: usize| columns[row].iter().map(|&value| i32::from(value)).sum::<i32>();
            let dot = |row: usize, other: usize| {
                let pairs = columns[row].iter().zip(&columns[other]);
                pairs.map(|(&one, &other)| i32::from(one) * i32::from(other)).sum::<i32>()
            };
            self.add_sums(&bits, |row| sum(row) as u128, |row, other| dot(row, other) as u128);
        } else {
            let wide =
                |column: usize| columns[column].iter().map(|&value| u128::from(value.into()));
            let dot = |row, other| wide(row).zip(wide(other)).map(|(one, other)| one * other).sum();
            self.add_sums(&bits, |row| wide(row).sum(), dot);
        }
    }

    /// A column whose `bits` are 0 is all zero, and is passed over.
    fn add_sums(
        &mut self,
        bits: &[u64],
        sum: impl Fn(usize) -> u128,
        dot: impl Fn(usize, usize) -> u128,
    ) {
        let used = |count| (0..count).filter(|&column| bits[column] != 0);
        for row in used(bits.len()) {
            self.sums[row].0 += sum(row);
            used(row + 1)
                .for_each(|other| self.products[triangle(row) + other].0 += dot(row, other));
        }
    }

    pub fn has_columns(&self, columns: usize) -> bool {
        self.sums.len() == columns && self.products.len() == triangle(columns)
    }

    pub fn columns(&self) -> usize {
        self.sums.len()
    }

    pub fn sum(&self, column: usize) -> u128 {
        self.sums.get(column).map_or(0, |sum| sum.0)
    }

    pub fn product(&self, one: usize, other: usize) -> u128 {
        self.products[triangle(one.max(other)) + one.min(other)].0
    }

    /// The summed products of two columns' deviations from their means.
    pub fn scatter(&self, one: usize, other: usize, deals: u64) -> f64 {
        let [sum, other_sum, product, count] =
            [self.sum(one), self.sum(other), self.product(one, other), deals.into()]
                .map(I256::from);
        let scaled = product.wrapping_mul(count).wrapping_sub(sum.wrapping_mul(other_sum));
        let (high, low) = scaled.unsigned_abs().into_words();
        let size = (libm::scalbn(high as f64, 128) + low as f64) / deals as f64;
        if scaled.is_negative() { -size } else { size }
    }
}

impl Merge for Joint {
    fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        self.products.merge(&other.products);
    }
}

/// [`MOST_TINY`] products of values up to this fit in 31 bits, which the compiler sums in vectors.
const TINY: u64 = (1 << 10) - 1;
const MOST_TINY: usize = 1 << 11;

fn triangle(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_and_wide_sums_agree_with_plain_arithmetic() {
        for (largest, deals) in [(TINY, MOST_TINY), (TINY, MOST_TINY + 9), (1 << 43, 5)] {
            let falling: Vec<u64> = (0..deals as u64).map(|deal| largest - deal % 2).collect();
            let mut joint = Joint::default();
            joint.add(&[&falling, &vec![0; deals], &vec![largest; deals]]);
            let sum: u128 = falling.iter().map(|&value| u128::from(value)).sum();
            assert_eq!((joint.sum(0), joint.product(1, 2)), (sum, 0));
            assert_eq!(joint.product(0, 2), sum * u128::from(largest));
            let odd = (deals / 2) as f64;
            let scatter = odd * (deals as f64 - odd) / deals as f64;
            assert_eq!(joint.scatter(0, 0, deals as u64), scatter);
        }
    }
}
