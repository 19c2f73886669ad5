//! The tally behind the balance statistics. docs/balance.md has the methods.

use serde::{Deserialize, Serialize};
use sleuthsim_games::balance::Survey;

use super::columns::{Columns, Quantity};
use super::frequency::Frequency;
use super::race::RaceTally;
use super::survey::SurveyTally;
use crate::play::Endings;
use crate::spec::Matchup;
use crate::stats::{Joint, merge_fields};

/// The columns of [`BalanceTally::results`] that stand before the seats' wins and then the bots'.
pub(crate) const UNFINISHED: usize = 0;
/// The seats that won one playing of a game and not the other.
pub(crate) const CHANGED: usize = 1;
pub(crate) const SEATS: usize = 2;

/// What one matchup gave. Until it has played a deal, it is the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BalanceTally {
    pub results: Joint,
    /// Each seat's share of the finished games.
    pub seats: Vec<Frequency>,
    /// The games that were won with no forfeit, and their margins.
    pub margins: Joint,
    pub race: RaceTally,
    pub survey: SurveyTally,
}

impl BalanceTally {
    /// Adds the deals of `columns`, which are the first ones of each of `rotations`.
    pub fn add(
        &mut self,
        matchup: &Matchup,
        survey: &Survey,
        columns: &Columns,
        rotations: &[Endings],
    ) {
        let unfinished = columns.of(Quantity::Unfinished);
        let deals = unfinished.len();
        if deals == 0 {
            return;
        }
        let finished: Vec<u32> = unfinished.iter().map(|games| matchup.rotations - games).collect();
        let seats = (0..matchup.players()).map(|seat| columns.of(Quantity::Seat(seat)));
        self.seats.resize_with(matchup.players(), Frequency::default);
        self.seats
            .iter_mut()
            .zip(seats.clone())
            .for_each(|(seat, wins)| seat.0.add_all(wins, &finished));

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

    fn add_margins(&mut self, finished: &[u32], rotations: &[Endings]) {
        let mut games: Vec<u64> = finished.iter().map(|&games| games.into()).collect();
        let mut margins = vec![0; games.len()];
        for endings in rotations {
            let pairs = margins.iter_mut().zip(&endings.margins);
            pairs.for_each(|(sum, &margin)| *sum += u64::from(margin));
            for deal in endings.forfeits_by_game(games.len()).map(|forfeits| forfeits[0].game) {
                games[deal] -= u64::from(endings.winner(deal).is_some());
            }
        }
        self.margins.add(&[&games, &margins]);
    }

    /// Whether this tally, read from a file, has the shape that some deals of `matchup` give.
    pub fn fits(&self, matchup: &Matchup, survey: &Survey, is_watched: bool) -> bool {
        self.results.columns() == SEATS + matchup.players() + matchup.bots.len()
            && self.seats.len() == matchup.players()
            && self.margins.columns() == 2
            && self.race.lead_changes.columns() == if is_watched { 2 } else { 0 }
            && self.survey.fits(survey)
    }
}

merge_fields!(BalanceTally: results, seats, margins, race, survey);

/// The column [`CHANGED`], which is all zero unless the games were played twice.
fn changed_results(deals: usize, rotations: &[Endings]) -> Vec<u32> {
    let mut changed = vec![0; deals];
    for endings in rotations {
        for (deal, watched) in endings.watched.iter().take(deals).enumerate() {
            let winners = [endings.winner(deal), watched.second_winner];
            if winners[0] != winners[1] {
                changed[deal] += winners.iter().flatten().count() as u32;
            }
        }
    }
    changed
}
