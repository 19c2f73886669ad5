//! An experiment with what it has given so far, and its way to and from a directory.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};
use sleuthsim_games::InputError;

use super::manifest::{MOST_JSON_MEBIBYTES, files_with};
use super::{Folder, GamesFile, MANIFEST, Manifest, PARTIAL, REPORT, Status, TALLIES, Written};
use crate::Error;
use crate::error::refuse;
use crate::output::{Sheet, sheets, summary};
use crate::report::report;
use crate::study::read_text;
use crate::tally::Tally;

/// `tallies.json`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Checkpoint<'a> {
    /// `games.csv` up to the tally's last deal.
    games: Written,
    tally: Cow<'a, Tally>,
}

/// The contents of an output directory.
pub struct Results {
    /// The directory.
    pub folder: PathBuf,
    /// What was played.
    pub manifest: Manifest,
    pub(crate) tally: Tally,
    pub(crate) games: Written,
}

impl Results {
    /// No deals yet.
    pub(crate) fn new(folder: &Path, manifest: Manifest) -> Self {
        let tally = Tally::new(&manifest.experiment, manifest.deals().start);
        Self { folder: folder.to_owned(), manifest, tally, games: Written::default() }
    }

    /// Reads a directory, given its path or its manifest's, as of its last checkpoint.
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let manifest = Manifest::load(path)?;
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let file = folder.join(TALLIES);
        if manifest.status == Status::Running && !file.exists() {
            return Ok(Self::new(folder, manifest));
        }
        let Checkpoint { games, tally } =
            serde_json::from_str(&read_text(&file, MOST_JSON_MEBIBYTES)?).map_err(|error| {
                InputError::new(format!("{} is damaged: {error}", file.display()))
            })?;
        let (tally, planned) = (tally.into_owned(), manifest.deals());
        let in_plan = tally.deals.start == planned.start && tally.deals.end <= planned.end;
        if !in_plan || !tally.fits(&manifest.experiment) {
            refuse!(
                "{} is damaged, or does not belong to the {MANIFEST} beside it",
                file.display()
            );
        }
        let results = Self { folder: folder.to_owned(), manifest, tally, games };
        if results.is_complete() && !results.has_all_deals() {
            refuse!(
                "{} says that the run is complete, but {TALLIES} lacks deals",
                folder.join(MANIFEST).display()
            );
        }
        Ok(results)
    }

    /// Whether the run came to its end.
    pub fn is_complete(&self) -> bool {
        self.manifest.status == Status::Complete
    }

    fn has_all_deals(&self) -> bool {
        let is_decided = self
            .tally
            .comparison
            .as_ref()
            .is_some_and(|tally| tally.is_decided(&self.manifest.experiment));
        is_decided || self.tally.deals == self.manifest.deals()
    }

    /// Every table but `games.csv`.
    pub fn sheets(&self) -> Vec<Sheet> {
        sheets(&self.manifest.experiment, &self.tally)
    }

    /// The text that a command prints.
    pub fn summary(&self) -> String {
        summary(self)
    }

    /// The page `report.html`.
    pub fn report(&self) -> String {
        report(self)
    }

    /// Writes the report of the directory at `path` again, and gives the page's path.
    pub(crate) fn rewrite_report(path: &Path) -> Result<PathBuf, Error> {
        // A lock would create the directory, and leave a file in one that is not ours.
        let folder = Folder::lock_or(&Self::load(path)?.folder, "copy the directory")?;
        let mut results = Self::load(path)?;
        let page = folder.path().join(REPORT);
        if !results.manifest.files.iter().any(|file| file == REPORT) {
            if folder.has(REPORT) {
                refuse!("{MANIFEST} does not list {} as sleuthsim's; move it", page.display());
            }
            results.manifest.files.push(REPORT.to_owned());
            folder.write(MANIFEST, &results.manifest.to_json(), true)?;
        }
        folder.write(REPORT, results.report().as_bytes(), false)?;
        Ok(page)
    }

    pub(crate) fn partial_notice(&self) -> String {
        let games = |deals| HumanCount(self.manifest.experiment.games_within(deals));
        format!(
            "PARTIAL results: only the first {} of {} games. Add --resume to the same command to play the rest.\n",
            games(&self.tally.deals),
            games(&self.manifest.deals())
        )
    }

    /// Writes the manifest, and removes the tables of an earlier stop, which would go out of date.
    pub(crate) fn begin(&mut self, folder: &Folder) -> Result<(), Error> {
        self.manifest.status = Status::Running;
        folder.write(MANIFEST, &self.manifest.to_json(), false)?;
        let is_derived =
            |name: &&String| ![MANIFEST, TALLIES, super::GAMES].contains(&name.as_str());
        self.manifest.files.iter().filter(is_derived).try_for_each(|name| folder.remove(name))
    }

    /// Saves `tally`. With `flush`, it and the rows that it counts survive a power cut.
    pub(crate) fn checkpoint(
        folder: &Folder,
        tally: &Tally,
        games: Option<&mut GamesFile>,
        flush: bool,
    ) -> Result<(), Error> {
        let games = games.map_or(Ok(Written::default()), |games| games.settle(flush))?;
        let checkpoint = Checkpoint { games, tally: Cow::Borrowed(tally) };
        if flush {
            folder.flush(MANIFEST)?;
        }
        folder.write(
            TALLIES,
            &serde_json::to_vec(&checkpoint).expect("a tally is plain data"),
            flush,
        )
    }

    /// Writes every file. The manifest goes last, so it never promises a file that is not there.
    pub(crate) fn publish(
        &mut self,
        folder: &Folder,
        mut games: Option<GamesFile>,
        flush: bool,
    ) -> Result<(), Error> {
        Self::checkpoint(folder, &self.tally, games.as_mut(), flush)?;
        self.manifest.status =
            if self.has_all_deals() { Status::Complete } else { Status::Partial };
        if !self.is_complete() {
            folder.write(PARTIAL, self.partial_notice().as_bytes(), flush)?;
        }
        games.map_or(Ok(()), GamesFile::publish)?;
        let sheets = self.sheets();
        for sheet in &sheets {
            folder.write(&sheet.file_name(), &sheet.to_csv(), flush)?;
        }
        folder.write(REPORT, self.report().as_bytes(), flush)?;
        if self.is_complete() || !self.tally.deals.is_empty() {
            self.manifest.files = files_with(&self.manifest.experiment, &sheets);
        }
        folder.write(MANIFEST, &self.manifest.to_json(), flush)
    }
}
