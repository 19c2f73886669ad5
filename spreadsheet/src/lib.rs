//! CSV text as spreadsheets and people save it: with any common delimiter and line end, a
//! byte-order mark, title rows, empty rows and formatted money.
//!
//! This crate knows no game. It serves sleuthsim's other crates, and may change in any release.
#![doc(hidden)]

mod money;

pub use money::{Money, may_be_split};

/// How many rows that are not empty may stand above the header.
const MOST_TITLE_ROWS: usize = 5;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// A row that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Where it starts in the text, counted from 1.
    pub number: u64,
    /// Its cells, trimmed.
    pub cells: Vec<String>,
}

impl Line {
    /// The cell at `place`. A short row ends in empty cells.
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", String::as_str)
    }
}

/// CSV text whose header has been found.
#[derive(Clone, Debug)]
pub struct Spreadsheet {
    text: String,
    delimiter: u8,
    /// The rows above the header.
    pub titles: Vec<Line>,
    /// The row that names the columns.
    pub header: Line,
}

impl Spreadsheet {
    /// Takes for the header the row, under any delimiter, in which `count_known` finds the most
    /// columns. Gives `None` if it finds none.
    pub fn read(text: &str, count_known: impl Fn(&[String]) -> usize) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (mut most_known, mut best) = (0, None);
        for delimiter in DELIMITERS {
            for (titles, line) in lines(&text, delimiter).take(MOST_TITLE_ROWS + 1).enumerate() {
                let known = count_known(&line.cells);
                if known > most_known {
                    (most_known, best) = (known, Some((delimiter, titles, line)));
                }
            }
        }
        let (delimiter, titles, header) = best?;
        let titles = lines(&text, delimiter).take(titles).collect();
        Some(Self { text, delimiter, titles, header })
    }

    /// The rows under the header.
    pub fn rows(&self) -> impl Iterator<Item = Line> {
        lines(&self.text, self.delimiter).skip(self.titles.len() + 1)
    }

    /// Whether `cell` goes on over lines that look like rows, as it does if a quote is not closed.
    pub fn swallows_rows(&self, cell: &str) -> bool {
        cell.lines().skip(1).any(|line| line.contains(char::from(self.delimiter)))
    }
}

fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line = move |record: csv::Result<csv::StringRecord>| {
        let record = record.expect("text in memory, with rows of any length, always reads");
        let start = record.position().expect("a record that was read has a position");
        // The reader places a record before the blank lines that it skipped.
        let rest = &text.as_bytes()[start.byte() as usize..];
        let blank = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        Line { number: start.line() + blank as u64, cells }
    };
    reader.into_records().map(line).filter(|line| line.cells.iter().any(|cell| !cell.is_empty()))
}

/// Rows of one length as plain CSV.
pub fn write<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for cells in rows {
        writer.write_record(cells).expect("rows are of one length, and memory can be written");
    }
    let bytes = writer.into_inner().expect("memory can be written");
    String::from_utf8(bytes).expect("the cells are text")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Spreadsheet> {
        Spreadsheet::read(text, |cells| {
            cells.iter().filter(|cell| *cell == "a" || *cell == "b").count()
        })
    }

    #[test]
    fn every_dialect_gives_the_same_cells() {
        for text in [
            "\u{feff}a,b\r\n\"x, y\",1",
            "a,b\r\"x, y\",1\r",
            "Title;\n;\n a ; b \n\nx, y; 1\n;\n",
            "sep=|\na|b\nx, y|1\n",
            "a\tb\nx, y\t1\n",
        ] {
            let sheet = read(text).unwrap();
            let lines: Vec<_> = [sheet.header.clone()].into_iter().chain(sheet.rows()).collect();
            assert_eq!(
                write(lines.iter().map(|line| &line.cells)),
                "a,b\n\"x, y\",1\n",
                "{text:?}"
            );
        }
    }

    #[test]
    fn lines_are_numbered_as_an_editor_shows_them() {
        let sheet = read("Title\r\n\r\na,b\r\n\r\n\"x\r\ny\",1\r\nz,2").unwrap();
        assert_eq!((sheet.titles[0].number, sheet.header.number), (1, 3));
        assert_eq!(sheet.rows().map(|line| line.number).collect::<Vec<_>>(), [5, 7]);
    }

    #[test]
    fn a_header_is_looked_for_only_near_the_top() {
        assert!(read(&format!("{}a,b", "title\n".repeat(MOST_TITLE_ROWS))).is_some());
        assert!(read(&format!("{}a,b", "title\n".repeat(MOST_TITLE_ROWS + 1))).is_none());
    }
}
