//! One value as the user typed it, and where.

use std::path::{Path, PathBuf};

use sleuthsim_games::InputError;

/// Where a value was given: on a line of a file, or else on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin(pub(super) Option<(PathBuf, usize)>);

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
