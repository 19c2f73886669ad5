//! Tables of game data, which users can replace.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use sleuthsim_spreadsheet::{Line, Spreadsheet};

use super::columns::{Columns, as_name, count_known};
use super::param::whole_number;
use crate::{InputError, names};

/// The most rows of a table.
const MOST_ROWS: usize = 10_000;

/// A table of game data, such as a board. Two are equal if their names and cells are.
#[derive(Clone, Debug)]
pub struct Table {
    name: String,
    about: String,
    columns: Vec<String>,
    /// The positions of the columns that hold money.
    money: Vec<usize>,
    source: String,
    rows: Arc<[Line]>,
    warning: Option<String>,
}

impl Table {
    /// Declares the table `name`, with the header and standard rows of `csv`.
    ///
    /// # Panics
    /// If `csv` is not a plain comma-separated table: it is the game's own data.
    pub fn new(name: &str, about: &str, csv: &str) -> Self {
        let header = csv.lines().next().unwrap_or_default();
        let empty = Self {
            name: name.to_owned(),
            about: about.to_owned(),
            columns: header.split(',').map(str::to_owned).collect(),
            money: Vec::new(),
            source: String::new(),
            rows: Arc::new([]),
            warning: None,
        };
        empty
            .with_rows_of(&format!("the standard {name}"), csv)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// Lets users type those of `columns` that it has as money, such as `$1,000`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_money(mut self, columns: &[&str]) -> Self {
        let holds_money = |&column: &usize| columns.contains(&self.columns[column].as_str());
        self.money = (0..self.columns.len()).filter(holds_money).collect();
        self
    }

    /// What of its source was ignored.
    pub(super) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The names of its columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Its rows. There is at least one.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows.iter().map(|line| Row { table: self, line })
    }

    /// An error about the table as a whole, which names its source.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause.to_string()).at(&self.source)
    }

    /// The table as plain CSV.
    pub fn to_csv(&self) -> String {
        sleuthsim_spreadsheet::write(std::iter::once(&self.columns).chain(self.cells()))
    }

    fn cells(&self) -> impl Iterator<Item = &Vec<String>> {
        self.rows.iter().map(|row| &row.cells)
    }

    /// This table with other rows.
    pub(super) fn with_rows_of(&self, source: &str, csv: &str) -> Result<Self, InputError> {
        let at = |line: &Line, error: InputError| {
            error.at(format_args!("{source}, line {}", line.number))
        };
        let Some(sheet) = Spreadsheet::read(csv, |cells| count_known(&self.columns, cells)) else {
            let header = self.columns.join(",");
            return Err(InputError::new(format!("no header row; it must be `{header}`")).at(source));
        };
        let columns = Columns::find(&self.name, &self.columns, &sheet)
            .map_err(|error| at(&sheet.header, error))?;
        let mut rows = Vec::new();
        for row in sheet.rows() {
            let cells = columns.cells(&row, &self.money).map_err(|error| at(&row, error))?;
            if cells.iter().all(String::is_empty) {
                continue;
            }
            if rows.len() == MOST_ROWS {
                let cause = format!("a table has at most {MOST_ROWS} rows");
                return Err(at(&row, InputError::new(cause)));
            }
            rows.push(Line { cells, ..row });
        }
        if rows.is_empty() {
            return Err(InputError::new("there are no rows under the header").at(source));
        }
        if let Some(title) = columns.data_among_titles(&rows) {
            let cause = "this row looks like data but stands above the header; move or remove it";
            return Err(at(title, InputError::new(cause)));
        }
        let warning = columns.own_names().map(|own| {
            let (table, header) = (&self.name, self.columns.join(","));
            format!("{source}: ignored {own}, since {table} has only the columns {header}")
        });
        Ok(Self { source: source.to_owned(), rows: rows.into(), warning, ..self.clone() })
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = Arc::ptr_eq(&self.rows, &other.rows);
        self.name == other.name && (is_shared || self.cells().eq(other.cells()))
    }
}

/// One row of a [`Table`]. Its errors name the file and line.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    line: &'a Line,
}

