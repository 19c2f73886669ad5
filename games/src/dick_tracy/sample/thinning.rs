//! Thins a weighted list without bias.

use crate::Rng;

/// Sets all but `most` of the positive `weights` to zero, and keeps the expected value of each.
///
/// Weights above a bar stay. The others are drawn by systematic sampling, each with the
/// probability weight ÷ bar, and those drawn rise to the bar. So none is kept twice.
pub fn thin(weights: &mut [f64], most: usize, rng: &mut Rng) {
    let (mut bar, mut heavy) = (f64::INFINITY, 0);
    loop {
        let light: f64 = weights.iter().filter(|&&weight| weight <= bar).sum();
        let lower = light / (most - heavy) as f64;
        let above = weights.iter().filter(|&&weight| weight > lower).count();
        bar = lower;
        if above <= heavy || above >= most {
            break;
        }
        heavy = above;
    }
    let mut to_next = rng.unit() * bar;
    for weight in weights.iter_mut().filter(|weight| **weight <= bar) {
        to_next -= *weight;
        *weight = if to_next < 0.0 { bar } else { 0.0 };
        to_next += *weight;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_number_asked_for_and_each_expected_weight() {
        const ROUNDS: usize = 40_000;
        let weights = [0.02, 0.5, 0.01, 0.2, 0.07, 0.05, 0.11, 0.04];
        let (mut rng, mut sums) = (Rng::seeded(1), [0.0; 8]);
        for _ in 0..ROUNDS {
            let mut thinned = weights;
            thin(&mut thinned, 4, &mut rng);
            assert_eq!(thinned.iter().filter(|&&weight| weight > 0.0).count(), 4);
            sums.iter_mut().zip(thinned).for_each(|(sum, weight)| *sum += weight);
        }
        // The bar is 0.15, so no weight has a standard deviation above half of that.
        let tolerance = 4.0 * 0.075 / (ROUNDS as f64).sqrt();
        for (sum, weight) in sums.iter().zip(weights) {
            assert!((sum / ROUNDS as f64 - weight).abs() < tolerance, "{sums:?}");
        }
    }
}
