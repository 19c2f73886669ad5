//! What a seat may know.

use serde::Serialize;

use super::{CardType, Case, DickTracy, Event, Hand, Phase};
use crate::{Seat, View};

/// What one seat may know now, as plain data. Each field is a method of the [`View`] too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Observation {
    /// The number of this turn, counted from 1.
    pub turn: u32,
    /// What the player to act must decide.
    pub phase: Phase,
    /// This seat's cards.
    pub hand: Hand,
    /// The card that can be taken.
    pub top_discard: Option<CardType>,
    /// The discard pile, with the top card last.
    pub discards: Vec<CardType>,
    /// The cards of solved cases that still lie on the table.
    pub solved_cards: Hand,
    /// How many cards the draw pile has.
    pub pile_size: usize,
    /// The cards that are in the draw pile or unseen in rivals' hands.
    pub unseen: Hand,
    /// How often the draw pile has been made anew.
    pub reshuffles: u32,
    /// What is public about each seat, this one included.
    pub seats: Vec<SeatObservation>,
}

/// What everyone knows of one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SeatObservation {
    /// Which seat.
    pub seat: Seat,
    /// How many cards it holds.
    pub hand_size: usize,
    /// The cards that it took from the discard pile and must still hold.
    pub known: Hand,
    /// Its solved cases, by worth.
    pub score: u32,
    /// The keys of its solved cases, oldest first.
    pub solved: Vec<String>,
}

impl<'a> View<'a, DickTracy> {
    /// The number of this turn, counted from 1; once the game is over, of its last.
    #[inline]
    pub fn turn(self) -> u32 {
        self.state.turns + u32::from(self.phase() != Phase::Over)
    }

    /// What the player to act must decide.
    #[inline]
    pub fn phase(self) -> Phase {
        self.state.phase
    }

    /// This seat's cards.
    #[inline]
    pub fn hand(self) -> Hand {
        self.state.hand(self.seat())
    }

    /// The card that can be taken.
    #[inline]
    pub fn top_discard(self) -> Option<CardType> {
        self.discards().last().copied()
    }

    /// The discard pile, with the top card last.
    #[inline]
    pub fn discards(self) -> &'a [CardType] {
        self.state.discards()
    }

    /// The cards of solved cases that still lie on the table.
    #[inline]
    pub fn solved_cards(self) -> Hand {
        self.state.solved_cards()
    }

    /// How many cards the draw pile has.
    #[inline]
    pub fn pile_size(self) -> usize {
        self.state.pile.size()
    }

    /// The cards that are in the draw pile or unseen in rivals' hands: the deck, less this seat's
    /// hand, the face-up cards and the [known](Self::known) cards of its rivals.
    #[inline]
    pub fn unseen(self) -> Hand {
        let holdings = &self.state.holdings;
        let in_hands: Hand = holdings.iter().map(|holding| holding.unseen()).sum();
        self.state.pile() + in_hands - holdings[self.seat().index()].unseen()
    }

    /// How often the draw pile has been made anew.
    #[inline]
    pub fn reshuffles(self) -> u32 {
        self.state.reshuffles
    }

    /// How many cards `seat` holds.
    #[inline]
    pub fn hand_size(self, seat: Seat) -> usize {
        self.state.hand(seat).len()
    }

    /// The cards that `seat` took from the discard pile and must still hold. Laying down a card of
    /// such a type counts as giving up the known one.
    #[inline]
    pub fn known(self, seat: Seat) -> Hand {
        self.state.holdings[seat.index()].known
    }

    /// The cases that `seat` has solved, oldest first. This one reads the history.
    pub fn solved(self, seat: Seat) -> impl Iterator<Item = Case> + use<'a> {
        self.history().since(0).filter_map(move |event| match event {
            Event::Solved { seat: solver, case } if solver == seat => Some(case),
            _ => None,
        })
    }
}

impl Observation {
    pub(super) fn of(view: View<'_, DickTracy>) -> Self {
        let game = view.game();
        let public = |seat| SeatObservation {
            seat,
            hand_size: view.hand_size(seat),
            known: view.known(seat),
            score: view.score(seat),
            solved: view.solved(seat).map(|case| game.key(case).to_owned()).collect(),
        };
        Self {
            turn: view.turn(),
            phase: view.phase(),
            hand: view.hand(),
            top_discard: view.top_discard(),
            discards: view.discards().to_vec(),
            solved_cards: view.solved_cards(),
            pile_size: view.pile_size(),
            unseen: view.unseen(),
            reshuffles: view.reshuffles(),
            seats: Seat::all(game.players).map(public).collect(),
        }
    }
}
