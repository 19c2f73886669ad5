//! An experiment with its games compiled and its bots built, ready to play.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use sleuthsim_games::{BotSpec, InputError, Rules};

use super::{Experiment, Matchup, Shares};
use crate::engine::{AnyGame, Compiled, LineUp, panic_message};
use crate::error::refuse;
use crate::outside::{
    DEFAULT_MOVE_TIMEOUT, Program, Programs, refuse_unallowed, same_name, split_name,
};
use crate::study::read_spec;
use crate::{Catalog, Error};

/// An experiment whose rules have not been compiled yet.
pub struct Draft {
    pub(crate) experiment: Experiment,
    pub(crate) game: Arc<dyn AnyGame>,
    /// One for each rule set. Their tables still know the files and lines that they came from.
    pub(crate) rules: Vec<Rules>,
    /// Those of the experiment's programs that have been started.
    pub(crate) programs: Programs,
    pub(crate) allows_exec: bool,
}

impl Draft {
    /// Takes up an experiment that was stored.
    pub fn restore(catalog: &Catalog, experiment: Experiment) -> Result<Self, InputError> {
        let game = Arc::clone(catalog.game(&experiment.game)?);
        let standard = game.standard_rules();
        let rules =
            experiment.rule_sets.iter().map(|stored| stored.rules(&standard, &experiment.tables));
        let rules = rules.collect::<Result<_, _>>()?;
        Ok(Self { rules, experiment, game, programs: Programs::default(), allows_exec: false })
    }

    /// Says whether [`Draft::plan`] may run the commands of a stored experiment. By default not.
    #[must_use]
    pub fn allow_exec(self, allows_exec: bool) -> Self {
        Self { allows_exec, ..self }
    }

    /// Starts the stored programs that some matchup needs, and refuses one that has changed.
    fn start_programs(&mut self) -> Result<(), Error> {
        let Experiment { programs: stored, matchups, move_timeout, .. } = &mut self.experiment;
        let mut wanted: Vec<_> = stored.iter_mut().collect();
        wanted.retain(|record| {
            let mut bots = matchups.iter().flat_map(|matchup| &matchup.bots);
            self.programs.find(&record.name).is_none()
                && bots.any(|bot| same_name(split_name(&bot.spec).0, &record.name))
        });
        if !self.allows_exec {
            refuse_unallowed(wanted.iter().map(|record| record.command.as_slice()))?;
        }
        for record in wanted {
            let timeout = move_timeout.unwrap_or(DEFAULT_MOVE_TIMEOUT);
            let program = Program::relaunch(record, self.game.name(), timeout)?;
            record.clone_from(program.record());
            self.programs.add(program);
        }
        Ok(())
    }

    /// Checks every matchup, and only then does the costly set-up of the bots.
    pub fn plan(mut self) -> Result<Plan, Error> {
        self.start_programs()?;
        let Self { mut experiment, game, rules, programs, .. } = self;
        let (mut compiled, mut compile) = (BTreeMap::new(), Arc::clone(&game).compiler());
        let mut warnings = Vec::new();
        for position in 0..experiment.matchups.len() {
            let matchup = &experiment.matchups[position];
            let key = (matchup.rule_set, matchup.players());
            if let std::collections::btree_map::Entry::Vacant(entry) = compiled.entry(key) {
                let new = compile(&rules[key.0], key.1);
                let new =
                    new.map_err(|error| in_cell(&experiment, matchup, with_hint(error, matchup)))?;
                let in_place =
                    |warning| in_cell(&experiment, matchup, InputError::new(warning)).to_string();
                warnings.extend(new.warnings().into_iter().map(in_place));
                entry.insert(new);
            }
            declare_metrics(&mut experiment.matchups[position], &*compiled[&key])?;
        }
        let line_up = |matchup: &Matchup| -> Result<_, Error> {
            let compiled = &compiled[&(matchup.rule_set, matchup.players())];
            let specs = specs(&*game, &programs, matchup)?;
            let built = catch_unwind(AssertUnwindSafe(|| compiled.line_up(&specs, &programs)))
                .map_err(|panic| {
                    Error::Failed(format!(
                        "a bot of `{}` failed in its set-up: {}",
                        matchup.labels(),
                        panic_message(&*panic)
                    ))
                })?;
            Ok(built.map_err(|error| in_cell(&experiment, matchup, error))?)
        };
        let line_ups = experiment.matchups.iter().map(line_up).collect::<Result<_, _>>()?;
        Ok(Plan { experiment, line_ups, programs, warnings })
    }
}

/// An experiment that is ready to play.
pub struct Plan {
    pub(crate) experiment: Experiment,
    /// One for each matchup.
    pub(crate) line_ups: Vec<Box<dyn LineUp>>,
    pub(crate) programs: Programs,
    /// What is odd about the rules.
    pub warnings: Vec<String>,
}

/// Writes down what the game counts, or checks it against what a stored experiment says.
fn declare_metrics(matchup: &mut Matchup, game: &dyn Compiled) -> Result<(), InputError> {
    let metrics: Vec<String> = game.metrics().into_iter().map(|metric| metric.name).collect();
    if metrics.is_empty() {
        refuse!("the game declares no metric; its first must be `turns`");
    }
    if matchup.metrics.is_empty() {
        let shares = |breakdown: sleuthsim_games::Breakdown| Shares {
            table: breakdown.table,
            column: breakdown.column,
            parts: breakdown.parts,
        };
        matchup.breakdowns = game.breakdowns().into_iter().map(shares).collect();
        matchup.metrics = metrics;
    } else if matchup.metrics != metrics {
        refuse!(
            "the stored run counts {}, but the game counts {}",
            matchup.metrics.join(" "),
            metrics.join(" ")
        );
    }
    Ok(())
}

/// The spec of the bot at each place of the line-up.
fn specs(
    game: &dyn AnyGame,
    programs: &Programs,
    matchup: &Matchup,
) -> Result<Vec<BotSpec>, InputError> {
    let spec = |&bot: &usize| {
        let entrant = &matchup.bots[bot];
        let info = read_spec(game, programs, &entrant.spec)?;
        if info.cheats != entrant.cheats {
            refuse!("`cheats` must be {} for the bot `{}`", info.cheats, entrant.label);
        }
        Ok(info.spec)
    };
    matchup.line_up.iter().map(spec).collect()
}

fn with_hint(error: InputError, matchup: &Matchup) -> InputError {
    if matchup.players() > 1 {
        return error;
    }
    InputError::new(format!(
        "{error} (name more bots, or let this one fill the seats with --players N)"
    ))
}

fn in_cell(experiment: &Experiment, matchup: &Matchup, error: InputError) -> InputError {
    if matchup.cell.is_empty() {
        error
    } else {
        error.at(format_args!("with {}", experiment.cell_name(matchup)))
    }
}
