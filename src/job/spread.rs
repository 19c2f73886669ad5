//! A run whose deals are played on other machines, which need none of this one's files.

use std::ops::Range;
use std::sync::Arc;

use sleuthsim_games::RESULTS_VERSION;

use super::run::run_by;
use super::{Monitor, Options};
use crate::error::refuse;
use crate::experiment::{Draft, Experiment, Plan};
use crate::runner::{self, End, Observer};
use crate::store::Results;
use crate::tally::Tally;
use crate::{Catalog, Error};

/// What some consecutive deals gave.
pub struct Part {
    /// Their tally, as JSON.
    pub tally: Vec<u8>,
    /// Their rows of `games.csv`.
    pub rows: Vec<u8>,
}

/// What a cluster is asked to play.
pub struct Order {
    /// For [`plan_part`].
    pub experiment: String,
    /// Positions, from 0.
    pub deals: Range<u64>,
    /// The games on those deals.
    pub games: u64,
    /// Whether each game has a row.
    pub per_game: bool,
}

/// Has [`play_part`] called elsewhere.
pub trait Cluster {
    /// Starts on `order`, which it may cut anywhere.
    fn begin(&mut self, order: Order);

    /// The next part in the order of the deals, if it comes within a moment.
    ///
    /// After a failure it gives none, and sees to it that the monitor stops the run.
    fn next(&mut self) -> Option<Part>;
}

/// Tallies of other versions may count other things, so only the same one can join in.
fn version() -> String {
    format!("{} with results_version {RESULTS_VERSION}", env!("CARGO_PKG_VERSION"))
}

/// Like [`run`](super::run), with the same files and checkpoints, but `cluster` plays the games.
pub fn spread(
    plan: Plan,
    options: &Options,
    monitor: &mut dyn Monitor,
    cluster: &mut dyn Cluster,
) -> Result<Results, Error> {
    run_by(plan, options, monitor, |plan, tally, end, _, observer| {
        let (experiment, deals) = (&plan.experiment, tally.deals.end..end);
        cluster.begin(Order {
            experiment: serde_json::to_string(&(version(), experiment)).expect("it is plain data"),
            games: experiment.games_within(&deals),
            per_game: experiment.per_game,
            deals,
        });
        while tally.deals.end < end {
            if observer.should_stop() {
                return Ok(End::Interrupted);
            }
            let Some(part) = cluster.next() else { continue };
            let next = serde_json::from_slice::<Tally>(&part.tally).ok().filter(|next| {
                next.deals.start == tally.deals.end
                    && next.deals.end <= end
                    && next.fits(experiment)
            });
            let misfit = || Error::Failed("a worker sent a tally of other deals".to_owned());
            tally.merge(&next.ok_or_else(misfit)?);
            observer.rows(&part.rows)?;
            observer.advanced(tally)?;
        }
        Ok(End::Complete)
    })
}

/// Sets up the experiment of an [`Order`]. Whoever placed it has allowed its programs.
pub fn plan_part(catalog: &Catalog, experiment: &str) -> Result<Plan, Error> {
    let unreadable = |error| Error::Failed(format!("cannot read the experiment: {error}"));
    let (theirs, experiment): (String, serde_json::Value) =
        serde_json::from_str(experiment).map_err(unreadable)?;
    if theirs != version() {
        refuse!(
            "a worker has sleuthsim {}, and the client {theirs}; install one on all",
            version()
        );
    }
    let experiment: Experiment = serde_json::from_value(experiment).map_err(unreadable)?;
    Draft::restore(catalog, experiment)?.allow_exec(true).plan()
}

/// Plays `deals` on one thread.
pub fn play_part(plan: Plan, deals: Range<u64>, monitor: &mut dyn Monitor) -> Result<Part, Error> {
    let plan = Arc::new(plan);
    let mut tally = Tally::new(&plan.experiment, deals.start);
    let (experiment, total) = (&plan.experiment, plan.experiment.games_within(&deals));
    let mut collector = Collector { experiment, total, rows: Vec::new(), monitor };
    let played = runner::play(&plan, &mut tally, deals.end, 1, &mut collector);
    plan.programs.shut_down(matches!(played, Ok(End::Complete)));
    if played? == End::Interrupted {
        return Err(Error::Interrupted("the shard was stopped".to_owned()));
    }
    Ok(Part { tally: serde_json::to_vec(&tally).expect("it is plain data"), rows: collector.rows })
}

struct Collector<'a> {
    experiment: &'a Experiment,
    total: u64,
    rows: Vec<u8>,
    monitor: &'a mut dyn Monitor,
}

impl Observer for Collector<'_> {
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.rows.extend_from_slice(rows);
        Ok(())
    }

    fn advanced(&mut self, tally: &Tally) -> Result<(), Error> {
        self.monitor.progress(self.experiment.games_within(&tally.deals), self.total);
        Ok(())
    }

    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }
}
