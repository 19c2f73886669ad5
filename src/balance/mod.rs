//! The balance statistics: their tallies, figures and tables. docs/balance.md has the methods.

mod delta;
mod figures;
mod race;
mod sheets;
mod sums;
mod survey;
mod variance;

use serde::{Deserialize, Serialize};
use sleuthsim_games::Seat;
use sleuthsim_games::balance::Survey;

pub(crate) use figures::Balance;
use race::RaceTally;
pub(crate) use race::{Course, Race};
pub(crate) use sheets::{SURVEY_TABLES, sheets};
use sums::{Joint, Merge, Share};
use survey::SurveyTally;
pub(crate) use survey::{Noted, Surveys, depth};

use crate::experiment::Matchup;
use crate::tally::{Columns, Quantity, Records};

/// What `--balance` learns of one game, apart from the game's own notes.
pub(crate) struct Watched {
    /// `None` if a bot forfeited.
    pub course: Option<Course>,
    /// Who won when it was played again with other seeds for the bots.
    pub second_winner: Option<Seat>,
}

/// The columns of [`BalanceTally::results`] that stand before the seats' wins and then the bots'.
const UNFINISHED: usize = 0;
/// The seats that won one playing of a game and not the other.
const CHANGED: usize = 1;
const SEATS: usize = 2;

/// What one matchup gave. Until it has played a deal, it is the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BalanceTally {
    results: Joint,
    /// Each seat's share of the finished games.
    seats: Vec<Share>,
    /// The games that were won with no forfeit, and their margins.
    margins: Joint,
    race: RaceTally,
    survey: SurveyTally,
}

impl BalanceTally {
    /// Adds the deals of `columns`, which are the first ones of each of `rotations`.
    pub fn add(
        &mut self,
        matchup: &Matchup,
        survey: &Survey,
        columns: &Columns,
        rotations: &[Records],
    ) {
        let unfinished = columns.of(Quantity::Unfinished);
        let deals = unfinished.len();
        if deals == 0 {
            return;
        }
        let finished: Vec<u32> = unfinished.iter().map(|games| matchup.rotations - games).collect();
        let seats = (0..matchup.players()).map(|seat| columns.of(Quantity::Seat(seat)));
        self.seats.resize_with(matchup.players(), Share::default);
        self.seats
            .iter_mut()
            .zip(seats.clone())
            .for_each(|(share, wins)| share.add(wins, &finished));

        let changed = changed_results(deals, rotations);
        let bots = (0..matchup.bots.len()).map(|bot| columns.of(Quantity::Bot(bot)));
        let results: Vec<_> = [unfinished, &changed].into_iter().chain(seats).chain(bots).collect();
        self.results.add(&results);

        self.add_margins(&finished, rotations);
        if !rotations[0].watched.is_empty() {
            self.race.add(deals, rotations);
        }
        self.survey.add(survey, matchup.players(), deals, rotations);
    }

    fn add_margins(&mut self, finished: &[u32], rotations: &[Records]) {
        let mut games: Vec<u64> = finished.iter().map(|&games| games.into()).collect();
        let mut margins = vec![0; games.len()];
        for records in rotations {
            let pairs = margins.iter_mut().zip(records.margins());
            pairs.for_each(|(sum, &margin)| *sum += u64::from(margin));
            for deal in records.forfeits_by_game(games.len()).map(|forfeits| forfeits[0].game) {
                games[deal] -= u64::from(records.get(deal).winner().is_some());
            }
        }
        self.margins.add(&[&games, &margins]);
    }

    pub fn merge(&mut self, next: &Self) {
        self.results.merge(&next.results);
        self.seats.merge(&next.seats);
        self.margins.merge(&next.margins);
        self.race.merge(&next.race);
        self.survey.merge(&next.survey);
    }

    /// Whether this tally, read from a file, has the shape that some deals of `matchup` give.
    pub fn fits(&self, matchup: &Matchup, survey: &Survey, is_watched: bool) -> bool {
        self.results.has_columns(SEATS + matchup.players() + matchup.bots.len())
            && self.seats.len() == matchup.players()
            && self.margins.has_columns(2)
            && self.race.lead_changes.has_columns(if is_watched { 2 } else { 0 })
            && self.survey.fits(survey)
    }
}

/// The column [`CHANGED`], which is all zero unless the games were played twice.
fn changed_results(deals: usize, rotations: &[Records]) -> Vec<u32> {
    let mut changed = vec![0; deals];
    for records in rotations {
        for (deal, watched) in records.watched.iter().take(deals).enumerate() {
            let winners = [records.get(deal).winner().map(|(seat, _)| seat), watched.second_winner];
            if winners[0] != winners[1] {
                changed[deal] += winners.iter().flatten().count() as u32;
            }
        }
    }
    changed
}
