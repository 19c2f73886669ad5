//! How often something happened, of the times that it could have.

use serde::{Deserialize, Serialize};

use crate::stats::{Merge, Ratio};

/// A [`Ratio`] that is stored with its totals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Frequency(pub Ratio);

impl Merge for Frequency {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    count: u64,
    of: u64,
    ratio: Ratio,
}

impl From<Frequency> for Stored {
    fn from(Frequency(ratio): Frequency) -> Self {
        let [count, of] = ratio.totals();
        Self { count, of, ratio }
    }
}

impl TryFrom<Stored> for Frequency {
    type Error = &'static str;

    fn try_from(Stored { count, of, ratio }: Stored) -> Result<Self, Self::Error> {
        (ratio.totals() == [count, of]).then_some(Self(ratio)).ok_or("a count and its sums differ")
    }
}
