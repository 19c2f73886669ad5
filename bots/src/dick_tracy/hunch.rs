//! Which hidden hands fit the way that the rivals have played.
//!
//! A view's samples deal a rival its unseen cards at random, but a real rival has kept the good
//! ones. So each sample is weighed by the likelihood of that rival's turns since its last solve.
//! That is summed over the cards that it may have drawn, from the last turn backwards.

use std::collections::HashMap;

use sleuthsim_games::dick_tracy::{CardType, DickTracy, Event, Hand, State};
use sleuthsim_games::shared::Pantry;
use sleuthsim_games::{Game, Seat, View};

use super::plan::Plan;
use crate::ponder::{Ponder, Schooling};

/// Between this many and twice as many of a rival's last turns are read. Moving the start in such
/// strides lets the sums of one decision serve the next.
const STRIDE: usize = 8;
/// A larger hand can have come about in too many ways, so only its last turn is read.
const LARGEST_HAND: usize = 12;

impl Ponder for DickTracy {
    const BASE: &'static str = "blocker";
    // After one round the judge's errors decide, and the bot loses four points to its base.
    const ROUNDS: u32 = 3;
    type Habits = Plan;
    type Hunch = Vec<Rival>;

    fn judges() -> &'static Pantry<Schooling<Self>> {
        static JUDGES: Pantry<Schooling<DickTracy>> = Pantry::new();
        &JUDGES
    }

    fn habits(&self) -> Plan {
        Plan::new(self)
    }

    fn read(rivals: &mut Vec<Rival>, view: View<'_, Self>, doubt: f64) -> bool {
        rivals.resize_with(view.game().players() - 1, Rival::default);
        view.rivals().zip(&mut *rivals).for_each(|(seat, rival)| rival.read(view, seat));
        rivals
            .iter_mut()
            .for_each(|rival| rival.aimless = doubt / (1.0 - doubt) * rival.at_random(view));
        rivals.iter().any(|rival| !rival.turns.is_empty())
    }

    fn credence(&self, plan: &Plan, rivals: &mut Vec<Rival>, sample: &State) -> f64 {
        let likelihood = |rival: &mut Rival| {
            let unseen = sample.hand(rival.seat).without(rival.known);
            rival.likelihood(self, plan, rival.turns.len(), unseen) + rival.aimless
        };
        rivals.iter_mut().map(likelihood).product()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// With the top discard that was passed, if that is known.
    Drew(Option<CardType>),
    Took(CardType),
    /// The discard followed a solve.
    Solved,
}

/// A turn that ended in a discard.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    opening: Opening,
    /// The cards that everyone knew it to hold just before the discard.
    known: Hand,
    discarded: CardType,
}

/// What one rival has shown.
#[derive(Default)]
pub struct Rival {
    seat: Seat,
    /// The score that it lacks.
    need: u32,
    known: Hand,
    turns: Vec<Turn>,
    /// What the chance that it plays at random adds to the likelihood of any hand.
    aimless: f64,
    /// By the number of turns, and the unseen cards after them. It is never gone through in order.
    sums: HashMap<(usize, Hand), f64>,
}

impl Rival {
    fn read(&mut self, view: View<'_, DickTracy>, rival: Seat) {
        let (mut turns, mut discards) = (Vec::new(), Vec::new());
        let (mut known, mut opening) = (Hand::EMPTY, Opening::Solved);
        for event in view.history().since(0) {
            match event {
                Event::Drew { .. } => opening = Opening::Drew(discards.last().copied()),
                Event::Took { seat, card } => {
                    opening = Opening::Took(card);
                    discards.pop();
                    if seat == rival {
                        known += card;
                    }
                }
                Event::Discarded { seat, card } => {
                    discards.push(card);
                    if seat == rival {
                        turns.push(Turn { opening, known, discarded: card });
                        known = known.without(card.into());
                    }
                }
                Event::Solved { seat, case } => {
                    opening = Opening::Solved;
                    if seat == rival {
                        turns.clear();
                        known = known.without(view.game().needs(case));
                    }
                }
                Event::TurnedUp { card } => discards.push(card),
                Event::Reshuffled { .. } => discards.clear(),
                _ => {}
            }
        }
        // A position that was set up by hand has a history that does not account for it.
        let skipped = match known == view.known(rival) {
            true if view.hand_size(rival) > LARGEST_HAND => turns.len().saturating_sub(1),
            true => turns.len().saturating_sub(STRIDE) / STRIDE * STRIDE,
            false => turns.len(),
        };
        turns.drain(..skipped);
        let need = view.game().cases_to_win().saturating_sub(view.score(rival));
        if need != self.need || !turns.starts_with(&self.turns) {
            self.sums.clear();
        }
        (self.seat, self.need, self.known, self.turns) = (rival, need, known, turns);
    }

    /// The [likelihood](Self::likelihood) of an average hand, if every choice was made at random.
    fn at_random(&self, view: View<'_, DickTracy>) -> f64 {
        let size = (view.hand_size(self.seat) + 1) as f64;
        let of_turn = |&Turn { opening, known, discarded }: &Turn| {
            let unseen = size - known.len() as f64;
            let opened = match opening {
                Opening::Drew(Some(_)) => unseen / 2.0,
                Opening::Drew(None) => unseen,
                Opening::Took(_) => 0.5,
                Opening::Solved => 1.0,
            };
            let copies = match known.count(discarded) {
                0 => 1.0,
                copies => copies as f64 + unseen / CardType::ALL.len() as f64,
            };
            opened * copies / size
        };
        self.turns.iter().map(of_turn).product()
    }

    /// How well the first `count` turns fit, if they left it these `unseen` cards. Only ratios matter.
    fn likelihood(&mut self, game: &DickTracy, plan: &Plan, count: usize, unseen: Hand) -> f64 {
        let Some(earlier) = count.checked_sub(1) else { return 1.0 };
        if let Some(&sum) = self.sums.get(&(count, unseen)) {
            return sum;
        }
        let (Turn { opening, known, discarded }, need) = (self.turns[earlier], self.need);
        if (unseen + known).count(discarded) == Hand::MOST_COPIES && !known.holds(discarded) {
            return 0.0;
        }
        // The sampler has already taken a card that was not known as picked at random.
        let (held, as_sampled) = match known.holds(discarded) {
            true => (unseen, 1.0),
            false => (unseen + discarded, (unseen.count(discarded) + 1) as f64),
        };
        let takes = |hand, top| f64::from(plan.take_chance(need, hand, top, game.deck()));
        let before = match opening {
            Opening::Solved => 1.0,
            Opening::Took(top) => {
                takes(held + known - top, top) * self.likelihood(game, plan, earlier, held)
            }
            Opening::Drew(top) => {
                let with_draw = |drawn| {
                    let passes = top.map_or(1.0, |top| 1.0 - takes(held + known - drawn, top));
                    let earlier = self.likelihood(game, plan, earlier, held - drawn);
                    held.count(drawn) as f64 * passes * earlier
                };
                held.types().map(with_draw).sum()
            }
        };
        let sum =
            before * f64::from(plan.discard_chance(need, held + known, discarded)) / as_sampled;
        self.sums.insert((count, unseen), sum);
        sum
    }
}
