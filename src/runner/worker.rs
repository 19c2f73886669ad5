//! What a thread does with a task: plays games, and turns them into a tally and rows.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use sleuthsim_games::Seat;

use crate::balance::{self, Surveys, Watched};
use crate::engine::{Halt, Sitting, Table, panic_message};
use crate::experiment::{Experiment, Plan};
use crate::output::GameRows;
use crate::tally::{Records, Tally};
use crate::{Error, GameError};

/// Deals played before they are tallied: few enough to stay in cache. Not a power of two, which
/// would put all columns in one cache set.
const CHUNK_DEALS: u64 = 1_000;
/// Bounds a chunk's memory in an experiment with many matchups.
const CHUNK_GAMES: u64 = 20_000;

/// One rotation of one matchup: a game that every deal has.
#[derive(Clone, Copy)]
struct Slot {
    matchup: usize,
    rotation: u32,
}

/// Some slots, played on some deals.
pub(super) struct Piece {
    pub slots: Range<usize>,
    records: Vec<Records>,
    /// The position of the first deal that is not complete.
    end: u64,
    failure: Option<Error>,
}

/// Consecutive deals in every matchup, up to the first failure if there was one.
pub(super) struct Block {
    pub tally: Tally,
    pub rows: Vec<u8>,
    pub failure: Option<Error>,
}

/// One thread's table for each matchup, set up when first needed.
type Tables = Vec<Option<Box<dyn Table>>>;

/// What all threads of a run share.
pub(super) struct Crew {
    pub plan: Arc<Plan>,
    pub cancel: AtomicBool,
    slots: Vec<Slot>,
    rows: Option<GameRows>,
    surveys: Arc<Surveys>,
    tables: Vec<Mutex<Tables>>,
}

impl Crew {
    pub fn new(plan: Arc<Plan>, threads: usize) -> Self {
        let experiment = &plan.experiment;
        let slots_of =
            |(matchup, rotations)| (0..rotations).map(move |rotation| Slot { matchup, rotation });
        // If setting up a table panics, it does so again for the first game, which reports that.
        let survey = |matchup: usize| {
            let survey = || plan.line_ups[matchup].table().survey(balance::depth(experiment));
            catch_unwind(AssertUnwindSafe(survey)).unwrap_or_default()
        };
        Self {
            surveys: Arc::new(Surveys::new(experiment, survey)),
            cancel: AtomicBool::new(false),
            slots: experiment
                .matchups
                .iter()
                .map(|matchup| matchup.rotations)
                .enumerate()
                .flat_map(slots_of)
                .collect(),
            rows: experiment.per_game.then(|| GameRows::new(experiment)),
            tables: (0..threads).map(|_| Mutex::default()).collect(),
            plan,
        }
    }

