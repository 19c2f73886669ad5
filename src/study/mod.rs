//! What the user asked for, as text from flags or a study file, and its resolution to an experiment.

mod grid;
mod line_up;
mod numbers;
mod programs;
mod resolve;
mod rule_file;
mod text_file;
mod toml_file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sleuthsim_games::{InputError, names};

pub(crate) use line_up::read_spec;
pub(crate) use rule_file::{load_rules, print_rules};
pub(crate) use text_file::read_text;

use crate::error::refuse;

/// The options that take one value.
const SINGLE: &[&str] = &[
    "title",
    "command",
    "game",
    "rules",
    "players",
    "games",
    "seed",
    "fixed_seats",
    "per_game",
    "balance",
    "on_bot_error",
    "move_timeout",
    "alpha",
    "margin",
    "threads",
    "out",
];
/// The options that take a list of bots.
const LISTS: &[&str] = &["bots", "field"];
/// The options that are tables.
const TABLES: &[&str] = &["set", "vary", "programs"];

/// The most threads of a run, unless the machine has more than half as many cores. Threads far
/// beyond the cores spend seconds on looking for each other's work.
const MOST_THREADS: usize = 256;

/// Where a value was given: on a line of a file, or else on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin(Option<(PathBuf, usize)>);

impl Origin {
    /// `error`, with the file and line if there is one.
    pub fn blame(&self, error: InputError) -> InputError {
        match &self.0 {
            Some((file, line)) => error.at(format_args!("{}, line {line}", file.display())),
            None => error,
        }
    }

    pub fn is_file(&self) -> bool {
        self.0.is_some()
    }

    /// Where relative paths start. It is empty for the current directory.
    pub fn folder(&self) -> PathBuf {
        self.0.as_ref().and_then(|(file, _)| file.parent()).map(Path::to_owned).unwrap_or_default()
    }

    /// A path in a file is relative to that file, and may be written with Windows' separator.
    pub fn path(&self, text: &str) -> PathBuf {
        match self.0.as_ref().and_then(|(file, _)| file.parent()) {
            Some(folder) => folder.join(text.trim().replace('\\', "/")),
            None => text.into(),
        }
    }
}

/// The value of one key, as text.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub key: String,
    /// One item, unless it was given as a list.
    pub items: Vec<String>,
    pub origin: Origin,
}

impl Given {
    /// Its only value.
    pub fn text(&self) -> Result<&str, InputError> {
        match self.items.as_slice() {
            [text] => Ok(text),
            _ => Err(self
                .origin
                .blame(InputError::new(format!("`{}` takes one value, not a list", self.key)))),
        }
    }

    /// Reads its only value. An error names the file and line.
    pub fn read<T>(
        &self,
        read: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        read(self.text()?).map_err(|error| self.origin.blame(error))
    }

    /// Its values, with each item split at commas.
    pub fn list(&self) -> impl Iterator<Item = &str> {
        self.items.iter().flat_map(|item| item.split(',')).map(str::trim)
    }
}

/// An experiment as the user described it. Flags, study files and Python all fill in one of these.
#[derive(Clone, Debug, Default)]
pub struct Study {
    options: BTreeMap<&'static str, Given>,
    set: Vec<Given>,
    vary: Vec<Given>,
    programs: Vec<programs::Declared>,
    /// Never a key, or a file could allow itself.
    allows_exec: bool,
}

impl Study {
    /// Reads a study file.
    pub fn load(file: &Path) -> Result<Self, InputError> {
        let mut study = Self::default();
        for given in toml_file::read(file)? {
            let origin = given.origin.clone();
            study.add(given).map_err(|error| origin.blame(error))?;
        }
        Ok(study)
    }

    /// Gives the option `key` these values. The keys of tables are `set.KEY`, `vary.KEY` and
    /// `programs.NAME.KEY`.
    pub fn give(&mut self, key: &str, items: Vec<String>) -> Result<(), InputError> {
        self.add(Given { key: key.to_owned(), items, origin: Origin::default() })
    }

    fn add(&mut self, mut given: Given) -> Result<(), InputError> {
        let known = || SINGLE.iter().chain(LISTS).chain(TABLES).copied();
        let (head, rest) = match given.key.split_once('.') {
            Some((head, rest)) => (head, Some(rest.trim().to_owned())),
            None => (given.key.as_str(), None),
        };
        if names::same(head, "allow_exec") {
            refuse!("a study cannot allow itself to run commands; give --allow-exec instead");
        }
        let position = names::find("key", "a study", head, known()).map_err(|unknown| {
            InputError::new(format!(
                "{unknown} (settings go under [set], and a rules file is given with --rules)"
            ))
        })?;
        let key = known().nth(position).expect("it was found");
        let earlier = match (key, rest) {
            ("programs", Some(rest)) if rest.is_empty() => None,
            ("programs", rest) => {
                return self.declare(Given { key: rest.unwrap_or_default(), ..given });
            }
            ("set" | "vary", None) => {
                refuse!("`{key}` is a table; write KEY = VALUE lines under [{key}]")
            }
            ("set" | "vary", Some(rest)) if rest.is_empty() && given.items.is_empty() => None,
            ("set" | "vary", Some(rest)) => {
                given.key = rest;
                let table = if key == "set" { &mut self.set } else { &mut self.vary };
                let earlier =
                    table.iter().find(|other| names::same(&other.key, &given.key)).cloned();
                table.push(given);
                earlier
            }
            (_, Some(rest)) => {
                refuse!("`{key}` is not a table, so it has no `{rest}`; settings go under [set]")
            }
            (_, None) => self.options.insert(key, Given { key: key.to_owned(), ..given }),
        };
        match earlier {
            Some(earlier) => refuse!("`{}` is given twice; keep one", earlier.key),
            None => Ok(()),
        }
    }

    /// Lets everything that `flags` gives take the place of the same key here.
    pub fn override_with(&mut self, flags: Self) {
        let is_given = |key: &str| {
            let mut givens = flags.set.iter().chain(&flags.vary).chain(flags.options.values());
            givens.any(|given| names::same(&given.key, key))
        };
        // A key that is varied again keeps its place, and so the order of the cells stays.
        let mut vary = flags.vary.clone();
        self.vary.retain_mut(|old| {
            match vary.iter().position(|new| names::same(&new.key, &old.key)) {
                Some(position) => {
                    *old = vary.remove(position);
                    true
                }
                None => !is_given(&old.key),
            }
        });
        self.set.retain(|old| !is_given(&old.key));
        self.options.retain(|key, _| !is_given(key));
        self.vary.extend(vary);
        self.set.extend(flags.set);
        self.options.extend(flags.options);
        self.programs.splice(..0, flags.programs);
        self.allows_exec |= flags.allows_exec;
    }

    /// Reads the option `key`, if it was given.
    fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.options.get(key).map(|given| given.read(read)).transpose()
    }

    /// The number of threads, if one was given.
    pub fn threads(&self) -> Result<Option<usize>, InputError> {
        self.read("threads", |text| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            numbers::whole("threads", text, 1..=MOST_THREADS.max(2 * cores) as i64)
        })
    }

    /// The output directory, if one was given.
    pub fn out(&self) -> Result<Option<PathBuf>, InputError> {
        self.read("out", |text| {
            if text.trim().is_empty() {
                refuse!(
                    "`out` is empty; name a directory, or leave it out for a new one under out/"
                );
            }
            Ok(self.options["out"].origin.path(text))
        })
    }
}
