//! Which bot has each seat in each lane.

use std::sync::Arc;

use super::bot::{AnyBatchBot, Question};
use crate::dick_tracy::DickTracy;
use crate::lanes::{Bytes, LaneSet, Mask, Minds, Row, Simd};
use crate::{AnyBot, BotError};

pub(super) struct Seating {
    /// Each bot of the line-up once, so that its copies are asked together.
    bots: Vec<Arc<dyn AnyBatchBot>>,
    /// For each place of the line-up, a position in `bots`.
    places: Vec<usize>,
    /// For each seat, the lanes in which each of `bots` has it, and what they keep there.
    seats: Vec<(Vec<LaneSet>, Minds)>,
}

impl Seating {
    /// Gives none unless every bot has a batch form.
    pub fn new(line_up: &[AnyBot<DickTracy>]) -> Option<Self> {
        let (mut bots, mut places) = (Vec::<Arc<dyn AnyBatchBot>>::new(), Vec::new());
        for bot in line_up {
            let bot = bot.batch_form()?;
            let position = bots.iter().position(|earlier| Arc::ptr_eq(earlier, bot));
            places.push(position.unwrap_or(bots.len()));
            bots.extend(position.is_none().then(|| Arc::clone(bot)));
        }
        let slots = bots.iter().map(|bot| bot.slots()).max()?;
        let seat = |_| (vec![LaneSet::default(); bots.len()], Minds::new(slots));
        let seats = line_up.iter().map(seat).collect();
        Some(Self { bots, places, seats })
    }

    /// Empties all seats in `lanes`.
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, lanes: Mask<S>) {
        let emptied = lanes.lanes();
        for (seated, minds) in &mut self.seats {
            seated.iter_mut().for_each(|own| *own = own.without(emptied));
            minds.forget(lanes);
        }
    }

    /// `seating` has the place of the bot at each seat.
    #[inline(always)]
    pub fn sit_in(&mut self, lane: usize, seating: &[u8]) {
        for ((seated, _), &place) in self.seats.iter_mut().zip(seating) {
            let own = &mut seated[self.places[usize::from(place)]];
            *own = own.with(lane);
        }
    }

    /// The answer of whichever bot has the acting seat in each of `lanes`, and 0 in the others.
    #[inline(always)]
    pub fn ask<S: Simd>(
        &mut self,
        question: &Question<'_>,
        lanes: Mask<S>,
    ) -> Result<Bytes<S>, BotError> {
        let (seated, minds) = &mut self.seats[question.moment.seat.index()];
        let (mut answers, all_asked) = (Row::ZERO, lanes.lanes());
        for (bot, own) in self.bots.iter().zip(seated) {
            let asked = own.among(all_asked);
            if !asked.is_empty() {
                bot.answer(question, asked, minds, &mut answers)?;
            }
        }
        Ok(answers.get(lanes.simd()))
    }
}
