//! Plays a directory's experiment again, and compares every table with what is stored.
//!
//! The directory says what there is to compare: the tables that its manifest lists, in the columns
//! that their headers name. A later release may know more of both.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use csv::ByteRecord;

use crate::analysis::{GAMES, MOST_NOISE, Results, game_columns, our_files};
use crate::error::{Error, refuse};
use crate::play::Plan;
use crate::render::{inert, partial_notice, scribe, spelt};
use crate::runner::{self, Audience, End, Monitor};
use crate::spec::RESPONSE_FILE;
use crate::store::{Saved, Status, TALLIES};
use crate::tally::Tally;
use crate::text::count;

/// Checks `stored` against `plan`, which is its own experiment. Says what agrees.
pub fn verify(stored: &Saved, plan: Plan, monitor: &mut dyn Monitor) -> Result<String, Error> {
    let (folder, listed) = (&stored.folder, &stored.manifest.files);
    if stored.manifest.status == Status::Running {
        refuse!(
            "{} has no tables yet; let its run end, or finish it with --resume",
            folder.display()
        );
    }
    let plan = Arc::new(plan);
    let (experiment, deals) = (&plan.experiment, &stored.tally.deals);
    let open = || Comparer::open(folder.join(GAMES), &game_columns(experiment));
    let mut games = experiment.per_game.then(open).transpose()?;
    let keep =
        &mut |rows: &[u8], _: &Tally| games.as_mut().map_or(Ok(()), |at| at.expect_all(rows));
    let mut audience = Audience { monitor, scribe: scribe(experiment), keep };
    let mut tally = Tally::new(experiment, deals.start);
    if runner::play(&plan, &mut tally, deals.end, &mut audience)? == End::Interrupted {
        return Err(Error::Interrupted("interrupted; nothing was verified".to_owned()));
    }
    tally.narrow_surveys(&stored.tally.surveys);
    tally.narrow_like(experiment, &stored.tally);

    let (mut agreed, mut checked, mut known) = (Vec::new(), Vec::new(), listed.clone());
    for sheet in (Results { tally: &tally, ..stored.results() }).sheets() {
        known.push(sheet.file.clone());
        if listed.contains(&sheet.file) {
            let mut comparer = Comparer::open(folder.join(&sheet.file), &sheet.columns)?;
            sheet.try_for_each(|row| {
                comparer.expect(Some(&row.iter().map(|cell| spelt(cell).into_owned()).collect()))
            })?;
            agreed.push(comparer.finish(&sheet.file)?);
            checked.push(sheet.file);
        }
    }
    if let Some(games) = games {
        agreed.push(games.finish(GAMES)?);
        checked.push(GAMES.to_owned());
    }
    // A reader would take these for results of this run.
    let unchecked = known.into_iter().chain(our_files()).filter(|file| !checked.contains(file));
    let mut unchecked =
        unchecked.filter(|file| file.ends_with(".csv")).map(|file| folder.join(file));
    if let Some(stray) = unchecked.find(|path| path.exists()) {
        return Err(mismatch(&stray, "is no table of this run; move it away"));
    }
    if tally != stored.tally {
        return Err(mismatch(&folder.join(TALLIES), "differs from the games played again"));
    }
    agreed.push(TALLIES.to_owned());
    if let Some(response) = &experiment.response {
        let path = folder.join(RESPONSE_FILE);
        let bytes = fs::read(&path)
            .map_err(|error| mismatch(&path, &format!("cannot be read: {error}")))?;
        if bytes != response.weights()?.to_bytes() {
            return Err(mismatch(&path, "differs from the weights that were rated"));
        }
        agreed.push(RESPONSE_FILE.to_owned());
    }
    let (folder, games) = (folder.display(), count(stored.results().games(), "game"));
    let (agreed, notice) =
        (agreed.join(", "), (!stored.is_complete()).then(|| partial_notice(stored.results())));
    let notice = notice.unwrap_or_default();
    Ok(format!("Verified {folder}: {games} played again give the same {agreed}.\n{notice}"))
}

