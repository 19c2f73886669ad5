//! A seat's memory and random stream in each game of a batch.

use super::{Bytes, LANES, LaneSet, Mask, Operand, Row, Simd, Streams};
use crate::{Deal, Seat};

/// What the bots at one seat keep, each in its own lanes.
pub(crate) struct Minds {
    memory: Vec<Row>,
    streams: Streams,
    /// A stream is seeded for its first draw, which many bots never make.
    seeded: LaneSet,
}

impl Minds {
    /// With room for `slots` bytes in each game.
    pub fn new(slots: usize) -> Self {
        let memory = vec![Row::ZERO; slots];
        Self { memory, streams: Streams::UNSEEDED, seeded: LaneSet::default() }
    }

    /// Forgets the games that were in `lanes`.
    #[inline(always)]
    pub fn forget<S: Simd>(&mut self, lanes: Mask<S>) {
        self.seeded = self.seeded.without(lanes.lanes());
        for slot in &mut self.memory {
            slot.set_in(lanes, 0);
        }
    }

    /// The part that belongs to the games in the lanes `asked`.
    #[inline(always)]
    pub fn open<'a, S: Simd>(
        &'a mut self,
        deals: &'a [Deal; LANES],
        seat: Seat,
        asked: Mask<S>,
    ) -> Mind<'a, S> {
        Mind { minds: self, deals, seat, asked }
    }
}

/// A seat's memory and random stream, in each game that the bot is asked about.
///
/// Other lanes are out of reach: they read as 0, and are left as they are.
pub struct Mind<'a, S: Simd> {
    minds: &'a mut Minds,
    deals: &'a [Deal; LANES],
    seat: Seat,
    asked: Mask<S>,
}

impl<S: Simd> Mind<'_, S> {
    /// What was last put in `slot` during each game, or 0. The bot must have declared that slot.
    #[inline(always)]
    pub fn recall(&self, slot: usize) -> Bytes<S> {
        self.minds.memory[slot].get(self.asked.simd()).only(self.asked)
    }

    /// Keeps `value` in `slot` for the rest of each game. The bot must have declared that slot.
    #[inline(always)]
    pub fn remember(&mut self, slot: usize, value: impl Operand<S>) {
        self.minds.memory[slot].set_in(self.asked, value);
    }

    /// [`Rng::below`](crate::Rng::below) in the lanes of `drawing`. The others draw nothing, and
    /// get 0.
    #[inline(always)]
    pub fn below(&mut self, bound: impl Operand<S>, drawing: Mask<S>) -> Bytes<S> {
        let (simd, drawing) = (drawing.simd(), drawing & self.asked);
        let (bounds, lanes) = (bound.in_lanes(simd).to_array(), drawing.lanes());
        self.streams(lanes).below(simd, lanes, |lane| bounds[lane]).get(simd).only(drawing)
    }

    /// [`Rng::chance`](crate::Rng::chance) in the lanes of `drawing`. The others draw nothing, and
    /// say no.
    #[inline(always)]
    pub fn chance(&mut self, probability: f64, drawing: Mask<S>) -> Mask<S> {
        let lanes = (drawing & self.asked).lanes();
        let drawn = self.streams(lanes).singly(lanes, |rng, _| rng.chance(probability).into());
        drawn.get(drawing.simd()).equals(1)
    }

    #[inline(always)]
    fn streams(&mut self, lanes: LaneSet) -> &mut Streams {
        for lane in lanes.without(self.minds.seeded).iter() {
            self.minds.streams.set(lane, &self.deals[lane].bot_stream(self.seat));
        }
        self.minds.seeded = self.minds.seeded.and(lanes);
        &mut self.minds.streams
    }
}
