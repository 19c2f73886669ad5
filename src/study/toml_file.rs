//! Reads a TOML file as a flat list of dotted keys, each with its line.

use std::collections::BTreeMap;
use std::path::Path;

use sleuthsim_games::InputError;
use toml::de::{DeTable, DeValue};

use super::given::{Given, Origin};
use crate::text::read_text;

const MOST_MEBIBYTES: u64 = 1;
const MOST_KEYS: usize = 5_000;
const MOST_NESTED: usize = 8;
/// The characters of a line that an error repeats.
const MOST_QUOTED: usize = 100;

/// Every key of `file` in the order written. An empty table is a key with no items and a final `.`.
pub(super) fn read(file: &Path) -> Result<Vec<Given>, InputError> {
    let text = read_text(file, MOST_MEBIBYTES)?.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut reader = Reader { file, line_ends, found: BTreeMap::new() };
    let document = DeTable::parse(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(reader.line_ends.partition_point(|&end| end < offset));
        // The line is quoted untrimmed, since the cause may be a space of another kind.
        let line: String = line.unwrap_or_default().chars().take(MOST_QUOTED).collect();
        let cause = error.message().trim();
        reader.error(offset, format!("this is not TOML in UTF-8: {cause}\n  | {line}"))
    })?;
    reader.walk(document.get_ref(), &mut Vec::new())?;
    let mut found: Vec<_> = reader.found.into_values().collect();
    found.sort_by_key(|&(offset, _)| offset);
    Ok(found.into_iter().map(|(_, given)| given).collect())
}

struct Reader<'a> {
    file: &'a Path,
    line_ends: Vec<usize>,
    /// Each key with its offset, under its plainest spelling.
    found: BTreeMap<String, (usize, Given)>,
}

impl Reader<'_> {
    fn origin(&self, offset: usize) -> Origin {
        Origin(Some((
            self.file.to_owned(),
            self.line_ends.partition_point(|&end| end < offset) + 1,
        )))
    }

    fn error(&self, offset: usize, cause: String) -> InputError {
        self.origin(offset).blame(InputError::new(cause))
    }

    fn walk(&mut self, table: &DeTable<'_>, path: &mut Vec<String>) -> Result<(), InputError> {
        for (name, value) in table {
            let offset = name.span().start;
            if path.len() == MOST_NESTED {
                return Err(
                    self.error(offset, format!("tables are nested more than {MOST_NESTED} deep"))
                );
            }
            path.push(name.get_ref().trim().to_owned());
            match value.get_ref() {
                DeValue::Table(inner) if inner.is_empty() => {
                    self.keep(offset, path.join(".") + ".", &[])?
                }
                DeValue::Table(inner) => self.walk(inner, path)?,
                DeValue::Array(items) => {
                    let items: Vec<_> = items.iter().map(toml::Spanned::get_ref).collect();
                    self.keep(offset, path.join("."), &items)?;
                }
                single => self.keep(offset, path.join("."), &[single])?,
            }
            path.pop();
        }
        Ok(())
    }

    fn keep(
        &mut self,
        offset: usize,
        key: String,
        values: &[&DeValue<'_>],
    ) -> Result<(), InputError> {
        if self.found.len() == MOST_KEYS {
            return Err(self.error(offset, format!("a file has at most {MOST_KEYS} keys")));
        }
        let Some(items) = values.iter().map(|value| text_of(value)).collect() else {
            return Err(self.error(
                offset,
                format!("`{key}` must be text, a number, true, false or a plain list of those"),
            ));
        };
        let plainest = key.to_ascii_lowercase().replace('_', "-");
        let given = Given { key: key.clone(), items, origin: self.origin(offset) };
        match self.found.insert(plainest, (offset, given)) {
            Some((earlier, _)) => {
                Err(self.error(offset.max(earlier), format!("`{key}` is given twice; keep one")))
            }
            None => Ok(()),
        }
    }
}

fn text_of(value: &DeValue<'_>) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.trim().to_owned()),
        DeValue::Integer(int) => {
            i128::from_str_radix(int.as_str(), int.radix()).ok().map(|int| int.to_string())
        }
        DeValue::Float(real) => Some(real.as_str().to_owned()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}