    /// The number of games in one deal, over all matchups.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn play_block(&self, deals: Range<u64>) -> Block {
        let mut block = self.empty_block(deals.start);
        let chunk = (CHUNK_GAMES / self.slots() as u64).clamp(1, CHUNK_DEALS);
        while block.failure.is_none() && block.tally.deals.end < deals.end {
            let first = block.tally.deals.end;
            self.add(&mut block, self.play(first..deals.end.min(first + chunk), 0..self.slots()));
        }
        block
    }

    /// Joins the pieces of the one deal at position `deal`.
    pub fn assemble(&self, deal: u64, mut pieces: Vec<Piece>) -> Block {
        pieces.sort_by_key(|piece| piece.slots.start);
        let mut whole =
            Piece { slots: 0..self.slots(), records: Vec::new(), end: deal + 1, failure: None };
        for piece in pieces {
            whole.records.extend(piece.records);
            whole.end = whole.end.min(piece.end);
            whole.failure = whole.failure.or(piece.failure);
        }
        let mut block = self.empty_block(deal);
        self.add(&mut block, whole);
        block
    }

    fn empty_block(&self, first: u64) -> Block {
        Block { tally: Tally::new(&self.plan.experiment, first), rows: Vec::new(), failure: None }
    }

    fn add(&self, block: &mut Block, piece: Piece) {
        let (experiment, first) = (&self.plan.experiment, block.tally.deals.start);
        let added = catch_unwind(AssertUnwindSafe(|| {
            if let Some(rows) = &self.rows {
                rows.write(
                    experiment,
                    block.tally.deals.end..piece.end,
                    &piece.records,
                    &mut block.rows,
                );
            }
            block.tally.add(experiment, &self.surveys, piece.end, &piece.records);
        }));
        block.failure = piece.failure;
        if let Err(panic) = added {
            let failure = Error::Failed(format!(
                "the results could not be added up: {}",
                panic_message(&*panic)
            ));
            *block = Block { failure: Some(failure), ..self.empty_block(first) };
        }
    }

    /// After a failure it plays on, but only earlier deals, so that the failure reported is the
    /// first in the order of the games whatever the size of the blocks.
    pub fn play(&self, mut deals: Range<u64>, slots: Range<usize>) -> Piece {
        let thread = rayon::current_thread_index().expect("tasks run in the pool");
        let mut tables = self.tables[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let experiment = &self.plan.experiment;
        tables.resize_with(experiment.matchups.len(), || None);
        let (mut all_records, mut failure) = (Vec::new(), None);
        for &slot in &self.slots[slots.clone()] {
            let matchup = &experiment.matchups[slot.matchup];
            let count = experiment.deals_within(matchup, &deals);
            let mut records = Records::new(matchup, count as usize);
            let table = &mut tables[slot.matchup];
            let play =
                || self.play_slot(slot, deals.start..deals.start + count, table, &mut records);
            let cause = match catch_unwind(AssertUnwindSafe(play)) {
                Ok(Ok(())) => None,
                Ok(Err(Halt::Fault(fault))) => Some(fault.to_string()),
                Ok(Err(Halt::Cancelled)) => Some("the run was stopped".to_owned()),
                Err(panic) => Some(panic_message(&*panic)),
            };
            if let Some(mut cause) = cause {
                let complete =
                    if experiment.balance { records.watched.len() } else { records.len() };
                if complete < records.len() {
                    cause += " (when --balance played it again, with other seeds for the bots)";
                }
                deals.end = deals.start + complete as u64;
                let seat = table.take().and_then(|table| table.active_seat());
                failure =
                    Some(blame(experiment, slot.matchup, deals.end, slot.rotation, seat, cause));
            }
            all_records.push(records);
        }
        Piece { slots, records: all_records, end: deals.end, failure }
    }

    fn play_slot(
        &self,
        slot: Slot,
        deals: Range<u64>,
        table: &mut Option<Box<dyn Table>>,
        records: &mut Records,
    ) -> Result<(), Halt> {
        if deals.is_empty() {
            return Ok(());
        }
        let experiment = &self.plan.experiment;
        let matchup = &experiment.matchups[slot.matchup];
        let table = table.get_or_insert_with(|| self.plan.line_ups[slot.matchup].table());
        let seating = &mut [0; Seat::LIMIT][..matchup.players()];
        let depth = self
            .surveys
            .of(slot.matchup)
            .filter(|survey| survey.takes_notes())
            .map(|_| balance::depth(experiment));
        let take_notes = |table: &dyn Table, records: &mut Records| {
            if let Some(depth) = depth {
                table.take_notes(depth, &mut records.noted.notes);
                records.noted.close_game();
            }
        };
        for deal in deals.map(|position| experiment.deal(position)) {
            matchup.seat(deal, slot.rotation, seating);
            let sitting = Sitting {
                deal,
                seating,
                on_bot_error: experiment.on_bot_error,
                cancel: &self.cancel,
            };
            if experiment.balance {
                let (ending, course) = table.watch(sitting)?;
                records.push(&ending, seating);
                take_notes(&**table, records);
                records
                    .watched
                    .push(Watched { course, second_winner: table.second_winner(sitting)? });
            } else {
                records.push(&table.play(sitting)?, seating);
                take_notes(&**table, records);
            }
        }
        Ok(())
    }
}

/// The error for a game that the bot at `seat`, or else the engine, could not finish.
pub(crate) fn blame(
    experiment: &Experiment,
    position: usize,
    deal: u64,
    rotation: u32,
    seat: Option<Seat>,
    cause: String,
) -> Error {
    let matchup = &experiment.matchups[position];
    let mut seating = vec![0; matchup.players()];
    matchup.seat(experiment.deal(deal), rotation, &mut seating);
    Error::Game(Box::new(GameError {
        bot: seat.map(|seat| (seat, matchup.label(seating[seat.index()].into()).to_owned())),
        cause,
        seed: experiment.seed,
        matchup: position + 1,
        game_number: matchup.game_number(deal, rotation),
        advice: String::new(),
    }))
}
