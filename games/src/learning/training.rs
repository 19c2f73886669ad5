//! Temporal-difference learning, TD(λ) as in Tesauro (1992), in rounds that repeat to the bit.
//!
//! In one round, a frozen copy of the network plays the next games while the network itself learns
//! from those of the round before, in their order. Threads decide only who does which part.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::lesson::calibrate;
use super::{Lesson, Network};
use crate::{Deal, Fault, Purpose, Seat};

/// The games of a round, and of one part of it.
pub(super) const ROUND: u64 = 256;
const PART: u64 = 16;

/// Calls the job once with each number below the count, on any threads, and waits for all.
pub type Spread<'a> = &'a dyn Fn(usize, &(dyn Fn(usize) + Sync));

/// The [`Spread`] that uses the caller's thread.
pub fn one_by_one(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).for_each(job);
}

/// A bot failed in a training game.
#[derive(Debug)]
pub struct Setback {
    /// The training game, counted from 1.
    pub game_number: u64,
    /// Where the bot sat.
    pub seat: Seat,
    /// What it did wrong.
    pub fault: Fault,
}

/// Plays the games that a network learns from.
pub trait Teacher: Sync {
    /// Plays `deal` and appends what it teaches. That must follow from the arguments alone.
    /// `number` counts the games from 0.
    fn play(
        &self,
        network: &Network,
        number: u64,
        deal: Deal,
        lessons: &mut Vec<Lesson>,
    ) -> Result<(), (Seat, Fault)>;
}

/// How long and how fast to learn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// How many games.
    pub games: u64,
    /// The seed of those games. They share no deal with a run, even one of this seed.
    pub seed: u64,
    /// The greatest step size. It falls with the square of the share of games that is left.
    pub rate: f32,
    /// The games over which the step size rises from nothing. A student with a good prior needs
    /// them: full steps on a few games add more noise than knowledge.
    pub warm_up: u64,
    /// How much a position learns from all that followed, against the next position alone.
    pub lambda: f32,
}

impl Schedule {
    /// So many games, at a pace that suits most networks.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed, rate: 0.01, warm_up: 0, lambda: 0.6 }
    }

    /// The deal of training game `number`.
    fn deal(&self, number: u64) -> Deal {
        const TRAINING: Purpose = Purpose::named("training");
        Deal::drawn_from(&mut Deal::new(self.seed, number).stream(TRAINING))
    }

    /// The step size for learning from these games.
    fn rate_for(&self, games: &Range<u64>) -> f32 {
        let left = 1.0 - (games.start as f64 / self.games as f64) as f32;
        let warmth = (games.end as f32 / self.warm_up.max(1) as f32).min(1.0);
        self.rate * (0.02 + left * left) * warmth
    }
}

/// A network that is learning. Between rounds, its owner can show progress or stop.
pub struct Training {
    schedule: Schedule,
    network: Network,
    frozen: Network,
    /// The games that have been played and not yet learnt from, and their lessons.
    waiting: Range<u64>,
    lessons: Vec<Lesson>,
    exams: (u64, u64),
}

impl Training {
    /// Starts from `network`.
    pub fn new(network: Network, schedule: Schedule) -> Self {
        Self {
            schedule,
            frozen: network.clone(),
            network,
            waiting: 0..0,
            lessons: Vec::new(),
            exams: (0, 0),
        }
    }

    /// The games that it has learnt from.
    pub fn games(&self) -> u64 {
        self.waiting.start
    }

    /// How many exams those games held, and how many of them were won. Each game is played before
    /// it is learnt from, so they show a student's strength on deals that it has never seen.
    pub fn exams(&self) -> (u64, u64) {
        self.exams
    }

    /// Whether that is all of them.
    pub fn is_done(&self) -> bool {
        self.games() == self.schedule.games
    }

    /// Whether it will be after one more round.
    pub fn is_nearly_done(&self) -> bool {
        self.waiting.end == self.schedule.games
    }

    /// What it has learnt so far, rounded as in a file.
    pub fn network(&self) -> Network {
        self.network.rounded()
    }

    /// Plays and learns from a few hundred games. Of several setbacks, it gives the earliest.
    pub fn round(&mut self, teacher: &dyn Teacher, spread: Spread<'_>) -> Result<(), Setback> {
        let Self { schedule, network, frozen, waiting, lessons, exams } = self;
        let next = waiting.end..schedule.games.min(waiting.end + ROUND);
        let rate = schedule.rate_for(waiting);
        frozen.copy(network);
        let learning = Mutex::new(&mut *network);
        let learn = || {
            let mut network = learning.lock().unwrap_or_else(PoisonError::into_inner);
            lessons.iter().for_each(|lesson| lesson.teach(&mut network, rate, schedule.lambda));
        };
        let play =
            |number, lessons: &mut _| teacher.play(frozen, number, schedule.deal(number), lessons);
        let taught = in_parts(next.clone(), &play, &learn, spread)?;
        for is_won in std::mem::replace(lessons, taught).iter().filter_map(Lesson::mark) {
            *exams = (exams.0 + 1, exams.1 + u64::from(is_won));
        }
        if next.start == 0 {
            calibrate(network, lessons);
        }
        *waiting = next;
        Ok(())
    }

    /// Plays all the rounds that are left, and gives the network.
    pub fn finish(mut self, teacher: &dyn Teacher, spread: Spread<'_>) -> Result<Network, Setback> {
        while !self.is_done() {
            self.round(teacher, spread)?;
        }
        Ok(self.network())
    }
}

type Play<'a> = &'a (dyn Fn(u64, &mut Vec<Lesson>) -> Result<(), (Seat, Fault)> + Sync);

/// Plays `games` on any threads, with one job `beside` them, and gives their lessons in order.
pub(super) fn in_parts(
    games: Range<u64>,
    play: Play<'_>,
    beside: &(dyn Fn() + Sync),
    spread: Spread<'_>,
) -> Result<Vec<Lesson>, Setback> {
    let parts = (games.end - games.start).div_ceil(PART);
    let taught: Vec<_> = (0..parts).map(|_| Mutex::new(Ok(Vec::new()))).collect();
    let play_part = |part: u64| {
        let (first, mut lessons) = (games.start + part * PART, Vec::new());
        for number in first..games.end.min(first + PART) {
            let played = play(number, &mut lessons);
            played.map_err(|(seat, fault)| Setback { game_number: number + 1, seat, fault })?;
        }
        Ok(lessons)
    };
    spread(taught.len() + 1, &|job| match job.checked_sub(1) {
        Some(part) => {
            *taught[part].lock().unwrap_or_else(PoisonError::into_inner) = play_part(part as u64);
        }
        None => beside(),
    });
    let mut lessons = Vec::new();
    for part in taught {
        lessons.append(&mut part.into_inner().unwrap_or_else(PoisonError::into_inner)?);
    }
    Ok(lessons)
}

/// Things that are costly to make, such as players, lent to one game at a time.
pub(super) struct Spares<T>(Mutex<Vec<T>>);

impl<T> Spares<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn lend<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = shelf().pop();
        let mut spare = spare.unwrap_or_else(make);
        let result = work(&mut spare);
        shelf().push(spare);
        result
    }
}
