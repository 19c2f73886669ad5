//! The one list of the output tables. Their names and columns are a contract.

use sleuthsim_games::balance::Depth;
use sleuthsim_games::{Breakdown, InputError};

use super::cell::{Cell, cells};
use super::exploit;
use super::figures::Figures;
use super::luck;
use super::results::{Answer, Results};
use super::rows::{self, Emit};
use super::{goals, overview};
use crate::error::refuse;
use crate::spec::{Experiment, OnBotError, Response};
use crate::tally::Quantity;

/// The one table that is written while the games are played, and so is not in [`KINDS`].
pub(crate) const GAMES: &str = "games.csv";

/// Where the rows of a table come from, and so which results have it.
#[derive(Clone, Copy)]
enum Source {
    /// The response that the results rate, if `exploit` trained one.
    Exploit(fn(Results<'_>, &Response, Emit<'_>)),
    /// Each matchup, in any results. Its number is put before each row.
    Matchups(fn(Figures<'_>, Emit<'_>)),
    /// Likewise, where the game has noted something for it.
    Survey(fn(Figures<'_>) -> bool, fn(Figures<'_>, Emit<'_>)),
    /// Likewise, where the experiment asks for it.
    Asked(fn(&Experiment) -> bool, fn(Figures<'_>, Emit<'_>)),
    /// The whole, where it has this kind of answer.
    Whole(fn(&Answer<'_>) -> bool, fn(Results<'_>, Emit<'_>)),
    /// The search that the results confirm, if there was one.
    Search(fn(Results<'_>, Emit<'_>)),
}

/// Each table's name, header and source. A game adds one for each of its breakdowns.
#[rustfmt::skip]
const KINDS: &[(&str, &str, Source)] = {
    use Source::{Asked, Exploit, Matchups, Search, Survey, Whole};
    let sweep = |answer: &Answer<'_>| matches!(answer, Answer::Sweep { .. });
    let tournament = |answer: &Answer<'_>| matches!(answer, Answer::Tournament { .. });
    let comparison = |answer: &Answer<'_>| matches!(answer, Answer::Comparison(_));
    &[
        (MATCHUPS, "matchup,game,players,line_up,deals,games,unfinished,forfeits", Matchups(rows::matchup)),
        (OVERVIEW, "matchup", Whole(|_| true, overview::rows)),
        ("settings", "matchup,key,value", Matchups(rows::settings)),
        ("bots", "matchup,bot,spec,copies,games,wins,win_rate,ci_low,ci_high,fair_rate", Matchups(rows::bots)),
        ("luck", "matchup,bot,win_rate,ci_low,ci_high,variance_ratio", Asked(|it| it.luck.is_some(), luck::rows)),
        ("seats", "matchup,players,seat,games,wins,win_rate,ci_low,ci_high,fair_rate", Matchups(rows::seats)),
        ("metrics", "matchup,metric,mean,ci_low,ci_high,cut_short", Matchups(rows::metrics)),
        ("lengths", "matchup,turns,games", Matchups(rows::lengths)),
        ("differences", "matchup,baseline,quantity,difference,ci_low,ci_high,cut_short", Whole(sweep, rows::differences)),
        ("pairs", "bot,opponent,games,win_rate,ci_low,ci_high", Whole(tournament, rows::pairs)),
        ("ratings", "bot,rating,ci_low,ci_high,note", Whole(tournament, rows::ratings)),
        ("comparison", COMPARISON, Whole(comparison, rows::comparison)),
        ("goals", "players,goal,value,ci_low,ci_high,met", Search(goals::goals)),
        (CANDIDATES, "rank", Search(goals::candidates)),
        ("exploit", "bot,players,trained_games,games,win_rate,ci_low,ci_high,fair_rate,set_aside", Exploit(exploit::exploit)),
        ("learning", "trained_games,games,wins,win_rate,ci_low,ci_high", Exploit(exploit::curve)),
        ("balance", "matchup,statistic,games,value,ci_low,ci_high,cut_short", Matchups(rows::balance)),
        ("edges", "matchup,seat,finished,edge,ci_low,ci_high", Matchups(rows::edges)),
        ("variance", "matchup,source,share,ci_low,ci_high", Matchups(rows::variance)),
        ("effects", "matchup,feature,effect,ci_low,ci_high", Survey(rows::has_features, rows::effects)),
        ("openings", "matchup,feature,value,hands,wins,win_rate,ci_low,ci_high", Survey(rows::has_features, rows::openings)),
        ("places", "matchup,event,space,count,share,ci_low,ci_high", Survey(rows::has_places, rows::places)),
        ("uncertainty", "matchup,measure,clue,beliefs,mean,ci_low,ci_high", Survey(rows::has_curves, rows::uncertainty)),
    ]
};
/// It gains a column for each varied key.
const MATCHUPS: &str = "matchups";
/// The columns of these two depend on the experiment.
const OVERVIEW: &str = "overview";
const CANDIDATES: &str = "candidates";
const COMPARISON: &str =
    "bot_a,bot_b,field,alpha,margin,verdict,games,difference,ci_low,ci_high,games_saved,unfinished";

/// One output table. Its rows are worked out as they are read, since there may be millions.
pub(crate) struct Sheet<'a> {
    /// Its file's name.
    pub file: String,
    pub columns: Vec<String>,
    rows: Box<dyn Fn(Emit<'_>) + 'a>,
}

impl<'a> Sheet<'a> {
    fn new(name: &str, header: &str, rows: impl Fn(Emit<'_>) + 'a) -> Self {
        let columns = header.split(',').map(str::to_owned).collect();
        Self { file: format!("{name}.csv"), columns, rows: Box::new(rows) }
    }

    /// Shows `take` each row, up to its first error.
    pub fn try_for_each<E>(&self, mut take: impl FnMut(&[Cell]) -> Result<(), E>) -> Result<(), E> {
        let mut taken = Ok(());
        (self.rows)(&mut |runs| {
            if taken.is_ok() {
                taken = take(&runs.concat());
            }
        });
        taken
    }
}

impl<'a> Results<'a> {
    /// Every table but [`GAMES`].
    pub fn sheets(self) -> Vec<Sheet<'a>> {
        self.sheets_if(|has| self.figures().into_iter().any(has))
    }

    /// Those that it may come to have: what a game notes is known only once it has been played.
    pub fn possible_sheets(self) -> Vec<Sheet<'a>> {
        self.sheets_if(|_| self.experiment.depth() > Depth::Free)
    }

    fn sheets_if(self, is_noted: impl Fn(fn(Figures<'_>) -> bool) -> bool) -> Vec<Sheet<'a>> {
        let (answer, mut sheets) = (self.answer(), Vec::new());
        for &(name, header, source) in KINDS {
            let mut sheet = match source {
                Source::Exploit(rows) => match &self.experiment.response {
                    Some(response) => {
                        Sheet::new(name, header, move |emit| rows(self, response, emit))
                    }
                    None => continue,
                },
                Source::Survey(has, _) if !is_noted(has) => continue,
                Source::Asked(is_asked, _) if !is_asked(self.experiment) => continue,
                Source::Whole(applies, _) if !applies(&answer) => continue,
                Source::Search(_) if self.tuning().is_none() => continue,
                Source::Whole(_, rows) | Source::Search(rows) => {
                    Sheet::new(name, header, move |emit| rows(self, emit))
                }
                Source::Matchups(rows) | Source::Survey(_, rows) | Source::Asked(_, rows) => {
                    Sheet::new(name, header, move |emit| self.by_matchup(emit, rows))
                }
            };
            if name == MATCHUPS {
                sheet
                    .columns
                    .extend(rows::key_columns(self.experiment).map(|(_, key)| key.clone()));
            } else if name == OVERVIEW {
                sheet.columns = overview::columns(self.experiment);
            } else if let Some(tuning) = self.tuning().filter(|_| name == CANDIDATES) {
                sheet.columns = goals::candidate_columns(&tuning.question);
            }
            sheets.push(sheet);
        }
        for Breakdown { table, column, .. } in breakdowns(self.experiment) {
            let shares =
                move |figures: Figures<'_>, emit: Emit<'_>| rows::shares(figures, table, emit);
            let header = "matchup,part,share,ci_low,ci_high";
            let mut sheet = Sheet::new(table, header, move |emit| self.by_matchup(emit, shares));
            sheet.columns[1].clone_from(column);
            // A stored game's table goes before one of ours that has since been given its name.
            sheets.retain(|ours| ours.file != sheet.file);
            sheets.push(sheet);
        }
        sheets
    }

    fn by_matchup(self, emit: Emit<'_>, rows: impl Fn(Figures<'_>, Emit<'_>)) {
        for figures in self.figures() {
            rows(figures, &mut |runs| emit(&[&cells![figures.number], &runs.concat()]));
        }
    }
}

/// The first breakdown of each name.
fn breakdowns(experiment: &Experiment) -> Vec<&Breakdown> {
    let mut distinct: Vec<&Breakdown> = Vec::new();
    for breakdown in experiment.matchups.iter().flat_map(|matchup| &matchup.breakdowns) {
        if distinct.iter().all(|known| known.table != breakdown.table) {
            distinct.push(breakdown);
        }
    }
    distinct
}

/// The header of [`GAMES`].
pub(crate) fn game_columns(experiment: &Experiment) -> Vec<String> {
    let ours = ["matchup", "game_number", "deal", "seating", "winner_seat", "winner_bot"];
    let forfeits = (experiment.on_bot_error == OnBotError::Forfeit).then_some("forfeit_seats");
    let named = ours.into_iter().chain(experiment.metric_names()).chain(forfeits);
    let scores = (1..=experiment.scored_seats()).map(|seat| format!("score_seat{seat}"));
    named.map(str::to_owned).chain(scores).collect()
}

/// The file of every table that some command writes for any game.
pub(crate) fn our_files() -> impl Iterator<Item = String> {
    KINDS.iter().map(|(name, ..)| format!("{name}.csv")).chain([GAMES.to_owned()])
}

/// Whether a game may keep this name for a table of its own, as it could in the first release.
fn gives_way(file: &str, experiment: &Experiment) -> bool {
    let kind = KINDS.iter().find(|(name, ..)| file.strip_suffix(".csv") == Some(name));
    kind.is_some_and(|&(name, _, source)| match source {
        Source::Search(_) => experiment.tuning.is_none(),
        Source::Exploit(_) => experiment.response.is_none(),
        Source::Asked(is_asked, _) => !is_asked(experiment),
        _ => name == OVERVIEW,
    })
}

/// Refuses a game whose names would put two tables in one file, or two things under one name.
pub(crate) fn check_names(results: Results<'_>) -> Result<(), InputError> {
    let (experiment, game) = (results.experiment, &results.experiment.game);
    let distinct = |place: &str, names: &[String]| match (1..names.len())
        .find(|&at| names[..at].contains(&names[at]))
    {
        Some(at) => refuse!("{place} would have `{}` twice; {game} must rename its own", names[at]),
        None => Ok(()),
    };
    for matchup in &experiment.matchups {
        if matchup.breakdowns.iter().any(|breakdown| breakdown.table.is_empty()) {
            refuse!("a breakdown of {game} has no name for its table");
        }
        // Some file systems do not tell letter cases apart.
        let own = matchup.breakdowns.iter().map(|own| own.table.to_lowercase() + ".csv");
        let ours = our_files().filter(|file| !gives_way(file, experiment));
        distinct("the output directory", &ours.chain(own).collect::<Vec<_>>())?;
        distinct("metrics.csv", &matchup.metrics)?;
        if !experiment.varied_keys().is_empty() {
            let names: Vec<_> = Quantity::all(matchup).map(|own| own.name(matchup)).collect();
            distinct("differences.csv", &names)?;
        }
    }
    if experiment.per_game {
        distinct(GAMES, &game_columns(experiment))?;
    }
    results.sheets().iter().try_for_each(|sheet| distinct(&sheet.file, &sheet.columns))
}
