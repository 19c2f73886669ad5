//! The tally of a part and a whole for each deal.

use serde::{Deserialize, Serialize};

use super::estimate::{CONFIDENCE, Estimate};
use super::joint::Joint;
use super::merge::Merge;
use super::proportion::Proportion;
use super::wide::Wide;

/// The sums behind Σ part ÷ Σ whole, where `part <= whole` in each deal and the whole varies.
///
/// ```
/// let mut textbook = sleuthsim::stats::Ratio::default();
/// textbook.add_all(&[3, 0, 6], &[4, 0, 6]);
/// assert_eq!(textbook.share().value, 0.9);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Ratio(Joint<[u128; 5]>);

impl Ratio {
    /// Adds one deal.
    pub fn add(&mut self, part: u32, whole: u32) {
        self.add_all(&[part], &[whole]);
    }

    /// Adds one deal for each part and its whole. The slices are equally long.
    pub fn add_all(&mut self, parts: &[u32], wholes: &[u32]) {
        assert_eq!(parts.len(), wholes.len(), "each part needs its whole");
        self.0.accumulate(&[parts, wholes]);
    }

    /// Σ part and Σ whole.
    pub(crate) fn totals(&self) -> [u64; 2] {
        [0, 1].map(|column| self.0.sum(column) as u64)
    }

    /// [`share_at`](Self::share_at), unless there is no whole at all.
    pub(crate) fn estimate(&self, confidence: f64) -> Option<Estimate> {
        (self.0.sum(1) > 0).then(|| self.share_at(confidence))
    }

    /// Σ part ÷ Σ whole. With no whole at all it is 0, somewhere in `0..=1`.
    pub fn share(&self) -> Estimate {
        self.share_at(CONFIDENCE)
    }

    /// [`share`](Self::share) at another level, such as 0.99.
    pub fn share_at(&self, confidence: f64) -> Estimate {
        let Stored { parts, wholes, squared_parts, products, squared_wholes } = self.clone().into();
        // Σ (part × Σ whole − whole × Σ part)², which is exact for 2⁴⁰ deals of any size.
        let residuals = squared_parts * wholes * wholes + squared_wholes * parts * parts
            - Wide::of(2) * products * parts * wholes;
        let squared_total = (wholes * wholes).to_f64().max(1.0);
        let proportion = Proportion {
            successes: parts.to_f64(),
            failures: (wholes - parts).to_f64(),
            deals: squared_total / squared_wholes.to_f64().max(1.0),
            squared_residuals: residuals.to_f64() / squared_total,
        };
        proportion.estimate(confidence)
    }
}

impl Merge for Ratio {
    fn merge(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    parts: Wide,
    wholes: Wide,
    squared_parts: Wide,
    products: Wide,
    squared_wholes: Wide,
}

impl From<Ratio> for Stored {
    fn from(Ratio(Joint(sums)): Ratio) -> Self {
        let [parts, squared_parts, wholes, products, squared_wholes] = sums.map(Wide::of);
        Self { parts, wholes, squared_parts, products, squared_wholes }
    }
}

impl From<Stored> for Ratio {
    fn from(Stored { parts, wholes, squared_parts, products, squared_wholes }: Stored) -> Self {
        Self(Joint([parts, squared_parts, wholes, products, squared_wholes].map(Wide::to_u128)))
    }
}
