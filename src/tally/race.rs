//! The tally of who led during the games.

use serde::{Deserialize, Serialize};

use super::frequency::Frequency;
use crate::play::{Course, Endings};
use crate::stats::{Joint, merge_fields};

/// The courses of the games that nobody forfeited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RaceTally {
    /// The games, and their lead changes.
    pub lead_changes: Joint,
    pub first_scorer_wins: Frequency,
    pub comebacks: Frequency,
    pub late_comebacks: Frequency,
}

impl RaceTally {
    pub fn add(&mut self, deals: usize, rotations: &[Endings]) {
        let courses = || {
            let games =
                rotations.iter().flat_map(|endings| endings.watched[..deals].iter().zip(0..));
            games.filter_map(|(watched, deal): (_, usize)| Some((deal, watched.course?)))
        };
        let (mut games, mut changes) = (vec![0_u64; deals], vec![0; deals]);
        for (deal, course) in courses() {
            games[deal] += 1;
            changes[deal] += u64::from(course.lead_changes);
        }
        self.lead_changes.add(&[&games, &changes]);
        let add = |frequency: &mut Frequency, happened: fn(Course) -> Option<bool>| {
            let (mut parts, mut wholes) = (vec![0; deals], vec![0; deals]);
            for (deal, course) in courses() {
                parts[deal] += u32::from(happened(course) == Some(true));
                wholes[deal] += u32::from(happened(course).is_some());
            }
            frequency.0.add_all(&parts, &wholes);
        };
        add(&mut self.first_scorer_wins, |course| course.first_scorer_won);
        add(&mut self.comebacks, |course| course.comeback);
        add(&mut self.late_comebacks, |course| course.late_comeback);
    }
}

merge_fields!(RaceTally: lead_changes, first_scorer_wins, comebacks, late_comebacks);
