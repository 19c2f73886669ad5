//! Plays experiments in memory, for programs that use the results themselves.

use std::sync::Arc;

use crate::analysis::{Answer, Figures, Results, check_names};
use crate::error::Error;
use crate::play::{Catalog, Pool, Workshop};
use crate::runner::{self, Audience};
use crate::spec::{Experiment, Shard};
use crate::stats::{Estimate, Rating, Verdict};
use crate::study::Study;
use crate::tally::Tally;

/// Plays studies in memory, to the figures that the command line would write.
///
/// It keeps its threads, its compiled rules and its built bots from one study to the next, so a
/// search can call it thousands of times. A bot is known by its name and parameters: one that reads
/// a file needs a new name for that file, or a new lab, once the file has changed.
///
/// ```
/// use sleuthsim::{Catalog, Lab, Study};
///
/// let mut lab = Lab::new(Catalog::standard())?;
/// let study = Study::run("dick-tracy", ["greedy", "random"]).games(1_000).seed(7);
/// for hand_size in [6, 7] {
///     let evaluation = lab.evaluate(&study.clone().set("hand_size", hand_size))?;
///     let rate = evaluation.matchups()[0].win_rate("greedy").expect("it has played");
///     assert!(rate.low > 0.5);
/// }
/// # Ok::<(), sleuthsim::Error>(())
/// ```
pub struct Lab {
    catalog: Catalog,
    workshop: Workshop,
}

impl Lab {
    /// A lab for the games and bots of `catalog`, with a thread for each core.
    pub fn new(catalog: Catalog) -> Result<Self, Error> {
        Ok(Self { catalog, workshop: Workshop::new(Pool::new(None)?) })
    }

    /// A lab with so many threads, but at least one. No result depends on their number.
    pub fn with_threads(catalog: Catalog, threads: usize) -> Result<Self, Error> {
        Ok(Self { catalog, workshop: Workshop::new(Pool::new(Some(threads))?) })
    }

    /// Plays `study` to its end. It writes no file.
    pub fn evaluate(&mut self, study: &Study) -> Result<Evaluation, Error> {
        let plan = Arc::new(self.workshop.plan(study.draft(&self.catalog)?)?);
        let experiment = plan.experiment.clone();
        experiment.check()?;
        let mut tally = Tally::new(&experiment, 0);
        check_names(Results { experiment: &experiment, shard: Shard::WHOLE, tally: &tally })?;
        let mut audience = Audience { monitor: &mut (), scribe: None, keep: &mut |_, _| Ok(()) };
        runner::play(&plan, &mut tally, experiment.deals(), &mut audience)?;
        Ok(Evaluation { experiment, tally, warnings: plan.warnings.clone() })
    }
}

/// What a [`Lab`] found for one study.
#[derive(Clone, Debug)]
pub struct Evaluation {
    experiment: Experiment,
    tally: Tally,
    warnings: Vec<String>,
}

impl Evaluation {
    fn results(&self) -> Results<'_> {
        Results { experiment: &self.experiment, shard: Shard::WHOLE, tally: &self.tally }
    }

    /// The figures of each matchup, in the order of `matchups.csv`. A plain run has one.
    pub fn matchups(&self) -> Vec<Figures<'_>> {
        self.results().figures()
    }

    /// A comparison's verdict, and the first bot's win rate less the second's.
    ///
    /// Only this interval allows for the early stop.
    pub fn verdict(&self) -> Option<(Verdict, Estimate)> {
        let Answer::Comparison(ruling) = self.results().answer() else { return None };
        Some((ruling.verdict, ruling.difference))
    }

    /// In a tournament, the rating on the Elo scale of the bot with this label.
    pub fn rating(&self, label: &str) -> Option<Rating> {
        let Answer::Tournament { bots, round_robin } = self.results().answer() else { return None };
        round_robin.ratings().into_iter().nth(bots.iter().position(|bot| bot == label)?)
    }

    /// What is odd about the rules, although they could be played.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
