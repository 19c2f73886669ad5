//! What a player can decide, and the number and name of each decision.

use super::{CardType, Case, DickTracy};

const FIRST_DISCARD: usize = 2;
const FIRST_SOLVE: usize = FIRST_DISCARD + CardType::ALL.len();

/// One decision of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Draw one card from the draw pile.
    Draw,
    /// Take the top discard.
    Take,
    /// Discard a card of this type.
    Discard(CardType),
    /// Lay down the cards of this case.
    Solve(Case),
}

impl Action {
    pub(super) fn count(game: &DickTracy) -> usize {
        FIRST_SOLVE + game.cases.len()
    }

    #[inline]
    pub(super) fn id(self) -> usize {
        match self {
            Self::Draw => 0,
            Self::Take => 1,
            Self::Discard(card) => FIRST_DISCARD + card.index(),
            Self::Solve(case) => FIRST_SOLVE + case.index(),
        }
    }

    #[inline]
    pub(super) fn with_id(game: &DickTracy, id: usize) -> Option<Self> {
        match id {
            0 => Some(Self::Draw),
            1 => Some(Self::Take),
            FIRST_DISCARD..FIRST_SOLVE => Some(Self::Discard(CardType::ALL[id - FIRST_DISCARD])),
            _ => (id < Self::count(game)).then(|| Self::Solve(Case((id - FIRST_SOLVE) as u8))),
        }
    }

    pub(super) fn name(self, game: &DickTracy) -> String {
        match self {
            Self::Draw => "draw".to_owned(),
            Self::Take => "take".to_owned(),
            Self::Discard(card) => format!("discard {card}"),
            Self::Solve(case) => match game.cases.get(case.index()) {
                Some(rule) => format!("solve {}", rule.key),
                None => format!("solve case {}", case.index() + 1),
            },
        }
    }
}
