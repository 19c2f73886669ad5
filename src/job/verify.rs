//! Plays a directory's experiment again, and compares every table with what is stored.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Monitor;
use crate::Error;
use crate::balance::SURVEY_TABLES;
use crate::error::refuse;
use crate::experiment::{Experiment, Plan};
use crate::output::{GameRows, sheets};
use crate::runner::{self, End, Observer};
use crate::store::{GAMES, Results, Status, TALLIES};
use crate::tally::Tally;

/// The tables that only some commands, flags or games write, apart from the survey's.
const OPTIONAL_TABLES: [&str; 6] =
    ["games", "cases", "differences", "pairs", "ratings", "comparison"];

/// Checks `stored` against `plan`, which is its own experiment. Gives the files that agree.
pub fn verify(
    stored: &Results,
    plan: Plan,
    threads: Option<usize>,
    monitor: &mut dyn Monitor,
) -> Result<Vec<String>, Error> {
    if stored.manifest.status == Status::Running {
        refuse!(
            "{} has no tables yet; let its run end, or finish it with --resume",
            stored.folder.display()
        );
    }
    let plan = Arc::new(plan);
    let (experiment, deals) = (&plan.experiment, &stored.tally.deals);
    let mut games =
        experiment.per_game.then(|| Comparer::open(stored.folder.join(GAMES))).transpose()?;
    games.as_mut().map_or(Ok(()), |games| games.expect(&GameRows::header(experiment)))?;
    let mut checker = Checker { experiment, games, monitor, total: experiment.games_within(deals) };
    let mut tally = Tally::new(experiment, deals.start);
    let played = runner::play(&plan, &mut tally, deals.end, super::threads(threads), &mut checker);
    plan.programs.shut_down(matches!(played, Ok(End::Complete)));
    if played? == End::Interrupted {
        return Err(Error::Interrupted("interrupted; nothing was verified".to_owned()));
    }
    let mut agreed = Vec::new();
    for sheet in sheets(experiment, &tally) {
        let mut comparer = Comparer::open(stored.folder.join(sheet.file_name()))?;
        comparer.expect(&sheet.to_csv())?;
        comparer.finish()?;
        agreed.push(sheet.file_name());
    }
    if let Some(games) = checker.games {
        games.finish()?;
        agreed.push(GAMES.to_owned());
    }
    if let Some(stray) = foreign_table(&stored.folder, &agreed) {
        return Err(mismatch(&stray, "is no table of this run; move it away"));
    }
    if tally != stored.tally {
        return Err(mismatch(&stored.folder.join(TALLIES), "differs from the games played again"));
    }
    agreed.push(TALLIES.to_owned());
    Ok(agreed)
}

/// A file that a reader would take for one of the results, although it was not `checked`.
fn foreign_table(folder: &Path, checked: &[String]) -> Option<PathBuf> {
    let names = OPTIONAL_TABLES.iter().chain(&SURVEY_TABLES).map(|name| format!("{name}.csv"));
    let unchecked = names.filter(|name| !checked.contains(name));
    unchecked.map(|name| folder.join(name)).find(|path| path.exists())
}

fn mismatch(file: &Path, how: &str) -> Error {
    Error::Failed(format!("not verified: {} {how}", file.display()))
}

/// Reads a stored file in step with what it should hold. Line ends may differ, as git can change them.
struct Comparer {
    path: PathBuf,
    reader: BufReader<File>,
    line: Vec<u8>,
    lines: u64,
}

impl Comparer {
    fn open(path: PathBuf) -> Result<Self, Error> {
        let file = File::open(&path)
            .map_err(|error| mismatch(&path, &format!("cannot be read: {error}")))?;
        Ok(Self { path, reader: BufReader::new(file), line: Vec::new(), lines: 0 })
    }

    fn expect(&mut self, lines: &[u8]) -> Result<(), Error> {
        lines.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| self.expect_line(line))
    }

    fn expect_line(&mut self, expected: &[u8]) -> Result<(), Error> {
        self.line.clear();
        self.lines += 1;
        let read = self.reader.read_until(b'\n', &mut self.line);
        read.map_err(|error| mismatch(&self.path, &format!("cannot be read: {error}")))?;
        if self.line.trim_ascii_end() == expected.trim_ascii_end()
            && self.line.is_empty() == expected.is_empty()
        {
            return Ok(());
        }
        let [stored, played] = [&self.line[..], expected].map(|line| match line {
            [] => "(the end of the file)".into(),
            _ => String::from_utf8_lossy(line.trim_ascii_end()),
        });
        Err(mismatch(
            &self.path,
            &format!("differs at line {}\n  stored: {stored}\n  played: {played}", self.lines),
        ))
    }

    fn finish(mut self) -> Result<(), Error> {
        self.expect_line(&[])
    }
}

struct Checker<'a> {
    experiment: &'a Experiment,
    games: Option<Comparer>,
    monitor: &'a mut dyn Monitor,
    total: u64,
}

impl Observer for Checker<'_> {
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.games.as_mut().map_or(Ok(()), |games| games.expect(rows))
    }

    fn advanced(&mut self, tally: &Tally) -> Result<(), Error> {
        self.monitor.progress(self.experiment.games_within(&tally.deals), self.total);
        Ok(())
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }
}
