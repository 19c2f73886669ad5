//! `games.csv`, which is streamed under another name and appears only when the run stops.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use sleuthsim_games::InputError;

use super::folder::write_error;
use super::{Folder, GAMES, GAMES_SO_FAR, Results};
use crate::Error;
use crate::error::refuse;
use crate::output::GameRows;

pub(crate) struct GamesFile {
    file: File,
    path: PathBuf,
}

impl GamesFile {
    /// Refuses to resume `results` if rows that their checkpoint counts are gone.
    pub fn check(folder: &Folder, results: &Results) -> Result<(), InputError> {
        let path = folder.path().join(if folder.has(GAMES_SO_FAR) { GAMES_SO_FAR } else { GAMES });
        if fs::metadata(&path).map_or(0, |metadata| metadata.len()) < results.games_bytes {
            refuse!(
                "{} is missing or shorter than at the checkpoint; restore it, or start again with --force",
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
            file.set_len(results.games_bytes)?;
            if file.seek(SeekFrom::End(0))? == 0 {
                file.write_all(&GameRows::header(experiment))?;
            }
            Ok(file)
        };
        let file = open().map_err(|error| write_error(&path, &error))?;
        Ok(Some(Self { file, path }))
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.write_all(rows).map_err(|error| write_error(&self.path, &error))
    }

    /// Its length. With `flush`, all of it has reached the disk.
    pub(super) fn settle(&mut self, flush: bool) -> Result<u64, Error> {
        let flushed = if flush { self.file.sync_data() } else { Ok(()) };
        flushed
            .and_then(|()| self.file.stream_position())
            .map_err(|error| write_error(&self.path, &error))
    }

    /// Gives it its real name.
    pub(super) fn publish(self) -> Result<(), Error> {
        let Self { file, path } = self;
        drop(file);
        let published = path.with_file_name(GAMES);
        fs::rename(&path, &published).map_err(|error| write_error(&published, &error))
    }
}