impl<'a> Row<'a> {
    /// The cell under `column`, trimmed.
    ///
    /// # Panics
    /// If the table was not declared with that column.
    #[track_caller]
    pub fn text(self, column: &str) -> &'a str {
        match self.table.columns.iter().position(|known| known == column) {
            Some(place) => self.line.cell(place),
            None => panic!("the table {} has no column `{column}`", self.table.name),
        }
    }

    /// The whole number under `column`, in any integer type that holds `range`.
    pub fn int<T: TryFrom<i64>>(
        self,
        column: &str,
        range: RangeInclusive<i64>,
    ) -> Result<T, InputError> {
        let text = self.text(column);
        let int = whole_number(text).filter(|int| range.contains(int));
        int.and_then(|int| T::try_from(int).ok()).ok_or_else(|| {
            let (least, most, text) = (range.start(), range.end(), names::excerpt(text));
            self.error(format_args!(
                "`{column}` must be a whole number from {least} to {most}, not `{text}`"
            ))
        })
    }

    /// The position in `choices` of the name under `column`.
    pub fn choice(self, column: &str, choices: &[&str]) -> Result<usize, InputError> {
        names::find(column, "", &as_name(self.text(column)), choices.iter().copied())
            .map_err(|error| self.error(error))
    }

    /// An error about this row.
    pub fn error(self, cause: impl Display) -> InputError {
        InputError::new(format!("{}, line {}: {cause}", self.table.source, self.line.number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "thief,reward\nAnn,900\n\"Bo, Jr\",800\n";

    fn read(csv: &str) -> Result<Table, InputError> {
        Table::new("posters", "", CLEAN).with_money(&["reward"]).with_rows_of("my.csv", csv)
    }

    #[test]
    fn files_as_people_save_them_read_like_the_clean_one() {
        for csv in [
            "\u{feff}thief,reward\r\nAnn,900\r\n\"Bo, Jr\",800",
            "thief,reward\rAnn,900\r\"Bo, Jr\",800\r",
            "Wanted posters;;\n;;\n Thief ; REWARD ;\nAnn; 900 ;\n\n;;\nBo, Jr;800;\n",
            "1979\nExported by,me\nthief,reward\nAnn,900\n\"Bo, Jr\",800",
            "sep=;\nreward;thief\n900;Ann\n800;Bo, Jr\n",
            "thief\treward\nAnn\t900\nBo, Jr\t800\n",
            ",thief,reward\n,Ann, $900.00 \n,\"Bo, Jr\",800 $\n",
        ] {
            let table = read(csv).unwrap();
            assert_eq!((table.to_csv().as_str(), table.warning()), (CLEAN, None), "{csv:?}");
        }
    }

    #[test]
    fn columns_of_the_users_own_are_ignored_with_a_warning() {
        for (csv, ignored) in [
            ("thief,reward,notes\nAnn,$900,\"two\nlines\"\n,,todo\n\"Bo, Jr\",800", "`notes`"),
            ("#;thief;reward;old reward\n1;Ann;900;700\n2;Bo, Jr;800;500", "`#`, `old reward`"),
            (",thief,reward\n0,Ann,900\n1,\"Bo, Jr\",800", "column 1"),
        ] {
            let table = read(csv).unwrap();
            assert_eq!(table.to_csv(), CLEAN, "{csv:?}");
            let warning = format!(
                "my.csv: ignored {ignored}, since posters has only the columns thief,reward"
            );
            assert_eq!(table.warning(), Some(warning.as_str()));
        }
    }

    #[test]
    fn a_column_of_one_letter_is_not_taken_for_a_misspelt_one() {
        let table = Table::new("spots", "", "x,y\n1,2");
        assert_eq!(table.with_rows_of("", "n,x,y\n7,1,2").unwrap(), table);
        let error = table.with_rows_of("", "x\u{200b},y\n1,2").unwrap_err().to_string();
        assert!(error.contains("`x<U+200B zero-width space>`"), "{error}");
    }

    #[test]
    fn only_a_column_of_money_is_read_as_money() {
        let table = read("thief,reward\n$5,\"$1,000\"\n").unwrap();
        assert_eq!(table.to_csv(), "thief,reward\n$5,1000\n");
    }

    #[test]
    fn what_is_unknown_or_ambiguous_is_refused_by_line() {
        for (csv, message) in [
            (
                "thief,rewrd\nAnn,9",
                "my.csv, line 1: unknown column `rewrd` for posters; did you mean",
            ),
            ("thief\nAnn", "my.csv, line 1: the column `reward` is missing"),
            ("thief,reward,Reward\nAnn,1,2", "my.csv, line 1: the column `Reward` appears twice"),
            ("thief,reward\n\n\nAnn,1,000", "my.csv, line 4: `000` stands under no column"),
            ("thief,reward\n\"Ann,9\nBo,8", "my.csv, line 2: a cell runs over several lines"),
            ("Posters\nAnn,9\nthief,reward\nZo,8", "my.csv, line 2: this row looks like data"),
            ("Ann,$900\nthief,reward\nZo,8", "my.csv, line 1: this row looks like data"),
            ("thief,reward,rewards\nAnn,1,2", "my.csv, line 1: unknown column `rewards`"),
            (
                "thief,prize\nAnn,9",
                "my.csv, line 1: the column `reward` is missing; the header must have \
                 `thief,reward`, not `prize`",
            ),
            ("thief,reward\nAnn,$1.500", "my.csv, line 2: `$1.500` means different sums"),
            ("thief,reward,notes\nAnn,$1,500", "my.csv, line 2: `$1` and `500` may be one sum"),
            ("thief,reward,notes\nAnn,100,000", "my.csv, line 2: `100` and `000` may be one sum"),
            ("thief,reward,notes\nAnn,100,500,", "my.csv, line 2: `100` and `500` may be one sum"),
            ("reward,thief,notes\n1,000,Ann", "my.csv, line 2: `1` and `000` may be one sum"),
            ("thief,reward,notes\nAnn,9,\"sly\nBo,8,", "my.csv, line 2: a cell runs over"),
            ("thief,reward,\"notes\nAnn,9,\"\nBo,8,", "my.csv, line 1: a cell runs over"),
            ("Ann,900", "my.csv: no header row"),
            ("thief,reward\n", "my.csv: there are no rows"),
        ] {
            let error = read(csv).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn a_bad_cell_is_named_with_its_line() {
        let table = read("Title\r\n\r\nthief,reward\r\nAnn,lots\r\n").unwrap();
        let error = table.rows().next().unwrap().int::<u32>("reward", 0..=99).unwrap_err();
        let message = "my.csv, line 4: `reward` must be a whole number from 0 to 99, not `lots`";
        assert_eq!(error.to_string(), message);
    }
}
