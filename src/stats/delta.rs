//! Intervals for smooth functions of a [`Joint`]'s sums, by the delta method with deals as units.

use std::ops::RangeInclusive;

use libm::sqrt;

use super::estimate::Estimate;
use super::joint::Joint;
use super::quantile::student;

/// How many deals that have not been seen widen an interval. With no spread at all, four give
/// 3.9 deals at 95%, just over the Poisson bound of 3.7 on what was never seen.
const UNSEEN_DEALS: f64 = 4.0;

/// A function of the sums, with its slope in each.
#[derive(Clone)]
pub(crate) struct Smooth {
    pub value: f64,
    slopes: Vec<f64>,
}

impl Smooth {
    pub fn sum_of(joint: &Joint, column: usize) -> Self {
        let slopes = (0..joint.columns()).map(|other| f64::from(other == column)).collect();
        Self { value: joint.sum(column) as f64, slopes }
    }

    /// The function with this `value`, whose slopes in `self` and `other` are `weights`.
    fn chain(&self, other: &Self, value: f64, weights: [f64; 2]) -> Self {
        let pairs = self.slopes.iter().zip(&other.slopes);
        let slopes = pairs.map(|(own, other)| weights[0] * own + weights[1] * other).collect();
        Self { value, slopes }
    }

    /// `self` × `factor` + `offset`.
    pub fn linear(&self, factor: f64, offset: f64) -> Self {
        self.chain(self, self.value * factor + offset, [factor, 0.0])
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.chain(other, self.value - other.value, [1.0, -1.0])
    }

    pub fn times(&self, other: &Self) -> Self {
        self.chain(other, self.value * other.value, [other.value, self.value])
    }

    pub fn over(&self, other: &Self) -> Self {
        let value = self.value / other.value;
        self.chain(other, value, [1.0 / other.value, -value / other.value])
    }

    pub fn root(&self) -> Self {
        let root = sqrt(self.value);
        self.chain(self, root, [0.5 / root, 0.0])
    }
}

/// A tally, and how far it can be trusted.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub joint: &'a Joint,
    pub deals: u64,
    /// How many of the deals say anything about the figure. They set the degrees of freedom.
    pub telling: f64,
    pub confidence: f64,
}

impl Evidence<'_> {
    /// How far the interval for `figure` reaches. One deal that went another way would move the
    /// figure by about `step`. A single deal shows no spread, so its reach has no end.
    pub fn reach(self, figure: &Smooth, step: f64) -> f64 {
        let telling = self.telling.min(self.deals as f64);
        if telling < 2.0 {
            return f64::INFINITY;
        }
        let used = || figure.slopes.iter().enumerate().filter(|(_, slope)| **slope != 0.0);
        let mut squares = 0.0;
        for (one, slope) in used() {
            for (other, other_slope) in used() {
                squares += slope * other_slope * self.joint.scatter(one, other, self.deals);
            }
        }
        let variance = squares.max(0.0) * telling / (telling - 1.0) + UNSEEN_DEALS * step * step;
        student(((1.0 - self.confidence) / 2.0).max(1e-9), telling - 1.0) * sqrt(variance)
    }
}

/// `value` ± `reach`, with all three kept within `limits`.
pub(crate) fn within(value: f64, reach: f64, limits: RangeInclusive<f64>) -> Estimate {
    let [value, low, high] =
        [value, value - reach, value + reach].map(|at| at.max(*limits.start()).min(*limits.end()));
    Estimate { value, low, high }
}
