//! How likely each type is to be drawn.

use sleuthsim_games::dick_tracy::{DickTracy, Hand, Phase};
use sleuthsim_games::{Game, View};

use super::by_type::{ByType, counts};

/// How much of a type's surplus or shortage is expected to last, with a large draw pile.
const TRUST: f32 = 0.8;
/// With cards for this many rounds in the draw pile, the coming reshuffle halves that trust.
const ROUNDS_TO_HALF_TRUST: f32 = 2.0;

/// The share of each type in `cards`.
#[inline(always)]
pub fn shares(cards: Hand) -> ByType {
    let each = 1.0 / cards.len().max(1) as f32;
    counts(cards).map(|count| count * each)
}

/// The chance of each type in a draw, for a player who holds `hand` and counts nothing else.
pub fn uncounted(deck: Hand, hand: Hand) -> ByType {
    shares(deck.without(hand))
}

/// What counting the cards says about the draws to come.
#[derive(Clone, Copy)]
pub struct Odds {
    /// The chance of each type in the next draw.
    pub next: ByType,
    /// How many times longer than usual the wait for each type is. The eighth is 1.
    pub waits: ByType,
}

impl Odds {
    /// For the seat of `view`, if the draw pile is like `pile`.
    #[inline(always)]
    pub fn counted(view: View<'_, DickTracy>, pile: Hand) -> Self {
        // With the top discard counted as held, taking it leaves the odds as they were.
        let top = view.top_discard().filter(|_| view.phase() == Phase::TakeOrDraw);
        let others = view.game().deck() - top.map_or(view.hand(), |top| view.hand() + top);
        // No pile has more cards than 16 bits can count, and those convert in one instruction.
        Self::of(others, pile, view.pile_size() as u16, view.game().players())
    }

    /// For a player who holds the whole deck but `others`, if a draw pile of `size` is like `pile`.
    #[inline(always)]
    pub fn of(others: Hand, pile: Hand, size: u16, players: usize) -> Self {
        let usual = shares(others);
        let next = if size == 0 { usual } else { shares(pile) };
        let (size, players) = (f32::from(size), f32::from(players as u8));
        let trust = TRUST * size / (size + ROUNDS_TO_HALF_TRUST * players);
        let waits = std::array::from_fn(|at| {
            // The sliver makes a wait of 1 where there are no such cards at all.
            let (usual, next) = (usual[at] + 1e-6, next[at] + 1e-6);
            usual / (usual + trust * (next - usual))
        });
        Self { next, waits }
    }
}
