//! The tally of a sequential comparison, and its verdict.

use libm::{exp, log, log1p, sqrt};
use serde::{Deserialize, Serialize};

use super::estimate::Estimate;
use super::merge::Merge;

/// The differences that every stored tally has a count for, although none may have occurred.
const LEAST_REACH: usize = 11;

/// The weight of each bettor. The first stakes [`BOLDEST`] of its wealth on every deal, and each
/// next one half as much. The stake that settles a comparison soonest is about difference ÷
/// variance, so most weight lies where a difference of 0.01 puts it: those are the long runs.
const WEIGHTS: [f64; 20] = [
    40.0, 50.0, 70.0, 110.0, 160.0, 190.0, 170.0, 100.0, 50.0, 25.0, 13.0, 8.0, 5.0, 3.0, 2.0, 1.0,
    1.0, 1.0, 0.5, 0.5,
];
const BOLDEST: f64 = 0.95;

/// How many deals ended with each difference in wins.
///
/// ```
/// use sleuthsim::stats::{Differences, Verdict};
///
/// let mut tally = Differences::default();
/// (0..300).for_each(|deal| tally.add([2, 0, 2, -2][deal % 4]));
/// assert_eq!(Verdict::of(tally.sequence(2, 0.05), 0.01), Verdict::A);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Differences {
    /// From −n to n, where n is [`LEAST_REACH`] or the largest difference that has occurred.
    deals: Vec<u64>,
}

impl Default for Differences {
    fn default() -> Self {
        Self { deals: vec![0; 2 * LEAST_REACH + 1] }
    }
}

impl Differences {
    /// Adds one deal.
    pub fn add(&mut self, value: i64) {
        *self.bin(value) += 1;
    }

    fn reach(&self) -> i64 {
        (self.deals.len() as i64 - 1).div_euclid(2)
    }

    fn bin(&mut self, value: i64) -> &mut u64 {
        while self.reach() < value.abs() {
            self.deals = [&[0], &self.deals[..], &[0]].concat();
        }
        let position = (value + self.reach()) as usize;
        &mut self.deals[position]
    }

    /// Each value that has occurred, with its number of deals.
    fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        (-self.reach()..).zip(self.deals.iter().copied()).filter(|&(_, deals)| deals > 0)
    }

    /// The number of deals.
    pub fn count(&self) -> u64 {
        self.deals.iter().sum()
    }

    /// The sample variance of value ÷ `scale` from deal to deal; 0 with fewer than two deals.
    pub fn variance(&self, scale: u32) -> f64 {
        let mean = self.mean(scale);
        let squares =
            self.bins(scale).map(|(value, deals)| deals * (value - mean) * (value - mean));
        squares.fold(0.0, |sum, square| sum + square) / (self.count().max(2) - 1) as f64
    }

    /// The mean of value ÷ `scale`, with a confidence sequence: the chance that it *ever* misses
    /// the truth, however often it is looked at, is at most `alpha`.
    ///
    /// A mean is ruled out once a fixed mixture of constant bets against it has multiplied its
    /// wealth by 2 ÷ `alpha` (Waudby-Smith and Ramdas, 2024; Orabona and Jun, 2021).
    pub fn sequence(&self, scale: u32, alpha: f64) -> Estimate {
        let goal = log(2.0) - log(alpha.clamp(1e-100, 1.0));
        let (mean, deals) = (self.mean(scale), self.count() as f64);
        let guess = sqrt(3.0 * goal * self.variance(scale) / deals) + 2.0 * goal / deals;
        // Both ends are lower bounds on a mean in 0..=2, of 1 + value and of 1 − value.
        let bound = |sign: f64| {
            let bins: Vec<_> = self.bins(scale).map(|(x, deals)| (1.0 + sign * x, deals)).collect();
            lowest_mean(&bins, 1.0 + sign * mean, guess, goal)
        };
        Estimate::new(mean, bound(1.0) - 1.0, 1.0 - bound(-1.0))
    }

    fn mean(&self, scale: u32) -> f64 {
        let sum: i128 = self.counts().map(|(x, n)| i128::from(x) * i128::from(n)).sum();
        sum as f64 / (self.count().max(1) as f64 * f64::from(scale.max(1)))
    }

    /// Each value ÷ `scale` that has occurred, with its number of deals.
    fn bins(&self, scale: u32) -> impl Iterator<Item = (f64, f64)> {
        self.counts()
            .map(move |(value, deals)| (value as f64 / f64::from(scale.max(1)), deals as f64))
    }
}

impl Merge for Differences {
    fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, deals)| *self.bin(value) += deals);
    }
}

/// The mean at which the log of the bettors' wealth is `goal`, for `bins` of values that are never
/// negative. The search starts about `guess` below the sample's `mean`.
fn lowest_mean(bins: &[(f64, f64)], mean: f64, guess: f64, goal: f64) -> f64 {
    if bins.iter().all(|&(value, _)| value <= 0.0) {
        return 0.0;
    }
    // Log wealth is convex and rising in `depth`, the log of `mean` ÷ the mean on trial. So Newton's
    // method, once past the root, closes in on it from the side that has been ruled out.
    let mut depth = log1p(guess / mean);
    for _ in 0..200 {
        let (wealth, slope) = log_wealth(bins, mean * exp(-depth));
        let step = ((goal - wealth) / slope).min(depth);
        depth += step;
        if step.abs() < 1e-5 * depth {
            break;
        }
    }
    mean * exp(-depth)
}

/// The log of the wealth won by betting that the mean exceeds `trial`, and its slope in −ln `trial`.
fn log_wealth(bins: &[(f64, f64)], trial: f64) -> (f64, f64) {
    let mut stake = 2.0 * BOLDEST;
    let bettors = WEIGHTS.map(|weight| {
        stake /= 2.0;
        let (mut wealth, mut slope) = (0.0, 0.0);
        for &(value, deals) in bins {
            let gain = stake * (value - trial) / trial;
            wealth += deals * log1p(gain);
            slope += deals * (gain + stake) / (1.0 + gain);
        }
        (weight, wealth, slope)
    });
    let richest = bettors.iter().fold(f64::MIN, |richest, bettor| richest.max(bettor.1));
    let (mut total, mut total_slope) = (0.0, 0.0);
    for (weight, wealth, slope) in bettors {
        let share = weight * exp(wealth - richest);
        total += share;
        total_slope += share * slope;
    }
    (richest + log(total / WEIGHTS.iter().sum::<f64>()), total_slope / total)
}

/// What a comparison of bots A and B has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A wins more often.
    A,
    /// B wins more often.
    B,
    /// They differ by less than the margin.
    Equal,
    /// None of these yet.
    Undecided,
}

impl Verdict {
    /// The verdict on an `interval` for A's win rate less B's. A winner goes before `Equal`.
    pub fn of(interval: Estimate, margin: f64) -> Self {
        if interval.low > 0.0 {
            Self::A
        } else if interval.high < 0.0 {
            Self::B
        } else if -margin < interval.low && interval.high < margin {
            Self::Equal
        } else {
            Self::Undecided
        }
    }

    /// The word in comparison.csv.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::A => "a",
            Self::B => "b",
            Self::Equal => "equal",
            Self::Undecided => "undecided",
        }
    }
}
