//! Plays a plan into an output directory, with checkpoints.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sleuthsim_games::InputError;

use super::Monitor;
use crate::Error;
use crate::error::{program_name, refuse, shell_word};
use crate::experiment::{Experiment, Method, Plan, Shard};
use crate::runner::{self, Observer};
use crate::store::{Folder, GamesFile, MANIFEST, Manifest, Results, Timing};
use crate::tally::Tally;

/// A run shorter than this is cheaper to repeat than to flush to the disk.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

/// How to play an experiment. None of it changes a result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The output directory; by default a new one under `out/`.
    pub out: Option<PathBuf>,
    /// By default one for each core.
    pub threads: Option<usize>,
    /// The part of the deals to play; by default all.
    pub shard: Option<Shard>,
    /// Go on from the directory's checkpoint, if it has one.
    pub resume: bool,
    /// Replace another run's results.
    pub force: bool,
}

/// Plays `plan`. If `monitor` stops it, the results are written and returned, and are not complete.
pub fn run(plan: Plan, options: &Options, monitor: &mut dyn Monitor) -> Result<Results, Error> {
    run_by(plan, options, monitor, runner::play)
}

/// Keeps the directory while `play` does the work of [`runner::play`].
pub(super) fn run_by(
    plan: Plan,
    options: &Options,
    monitor: &mut dyn Monitor,
    play: impl FnOnce(
        &Arc<Plan>,
        &mut Tally,
        u64,
        usize,
        &mut dyn Observer,
    ) -> Result<runner::End, Error>,
) -> Result<Results, Error> {
    let (plan, threads) = (Arc::new(plan), super::threads(options.threads));
    let experiment = &plan.experiment;
    if options.shard.is_some() && matches!(experiment.method, Method::Compare { .. }) {
        refuse!(
            "a comparison stops as soon as its answer is known, so it cannot be split; drop --shard"
        );
    }
    let manifest = Manifest::new(
        experiment.clone(),
        options.shard.unwrap_or(Shard::WHOLE),
        Timing::starting_now(threads),
    );
    let folder = open_folder(&manifest, options)?;
    let mut results = starting_point(&folder, manifest, options)?;
    // No game has been played, so a directory that takes no files is bad input.
    let as_input = |error: Error| InputError::new(format!("{error}; choose another --out"));
    results.begin(&folder).map_err(as_input)?;
    let games = GamesFile::open(&folder, &results).map_err(as_input)?;

    let (started, deals) = (Instant::now(), results.manifest.deals());
    let total = experiment.games_within(&deals);
    let saved = (started, results.tally.deals.end);
    let mut keeper = Keeper { experiment, folder: &folder, games, monitor, total, saved };
    let played = play(&plan, &mut results.tally, deals.end, threads, &mut keeper);
    results.manifest.timing.seconds += started.elapsed().as_secs_f64();
    results.manifest.timing.threads = threads;
    plan.programs.shut_down(matches!(played, Ok(runner::End::Complete)));

    let resumable = |error| {
        Error::Failed(format!("{error}\nOnce that is mended, add --resume to the same command."))
    };
    let flush = started.elapsed() > CHECKPOINT_EVERY;
    match played {
        Ok(_) => results.publish(&folder, keeper.games, flush).map(|()| results).map_err(resumable),
        Err(Error::Game(mut error)) => {
            let saved = match results.publish(&folder, keeper.games, flush) {
                Ok(()) => {
                    "The deals before it are saved, and --resume goes on from there.".to_owned()
                }
                Err(unsaved) => format!("Also: {unsaved}"),
            };
            let (path, game, matchup) =
                (shell_word(folder.path()), error.game_number, error.matchup);
            let program = program_name();
            let allow = if experiment.programs.is_empty() { "" } else { " --allow-exec" };
            error.advice = format!(
                "To see that game: {program} replay {path} --game-number {game} --matchup {matchup}{allow}\n{saved}"
            );
            Err(Error::Game(error))
        }
        Err(error) => Err(resumable(error)),
    }
}

fn open_folder(manifest: &Manifest, options: &Options) -> Result<Folder, InputError> {
    let experiment = &manifest.experiment;
    let stem = format!("{}-{}", experiment.game, experiment.method.command());
    match &options.out {
        Some(path) => Folder::lock(path),
        None if options.resume => {
            let is_ours = |path: &PathBuf| {
                Manifest::load(path).is_ok_and(|old| difference(&old, manifest).is_none())
            };
            match Folder::numbered(&stem).into_iter().map(|(_, path)| path).find(is_ours) {
                Some(path) => Folder::lock(&path),
                None => refuse!(
                    "no run under out/ has these settings; name the one to resume with --out"
                ),
            }
        }
        None => Folder::fresh(&stem),
    }
}

/// What the directory already holds of this run, or else nothing, with room made for it.
fn starting_point(
    folder: &Folder,
    manifest: Manifest,
    options: &Options,
) -> Result<Results, Error> {
    if options.resume && options.force {
        refuse!("--resume continues a run and --force replaces it; give one of them");
    }
    if !(options.resume && folder.has(MANIFEST)) {
        folder.clear(&manifest.files, options.force)?;
        return Ok(Results::new(folder.path(), manifest));
    }
    let mut results = Results::load(folder.path())?;
    results.manifest.check_results_version(folder.path())?;
    if let Some(difference) = difference(&results.manifest, &manifest) {
        refuse!(
            "cannot resume {}, which was run with other settings: {difference}",
            folder.path().display()
        );
    }
    GamesFile::check(folder, &results)?;
    results.manifest.experiment.move_timeout = manifest.experiment.move_timeout;
    results.manifest.experiment.programs = manifest.experiment.programs;
    Ok(results)
}

fn difference(there: &Manifest, here: &Manifest) -> Option<String> {
    Experiment::difference(&there.experiment, &here.experiment).or_else(|| {
        (there.shard != here.shard)
            .then(|| format!("the shard is {} there and {} here", there.shard, here.shard))
    })
}

/// Keeps the directory and the monitor up to date.
struct Keeper<'a> {
    experiment: &'a Experiment,
    folder: &'a Folder,
    games: Option<GamesFile>,
    monitor: &'a mut dyn Monitor,
    total: u64,
    /// When the last checkpoint was written, and the deal that it reached.
    saved: (Instant, u64),
}

impl Observer for Keeper<'_> {
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.games.as_mut().map_or(Ok(()), |games| games.append(rows))
    }

    fn advanced(&mut self, tally: &Tally) -> Result<(), Error> {
        self.monitor.progress(self.experiment.games_within(&tally.deals), self.total);
        if self.saved.0.elapsed() >= CHECKPOINT_EVERY && tally.deals.end > self.saved.1 {
            Results::checkpoint(self.folder, tally, self.games.as_mut(), true)?;
            self.saved = (Instant::now(), tally.deals.end);
        }
        Ok(())
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }
}