/// Release 0.1.0 wrote a figure of 0 with its rounding error.
fn is_same_cell(stored: &[u8], played: &[u8]) -> bool {
    let is_noise = |figure: f64| figure != 0.0 && figure.abs() < MOST_NOISE;
    stored == played
        || played == b"0.0" && String::from_utf8_lossy(stored).parse().is_ok_and(is_noise)
}

fn mismatch(file: &Path, how: &str) -> Error {
    Error::Failed(format!("not verified: {} {how}", file.display()))
}

/// Reads a stored table in step with what it should hold, whatever its line ends or byte-order mark.
struct Comparer {
    path: PathBuf,
    reader: csv::Reader<File>,
    /// For each stored column, its position among those played.
    places: Vec<usize>,
    /// The columns played that are not stored.
    lacking: Vec<String>,
    row: ByteRecord,
    line: u64,
}

fn reader() -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    builder
}

impl Comparer {
    fn open(path: PathBuf, columns: &[impl AsRef<str>]) -> Result<Self, Error> {
        let reader = reader().from_path(&path);
        let reader =
            reader.map_err(|error| mismatch(&path, &format!("cannot be read: {error}")))?;
        let played: ByteRecord =
            columns.iter().map(|name| inert(name.as_ref()).into_owned()).collect();
        let places = (0..played.len()).collect();
        let mut comparer =
            Self { path, reader, places, lacking: Vec::new(), row: ByteRecord::new(), line: 0 };
        comparer.advance()?;
        let header = &comparer.row;
        let places = header.iter().map(|name| played.iter().position(|known| known == name));
        match places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty()) {
            Some(places) => comparer.places = places,
            None => return Err(comparer.difference(Some(&played))),
        }
        let lacking = (0..columns.len()).filter(|place| !comparer.places.contains(place));
        comparer.lacking = lacking.map(|place| columns[place].as_ref().to_owned()).collect();
        Ok(comparer)
    }

    /// Tells whether there was another row.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line += 1;
        let read = self.reader.read_byte_record(&mut self.row);
        read.map_err(|error| mismatch(&self.path, &format!("cannot be read: {error}")))
    }

    fn expect_all(&mut self, rows: &[u8]) -> Result<(), Error> {
        let (mut rows, mut row) = (reader().from_reader(rows), ByteRecord::new());
        while rows.read_byte_record(&mut row).expect("memory can be read") {
            self.expect(Some(&row))?;
        }
        Ok(())
    }

    /// `None` expects the end of the file.
    fn expect(&mut self, played: Option<&ByteRecord>) -> Result<(), Error> {
        let agrees = match (self.advance()?, played) {
            (true, Some(played)) => {
                let mut cells = self.row.iter().zip(&self.places);
                self.row.len() == self.places.len()
                    && cells.all(|(stored, &at)| is_same_cell(stored, &played[at]))
            }
            (has_more, _) => !has_more && played.is_none(),
        };
        if agrees { Ok(()) } else { Err(self.difference(played)) }
    }

    fn difference(&self, played: Option<&ByteRecord>) -> Error {
        let played = played.map(|row| self.places.iter().map(|&place| &row[place]).collect());
        let [stored, played] =
            [self.row.iter().collect(), played.unwrap_or_default()].map(|cells: Vec<&[u8]>| {
                match cells.as_slice() {
                    [] => "(the end of the file)".to_owned(),
                    _ => String::from_utf8_lossy(&cells.join(&b',')).into_owned(),
                }
            });
        let line = self.line;
        mismatch(
            &self.path,
            &format!("differs at line {line}\n  stored: {stored}\n  played: {played}"),
        )
    }

    /// If no row is left, gives `file` with any columns that it lacks.
    fn finish(mut self, file: &str) -> Result<String, Error> {
        self.expect(None)?;
        Ok(match self.lacking.join(", ") {
            lacking if lacking.is_empty() => file.to_owned(),
            lacking => format!("{file} (but it has no {lacking})"),
        })
    }
}
