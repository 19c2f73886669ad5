//! The Bradley–Terry model: a bot beats another with the logistic of their difference in strength.

use super::quantile::logistic;

/// A square table with a row and a column for each bot.
pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn matrix(bots: usize, cell: impl Fn(usize, usize) -> f64) -> Matrix {
    (0..bots).map(|row| (0..bots).map(|column| cell(row, column)).collect()).collect()
}

/// The model of greatest likelihood for a table of wins.
pub(super) struct Fit {
    /// In natural log odds, with the ground bot at 0.
    pub strengths: Vec<f64>,
    /// The Fisher information in the games of each pair.
    information: Matrix,
    ground: usize,
}

impl Fit {
    /// Fits `wins[winner][loser]`, in which a chain of wins leads from every bot to every other.
    pub fn new(wins: &Matrix, ground: usize) -> Self {
        let bots = wins.len();
        let mut fit = Self { strengths: vec![0.0; bots], information: Matrix::new(), ground };
        for _ in 0..2_000 {
            let chance = matrix(bots, |bot, rival| fit.chance(bot, rival));
            fit.information =
                matrix(bots, |i, j| (wins[i][j] + wins[j][i]) * chance[i][j] * chance[j][i]);
            let surplus =
                |i: usize, j: usize| wins[i][j] * chance[j][i] - wins[j][i] * chance[i][j];
            let scores = (0..bots).map(|bot| (0..bots).map(|rival| surplus(bot, rival)).sum());
            let steps = fit.solve(scores.collect());
            // While no gap changes by more than 1, a Newton step always raises the likelihood.
            let spread = steps.iter().fold(0.0, |most, step| step.max(most))
                - steps.iter().fold(0.0, |least, step| step.min(least));
            for (strength, step) in fit.strengths.iter_mut().zip(steps) {
                *strength += step / spread.max(1.0);
            }
            if spread < 1e-10 {
                break;
            }
        }
        fit
    }

    /// The chance that `bot` wins a finished game against `rival`.
    pub fn chance(&self, bot: usize, rival: usize) -> f64 {
        logistic(self.strengths[bot] - self.strengths[rival])
    }

    /// The change in strengths that a `surplus` of wins, summing to zero, would bring.
    ///
    /// The information matrix is a graph's Laplacian. Taking each pivot as the sum of its row
    /// avoids all subtraction, so that pairs of 10¹² games do not drown a pair with one upset.
    pub fn solve(&self, mut surplus: Vec<f64>) -> Vec<f64> {
        let bots = surplus.len();
        let order: Vec<_> = (1..=bots).map(|step| (self.ground + step) % bots).collect();
        let mut links = self.information.clone();
        let mut pivots = vec![0.0; bots];
        for (done, &bot) in order.iter().enumerate() {
            let rest = &order[done + 1..];
            pivots[bot] = rest.iter().map(|&other| links[bot][other]).sum();
            for &row in rest {
                let share = links[row][bot] / pivots[bot];
                surplus[row] += share * surplus[bot];
                for &column in rest {
                    links[row][column] += share * links[bot][column];
                }
            }
        }
        let mut change = vec![0.0; bots];
        for (done, &bot) in order.iter().enumerate().rev().skip(1) {
            let pull: f64 = order[done + 1..].iter().map(|&j| links[bot][j] * change[j]).sum();
            change[bot] = (surplus[bot] + pull) / pivots[bot];
        }
        change
    }
}

/// Whether a chain of wins leads from each bot to each other one, or to itself.
pub(super) fn chains(wins: &Matrix) -> Vec<Vec<bool>> {
    let bots = wins.len();
    let mut leads: Vec<Vec<_>> =
        (0..bots).map(|i| (0..bots).map(|j| i == j || wins[i][j] > 0.0).collect()).collect();
    for via in 0..bots {
        for from in 0..bots {
            for to in 0..bots {
                leads[from][to] |= leads[from][via] && leads[via][to];
            }
        }
    }
    leads
}
