//! What playouts say of each action of a decision, and of a whole game. docs/replay.md has the method.

use serde_json::{Value as Json, json};
use sleuthsim_bots::ponder::Trials;

use crate::play::Fortune;
use crate::stats::{Adjusted, CONFIDENCE, Estimate, Moments};

/// An action is a clear mistake if it is shown to lose more than this much of a win.
pub(crate) const LEAST_MISTAKE: f64 = 0.01;
/// Worths are whole numbers of one in so many.
const UNIT: f64 = Adjusted::UNIT as f64;

/// One action of a decision.
pub struct Worth {
    pub(crate) id: usize,
    pub(crate) name: String,
    /// The seat's chance of winning after it.
    pub(crate) chance: Estimate,
    /// The best action's chance less that, unless this is the best. The intervals of one decision
    /// hold together, because the best is picked from the same playouts.
    pub(crate) loss: Option<Estimate>,
}

impl Worth {
    /// The actions of one decision, best first.
    pub(crate) fn ranked(mut all: Vec<Trials<(usize, String)>>) -> Vec<Self> {
        // Rounded once, so that the order, the chances and the losses all agree.
        for worth in all.iter_mut().flat_map(|trials| &mut trials.worths) {
            *worth = libm::round(*worth * UNIT) / UNIT;
        }
        // Noise can lift a mean above 1, but nothing is better than winning outright every time.
        let total = |Trials { worths, .. }: &Trials<_>| match worths.iter().all(|&it| it == 1.0) {
            true => f64::INFINITY,
            false => worths.iter().sum(),
        };
        all.sort_by(|one, other| total(other).total_cmp(&total(one)));
        let together = 1.0 - (1.0 - CONFIDENCE) / all.len().saturating_sub(1).max(1) as f64;
        let worth =
            |(rank, Trials { action: (id, name), worths }): (usize, &Trials<(usize, String)>)| {
                // With the luck taken off, a playout can be worth less than 0 or more than 1.
                let Estimate { value, low, high } = mean(worths.iter().copied(), CONFIDENCE);
                let inside = value.clamp(0.0, 1.0);
                let [low, high] = [low, high].map(|end| (end + inside - value).clamp(0.0, 1.0));
                let losses = all[0].worths.iter().zip(worths).map(|(best, own)| best - own);
                let loss = (rank > 0).then(|| mean(losses, together)).map(|loss| Estimate {
                    value: loss.value.max(0.0),
                    high: loss.high.max(0.0),
                    ..loss
                });
                Self {
                    id: *id,
                    name: name.clone(),
                    chance: Estimate { value: inside, low, high },
                    loss,
                }
            };
        all.iter().enumerate().map(worth).collect()
    }

    /// Its loss, if that makes it a clear mistake.
    pub(crate) fn mistake(&self) -> Option<Estimate> {
        self.loss.filter(|loss| loss.low > LEAST_MISTAKE)
    }

    /// Its columns, by name.
    pub fn json(&self) -> Json {
        let Estimate { value, low, high } = self.chance;
        let loss = |part: fn(Estimate) -> f64| self.loss.map_or(0.0, part);
        json!({
            "action": self.name, "action_id": self.id, "chance": value, "ci_low": low, "ci_high": high,
            "loss": loss(|loss| loss.value), "loss_low": loss(|loss| loss.low),
            "loss_high": loss(|loss| loss.high), "mistake": self.mistake().is_some(),
        })
    }
}

fn mean(values: impl Iterator<Item = f64>, confidence: f64) -> Estimate {
    let mut moments = Moments::default();
    values.for_each(|value| moments.add((value * UNIT) as i64));
    moments.difference_at(UNIT as u32, false, confidence)
}

/// One game, gone through.
pub(crate) struct Review {
    /// The bot that played the playouts.
    pub base: String,
    /// For each action.
    pub playouts: usize,
    /// For each decision, its actions, best first.
    pub decisions: Vec<Vec<Worth>>,
    /// One for the deal, and then one for each decision.
    pub fortunes: Vec<Fortune>,
}

#[cfg(test)]
mod tests {
    use super::{Trials, Worth};

    #[test]
    fn an_outright_win_goes_before_a_mean_that_noise_lifts_above_one() {
        let trials = [vec![1.4, 0.8, 1.1], vec![1.0; 3]].into_iter().zip(0..);
        let trials = trials.map(|(worths, id)| Trials { action: (id, String::new()), worths });
        let ranked = Worth::ranked(trials.collect());
        assert_eq!([ranked[0].id, ranked[1].id], [1, 0]);
        assert_eq!(ranked[1].loss.map(|loss| loss.value), Some(0.0));
    }

    #[test]
    fn near_ties_are_ranked_as_their_losses_are_shown() {
        let units = [[9.0, 9.0], [1.4, 1.4], [1.6, 0.6]].into_iter().zip(0..);
        let trials = units.map(|(units, id)| Trials {
            action: (id, String::new()),
            worths: units.map(|it| it / super::UNIT).to_vec(),
        });
        let ranked = Worth::ranked(trials.collect());
        assert!(ranked[1].loss.unwrap().value < ranked[2].loss.unwrap().value);
    }
}
