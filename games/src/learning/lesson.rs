//! What one game teaches a network.

use super::{Network, Sum};
use crate::Seat;

/// In [`calibrate`], so many more games count as half won. A few that agree then prove little.
const UNSEEN_GAMES: f32 = 2.0;
/// The largest shift that it makes, which a weights file can still hold.
const MOST_SHIFT: f32 = 7.0;

#[derive(Clone, Copy, Debug)]
struct Step {
    /// Where its features end.
    end: usize,
    /// The outcome that the first head rates here.
    first: usize,
    prior: f32,
    luck: f32,
}

/// Positions that followed each other in one game, and how it ended.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    features: Vec<u16>,
    steps: Vec<Step>,
    outcome: Option<usize>,
    is_exam: bool,
}

impl Lesson {
    /// An empty one. In an exam, the student plays as well as it can.
    pub(super) fn new(is_exam: bool) -> Self {
        Self { is_exam, ..Self::default() }
    }

    /// Whether the student may try a move that it thinks worse. It should then note what that
    /// costs as [luck](Lesson::note_luck), so that earlier positions are not blamed.
    #[inline]
    pub fn may_explore(&self) -> bool {
        !self.is_exam
    }

    /// Adds a position in which the heads rate the seats, from `first` on in order of play.
    pub(super) fn note_seats(&mut self, features: &[u16], first: Seat) {
        self.push(features, first.index(), 0.0);
    }

    /// Adds a position of a [`Student`](super::Student), who adds `prior` to its log-odds.
    #[inline]
    pub fn note(&mut self, features: &[u16], prior: f32) {
        self.push(features, 0, prior);
    }

    #[inline]
    fn push(&mut self, features: &[u16], first: usize, prior: f32) {
        self.features.extend_from_slice(features);
        self.steps.push(Step { end: self.features.len(), first, prior, luck: 0.0 });
    }

    /// Says how much the student's chance has gained by luck since the last position. It must be
    /// zero on average. It is taken off what the positions so far learn, which spares them noise.
    #[inline]
    pub fn note_luck(&mut self, luck: f32) {
        if let Some(step) = self.steps.last_mut() {
            step.luck += luck;
        }
    }

    /// Says which outcome came true, if one did.
    pub(super) fn ended(self, outcome: Option<usize>) -> Self {
        Self { outcome, ..self }
    }

    /// Whether an exam was won, if this was one.
    pub(super) fn mark(&self) -> Option<bool> {
        self.is_exam.then_some(self.outcome.is_some())
    }

    fn positions(&self) -> impl DoubleEndedIterator<Item = (&[u16], &Step)> {
        self.steps.iter().enumerate().map(|(at, step)| {
            let start = at.checked_sub(1).map_or(0, |before| self.steps[before].end);
            (&self.features[start..step.end], step)
        })
    }

    /// Moves each position, last first, towards its λ-return.
    pub(super) fn teach(&self, network: &mut Network, rate: f32, lambda: f32) {
        let heads = network.heads();
        let mut all = vec![0.0; 3 * heads];
        let (targets, rest) = all.split_at_mut(heads);
        let (turned, chances) = rest.split_at_mut(heads);
        if let Some(outcome) = self.outcome {
            targets[outcome] = 1.0;
        }
        for (features, step) in self.positions().rev() {
            let outcomes = || (step.first..heads).chain(0..step.first);
            targets[0] -= step.luck;
            outcomes().zip(&mut *turned).for_each(|(outcome, head)| *head = targets[outcome]);
            network.learn(features, step.prior, turned, rate, chances);
            for (outcome, chance) in outcomes().zip(&*chances) {
                targets[outcome] = lambda * targets[outcome] + (1.0 - lambda) * chance;
            }
        }
    }
}

/// Shifts all of the network's log-odds alike, until it expects as many wins in `lessons` as they had.
///
/// A prior that was made for equal players is far off against a weak rival. Left to the features,
/// that error goes to those of the commonest moves first, and the student then prefers them.
pub(super) fn calibrate(network: &mut Network, lessons: &[Lesson]) {
    let (mut chances, mut forecasts) = (vec![0.0; network.heads()], Vec::new());
    for lesson in lessons {
        let (won, share) = (f32::from(lesson.outcome.is_some()), 1.0 / lesson.steps.len() as f32);
        for (features, step) in lesson.positions() {
            network.chances(&Sum::EMPTY, features, &mut chances);
            let any: f32 = chances.iter().sum();
            forecasts.push((step.prior + libm::logf(any / (1.0 - any).max(1e-6)), won, share));
        }
    }
    forecasts.push((0.0, 0.5, UNSEEN_GAMES));
    let (mut low, mut high) = (-MOST_SHIFT, MOST_SHIFT);
    for _ in 0..16 {
        let shift = low.midpoint(high);
        let surprises = forecasts
            .iter()
            .map(|&(log_odds, won, share)| share * (won - Network::chance(log_odds + shift)));
        (low, high) = if surprises.sum::<f32>() > 0.0 { (shift, high) } else { (low, shift) };
    }
    network.shift(low);
}
