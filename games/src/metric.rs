//! Declarations of what a game counts.

use serde::{Deserialize, Serialize};

/// A count that each game yields, such as its turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metric {
    /// Its name in the output files.
    pub name: String,
    /// What it counts.
    pub about: String,
}

impl Metric {
    /// The metric of this name.
    pub fn new(name: impl Into<String>, about: impl Into<String>) -> Self {
        Self { name: name.into(), about: about.into() }
    }
}

/// Metrics that together make a whole, such as the cases solved. Their shares get an output table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Breakdown {
    /// The table's name, such as `cases`.
    pub table: String,
    /// The column that names a part, such as `case`.
    pub column: String,
    /// Each part's name, and the position of its metric.
    pub parts: Vec<(String, usize)>,
}

impl Breakdown {
    /// The table `table`, with these parts named in `column`.
    pub fn new(table: &str, column: &str, parts: Vec<(String, usize)>) -> Self {
        Self { table: table.to_owned(), column: column.to_owned(), parts }
    }
}
