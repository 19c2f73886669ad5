//! The interval of Korn and Graubard (1998) for a proportion whose trials come in clusters.

use libm::{expm1, log};

use super::estimate::{Estimate, tail};
use super::quantile::{beta_above, beta_below, student};

/// What two more deals, one a success above expectation and one a success below, would add to the
/// sum of squared residuals. It stands for deals too rare to have been seen.
pub(super) const UNSEEN_SQUARES: f64 = 2.0;

/// Successes and failures, counted over deals.
pub(super) struct Proportion {
    pub successes: f64,
    pub failures: f64,
    /// The number of deals; if they differ in size, Kish's effective number.
    pub deals: f64,
    /// The sum over deals of (successes − proportion × trials)².
    pub squared_residuals: f64,
}

impl Proportion {
    /// The Clopper–Pearson interval at the effective number of trials.
    pub fn estimate(&self, confidence: f64) -> Estimate {
        let trials = self.successes + self.failures;
        if trials <= 0.0 {
            return Estimate::new(0.0, 0.0, 1.0);
        }
        let tail = tail(confidence);
        let weight = self.effective_trials(tail) / trials;
        let (successes, failures) = (self.successes * weight, self.failures * weight);
        let low = if successes > 0.0 { beta_below(tail, successes, failures + 1.0) } else { 0.0 };
        let high = if failures > 0.0 { beta_above(tail, successes + 1.0, failures) } else { 1.0 };
        // To have seen a few deals with an outcome must not bound it more tightly than seeing none.
        let unseen = -expm1(log(tail) / self.deals.max(1.0));
        Estimate::new(self.successes / trials, low.min(1.0 - unseen), high.max(unseen))
    }

    /// The number of independent trials that would be as precise. It is at least one for each deal,
    /// which is right if a deal's trials always agree.
    fn effective_trials(&self, tail: f64) -> f64 {
        let trials = self.successes + self.failures;
        let binomial = self.successes * self.failures / trials;
        if binomial <= 0.0 || self.deals < 2.0 || self.deals >= trials {
            return self.deals.max(1.0);
        }
        let seen = self.squared_residuals * self.deals / (self.deals - 1.0);
        let design_effect = guarded(seen, seen + UNSEEN_SQUARES, binomial) / binomial;
        // Variance beyond the binomial is learnt only from the clusters of the rarer outcome, so
        // they limit the degrees of freedom, by Satterthwaite's rule.
        let (clusters, excess) = (binomial / design_effect, (1.0 - 1.0 / design_effect).max(0.0));
        let freedom = (clusters / (excess * excess)).clamp(1.0, self.deals - 1.0);
        let doubt = student(tail, trials - 1.0) / student(tail, freedom);
        (trials / design_effect * doubt * doubt).max(self.deals)
    }
}

/// The variance to use. One that is `seen` to be below that of `independent` games may rest on a
/// handful of deals or on none, so it is believed only as far as its `padded` form.
pub(super) fn guarded(seen: f64, padded: f64, independent: f64) -> f64 {
    seen.max(padded.min(independent))
}
