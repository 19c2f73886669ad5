//! What a thread does with a task: plays games, and turns them into a tally and rows.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::audience::Scribe;
use crate::error::GameError;
use crate::play::{Plan, Played};
use crate::tally::{Surveys, Tally};

/// Deals played before they are tallied: few enough to stay in cache. Not a power of two, which
/// would put all columns in one cache set.
const CHUNK_DEALS: u64 = 2_000;
/// Bounds a chunk's memory in an experiment with many matchups.
const CHUNK_GAMES: u64 = 20_000;

/// glibc gives free memory back to the system once it exceeds twice the largest block freed so far
/// (see `M_MMAP_THRESHOLD` in mallopt(3)). Without this block, which is never touched, each chunk
/// would fault its pages in anew.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

/// What all threads of a run share.
///
/// A *slot* is one rotation of one matchup: a game that every deal has.
pub(super) struct Crew {
    pub plan: Arc<Plan>,
    pub cancel: AtomicBool,
    pub slots: usize,
    scribe: Option<Scribe>,
    surveys: Arc<Surveys>,
}

/// Consecutive deals in every matchup, up to the first failure if there was one.
pub(super) struct Block {
    pub tally: Tally,
    pub rows: Vec<u8>,
    pub failure: Option<Box<GameError>>,
}

impl Crew {
    pub fn new(plan: Arc<Plan>, scribe: Option<Scribe>) -> Self {
        keep_freed_memory();
        Self {
            surveys: Arc::new(Surveys::new(plan.surveys())),
            cancel: AtomicBool::new(false),
            slots: plan.experiment.matchups.iter().map(|matchup| matchup.rotations as usize).sum(),
            scribe,
            plan,
        }
    }

    /// The most deals whose games are held at once, before they are tallied.
    pub fn chunk(&self) -> u64 {
        (CHUNK_GAMES / self.slots as u64).clamp(1, CHUNK_DEALS)
    }

    /// About how much memory one [`Block`] takes.
    pub fn block_bytes(&self) -> usize {
        self.surveys.tally_bytes(self.plan.experiment.matchups.len())
    }

    pub fn play_block(&self, deals: Range<u64>) -> Block {
        let mut tally = Tally::new(&self.plan.experiment, deals.start);
        let (mut rows, mut failure) = (Vec::new(), None);
        while failure.is_none() && tally.deals.end < deals.end {
            let chunk = tally.deals.end..deals.end.min(tally.deals.end + self.chunk());
            let played = self.play(chunk, 0..self.slots);
            self.add(&played, &mut tally, &mut rows);
            failure = played.failure;
        }
        Block { tally, rows, failure }
    }

    /// `played` has every slot, on the deals that follow those of `tally`.
    pub fn add(&self, played: &Played, tally: &mut Tally, rows: &mut Vec<u8>) {
        let experiment = &self.plan.experiment;
        if let Some(scribe) = &self.scribe {
            scribe(experiment, tally.deals.end..played.end, &played.endings, rows);
        }
        tally.add(experiment, &self.surveys, played.end, &played.endings);
    }

    pub fn play(&self, deals: Range<u64>, slots: Range<usize>) -> Played {
        let experiment = &self.plan.experiment;
        let (mut all, mut next_slot) = (Played::up_to(deals.end), 0);
        for (position, matchup) in experiment.matchups.iter().enumerate() {
            let own = next_slot..next_slot + matchup.rotations as usize;
            next_slot = own.end;
            let rotation = |slot: usize| (slot.clamp(own.start, own.end) - own.start) as u32;
            let rotations = rotation(slots.start)..rotation(slots.end);
            if rotations.is_empty() {
                continue;
            }
            // After a failure, only earlier deals can change which failure is the first.
            let count = experiment.deals_within(matchup, &(deals.start..all.end));
            let notes = self.surveys.of(position).filter(|survey| survey.takes_notes());
            let (deals, depth) =
                (deals.start..deals.start + count, notes.map(|_| experiment.depth()));
            all.append(self.plan.play(position, deals, rotations, depth, &self.cancel));
        }
        all
    }
}
