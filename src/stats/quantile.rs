//! Quantiles of the normal, Student and beta distributions.
//!
//! They are written here because the statistics crates call the system's `ln` and `exp`, which
//! differ by CPU. The tests hold them to SciPy's values, for tails down to 10⁻⁹ and 10¹³ trials.

use std::f64::consts::{SQRT_2, TAU};

use libm::{erfc, exp, lgamma, log, log1p, sqrt};

/// When both shapes of a beta distribution are this large, its expansion needs no refinement.
const LARGE_SHAPE: f64 = 1e4;

/// The point that a standard normal variable exceeds with chance `tail`, in `(0, 0.5]`.
pub fn normal(tail: f64) -> f64 {
    // The log of the tail is concave, so Newton's method descends from this bound to the root.
    let mut z = sqrt(-2.0 * log(2.0 * tail));
    for _ in 0..50 {
        let beyond = erfc(z / SQRT_2) / 2.0;
        let step = log(beyond / tail) * beyond * sqrt(TAU) * exp(z * z / 2.0);
        z += step;
        if step.abs() < 1e-9 {
            break;
        }
    }
    z
}

/// The point that Student's t with `freedom >= 1` degrees exceeds with chance `tail < 0.5`.
pub fn student(tail: f64, freedom: f64) -> f64 {
    let z = normal(tail);
    let square = z * z;
    if freedom < 30.0 * square.max(3.0) {
        // freedom / (freedom + t²) has a beta distribution.
        return sqrt(freedom * exp(-beta_logit(2.0 * tail, freedom / 2.0, 0.5)));
    }
    // Fisher's expansion in powers of 1 / freedom.
    let first = (square + 1.0) / 4.0;
    let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
    let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
    z * (1.0 + (first + (second + third / freedom) / freedom) / freedom)
}

/// The point that a Beta(`a`, `b`) variable falls below with chance `tail <= 0.5`.
pub fn beta_below(tail: f64, a: f64, b: f64) -> f64 {
    logistic(beta_logit(tail, a, b))
}

/// The point that a Beta(`a`, `b`) variable exceeds with chance `tail <= 0.5`.
pub fn beta_above(tail: f64, a: f64, b: f64) -> f64 {
    logistic(-beta_logit(tail, b, a))
}

pub(super) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + exp(-logit))
}

/// The logit of a lower beta quantile. That scale keeps the digits of points near 0 and near 1.
fn beta_logit(tail: f64, a: f64, b: f64) -> f64 {
    let z = -normal(tail);
    if a.min(b) >= LARGE_SHAPE {
        return cornish_fisher(z, a, b);
    }
    let log_beta = log_beta(a, b);
    // The density of the logit is log-concave, so Newton's method on the log of the distribution
    // function rises to the root from any point below it, such as this one.
    let floor = (log(tail * a) + log_beta) / a;
    let mut logit = if a.min(b) > z * z { cornish_fisher(z, a, b) } else { log(a / b) };
    for _ in 0..200 {
        let (log_below, slope) = log_distribution(logit, a, b, log_beta);
        let step = (log(tail) - log_below) / slope;
        // Where the distribution function is flat, a full step would be far too long.
        let longest = sqrt(1.0 / a + 1.0 / b) + 1.0 / a;
        logit = (logit + step.clamp(-longest, longest)).max(floor);
        if step.abs() < 1e-7 * longest {
            break;
        }
    }
    logit
}

/// The Cornish–Fisher expansion of the logit of a beta variable at the normal quantile `z`.
fn cornish_fisher(z: f64, a: f64, b: f64) -> f64 {
    // The cumulants are sums of polygamma functions, here by their leading terms.
    let (p, q) = (1.0 / (a - 0.5), 1.0 / (b - 0.5));
    let mean = log(q / p) + (p * p - q * q) / 24.0;
    let deviation = sqrt(p + q);
    let skew = (q - p) / deviation;
    let kurtosis = 2.0 * (p * p - p * q + q * q) / (p + q);
    let square = z * z;
    let standard = z + skew * (square - 1.0) / 6.0 + kurtosis * z * (square - 3.0) / 24.0
        - skew * skew * z * (2.0 * square - 5.0) / 36.0;
    mean + deviation * standard
}

/// The log of the beta distribution function at `logit`, and its slope there.
fn log_distribution(logit: f64, a: f64, b: f64, log_beta: f64) -> (f64, f64) {
    let softplus = |x: f64| x.max(0.0) + log1p(exp(-x.abs()));
    let log_density = -a * softplus(-logit) - b * softplus(logit) - log_beta;
    // The series is short on the side of the smaller of x and 1 − x.
    let ratio = if logit <= 0.0 {
        series(logistic(logit), a, b)
    } else {
        let density = exp(log_density);
        let below = 1.0 - density * series(logistic(-logit), b, a);
        if below > 1e-3 {
            return (log(below), density / below);
        }
        // A small complement has lost its digits.
        continued_fraction(exp(logit), a, b)
    };
    (log_density + log(ratio), 1.0 / ratio)
}

/// What [`series`] gives, by Gauss's continued fraction in the odds, which is short in a lower tail.
fn continued_fraction(odds: f64, a: f64, b: f64) -> f64 {
    // Lentz's method: `upper` and `lower` are the ratios of successive numerators and denominators.
    let (mut value, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for m in (0..10_000).map(f64::from) {
        let (before, top) = (value, a + 2.0 * m + 1.0);
        let odd = odds * (a + m) * (m + 1.0 - b) / (top * (top - 1.0));
        let even = odds * (m + 1.0) * (a + b + m) / (top * (top + 1.0));
        for term in [odd, even] {
            (upper, lower) = (1.0 + term / upper, 1.0 / (1.0 + term * lower));
            value *= upper * lower;
        }
        if (value / before - 1.0).abs() < 1e-14 {
            break;
        }
    }
    (1.0 + odds) / (a * value)
}

/// Iₓ(a, b) ÷ (xᵃ (1 − x)ᵇ / B(a, b)), by a hypergeometric series whose terms are all positive.
fn series(x: f64, a: f64, b: f64) -> f64 {
    let (mut term, mut sum, mut index) = (1.0, 1.0, 0.0);
    while term > sum * 1e-17 {
        term *= x * (a + b + index) / (a + 1.0 + index);
        sum += term;
        index += 1.0;
    }
    sum / a
}

fn log_beta(a: f64, b: f64) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    let sum = small + large;
    if large < 100.0 {
        return lgamma(small) + lgamma(large) - lgamma(sum);
    }
    // Stirling's series for ln Γ(large) − ln Γ(sum), whose two terms would cancel.
    let remainder = |x: f64| (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / (1260.0 * x * x)) / (x * x)) / x;
    let leading = small - (large - 0.5) * log1p(small / large) - small * log(sum);
    lgamma(small) + leading + (remainder(large) - remainder(sum))
}
