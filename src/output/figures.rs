//! The figures of one matchup, with their intervals. Tables, summaries and reports all use these.

use crate::balance::Balance;
use crate::experiment::{Experiment, Matchup};
use crate::stats::{CONFIDENCE, Estimate};
use crate::tally::{MatchupTally, Quantity, Tally};

/// One matchup and what it gave. A figure is `None` until there is a game to base it on.
#[derive(Clone, Copy)]
pub(crate) struct Figures<'a> {
    /// From 1.
    pub number: usize,
    pub matchup: &'a Matchup,
    pub tally: &'a MatchupTally,
    experiment: &'a Experiment,
    whole: &'a Tally,
}

impl<'a> Figures<'a> {
    pub fn all(experiment: &'a Experiment, whole: &'a Tally) -> Vec<Self> {
        let matchups = experiment.matchups.iter().zip(&whole.matchups).zip(1..);
        matchups
            .map(|((matchup, tally), number)| Self { number, matchup, tally, experiment, whole })
            .collect()
    }

    pub fn balance(self) -> Balance<'a> {
        let survey = self.whole.surveys.of(self.number - 1).filter(|_| self.games() > 0);
        Balance { figures: self, survey, is_watched: self.experiment.balance }
    }

    /// Whether this is a count that unfinished or forfeited games stopped, so that its mean is too low.
    pub fn is_cut_short(self, quantity: Quantity) -> bool {
        !quantity.is_rate()
            && (self.total(Quantity::Unfinished) > 0 || self.tally.forfeited_games > 0)
    }

    /// A tournament's matchup of these two bots, and the wins of `bot` in it.
    pub fn duel(all: &[Self], bot: &str, opponent: &str) -> Option<(Self, Quantity)> {
        all.iter().find_map(|&figures| {
            let is_at = |side| {
                figures.matchup.label(side) == bot && figures.matchup.label(1 - side) == opponent
            };
            (0..2).find(|&side| is_at(side)).map(|side| (figures, Quantity::Bot(side)))
        })
    }

    /// The unfinished games of all matchups.
    pub fn unfinished(all: &[Self]) -> u64 {
        all.iter().map(|figures| figures.total(Quantity::Unfinished) as u64).sum()
    }

    pub fn games(self) -> u64 {
        self.tally.deals() * u64::from(self.matchup.rotations)
    }

    /// The sum over all games.
    pub fn total(self, quantity: Quantity) -> i128 {
        self.tally.of(quantity).sum()
    }

    /// The rate, or the mean per game. A bot's rate is that of one of its copies.
    pub fn estimate(self, quantity: Quantity) -> Option<Estimate> {
        let (moments, rotations) = (self.tally.of(quantity), self.matchup.rotations);
        let estimate =
            if quantity.is_rate() { moments.rate(rotations) } else { moments.mean(rotations) };
        (self.games() > 0)
            .then(|| estimate.divided_by(f64::from(quantity.scale(self.matchup) / rotations)))
    }

    /// What an even player would win.
    pub fn fair_rate(self) -> Option<f64> {
        let finished = i128::from(self.games()) - self.total(Quantity::Unfinished);
        (self.games() > 0)
            .then(|| finished as f64 / self.games() as f64 / self.matchup.players() as f64)
    }

    /// Each part of the breakdown at this position, with its share. There is none of a whole of 0.
    pub fn shares(self, breakdown: usize) -> impl Iterator<Item = (&'a str, Option<Estimate>)> {
        let parts = &self.matchup.breakdowns[breakdown].parts;
        let has_any = parts.iter().any(|&(_, metric)| self.total(Quantity::Metric(metric)) > 0);
        let ratios = parts.iter().zip(&self.tally.shares[breakdown]);
        ratios.map(move |((name, _), ratio)| (name.as_str(), has_any.then(|| ratio.share())))
    }

    /// A sweep's cell less its first cell, on the deals that both played.
    pub fn differences(self) -> impl Iterator<Item = (Quantity, Option<Estimate>)> {
        self.paired().map(|(own, at_level)| (own, at_level(CONFIDENCE)))
    }

    /// One of [`Figures::differences`], at another level.
    pub fn difference_at(self, quantity: Quantity, confidence: f64) -> Option<Estimate> {
        self.paired().find(|(own, _)| *own == quantity)?.1(confidence)
    }

    fn paired(self) -> impl Iterator<Item = (Quantity, impl Fn(f64) -> Option<Estimate>)> {
        let base = &self.experiment.matchups[0];
        let shared = Quantity::shared(self.matchup, base).into_iter().zip(&self.tally.differences);
        shared.map(move |((own, other), moments)| {
            let scale = own.scale(self.matchup) * other.scale(base);
            let at_level = move |confidence| {
                (moments.count() > 0)
                    .then(|| moments.difference_at(scale, own.is_rate(), confidence))
            };
            (own, at_level)
        })
    }
}
