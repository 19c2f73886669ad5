//! The tally of a part and a whole for each deal.

use serde::{Deserialize, Serialize};

use super::estimate::{CONFIDENCE, Estimate};
use super::proportion::Proportion;
use super::wide::{CHUNK, Wide, bits};

/// The sums behind Σ part ÷ Σ whole, where `part <= whole` in each deal and the whole varies.
///
/// ```
/// let mut textbook = sleuthsim::stats::Ratio::default();
/// textbook.add_all(&[3, 0, 6], &[4, 0, 6]);
/// assert_eq!(textbook.share().value, 0.9);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratio {
    parts: Wide,
    wholes: Wide,
    squared_parts: Wide,
    products: Wide,
    squared_wholes: Wide,
}

/// A [`CHUNK`] of products of values this wide fits in 32 bits.
const SMALL_BITS: u32 = 10;

impl Ratio {
    /// Adds one deal.
    pub fn add(&mut self, part: u32, whole: u32) {
        self.add_sums(large_sums(&[part], &[whole]));
    }

    /// Adds one deal for each part and its whole. The slices are equally long.
    pub fn add_all(&mut self, parts: &[u32], wholes: &[u32]) {
        assert_eq!(parts.len(), wholes.len(), "each part needs its whole");
        for (parts, wholes) in parts.chunks(CHUNK).zip(wholes.chunks(CHUNK)) {
            let small = bits(parts).max(bits(wholes)) <= SMALL_BITS;
            self.add_sums(if small {
                small_sums(parts, wholes)
            } else {
                large_sums(parts, wholes)
            });
        }
    }

    fn add_sums(&mut self, [parts, wholes, squared_parts, products, squared_wholes]: [Wide; 5]) {
        self.merge(&Self { parts, wholes, squared_parts, products, squared_wholes });
    }

    /// Adds the deals of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.parts += other.parts;
        self.wholes += other.wholes;
        self.squared_parts += other.squared_parts;
        self.products += other.products;
        self.squared_wholes += other.squared_wholes;
    }

    /// Σ part ÷ Σ whole. With no whole at all it is 0, somewhere in `0..=1`.
    pub fn share(&self) -> Estimate {
        self.share_at(CONFIDENCE)
    }

    /// [`share`](Self::share) at another level, such as 0.99.
    pub fn share_at(&self, confidence: f64) -> Estimate {
        let (parts, wholes) = (self.parts, self.wholes);
        // Σ (part × Σ whole − whole × Σ part)², which is exact for 2⁴⁰ deals of any size.
        let residuals = self.squared_parts * wholes * wholes + self.squared_wholes * parts * parts
            - Wide::of(2) * self.products * parts * wholes;
        let squared_total = (wholes * wholes).to_f64().max(1.0);
        let proportion = Proportion {
            successes: parts.to_f64(),
            failures: (wholes - parts).to_f64(),
            deals: squared_total / self.squared_wholes.to_f64().max(1.0),
            squared_residuals: residuals.to_f64() / squared_total,
        };
        proportion.estimate(confidence)
    }
}

fn small_sums(parts: &[u32], wholes: &[u32]) -> [Wide; 5] {
    // The mask changes no value. It lets the compiler choose narrow vector multiplications.
    const MASK: u32 = (1 << SMALL_BITS) - 1;
    let sums = parts.iter().zip(wholes).fold([0_u32; 5], |sums, (part, whole)| {
        let (part, whole) = (part & MASK, whole & MASK);
        let terms = [part, whole, part * part, part * whole, whole * whole];
        std::array::from_fn(|term| sums[term] + terms[term])
    });
    sums.map(Wide::of)
}

fn large_sums(parts: &[u32], wholes: &[u32]) -> [Wide; 5] {
    let sums = parts.iter().zip(wholes).fold([0_u128; 5], |sums, (&part, &whole)| {
        let (part, whole) = (u64::from(part), u64::from(whole));
        let terms = [part, whole, part * part, part * whole, whole * whole];
        std::array::from_fn(|term| sums[term] + u128::from(terms[term]))
    });
    sums.map(Wide::of)
}
