//! The test at the end of a student's training: does it play worse than before?
//!
//! Half-learnt values can mislead more than the prior alone, above all in long games, where one move
//! changes little. No pace of learning prevents that under all rules.

use serde::{Deserialize, Serialize};

use super::student::exam_number;
use super::training::{ROUND, in_parts};
use super::{Network, Schedule, Setback, Spread, Teacher, Weights};
use crate::{Deal, Purpose};

/// A quarter as many games as the training had, within these bounds, or as many if it had fewer.
const FEWEST: u64 = 500;
const MOST: u64 = 50_000;

/// How a training failed its [`Finals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Harm {
    /// The games that each network played.
    pub games: u64,
    /// How many fewer of them the trained one won.
    pub fewer_wins: u64,
}

/// A trained network and the one that it began as play the same fresh games.
pub struct Finals<'a> {
    networks: [&'a Network; 2],
    seats: u64,
    seed: u64,
    games: u64,
    played: u64,
    /// The games that only the trained network won, and those that only the other did.
    alone: [u64; 2],
}

impl<'a> Finals<'a> {
    /// For the network that `schedule` made of `start`.
    pub fn new(trained: &'a Network, start: &'a Weights, schedule: Schedule) -> Self {
        Self {
            networks: [trained, start.network()],
            seats: start.label().players as u64,
            seed: schedule.seed,
            games: (schedule.games / 4).clamp(schedule.games.min(FEWEST), MOST),
            played: 0,
            alone: [0; 2],
        }
    }

    /// Whether all games have been played.
    pub fn is_done(&self) -> bool {
        self.played == self.games
    }

    /// Plays a few hundred games. `tutor` must give the student one seat, and a rival the others.
    pub fn round(&mut self, tutor: &dyn Teacher, spread: Spread<'_>) -> Result<(), Setback> {
        const FINALS: Purpose = Purpose::named("finals");
        let next = self.played..self.games.min(self.played + ROUND);
        let play = |game: u64, lessons: &mut _| {
            let deal =
                Deal::drawn_from(&mut Deal::new(self.seed, game / self.seats).stream(FINALS));
            let number = exam_number(game, self.seats);
            self.networks.iter().try_for_each(|network| tutor.play(network, number, deal, lessons))
        };
        for pair in in_parts(next.clone(), &play, &|| (), spread)?.chunks(2) {
            let [trained, start] = [0, 1].map(|at| pair[at].mark() == Some(true));
            self.alone[usize::from(start)] += u64::from(trained != start);
        }
        self.played = next.end;
        Ok(())
    }

    /// Nothing, unless the trained network has won fewer games, by more than one standard error.
    pub fn harm(&self) -> Option<Harm> {
        let [gained, lost] = self.alone;
        let fewer_wins = lost.saturating_sub(gained);
        (fewer_wins.pow(2) > gained + lost).then_some(Harm { games: self.played, fewer_wins })
    }
}
