//! `games.csv`, which is streamed under another name and appears only when the run stops.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sleuthsim_games::InputError;

use super::folder::write_error;
use super::{Folder, GAMES, GAMES_SO_FAR, Results};
use crate::Error;
use crate::error::refuse;
use crate::output::GameRows;

/// How much of `games.csv` a checkpoint counts. It is the default if there is no such file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    pub bytes: u64,
    crc32: u32,
}

impl Written {
    fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// Whether the file at `path` begins with these bytes.
    pub fn begins(self, path: &Path) -> bool {
        let read = || -> io::Result<Self> {
            let mut reader = BufReader::with_capacity(1 << 18, File::open(path)?.take(self.bytes));
            let mut found = Self::default();
            loop {
                let bytes = reader.fill_buf()?;
                let length @ 1.. = bytes.len() else { return Ok(found) };
                found.add(bytes);
                reader.consume(length);
            }
        };
        self.bytes == 0 || read().is_ok_and(|found| found == self)
    }
}

pub(crate) struct GamesFile {
    file: File,
    path: PathBuf,
    written: Written,
}

impl GamesFile {
    /// Refuses to resume `results` if rows that their checkpoint counts are gone or changed.
    pub fn check(folder: &Folder, results: &Results) -> Result<(), InputError> {
        let path = folder.path().join(if folder.has(GAMES_SO_FAR) { GAMES_SO_FAR } else { GAMES });
        if !results.games.begins(&path) {
            refuse!(
                "{} is missing or shorter than at the checkpoint, or has changed; restore it, or \
                 start again with --force",
                path.display()
            );
        }
        Ok(())
    }

    /// Opens the file at the end of the rows that `results` count, if the experiment has one.
    pub fn open(folder: &Folder, results: &Results) -> Result<Option<Self>, Error> {
        let experiment = &results.manifest.experiment;
        if !experiment.per_game {
            return Ok(None);
        }
        let path = folder.path().join(GAMES_SO_FAR);
        let open = || -> io::Result<File> {
            if folder.has(GAMES) && !folder.has(GAMES_SO_FAR) {
                fs::rename(folder.path().join(GAMES), &path)?;
            }
            let mut file = File::options().create(true).truncate(false).write(true).open(&path)?;
            file.set_len(results.games.bytes)?;
            file.seek(SeekFrom::End(0))?;
            Ok(file)
        };
        let file = open().map_err(|error| write_error(&path, &error))?;
        let mut games = Self { file, path, written: results.games };
        if results.games.bytes == 0 {
            games.append(&GameRows::header(experiment))?;
        }
        Ok(Some(games))
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.write_all(rows).map_err(|error| write_error(&self.path, &error))?;
        self.written.add(rows);
        Ok(())
    }

    /// What it holds. With `flush`, all of that has reached the disk.
    pub(super) fn settle(&mut self, flush: bool) -> Result<Written, Error> {
        if flush {
            self.file.sync_data().map_err(|error| write_error(&self.path, &error))?;
        }
        Ok(self.written)
    }

    /// Gives it its real name.
    pub(super) fn publish(self) -> Result<(), Error> {
        let Self { file, path, .. } = self;
        drop(file);
        let published = path.with_file_name(GAMES);
        fs::rename(&path, &published).map_err(|error| write_error(&published, &error))
    }
}
