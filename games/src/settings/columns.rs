//! Which cells of a user's sheet stand for the columns of a table.

use sleuthsim_spreadsheet::{Line, Money, Spreadsheet, may_be_split};

use super::param::whole_number;
use crate::{InputError, names};

/// How many of the user's own columns a message names.
const MOST_NAMED: usize = 12;

/// A cell as a name: `Other side` is `other_side`.
pub(super) fn as_name(cell: &str) -> String {
    cell.replace(' ', "_")
}

/// How many of `columns` a row names.
pub(super) fn count_known(columns: &[String], cells: &[String]) -> usize {
    let is_named = |column: &&String| {
        cells.iter().any(|cell| names::same(&as_name(&names::visible(cell)), column))
    };
    columns.iter().filter(is_named).count()
}

/// A table's columns, found in a sheet.
pub(super) struct Columns<'a> {
    sheet: &'a Spreadsheet,
    /// Where each of the table's columns stands in a row of the sheet.
    places: Vec<usize>,
    /// Where the user's own columns stand.
    own: Vec<usize>,
}

impl<'a> Columns<'a> {
    pub fn find(
        table: &str,
        columns: &[String],
        sheet: &'a Spreadsheet,
    ) -> Result<Self, InputError> {
        let known = columns.iter().map(String::as_str);
        let header = &sheet.header.cells;
        // A data frame's index comes first, and has no name.
        let mut own = if header[0].is_empty() { vec![0] } else { Vec::new() };
        let mut places = vec![None; columns.len()];
        for (place, cell) in header.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let name = as_name(cell);
            // Any one letter is near a column `x`, without being a slip for it.
            let is_misspelt = names::nearest(&name, known.clone())
                .is_some_and(|near| near.len() > 1 || names::same(near, &names::visible(&name)));
            match names::find("column", table, &name, known.clone()) {
                Ok(column) if places[column].replace(place).is_some() => {
                    let cause = format!("the column `{cell}` appears twice; keep one");
                    return Err(InputError::new(cause));
                }
                Ok(_) => {}
                Err(unknown) if is_misspelt => return Err(unknown),
                Err(_) if sheet.swallows_rows(cell) => return Err(unclosed_quote()),
                Err(_) => own.push(place),
            }
        }
        let mut found = Self { sheet, places: Vec::new(), own };
        for (place, column) in places.into_iter().zip(columns) {
            let Some(place) = place else {
                let others = found.own_names().map(|names| format!(", not {names}"));
                return Err(InputError::new(format!(
                    "the column `{column}` is missing; the header must have `{}`{}",
                    columns.join(","),
                    others.unwrap_or_default()
                )));
            };
            found.places.push(place);
        }
        Ok(found)
    }

    /// The user's own columns as a list for a message, if there are any.
    pub fn own_names(&self) -> Option<String> {
        let name = |&place: &usize| match self.sheet.header.cell(place) {
            "" => {
                let is_used = self.sheet.rows().any(|row| !row.cell(place).is_empty());
                is_used.then(|| format!("column {}", place + 1))
            }
            name => Some(format!("`{}`", names::excerpt(name))),
        };
        let names: Vec<_> = self.own.iter().take(MOST_NAMED).filter_map(name).collect();
        let more = if self.own.len() > MOST_NAMED { " and more" } else { "" };
        (!names.is_empty()).then(|| names.join(", ") + more)
    }

    /// The table's cells in `row`, with those of the columns at `money` in bare digits.
    pub fn cells(&self, row: &Line, money: &[usize]) -> Result<Vec<String>, InputError> {
        for (place, cell) in row.cells.iter().enumerate() {
            let is_own = self.own.contains(&place);
            if self.sheet.swallows_rows(cell) || !is_own && cell.contains('\n') {
                return Err(unclosed_quote());
            }
            if !cell.is_empty() && !is_own && !self.places.contains(&place) {
                return Err(InputError::new(format!(
                    "`{}` stands under no column; remove it, or quote the cell that holds a \
                     delimiter",
                    names::excerpt(cell)
                )));
            }
        }
        let cell = |(column, &place)| match money.contains(&column) {
            true => self.money(row, place),
            false => Ok(row.cell(place).to_owned()),
        };
        self.places.iter().enumerate().map(cell).collect()
    }

    fn money(&self, row: &Line, place: usize) -> Result<String, InputError> {
        let (cell, next) = (row.cell(place), row.cell(place + 1));
        // A column that is ignored would hide the cell that a split sum leaves over.
        let has_surplus = row.cells.len() > self.sheet.header.cells.len();
        if self.own.iter().any(|&own| own > place) && may_be_split(cell, next, has_surplus) {
            return Err(InputError::new(format!(
                "`{cell}` and `{next}` may be one sum that a comma has split; write it without the \
                 comma, or if they are two cells, put your own columns first"
            )));
        }
        match Money::read(cell) {
            _ if whole_number(cell).is_some() => Ok(cell.to_owned()),
            Money::Whole(digits) => Ok(digits),
            Money::Other => Ok(cell.to_owned()),
            Money::Ambiguous => Err(InputError::new(format!(
                "`{}` means different sums in different countries; write whole dollars, as in \
                 1000 or $1,000",
                names::excerpt(cell)
            ))),
        }
    }

    /// A title row with several cells, and a number where `rows` have numbers. Sorting a sheet
    /// with its header leaves such rows on top.
    pub fn data_among_titles(&self, rows: &[Line]) -> Option<&'a Line> {
        let is_number =
            |cell: &str| whole_number(cell).is_some() || Money::read(cell) != Money::Other;
        self.sheet.titles.iter().find(|title| {
            title.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && self.places.iter().enumerate().any(|(column, &place)| {
                    is_number(title.cell(place))
                        && rows.iter().any(|row| is_number(row.cell(column)))
                })
        })
    }
}

fn unclosed_quote() -> InputError {
    InputError::new("a cell runs over several lines; is a closing quote missing?")
}
