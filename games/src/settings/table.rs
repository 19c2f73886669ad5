//! Tables of game data, read from CSV text as spreadsheets and people save it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::param::whole_number;
use crate::{InputError, names};

/// The most rows of a table.
const MOST_ROWS: usize = 10_000;
/// How many rows that are not empty may stand above the header.
const MOST_TITLE_ROWS: usize = 5;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// One row as read: its line in the source and its cells.
type Record = (u64, Vec<String>);

/// A table of game data, such as a board. Two are equal if their names and cells are.
#[derive(Clone, Debug)]
pub struct Table {
    name: String,
    about: String,
    columns: Vec<String>,
    source: String,
    records: Arc<[Record]>,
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
            source: String::new(),
            records: Arc::new([]),
        };
        empty
            .with_rows_of(&format!("the standard {name}"), csv)
            .unwrap_or_else(|error| panic!("{error}"))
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
        self.records.iter().map(|record| Row { table: self, record })
    }

    /// An error about the table as a whole, which names its source.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause.to_string()).at(&self.source)
    }

    /// The table as plain CSV.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for cells in
            std::iter::once(&self.columns).chain(self.records.iter().map(|(_, cells)| cells))
        {
            writer.write_record(cells).expect("rows are of one length, and memory can be written");
        }
        let bytes = writer.into_inner().expect("memory can be written");
        String::from_utf8(bytes).expect("the cells are text")
    }

    /// This table with other rows.
    pub(super) fn with_rows_of(&self, source: &str, csv: &str) -> Result<Self, InputError> {
        let csv = csv.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let at_line =
            |line: u64, error: InputError| error.at(format_args!("{source}, line {line}"));
        let Some((delimiter, titles)) = self.find_header(&csv) else {
            let header = self.columns.join(",");
            return Err(InputError::new(format!("no header row; it must be `{header}`")).at(source));
        };
        let mut records = records(&csv, delimiter);
        let titles: Vec<Record> = records.by_ref().take(titles).collect();
        let (line, header) = records.next().expect("the header was found");
        let places = self.places_in(&header).map_err(|error| at_line(line, error))?;
        let mut rows = Vec::new();
        for (line, cells) in records {
            if rows.len() == MOST_ROWS {
                return Err(at_line(
                    line,
                    InputError::new(format!("a table has at most {MOST_ROWS} rows")),
                ));
            }
            rows.push((line, in_order(&cells, &places).map_err(|error| at_line(line, error))?));
        }
        if rows.is_empty() {
            return Err(InputError::new("there are no rows under the header").at(source));
        }
        if let Some((line, _)) = titles.iter().find(|(_, cells)| is_data(cells, &places, &rows)) {
            let cause = "this row looks like data but stands above the header; move or remove it";
            return Err(at_line(*line, InputError::new(cause)));
        }
        Ok(Self { source: source.to_owned(), records: rows.into(), ..self.clone() })
    }

    /// The delimiter, and the number of title rows, that give the header with the most known columns.
    fn find_header(&self, csv: &str) -> Option<(u8, usize)> {
        let mut best = (0, None);
        for delimiter in DELIMITERS {
            for (titles, (_, cells)) in
                records(csv, delimiter).take(MOST_TITLE_ROWS + 1).enumerate()
            {
                let is_there =
                    |column: &&String| cells.iter().any(|cell| names::same(&heading(cell), column));
                let known = self.columns.iter().filter(is_there).count();
                if known > best.0 {
                    best = (known, Some((delimiter, titles)));
                }
            }
        }
        best.1
    }

    /// Where each of this table's columns stands in `header`.
    fn places_in(&self, header: &[String]) -> Result<Vec<usize>, InputError> {
        let mut places = vec![None; self.columns.len()];
        for (place, cell) in header.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let known = self.columns.iter().map(String::as_str);
            let column = names::find("column", &self.name, &heading(cell), known)?;
            if places[column].replace(place).is_some() {
                return Err(InputError::new(format!(
                    "the column `{cell}` appears twice; keep one"
                )));
            }
        }
        let missing = |column: &String| {
            let header = self.columns.join(",");
            InputError::new(format!(
                "the column `{column}` is missing; the header must be `{header}`"
            ))
        };
        places
            .iter()
            .zip(&self.columns)
            .map(|(place, column)| place.ok_or_else(|| missing(column)))
            .collect()
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        let cells = self.records.iter().map(|(_, cells)| cells);
        let is_shared = Arc::ptr_eq(&self.records, &other.records);
        self.name == other.name
            && (is_shared || cells.eq(other.records.iter().map(|(_, cells)| cells)))
    }
}

/// Whether a row has several cells, and a number where `rows` have numbers. Sorting a sheet with
/// its header leaves such rows on top, where they would pass for titles.
fn is_data(cells: &[String], places: &[usize], rows: &[Record]) -> bool {
    let is_number = |cell: &String| whole_number(cell).is_some();
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        && places.iter().enumerate().any(|(column, &place)| {
            cells.get(place).is_some_and(is_number)
                && rows.iter().any(|(_, row)| is_number(&row[column]))
        })
}

/// A header cell as a column name: `Other side` is `other_side`.
fn heading(cell: &str) -> String {
    cell.replace(' ', "_")
}

/// The rows of `csv` that are not empty, with their cells trimmed.
fn records(csv: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(csv.as_bytes());
    let record = move |record: csv::Result<csv::StringRecord>| {
        let record = record.expect("text in memory, with rows of any length, always reads");
        let start = record.position().expect("a record that was read has a position");
        // The reader places a record before the blank lines that it skipped.
        let blank = csv.as_bytes()[start.byte() as usize..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
        (
            start.line() + blank as u64,
            record.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>(),
        )
    };
    reader.into_records().map(record).filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
}

/// The cells at `places`. A short row ends in empty cells; a value under no column is an error.
fn in_order(cells: &[String], places: &[usize]) -> Result<Vec<String>, InputError> {
    if cells.iter().any(|cell| cell.contains('\n')) {
        return Err(InputError::new("a cell runs over several lines; is a closing quote missing?"));
    }
    let is_stray = |(place, cell): &(usize, &String)| !cell.is_empty() && !places.contains(place);
    if let Some((_, stray)) = cells.iter().enumerate().find(is_stray) {
        return Err(InputError::new(format!(
            "`{}` stands under no column; remove it, or quote the cell that holds a delimiter",
            names::excerpt(stray)
        )));
    }
    Ok(places.iter().map(|&place| cells.get(place).cloned().unwrap_or_default()).collect())
}

/// One row of a [`Table`]. Its errors name the file and line.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    record: &'a Record,
}

impl<'a> Row<'a> {
    /// The cell under `column`, trimmed.
    ///
    /// # Panics
    /// If the table was not declared with that column.
    #[track_caller]
    pub fn text(self, column: &str) -> &'a str {
        match self.table.columns.iter().position(|known| known == column) {
            Some(place) => &self.record.1[place],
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
        names::find(column, "", &heading(self.text(column)), choices.iter().copied())
            .map_err(|error| self.error(error))
    }

    /// An error about this row.
    pub fn error(self, cause: impl Display) -> InputError {
        InputError::new(format!("{}, line {}: {cause}", self.table.source, self.record.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "thief,reward\nAnn,900\n\"Bo, Jr\",800\n";

    fn read(csv: &str) -> Result<Table, InputError> {
        Table::new("posters", "", CLEAN).with_rows_of("my.csv", csv)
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
        ] {
            assert_eq!(read(csv).unwrap().to_csv(), CLEAN, "{csv:?}");
        }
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
