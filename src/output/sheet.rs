//! One output table, and how its cells are spelt in CSV.

use std::borrow::Cow;

use sleuthsim_games::Value;

use crate::stats::Estimate;

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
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
        estimate
            .map_or([const { Self::Empty }; 3], |at| [at.value, at.low, at.high].map(Self::Real))
    }

    fn csv(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Int(int) => int.to_string().into(),
            Self::Real(real) => {
                // Ten digits show one game in a billion, and hide the last bits of a library's functions.
                let rounded = format!("{real:.9e}").parse::<f64>().unwrap_or(*real) + 0.0;
                if rounded.fract() == 0.0 { format!("{rounded:.1}") } else { rounded.to_string() }
                    .into()
            }
            Self::Text(text) => inert(text),
        }
    }
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula. Numbers stay numbers.
pub(super) fn inert(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_negative_number =
        || text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula && !is_negative_number() { format!("'{text}").into() } else { text.into() }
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
    ($($value:expr),* $(,)?) => { [$($crate::output::Cell::from($value)),*] };
}
pub(crate) use cells;

/// One output table.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// Its file's name, without `.csv`.
    pub name: String,
    /// The header.
    pub columns: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    /// A table with no rows. `header` is separated by commas.
    pub(crate) fn new(name: &str, header: &str) -> Self {
        Self {
            name: name.to_owned(),
            columns: header.split(',').map(str::to_owned).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds the row that these runs of cells make.
    pub(crate) fn push(&mut self, parts: &[&[Cell]]) {
        self.rows.push(parts.concat());
    }

    pub(crate) fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    /// The table as a CSV file.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header: Vec<_> = self.columns.iter().map(Cell::from).collect();
        for row in std::iter::once(&header).chain(&self.rows) {
            let written = writer.write_record(row.iter().map(|cell| cell.csv().into_owned()));
            written.expect("every row is as long as the header");
        }
        writer.into_inner().expect("memory can be written")
    }
}

#[cfg(test)]
mod tests {

    #[test]
    fn formulas_stay_text_and_negative_numbers_stay_numbers() {
        let spelt = cells!["=1+1", "+x", "-x", "@x", "-inf", "-0.5", -0.5, -3_i64]
            .map(|cell| cell.csv().into_owned());
        assert_eq!(spelt, ["'=1+1", "'+x", "'-x", "'@x", "'-inf", "-0.5", "-0.5", "-3"]);
    }

    #[test]
    fn reals_have_ten_digits_a_point_and_no_exponent() {
        let spelt = cells![1.0 / 3.0, 2.0, -0.0, 3.7e-9].map(|cell| cell.csv().into_owned());
        assert_eq!(spelt, ["0.3333333333", "2.0", "0.0", "0.0000000037"]);
    }
}
