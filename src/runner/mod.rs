//! Plays an experiment on many threads, and merges the results in the order of the deals.
//!
//! Timing decides how the deals are cut into blocks. It never decides a result: tallies are exact,
//! and only a completed prefix of the deals is ever kept.

mod pace;
mod worker;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use pace::Pace;
pub(crate) use worker::blame;
use worker::{Block, Crew, Piece};

use crate::Error;
use crate::experiment::Plan;
use crate::tally::Tally;

/// How often the observer is asked whether to stop.
const POLL: Duration = Duration::from_millis(40);
/// How long a finished run waits for games that it no longer needs, so that their bots shut down.
const WIND_DOWN: Duration = Duration::from_millis(150);
/// Tasks handed out at once for each thread: enough to work on while a checkpoint is written.
const TASKS_PER_THREAD: usize = 4;
/// Blocks that may wait for an earlier one, for each thread. This bounds the memory.
const BLOCKS_PER_THREAD: usize = 16;

/// Follows a run. It is called on the thread that started the run.
pub(crate) trait Observer {
    /// Takes the next rows of `games.csv`.
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error>;
    /// Is shown the tally of all rows so far, many times a second.
    fn advanced(&mut self, tally: &Tally) -> Result<(), Error>;
    fn should_stop(&mut self) -> bool;
}

/// Why the playing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Complete,
    Interrupted,
}

/// Extends `tally` to the deal at position `end`, or until a comparison is decided.
///
/// After an interruption or a failed game, `tally` holds every deal before the first missing one.
pub(crate) fn play(
    plan: &Arc<Plan>,
    tally: &mut Tally,
    end: u64,
    threads: usize,
    observer: &mut dyn Observer,
) -> Result<End, Error> {
    let games = plan.experiment.games_within(&(tally.deals.end..end));
    let threads = threads.min(usize::try_from(games).unwrap_or(usize::MAX)).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    let pool =
        pool.map_err(|error| Error::Failed(format!("cannot start {threads} threads: {error}")))?;
    let (sender, receiver) = channel();
    let mut schedule = Schedule {
        crew: Arc::new(Crew::new(Arc::clone(plan), threads)),
        pace: Pace::new(&plan.experiment, threads),
        unplayed: tally.deals.end..end,
        waiting: BTreeMap::new(),
        tasks: 0,
        pool,
        sender,
        receiver,
    };
    let end = schedule.run(tally, observer);
    schedule.wind_down();
    end
}

/// What a task sends back.
struct Done {
    first_deal: u64,
    work: Work,
    games: u64,
    took: Duration,
}

enum Work {
    Block(Box<Block>),
    Piece(Piece),
}

/// A block that has been handed out and not merged yet.
enum Waiting {
    /// These pieces of it are back.
    Playing(Vec<Piece>),
    Ready(Box<Block>),
}

struct Schedule {
    crew: Arc<Crew>,
    pace: Pace,
    unplayed: Range<u64>,
    /// By the position of the first deal.
    waiting: BTreeMap<u64, Waiting>,
    tasks: usize,
    pool: rayon::ThreadPool,
    sender: Sender<Done>,
    receiver: Receiver<Done>,
}

impl Schedule {
    fn run(&mut self, tally: &mut Tally, observer: &mut dyn Observer) -> Result<End, Error> {
        let crew = Arc::clone(&self.crew);
        let experiment = &crew.plan.experiment;
        loop {
            let is_decided =
                tally.comparison.as_ref().is_some_and(|tally| tally.is_decided(experiment));
            if is_decided || tally.deals.end >= self.unplayed.end {
                return Ok(End::Complete);
            }
            if observer.should_stop() {
                return Ok(End::Interrupted);
            }
            self.hand_out();
            if let Some(block) = self.take_ready() {
                observer.rows(&block.rows)?;
                tally.merge(&block.tally);
                if let Some(failure) = block.failure {
                    // A terminal's Ctrl-C can reach a bot's process a moment before it reaches us.
                    return if observer.should_stop() {
                        Ok(End::Interrupted)
                    } else {
                        Err(failure)
                    };
                }
            } else if let Ok(done) = self.receiver.recv_timeout(POLL) {
                self.receive(done);
                continue;
            }
            observer.advanced(tally)?;
        }
    }

    fn hand_out(&mut self) {
        let threads = self.pool.current_num_threads();
        while !self.unplayed.is_empty()
            && self.tasks < threads * TASKS_PER_THREAD
            && self.waiting.len() < threads * BLOCKS_PER_THREAD
        {
            let first = self.unplayed.start;
            let deals = first..first + self.pace.deals(&self.unplayed);
            self.unplayed.start = deals.end;
            self.waiting.insert(first, Waiting::Playing(Vec::new()));
            let (slots, pieces) = (self.crew.slots(), self.pace.pieces(self.crew.slots()));
            if pieces == 1 || deals.end > first + 1 {
                let games = self.crew.plan.experiment.games_within(&deals);
                self.spawn(first, games, move |crew| Work::Block(crew.play_block(deals).into()));
                continue;
            }
            for piece in 0..pieces {
                let slots = slots * piece / pieces..slots * (piece + 1) / pieces;
                self.spawn(first, slots.len() as u64, move |crew| {
                    Work::Piece(crew.play(first..first + 1, slots))
                });
            }
        }
    }

    fn spawn(
        &mut self,
        first_deal: u64,
        games: u64,
        task: impl FnOnce(&Crew) -> Work + Send + 'static,
    ) {
        let (crew, sender) = (Arc::clone(&self.crew), self.sender.clone());
        self.tasks += 1;
        self.pool.spawn_fifo(move || {
            let started = Instant::now();
            let work = task(&crew);
            // The run's own thread should hold the last reference, and so shut the bots down.
            drop(crew);
            // Nobody listens once the run has stopped.
            let _ = sender.send(Done { first_deal, work, games, took: started.elapsed() });
        });
    }

    fn receive(&mut self, done: Done) {
        self.tasks -= 1;
        self.pace.record(done.games, done.took);
        let waiting = self.waiting.get_mut(&done.first_deal).expect("every task is waited for");
        match (done.work, &mut *waiting) {
            (Work::Piece(piece), Waiting::Playing(pieces)) => {
                pieces.push(piece);
                if pieces.iter().map(|piece| piece.slots.len()).sum::<usize>() == self.crew.slots()
                {
                    *waiting = Waiting::Ready(
                        self.crew.assemble(done.first_deal, std::mem::take(pieces)).into(),
                    );
                }
            }
            (Work::Block(block), _) => *waiting = Waiting::Ready(block),
            (Work::Piece(_), Waiting::Ready(_)) => {
                unreachable!("a block is ready only after its last piece")
            }
        }
    }

    /// The next block in the order of the deals, if it has been played.
    fn take_ready(&mut self) -> Option<Box<Block>> {
        let next =
            self.waiting.first_entry().filter(|next| matches!(next.get(), Waiting::Ready(_)))?;
        if let Waiting::Ready(block) = next.remove() { Some(block) } else { None }
    }

    /// A slow bot cannot be stopped within a turn, so its thread is left to end by itself.
    fn wind_down(self) {
        self.crew.cancel.store(true, Ordering::Relaxed);
        let deadline = Instant::now() + WIND_DOWN;
        for _ in 0..self.tasks {
            if self
                .receiver
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .is_err()
            {
                break;
            }
        }
    }
}
