//! How tables are spelt in CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::analysis::{Cell, Sheet};

pub(crate) fn write_sheet(sheet: &Sheet<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(sheet.columns.iter().map(|name| inert(name).into_owned()))?;
    sheet
        .try_for_each(|row| writer.write_record(row.iter().map(|cell| spelt(cell).into_owned())))?;
    writer.flush()
}

pub(crate) fn spelt(cell: &Cell) -> Cow<'_, str> {
    match cell {
        Cell::Empty => "".into(),
        Cell::Int(int) => int.to_string().into(),
        Cell::Real(real) => {
            // Ten digits show one game in a billion, and hide the last bits of a library's functions.
            let rounded = format!("{real:.9e}").parse::<f64>().unwrap_or(*real) + 0.0;
            if rounded.fract() == 0.0 { format!("{rounded:.1}") } else { rounded.to_string() }
                .into()
        }
        Cell::Text(text) => inert(text),
    }
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula. Numbers stay numbers.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_negative_number =
        || text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula && !is_negative_number() { format!("'{text}").into() } else { text.into() }
}

/// `text` as one whole cell.
pub(crate) fn quoted(text: &str) -> String {
    let text = inert(text);
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_negative_numbers_stay_numbers() {
        let spelt = ["=1+1", "+x", "-x", "@x", "-inf", "-0.5"].map(Cell::from).into_iter();
        let spelt = spelt.chain([Cell::Real(-0.5), Cell::Int(-3)]);
        let spelt: Vec<_> = spelt.map(|cell| super::spelt(&cell).into_owned()).collect();
        assert_eq!(spelt, ["'=1+1", "'+x", "'-x", "'@x", "'-inf", "-0.5", "-0.5", "-3"]);
    }

    #[test]
    fn reals_have_ten_digits_a_point_and_no_exponent() {
        let spelt =
            [1.0 / 3.0, 2.0, -0.0, 3.7e-9].map(|real| super::spelt(&Cell::Real(real)).into_owned());
        assert_eq!(spelt, ["0.3333333333", "2.0", "0.0", "0.0000000037"]);
    }
}
