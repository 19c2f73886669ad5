//! `train`: teaches `learner` the rules in force, and writes its weights.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::HumanCount;
use sleuthsim_bots::learner::{self, FILE, LEARNER};
use sleuthsim_games::InputError;
use tempfile::NamedTempFile;

use super::learn::learn;
use super::run::Options;
use crate::error::{Error, refuse};
use crate::play::Pool;
use crate::runner::Monitor;
use crate::study::Course;
use crate::text::{count, shell_word};

/// What `train` wrote.
pub struct Trained {
    /// The weights file.
    pub file: PathBuf,
    /// Whether it played all its games.
    pub is_complete: bool,
    /// The text that the command prints.
    pub summary: String,
}

/// An empty file beside `out`, which shows before any training that the weights can be written.
fn reserve(out: &Path, force: bool) -> Result<NamedTempFile, InputError> {
    let name = out.display();
    if out.is_dir() || out.to_string_lossy().ends_with('/') {
        refuse!("{name} is a directory; `train` writes one file, such as my.weights");
    }
    if out.to_string_lossy().contains([':', ',']) {
        refuse!("a bot could not name {name}; choose an --out without `:` or `,`");
    }
    if fs::metadata(out).is_ok_and(|file| file.len() > 0 || !file.is_file()) {
        if !out.is_file() || learner::read(out, "").is_err() {
            refuse!("{name} exists, and holds no whole weights; move it, or choose another --out");
        }
        if !force {
            refuse!(
                "{name} already holds weights; choose another --out, or add --force to replace them"
            );
        }
    }
    let folder = out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Created like any other file, so that it gets the usual permissions.
    let create = || {
        tempfile::Builder::new()
            .prefix(".sleuthsim-")
            .make_in(folder, |path| File::create_new(path))
    };
    let reserved = fs::create_dir_all(folder).and_then(|()| create());
    reserved.map_err(|error| {
        InputError::new(format!("cannot write {name}: {error}; choose another --out"))
    })
}

/// Trains, and writes the weights to `options.out`. If `monitor` stops it, they are those so far,
/// and take no others' place.
pub fn train(
    course: &Course,
    pool: &Pool,
    options: &Options,
    monitor: &mut dyn Monitor,
) -> Result<Trained, Error> {
    let (Course { draft, games }, experiment) = (course, &course.draft.experiment);
    let Some(out) = &options.out else {
        refuse!("`train` needs a file for the weights, such as --out my.weights");
    };
    if options.resume || options.shard.is_some() {
        refuse!(
            "each training game builds on those before it, so `train` cannot be resumed or split"
        );
    }
    let classroom = draft.classroom()?;
    let mut reserved = reserve(out, options.force)?;
    classroom.warnings.iter().for_each(|warning| monitor.warn(warning));
    let (schedule, started) = (classroom.school.schedule(*games, experiment.seed), Instant::now());
    let (weights, _) = learn(draft, &classroom, schedule, pool, monitor)?;

    let (label, name) = (weights.label(), out.display());
    let is_complete = label.games == schedule.games;
    if !is_complete && learner::read(out, "").is_ok() {
        return Err(Error::Interrupted(format!(
            "training was not finished, so {name} is as it was"
        )));
    }
    let write = || -> io::Result<()> {
        reserved.write_all(&weights.to_bytes())?;
        reserved.as_file().sync_data()?;
        reserved.persist(out).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::Failed(format!("cannot write {name}: {error}")))?;
    if let Some(harm) = label.set_aside {
        monitor.warn(&format!(
            "in a test of {}, the trained bot won {} fewer than the untrained one, so {name} holds the \
             untrained weights; a longer training may get past that, so try more --games",
            count(harm.games, "game"),
            HumanCount(harm.fewer_wins),
        ));
    } else if !is_complete {
        monitor.warn(&format!(
            "{name} is half trained and untested, and may play far worse than untrained weights"
        ));
    }
    let rival = experiment.matchups[0].bots.get(1).map_or("itself", |bot| &bot.label);
    let summary = format!(
        "{} train, seed {}, rules: {}\n{} of {} against {rival}; {:.2} s on {}\n\n\
         To play it, name the bot {} with the same rules and players.\n\
         To see whether the training helped, `compare` it with another bot.\n\
         Weights: {name} (sha256 {})\n",
        experiment.game,
        experiment.seed,
        experiment.rule_sets[0].about,
        count(label.games, "game"),
        count(label.players as u64, "player"),
        started.elapsed().as_secs_f64(),
        count(pool.threads() as u64, "thread"),
        shell_word(Path::new(&format!("{LEARNER}:{FILE}={name}"))),
        weights.hash(),
    );
    Ok(Trained { file: out.clone(), is_complete, summary })
}
