//! Exact sums over a run of deals. They merge in any grouping, and do not grow with the games.
//!
//! These types are stored in `tallies.json`, so a new field needs a default.

mod columns;
mod comparison;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use columns::{Columns, Quantity, Record, Records};
pub(crate) use comparison::{Comparison, next_look};

use crate::balance::{BalanceTally, Surveys};
use crate::experiment::{Experiment, Matchup, Method};
use crate::stats::{Moments, Ratio, RoundRobin};

/// What all matchups gave on some consecutive deals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    /// Positions, from 0.
    pub deals: Range<u64>,
    pub matchups: Vec<MatchupTally>,
    pub comparison: Option<Comparison>,
    pub round_robin: Option<RoundRobin>,
    /// What the matchups' balance tallies count.
    pub surveys: Arc<Surveys>,
}

/// What one matchup gave. Each [`Moments`] has one value for each deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MatchupTally {
    /// The wins of all copies of each bot.
    pub bots: Vec<Moments>,
    pub seats: Vec<Moments>,
    pub unfinished: Moments,
    pub metrics: Vec<Moments>,
    /// For each breakdown, each part against the whole.
    pub shares: Vec<Vec<Ratio>>,
    /// Games by their number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// Games in which some bot forfeited.
    pub forfeited_games: u64,
    /// The forfeits of each bot.
    pub forfeits: Vec<u64>,
    /// In a sweep, this cell less the first, for each of [`Quantity::shared`].
    pub differences: Vec<Moments>,
    pub balance: BalanceTally,
}

impl Tally {
    /// No deals yet, starting at the position `first`.
    pub fn new(experiment: &Experiment, first: u64) -> Self {
        let new = |(position, matchup)| {
            let compared = position > 0 && matches!(experiment.method, Method::Sweep { .. });
            let differences =
                if compared { Quantity::shared(matchup, &experiment.matchups[0]).len() } else { 0 };
            MatchupTally::new(matchup, differences)
        };
        Self {
            deals: first..first,
            matchups: experiment.matchups.iter().enumerate().map(new).collect(),
            comparison: matches!(experiment.method, Method::Compare { .. })
                .then(Comparison::default),
            round_robin: match &experiment.method {
                Method::Tournament { bots } => Some(RoundRobin::new(bots.len())),
                _ => None,
            },
            surveys: Arc::default(),
        }
    }

    /// Adds the next deals, up to the position `end`. `records` has each rotation of each matchup.
    pub fn add(
        &mut self,
        experiment: &Experiment,
        surveys: &Arc<Surveys>,
        end: u64,
        records: &[Records],
    ) {
        let deals = self.deals.end..end;
        if !deals.is_empty() {
            self.surveys = Arc::clone(surveys);
        }
        let mut rest = records;
        let mut all_columns = Vec::new();
        for (tally, matchup) in self.matchups.iter_mut().zip(&experiment.matchups) {
            let (rotations, later) = rest.split_at(matchup.rotations as usize);
            rest = later;
            let count = experiment.deals_within(matchup, &deals) as usize;
            let columns = Columns::new(matchup, count, rotations);
            tally.add(matchup, &columns);
            rotations.iter().for_each(|records| tally.add_games(matchup, records, count));
            let survey = surveys.of(all_columns.len()).expect("every matchup has a survey");
            tally.balance.add(matchup, survey, &columns, rotations);
            if !tally.differences.is_empty() {
                tally.add_differences(
                    (matchup, &columns),
                    (&experiment.matchups[0], &all_columns[0]),
                );
            }
            all_columns.push(columns);
        }
        if let Some(comparison) = &mut self.comparison {
            match all_columns.as_slice() {
                [duel] => comparison.add(duel.place(0), duel.place(1)),
                fields => comparison.add(fields[0].place(0), fields[1].place(0)),
            }
        }
        if let Some(round_robin) = &mut self.round_robin {
            round_robin.add_all(
                &all_columns.iter().map(|duel| (duel.place(0), duel.place(1))).collect::<Vec<_>>(),
            );
        }
        self.deals.end = end;
    }

    /// Adds the tally of the deals that come next.
    pub fn merge(&mut self, next: &Self) {
        assert_eq!(self.deals.end, next.deals.start, "tallies merge only in order");
        self.deals.end = next.deals.end;
        if !next.deals.is_empty() {
            self.surveys = Arc::clone(&next.surveys);
        }
        self.matchups.iter_mut().zip(&next.matchups).for_each(|(tally, next)| tally.merge(next));
        if let (Some(comparison), Some(next)) = (&mut self.comparison, &next.comparison) {
            comparison.merge(next);
        }
        if let (Some(round_robin), Some(next)) = (&mut self.round_robin, &next.round_robin) {
            round_robin.merge(next);
        }
    }

