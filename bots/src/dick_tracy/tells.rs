//! What the next player has given away since its last solve.

use sleuthsim_games::dick_tracy::{CardType, DickTracy, Event};
use sleuthsim_games::{Game, View};

const PASSED: u8 = 1;
const DISCARDED: u8 = 2;
const TOOK: u8 = 4;

/// The public choices of the player after the viewer, who is the one offered its discards.
#[derive(Clone, Copy, Default)]
pub struct Tells {
    /// For each type, a number below 8: whether the player passed it, discarded it, and took it.
    pub signs: [u8; 7],
    /// A bit for each type with any sign.
    pub marked: u8,
    /// The unseen cards that it has drawn one at a time.
    pub draws: u8,
    /// The top discard, unless a take has uncovered it since.
    offered: Option<CardType>,
    events_read: usize,
}

impl Tells {
    /// Catches up with the history.
    #[inline(always)]
    pub fn follow(&mut self, view: View<'_, DickTracy>) {
        let (history, next) = (view.history(), view.seat().next(view.game().players()));
        for event in history.since(self.events_read) {
            match event {
                Event::Discarded { seat, card } => {
                    self.offered = Some(card);
                    if seat == next {
                        self.mark(card, DISCARDED);
                    }
                }
                Event::Took { seat, card } => {
                    self.offered = None;
                    if seat == next {
                        self.mark(card, TOOK);
                    }
                }
                Event::Drew { seat, .. } if seat == next => {
                    self.draws = self.draws.saturating_add(1);
                    if let Some(card) = self.offered {
                        self.mark(card, PASSED);
                    }
                }
                Event::Solved { seat, .. } if seat == next => {
                    *self = Self { offered: self.offered, ..Self::default() };
                }
                Event::Reshuffled { .. } => self.offered = None,
                _ => {}
            }
        }
        self.events_read = history.len();
    }

    #[inline]
    fn mark(&mut self, card: CardType, sign: u8) {
        self.signs[card.index()] |= sign;
        self.marked |= 1 << card.index();
    }
}
