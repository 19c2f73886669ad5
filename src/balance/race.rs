//! Who leads during a game. It needs only the scores, so it serves any game.

use serde::{Deserialize, Serialize};
use sleuthsim_games::Seat;

use super::sums::{Joint, Merge, Share};
use crate::tally::Records;

/// Follows the scores of one game, from its start and after every decision.
#[derive(Default)]
pub(crate) struct Race {
    scores: Vec<u32>,
    decisions: u64,
    /// For each seat, after how many decisions it was last behind.
    last_behind: Vec<Option<u64>>,
    /// Who last had the top score alone.
    leader: Option<usize>,
    lead_changes: u32,
    /// `None` until a score rises. Inside is `None` if several rose at once.
    first_scorer: Option<Option<usize>>,
}

/// How one game went.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    lead_changes: u32,
    /// `None` without a winner, or without one seat that scored first.
    first_scorer_won: Option<bool>,
    comeback: Option<bool>,
    late_comeback: Option<bool>,
}

impl Race {
    pub fn start(&mut self, scores: impl Iterator<Item = u32>) {
        self.scores.clear();
        self.scores.extend(scores);
        self.last_behind.clear();
        self.last_behind.resize(self.scores.len(), None);
        (self.decisions, self.leader, self.lead_changes, self.first_scorer) = (0, None, 0, None);
        self.rank();
    }

    #[inline]
    pub fn decided(&mut self, scores: impl Iterator<Item = u32>) {
        self.decisions += 1;
        let is_first = self.first_scorer.is_none();
        for (seat, (old, new)) in self.scores.iter_mut().zip(scores).enumerate() {
            if is_first && new > *old {
                self.first_scorer = Some(self.first_scorer.is_none().then_some(seat));
            }
            *old = new;
        }
        self.rank();
    }

    #[inline]
    fn rank(&mut self) {
        let top = self.scores.iter().copied().max().unwrap_or(0);
        let (mut on_top, mut leader) = (0, None);
        for (seat, (&score, behind)) in self.scores.iter().zip(&mut self.last_behind).enumerate() {
            if score < top {
                *behind = Some(self.decisions);
            } else {
                (on_top, leader) = (on_top + 1, Some(seat));
            }
        }
        if on_top == 1 {
            self.lead_changes += u32::from(self.leader.is_some() && self.leader != leader);
            self.leader = leader;
        }
    }

    pub fn course(&self, winner: Option<Seat>) -> Course {
        let winner = winner.map(Seat::index);
        let behind = winner.map(|winner| self.last_behind[winner]);
        Course {
            lead_changes: self.lead_changes,
            first_scorer_won: winner.zip(self.first_scorer.flatten()).map(|(a, b)| a == b),
            comeback: behind.map(|behind| behind.is_some()),
            late_comeback: behind.map(|behind| behind.is_some_and(|at| 2 * at >= self.decisions)),
        }
    }
}

/// The courses of the games that nobody forfeited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RaceTally {
    /// The games, and their lead changes.
    pub lead_changes: Joint,
    pub first_scorer_wins: Share,
    pub comebacks: Share,
    pub late_comebacks: Share,
}

impl RaceTally {
    pub fn add(&mut self, deals: usize, rotations: &[Records]) {
        let courses = || {
            let games =
                rotations.iter().flat_map(|records| records.watched[..deals].iter().zip(0..));
            games.filter_map(|(watched, deal): (_, usize)| Some((deal, watched.course?)))
        };
        let (mut games, mut changes) = (vec![0_u64; deals], vec![0; deals]);
        for (deal, course) in courses() {
            games[deal] += 1;
            changes[deal] += u64::from(course.lead_changes);
        }
        self.lead_changes.add(&[&games, &changes]);
        let add = |share: &mut Share, happened: fn(Course) -> Option<bool>| {
            let (mut parts, mut wholes) = (vec![0; deals], vec![0; deals]);
            for (deal, course) in courses() {
                parts[deal] += u32::from(happened(course) == Some(true));
                wholes[deal] += u32::from(happened(course).is_some());
            }
            share.add(&parts, &wholes);
        };
        add(&mut self.first_scorer_wins, |course| course.first_scorer_won);
        add(&mut self.comebacks, |course| course.comeback);
        add(&mut self.late_comebacks, |course| course.late_comeback);
    }
}

impl Merge for RaceTally {
    fn merge(&mut self, other: &Self) {
        self.lead_changes.merge(&other.lead_changes);
        self.first_scorer_wins.merge(&other.first_scorer_wins);
        self.comebacks.merge(&other.comebacks);
        self.late_comebacks.merge(&other.late_comebacks);
    }
}
