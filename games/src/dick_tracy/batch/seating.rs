//! Which bot has each seat in each lane.

use std::sync::Arc;

use super::bot::{AnyBatchBot, Question};
use crate::dick_tracy::DickTracy;
use crate::lanes::{Bytes, Mask, Minds, Row, Simd};
use crate::{AnyBot, BotError};

pub(super) struct Seating {
    /// Each bot of the line-up once, so that its copies are asked together.
    bots: Vec<Arc<dyn AnyBatchBot>>,
    /// For each place of the line-up, a position in `bots`.
    places: Vec<u8>,
    /// For each seat, a position in `bots` and what those keep.
    seats: Vec<(Row, Minds)>,
}

impl Seating {
    /// Gives none unless every bot has a batch form.
    pub fn new(line_up: &[AnyBot<DickTracy>]) -> Option<Self> {
        let (mut bots, mut places) = (Vec::<Arc<dyn AnyBatchBot>>::new(), Vec::new());
        for bot in line_up {
            let bot = bot.batch_form()?;
            let position = bots.iter().position(|earlier| Arc::ptr_eq(earlier, bot));
            places.push(position.unwrap_or(bots.len()) as u8);
            bots.extend(position.is_none().then(|| Arc::clone(bot)));
        }
        let slots = bots.iter().map(|bot| bot.slots()).max()?;
        let seats = line_up.iter().map(|_| (Row::ZERO, Minds::new(slots))).collect();
        Some(Self { bots, places, seats })
    }

    /// Empties the minds of all seats in `lanes`.
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, lanes: Mask<S>) {
        for (_, minds) in &mut self.seats {
            minds.forget(lanes);
        }
    }

    /// `seating` has the place of the bot at each seat.
    #[inline(always)]
    pub fn sit_in(&mut self, lane: usize, seating: &[u8]) {
        for ((seated, _), &place) in self.seats.iter_mut().zip(seating) {
            seated[lane] = self.places[usize::from(place)];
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
        for (position, bot) in self.bots.iter().enumerate() {
            let asked = seated.get(lanes.simd()).equals(position as u8).lanes().among(all_asked);
            if !asked.is_empty() {
                bot.answer(question, asked, minds, &mut answers)?;
            }
        }
        Ok(answers.get(lanes.simd()))
    }
}
