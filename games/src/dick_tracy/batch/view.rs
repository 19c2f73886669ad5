//! What a seat may know of each game of a batch.

use super::hands::{Hands, NONE};
use super::last_turn::LastTurn;
use super::state::States;
use crate::dick_tracy::{DickTracy, Phase};
use crate::lanes::{Bytes, LANES, Mask, Operand, Row, Simd};
use crate::{Game, Seat};

/// The moment that all games of a batch are at.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub seat: Seat,
    pub phase: Phase,
}

/// What one seat may know of each game that its bot is [asked](Self::asked) about.
///
/// A method with the name of one of [`View`](crate::View) gives the same fact for each lane. The
/// states behind it are out of reach:
///
/// ```compile_fail,E0616
/// # use sleuthsim_games::{dick_tracy::batch::BatchView, lanes::Simd};
/// fn peek<S: Simd>(view: BatchView<'_, S>) {
///     let _ = view.states;
/// }
/// ```
#[derive(Clone, Copy)]
pub struct BatchView<'a, S: Simd> {
    pub(super) states: &'a States,
    pub(super) moment: Moment,
    pub(super) asked: Mask<S>,
}

impl<'a, S: Simd> BatchView<'a, S> {
    /// The compiled rules, which are no secret.
    #[inline(always)]
    pub fn game(self) -> &'a DickTracy {
        &self.states.game
    }

    /// Whose view this is.
    #[inline(always)]
    pub fn seat(self) -> Seat {
        self.moment.seat
    }

    /// The other seats, starting with the one that plays next after this one.
    #[inline(always)]
    pub fn rivals(self) -> impl Iterator<Item = Seat> + Clone + use<S> {
        self.seat().others(self.game().players())
    }

    /// The number of this turn, counted from 1. It stays at 255 once it is there.
    #[inline(always)]
    pub fn turn(self) -> Bytes<S> {
        self.states.turn.get(self.simd())
    }

    /// What must be decided.
    #[inline(always)]
    pub fn phase(self) -> Phase {
        self.moment.phase
    }

    /// The games in which the bot must decide. In other lanes it is shown no secrets, and its answer
    /// is ignored.
    #[inline(always)]
    pub fn asked(self) -> Mask<S> {
        self.asked
    }

    /// `value` in every lane.
    #[inline(always)]
    pub fn all(self, value: u8) -> Bytes<S> {
        value.in_lanes(self.simd())
    }

    /// A value for each lane: the way back from [`Bytes::to_array`].
    #[inline(always)]
    pub fn each(self, values: [u8; LANES]) -> Bytes<S> {
        Row(values).get(self.simd())
    }

    /// This seat's cards.
    #[inline(always)]
    pub fn hand(self) -> Hands<S> {
        // In a lane that is not asked, a rival of this bot may have the seat.
        self.states.holdings[self.seat().index()].hand.get(self.simd()).only(self.asked)
    }

    /// The first case in table order that this seat's cards solve, or [`NONE`].
    #[inline(always)]
    pub fn first_solvable(self) -> Bytes<S> {
        self.states.cases.first_solvable(self.simd(), &self.hand())
    }

    /// The card that can be taken, or [`NONE`].
    #[inline(always)]
    pub fn top_discard(self) -> Bytes<S> {
        self.states.discards.top(self.simd())
    }

    /// Where there is a card to take.
    #[inline(always)]
    pub fn can_take(self) -> Mask<S> {
        !self.top_discard().equals(NONE)
    }

    /// The cards of the discard pile, without their order.
    #[inline(always)]
    pub fn discards(self) -> Hands<S> {
        self.states.discards.cards.get(self.simd())
    }

    /// The cards of solved cases that still lie on the table.
    #[inline(always)]
    pub fn solved_cards(self) -> Hands<S> {
        self.states.solved_cards.get(self.simd())
    }

    /// How many cards the draw pile has.
    #[inline(always)]
    pub fn pile_size(self) -> Bytes<S> {
        self.states.piles.sizes.get(self.simd())
    }

    /// The cards that are in the draw pile or unseen in rivals' hands.
    #[inline(always)]
    pub fn unseen(self) -> Hands<S> {
        let mut unseen = Hands::all(self.simd(), self.game().deck());
        unseen.take(&self.hand());
        unseen.take(&self.discards());
        unseen.take(&self.solved_cards());
        for rival in self.rivals() {
            unseen.take(&self.known(rival));
        }
        unseen
    }

    /// How many cards `seat` holds.
    #[inline(always)]
    pub fn hand_size(self, seat: Seat) -> Bytes<S> {
        self.states.holdings[seat.index()].hand.get(self.simd()).size()
    }

    /// The cards that `seat` took from the discard pile and must still hold.
    #[inline(always)]
    pub fn known(self, seat: Seat) -> Hands<S> {
        self.states.holdings[seat.index()].known.get(self.simd())
    }

    /// The solved cases of `seat`, by worth.
    #[inline(always)]
    pub fn score(self, seat: Seat) -> Bytes<S> {
        self.states.holdings[seat.index()].score.get(self.simd())
    }

    /// What everyone saw of the latest turn of `rival`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn last_turn(self, rival: Seat) -> LastTurn<S> {
        self.states.holdings[rival.index()].deeds.get(self.simd())
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.asked.simd()
    }
}
