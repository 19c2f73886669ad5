//! One contiguous part of an experiment's deals.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sleuthsim_games::{InputError, names};

use crate::error::refuse;

const MOST_SHARDS: u32 = 1_000_000;

/// Part `index` of `count`, counted from 1. It reads and prints as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// The only shard of a run that is not split.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's part of so many deals.
    pub(crate) fn of(self, deals: u64) -> Range<u64> {
        let cut =
            |parts: u32| (u128::from(deals) * u128::from(parts) / u128::from(self.count)) as u64;
        cut(self.index - 1)..cut(self.index)
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let numbers =
            text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count)))
                if (1..=count).contains(&index) && count <= MOST_SHARDS =>
            {
                Ok(Self { index, count })
            }
            _ => refuse!(
                "a shard is I/N, such as 1/8, with I from 1 to N and N at most {MOST_SHARDS}; not `{}`",
                names::excerpt(text)
            ),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
