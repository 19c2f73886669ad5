//! How the variance of a player's result, 1 for a win and else 0, divides among its sources.

use libm::sqrt;

use super::balance::Balance;
use crate::stats::Estimate;
use crate::stats::delta::{Evidence, Smooth, within};
use crate::tally::{CHANGED, SEATS, UNFINISHED};

/// The share of the variance that lies between groups of players, such as the seats.
struct Between {
    /// For each group, its weighted distance from the mean. The share is the sum of their squares.
    distances: Vec<Smooth>,
    /// The reach of the share's square root.
    radius: f64,
}

impl Between {
    /// A share near 0 is far from normal, so the interval is that of its root: the length of a
    /// vector whose error is within the root of the summed squares of its members' reaches.
    fn estimate(&self) -> Estimate {
        let root = sqrt(self.distances.iter().fold(0.0, |sum, at| sum + at.value * at.value));
        let Estimate { value, low, high } = within(root, self.radius, 0.0..=1.0);
        Estimate { value: value * value, low: low * low, high: high * high }
    }
}

impl Balance<'_> {
    /// Each source with its share. The shares add up to 1, and there are none while nobody has won.
    pub fn variance(self, confidence: f64) -> Vec<(&'static str, Option<Estimate>)> {
        let fixed: &[_] =
            if self.confounds_seats() { &["bots_and_seats"] } else { &["bots", "seats"] };
        let luck: &[_] = if self.is_watched { &["deal", "rest"] } else { &["deal_and_rest"] };
        let mut shares = self.variance_shares(confidence).into_iter().flatten();
        fixed.iter().chain(luck).map(|&source| (source, shares.next())).collect()
    }

    fn variance_shares(self, confidence: f64) -> Option<Vec<Estimate>> {
        let (joint, matchup) = (&self.tally().results, self.figures.matchup);
        let (games, players) = (self.figures.games() as f64, matchup.players() as f64);
        let mean =
            Smooth::sum_of(joint, UNFINISHED).linear(-1.0 / (games * players), 1.0 / players);
        let total = mean.times(&mean.linear(-1.0, 1.0));
        if self.finished() == 0 || total.value <= 0.0 {
            return None;
        }
        let evidence = self.evidence(joint, self.finished() as f64, confidence);
        let between = |groups: Vec<(f64, Smooth)>| between(evidence, &mean, &total, &groups);
        let seat = |seat| Smooth::sum_of(joint, SEATS + seat).linear(1.0 / games, 0.0);
        let bot = |bot| (f64::from(matchup.copies(bot)) / players, self.win_rate(bot));
        let mut parts = Vec::new();
        if !self.confounds_seats() {
            // One bot differs from no other, and that is certain.
            let bots = if matchup.bots.len() > 1 { matchup.bots.len() } else { 0 };
            parts.push(between((0..bots).map(bot).collect()));
        }
        parts.push(between((0..matchup.players()).map(|at| (1.0 / players, seat(at))).collect()));

        let distances = parts.iter().flat_map(|part| &part.distances);
        let luck = distances.fold(mean.linear(0.0, 1.0), |left, at| left.minus(&at.times(at)));
        // Two playings differ by twice the variance between playings, in the mean of the square.
        let rest = Smooth::sum_of(joint, CHANGED).linear(0.5 / (games * players), 0.0).over(&total);
        let deal = luck.minus(&rest);
        let step = 1.0 / (evidence.deals as f64 * players * total.value);
        // What the squares add to the error beyond their slopes.
        let slack = parts.iter().fold(0.0, |slack, part| slack + part.radius * part.radius);
        let deal_reach = evidence.reach(&deal, if self.is_watched { step } else { 0.0 }) + slack;

        let mut shares: Vec<_> = parts.iter().map(Between::estimate).collect();
        shares.push(within(deal.value, deal_reach, 0.0..=1.0));
        if self.is_watched {
            // Chance can make the estimate of the rest exceed all that is left for it.
            let value = rest.value.min(luck.value).max(0.0);
            let Estimate { low, high, .. } =
                within(rest.value, evidence.reach(&rest, step), 0.0..=1.0);
            shares.push(Estimate { value, low: low.min(value), high });
        }
        Some(shares)
    }
}

/// Each of `groups` is a share of the players, and their win rate.
fn between(
    evidence: Evidence<'_>,
    mean: &Smooth,
    total: &Smooth,
    groups: &[(f64, Smooth)],
) -> Between {
    let (mut distances, mut squares, deviation) = (Vec::new(), 0.0, total.root());
    for (weight, rate) in groups {
        let distance = rate.minus(mean).linear(sqrt(*weight), 0.0).over(&deviation);
        let step = sqrt(*weight) / (evidence.deals as f64 * deviation.value);
        let reach = evidence.reach(&distance, step);
        squares += reach * reach;
        distances.push(distance);
    }
    Between { distances, radius: sqrt(squares) }
}
