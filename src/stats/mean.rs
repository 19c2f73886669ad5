//! The interval for a mean: Student's, corrected for skew and for deals too rare to have been seen.

use libm::{log, sqrt};

use super::quantile::{normal, student};

/// A sample of at least one deal, by its mean and its summed powers of deviations from that mean.
pub(super) struct Sample {
    pub deals: f64,
    pub mean: f64,
    pub squares: f64,
    pub cubes: f64,
    pub fourths: f64,
}

/// How far an interval reaches on each side of the mean.
pub(super) struct Reach {
    pub below: f64,
    pub above: f64,
}

impl Sample {
    /// The reach for a count, whose interval leans the way that the sample is skewed.
    pub fn reach_of_count(&self, games: f64, tail: f64) -> Reach {
        let (half, lean) = self.half_width_and_lean(games, tail);
        // The lean is the first term of an expansion, which overshoots on the short side.
        Reach { below: half - lean.min(half / 2.0), above: half + lean.max(-half / 2.0) }
    }

    /// The reach for a difference. Skew lengthens one side but does not shorten the other, because
    /// a few differences of one sign do not show that the other sign is impossible.
    pub fn reach_of_difference(&self, games: f64, tail: f64) -> Reach {
        let (half, lean) = self.half_width_and_lean(games, tail);
        Reach { below: half - lean.min(0.0), above: half + lean.max(0.0) }
    }

    fn half_width_and_lean(&self, games: f64, tail: f64) -> (f64, f64) {
        if self.deals < 2.0 {
            // One deal shows no spread, so its own size is the only scale.
            return (self.mean.abs().max(games) / (2.0 * tail), 0.0);
        }
        if self.squares <= 0.0 || self.fourths <= 0.0 {
            // The Poisson bound on deals that differ, each taken to differ by one in every game.
            return (-log(tail) * games / self.deals, 0.0);
        }
        // In effect the variance comes from this many deals, each this far from the mean.
        let carriers = self.squares * self.squares / self.fourths;
        let squared_distance = self.fourths / self.squares;
        // Two more such deals, one on each side: for paired wins, the pseudo-counts of Bonett and
        // Price (2012). While carriers are few, all the games of an unseen deal may differ together.
        let unseen = 2.0 * squared_distance.max(games * games / carriers);
        let variance = self.squares * self.deals / (self.deals - 1.0) + unseen;
        // Satterthwaite's rule, which gives a normal sample as many degrees as it has deals.
        let freedom = 2.0 / (1.0 / carriers - 1.0 / self.deals).max(0.0);
        let half = student(tail, freedom.clamp(1.0, self.deals - 1.0)) * sqrt(variance);
        // The Cornish–Fisher term of a studentised mean (Johnson, 1978).
        let z = normal(tail);
        let lean = (2.0 * z * z + 1.0) / 6.0 * self.cubes / self.squares;
        (half / self.deals, lean / self.deals)
    }
}