    /// Whether this tally, read from a file, has the shape and the counts that `experiment` gives.
    pub fn fits(&self, experiment: &Experiment) -> bool {
        let empty = Self::new(experiment, 0);
        let counts_agree = |(tally, matchup): (&MatchupTally, &Matchup)| {
            let deals = experiment.deals_within(matchup, &self.deals);
            let games = i128::from(deals) * i128::from(matchup.rotations);
            let ends = |wins: &[Moments]| {
                wins.iter().fold(tally.unfinished.sum(), |sum, wins| sum.saturating_add(wins.sum()))
            };
            let mut all = tally
                .bots
                .iter()
                .chain(&tally.seats)
                .chain(&tally.metrics)
                .chain([&tally.unfinished]);
            all.all(|moments| moments.count() == deals)
                && ends(&tally.bots) == games
                && ends(&tally.seats) == games
        };
        let balance_fits = |position: usize| {
            let (tally, matchup) = (&self.matchups[position], &experiment.matchups[position]);
            if tally.deals() == 0 {
                return tally.balance == BalanceTally::default();
            }
            let survey = self.surveys.of(position);
            survey.is_some_and(|survey| tally.balance.fits(matchup, survey, experiment.balance))
        };
        self.deals.start <= self.deals.end
            && self
                .matchups
                .iter()
                .map(MatchupTally::shape)
                .eq(empty.matchups.iter().map(MatchupTally::shape))
            && self.matchups.iter().zip(&experiment.matchups).all(counts_agree)
            && (0..self.matchups.len()).all(balance_fits)
            && self.comparison.is_some() == empty.comparison.is_some()
            && self.round_robin.is_some() == empty.round_robin.is_some()
    }
}

impl MatchupTally {
    fn new(matchup: &Matchup, differences: usize) -> Self {
        let moments = |count| vec![Moments::default(); count];
        Self {
            bots: moments(matchup.bots.len()),
            seats: moments(matchup.players()),
            unfinished: Moments::default(),
            metrics: moments(matchup.metrics.len()),
            shares: matchup
                .breakdowns
                .iter()
                .map(|shares| vec![Ratio::default(); shares.parts.len()])
                .collect(),
            lengths: BTreeMap::new(),
            forfeited_games: 0,
            forfeits: vec![0; matchup.bots.len()],
            differences: moments(differences),
            balance: BalanceTally::default(),
        }
    }

    fn shape(&self) -> Vec<usize> {
        let lists = [
            self.bots.len(),
            self.seats.len(),
            self.metrics.len(),
            self.forfeits.len(),
            self.differences.len(),
        ];
        lists.into_iter().chain(self.shares.iter().map(Vec::len)).collect()
    }

    pub fn deals(&self) -> u64 {
        self.unfinished.count()
    }

    pub fn of(&self, quantity: Quantity) -> &Moments {
        match quantity {
            Quantity::Bot(bot) => &self.bots[bot],
            Quantity::Seat(seat) => &self.seats[seat],
            Quantity::Unfinished => &self.unfinished,
            Quantity::Metric(metric) => &self.metrics[metric],
        }
    }

    /// Every [`Moments`] but the differences, in the order of [`Quantity::all`].
    fn moments_mut(&mut self) -> impl Iterator<Item = &mut Moments> {
        self.bots
            .iter_mut()
            .chain(&mut self.seats)
            .chain([&mut self.unfinished])
            .chain(&mut self.metrics)
    }

    fn add(&mut self, matchup: &Matchup, columns: &Columns) {
        for (moments, quantity) in self.moments_mut().zip(Quantity::all(matchup)) {
            moments.add_all(columns.of(quantity));
        }
        for (ratios, shares) in self.shares.iter_mut().zip(&matchup.breakdowns) {
            let parts =
                shares.parts.iter().map(|&(_, metric)| columns.of(Quantity::Metric(metric)));
            let whole = columns.sum(parts.clone());
            ratios.iter_mut().zip(parts).for_each(|(ratio, part)| ratio.add_all(part, &whole));
        }
    }

    /// Counts what is kept by game rather than by deal, for the first `count` of `records`.
    fn add_games(&mut self, matchup: &Matchup, records: &Records, count: usize) {
        // Most lengths are short and repeat, so they are counted in an array before the map.
        let mut short = [0_u32; 256];
        for &turns in &records.metric(0)[..count] {
            match short.get_mut(turns as usize) {
                Some(games) => *games += 1,
                None => *self.lengths.entry(turns).or_default() += 1,
            }
        }
        for (turns, games) in (0..).zip(short).filter(|&(_, games)| games > 0) {
            *self.lengths.entry(turns).or_default() += u64::from(games);
        }
        for forfeits in records.forfeits_by_game(count) {
            self.forfeited_games += 1;
            forfeits.iter().for_each(|forfeit| self.forfeits[matchup.line_up[forfeit.place]] += 1);
        }
    }

    fn add_differences(
        &mut self,
        (cell, columns): (&Matchup, &Columns),
        (base, base_columns): (&Matchup, &Columns),
    ) {
        for (moments, (own, other)) in self.differences.iter_mut().zip(Quantity::shared(cell, base))
        {
            // Over the product of the two scales, so that the difference stays a whole number.
            let (own_scale, other_scale) =
                (i64::from(own.scale(cell)), i64::from(other.scale(base)));
            for (&value, &base_value) in columns.of(own).iter().zip(base_columns.of(other)) {
                moments.add(i64::from(value) * other_scale - i64::from(base_value) * own_scale);
            }
        }
    }

    fn merge(&mut self, next: &Self) {
        let all =
            next.bots.iter().chain(&next.seats).chain([&next.unfinished]).chain(&next.metrics);
        self.moments_mut().zip(all).for_each(|(moments, next)| moments.merge(next));
        self.differences
            .iter_mut()
            .zip(&next.differences)
            .for_each(|(moments, next)| moments.merge(next));
        self.shares
            .iter_mut()
            .flatten()
            .zip(next.shares.iter().flatten())
            .for_each(|(ratio, next)| ratio.merge(next));
        for (&turns, games) in &next.lengths {
            *self.lengths.entry(turns).or_default() += games;
        }
        self.balance.merge(&next.balance);
        self.forfeited_games += next.forfeited_games;
        self.forfeits.iter_mut().zip(&next.forfeits).for_each(|(forfeits, next)| *forfeits += next);
    }
}
