//! One value of an output table.

use sleuthsim_games::Value;

use crate::stats::Estimate;

/// No figure that is written 0 is further from it than this.
pub(crate) const MOST_NOISE: f64 = 1e-10;

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    /// There is no value, such as a rate of no games.
    Empty,
    /// A count.
    Int(i128),
    /// An estimate.
    Real(f64),
    /// A name, or a setting as it would be typed.
    Text(String),
}

impl Cell {
    /// A figure and the two ends of its interval.
    pub(crate) fn estimate(estimate: Option<Estimate>) -> [Self; 3] {
        let Some(Estimate { value, low, high }) = estimate else {
            return [const { Self::Empty }; 3];
        };
        // Sums that cancel leave a rounding error, far below anything that the interval resolves.
        let is_zero = low <= 0.0 && 0.0 <= high && value.abs() < MOST_NOISE * (high - low).min(1.0);
        [if is_zero { 0.0 } else { value }, low, high].map(Self::Real)
    }
}

macro_rules! cell_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                $convert(value)
            }
        })*
    };
}

cell_from! {
    i128 => Cell::Int,
    bool => |flag| Cell::Int(i128::from(flag)),
    i64 => |int| Cell::Int(i128::from(int)),
    u64 => |int| Cell::Int(i128::from(int)),
    u32 => |int| Cell::Int(i128::from(int)),
    usize => |int| Cell::Int(int as i128),
    f64 => Cell::Real,
    String => Cell::Text,
    &str => |text: &str| Cell::Text(text.to_owned()),
    &String => |text: &String| Cell::Text(text.clone()),
    &Value => |value: &Value| Cell::Text(value.to_string()),
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A list of cells from values of any types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($crate::analysis::Cell::from($value)),*] };
}
pub(super) use cells;
