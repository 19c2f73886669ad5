//! A run whose deals are played on other machines, which need none of this one's files.

use std::ops::Range;
use std::sync::Arc;

use sleuthsim_games::RESULTS_VERSION;

use super::run::{Options, refuse_to_split, run_by};
use crate::error::{Error, refuse};
use crate::play::{Catalog, Draft, Plan, Pool};
use crate::render::scribe;
use crate::runner::{self, Audience, End, Monitor};
use crate::spec::Experiment;
use crate::store::Saved;
use crate::tally::Tally;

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
    /// How many games it plays at once.
    fn cores(&self) -> usize;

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

/// Like [`run`](super::run::run), with the same files and checkpoints, but `cluster` plays the games.
pub fn spread(
    plan: Plan,
    options: &Options,
    monitor: &mut dyn Monitor,
    cluster: &mut dyn Cluster,
) -> Result<Saved, Error> {
    refuse_to_split(&plan, "play it without a cluster")?;
    run_by(plan, cluster.cores(), options, monitor, |plan, tally, end, audience| {
        // The workers start programs of their own.
        plan.programs.shut_down(true);
        let (experiment, deals) = (&plan.experiment, tally.deals.end..end);
        cluster.begin(Order {
            experiment: serde_json::to_string(&(version(), experiment)).expect("it is plain data"),
            games: experiment.games_within(&deals),
            per_game: experiment.per_game,
            deals,
        });
        while tally.deals.end < end {
            if audience.monitor.should_stop() {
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
            audience.show(experiment, &part.rows, tally, end)?;
        }
        Ok(End::Complete)
    })
}

/// Sets up the experiment of an [`Order`]. Whoever placed it has allowed its programs.
pub fn plan_part(catalog: &Catalog, experiment: &str, pool: Pool) -> Result<Plan, Error> {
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
    Draft::restore(catalog, experiment)?.allow_exec(true).plan(pool)
}

/// Plays `deals` of an [`Order`].
pub fn play_part(plan: Plan, deals: Range<u64>, monitor: &mut dyn Monitor) -> Result<Part, Error> {
    let plan = Arc::new(plan);
    let mut tally = Tally::new(&plan.experiment, deals.start);
    let mut rows = Vec::new();
    let keep = &mut |more: &[u8], _: &Tally| {
        rows.extend_from_slice(more);
        Ok(())
    };
    let mut audience = Audience { monitor, scribe: scribe(&plan.experiment), keep };
    if runner::play(&plan, &mut tally, deals.end, &mut audience)? == End::Interrupted {
        return Err(Error::Interrupted("the shard was stopped".to_owned()));
    }
    Ok(Part { tally: serde_json::to_vec(&tally).expect("it is plain data"), rows })
}
