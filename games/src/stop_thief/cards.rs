//! The sleuth cards and the wanted posters, and the reading of their tables.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::settings::MOST_CASH;
use crate::shared::{Pantry, Shared, TrialRecipe};
use crate::{InputError, Row, Table, names};

const MOST_CARDS: usize = 1000;
const SUM_NAMES: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];
const MOST_POSTERS: usize = 1000;
const LONGEST_THIEF_NAME: usize = 100;
const DOLLARS: RangeInclusive<i64> = 0..=50_000;
const EXTRA_SPACES: RangeInclusive<i64> = 1..=200;
const PRESSES: RangeInclusive<i64> = 1..=50;

/// A sleuth card. It prints as its kind and amount, such as `tip-50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Card {
    /// Pay this much to learn the thief's space in private.
    Tip(u16),
    /// Add this much to the roll.
    ExtraSpaces(u8),
    /// End this move anywhere.
    MoveAnywhere,
    /// Take the next turn too.
    AnotherTurn,
    /// A rival loses a turn.
    LoseATurn,
    /// A rival's pawn returns to the agency.
    BackToAcme,
    /// A rival pays the player this much.
    Collect(u16),
    /// Press the clue button up to this many times.
    ExtraClues(u8),
}

impl Card {
    const KINDS: [Self; 8] = [
        Self::Tip(0),
        Self::ExtraSpaces(0),
        Self::MoveAnywhere,
        Self::AnotherTurn,
        Self::LoseATurn,
        Self::BackToAcme,
        Self::Collect(0),
        Self::ExtraClues(0),
    ];

    /// Its kind, as in the table of sleuth cards.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::Tip(_) => "tip",
            Self::ExtraSpaces(_) => "extra-spaces",
            Self::MoveAnywhere => "move-anywhere",
            Self::AnotherTurn => "another-turn",
            Self::LoseATurn => "lose-a-turn",
            Self::BackToAcme => "back-to-acme",
            Self::Collect(_) => "collect",
            Self::ExtraClues(_) => "extra-clues",
        }
    }

    /// The number on it, if its kind has one.
    pub const fn amount(self) -> Option<u32> {
        match self {
            Self::Tip(dollars) | Self::Collect(dollars) => Some(dollars as u32),
            Self::ExtraSpaces(count) | Self::ExtraClues(count) => Some(count as u32),
            _ => None,
        }
    }

    /// Whether it can only be played before moving.
    #[inline]
    pub const fn is_movement(self) -> bool {
        matches!(self, Self::ExtraSpaces(_) | Self::MoveAnywhere)
    }

    /// Whether it is played on a rival.
    #[inline]
    pub const fn needs_rival(self) -> bool {
        matches!(self, Self::LoseATurn | Self::BackToAcme | Self::Collect(_))
    }

    fn read(row: Row<'_>) -> Result<Self, InputError> {
        Ok(match Self::KINDS[row.choice("kind", &Self::KINDS.map(Self::kind))?] {
            Self::Tip(_) => Self::Tip(row.int("amount", DOLLARS)?),
            Self::Collect(_) => Self::Collect(row.int("amount", DOLLARS)?),
            Self::ExtraSpaces(_) => Self::ExtraSpaces(row.int("amount", EXTRA_SPACES)?),
            Self::ExtraClues(_) => Self::ExtraClues(row.int("amount", PRESSES)?),
            card if row.text("amount").is_empty() => card,
            card => return Err(row.error(format!("`{card}` has no amount; leave that cell empty"))),
        })
    }
}

impl Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.kind())?;
        self.amount().map_or(Ok(()), |amount| write!(formatter, "-{amount}"))
    }
}

/// Every copy of every card in `table`, in rising order.
pub(super) fn read_deck(table: &Table) -> Result<Vec<Card>, InputError> {
    let (mut deck, mut listed) = (Vec::new(), std::collections::BTreeSet::new());
    for row in table.rows() {
        let card = Card::read(row)?;
        if !listed.insert(card) {
            return Err(row.error(format!("`{card}` is listed twice; give all copies in one row")));
        }
        let copies: usize = row.int("copies", 0..=MOST_CARDS as i64)?;
        if deck.len() + copies > MOST_CARDS {
            return Err(row.error(format!("the sleuth deck has at most {MOST_CARDS} cards")));
        }
        deck.resize(deck.len() + copies, card);
    }
    deck.sort_unstable();
    Ok(deck)
}

/// A wanted poster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poster {
    /// The thief's name.
    pub thief: String,
    /// The reward, before any bounty.
    pub reward: u32,
}

#[derive(PartialEq)]
struct PostersDraft(Table);

impl TrialRecipe for PostersDraft {
    type Made = Vec<Poster>;

    fn try_build(&self) -> Result<Vec<Poster>, InputError> {
        read_posters(&self.0)
    }

    fn size(posters: &Vec<Poster>) -> usize {
        posters.iter().map(|poster| size_of_val(poster) + poster.thief.len()).sum()
    }
}

pub(super) fn posters(table: &Table) -> Result<Shared<Vec<Poster>>, InputError> {
    static POSTERS: Pantry<PostersDraft> = Pantry::new();
    POSTERS.try_get(PostersDraft(table.clone()))
}

fn read_posters(table: &Table) -> Result<Vec<Poster>, InputError> {
    let count = table.rows().len();
    if count > MOST_POSTERS {
        return Err(
            table.error(format!("there can be at most {MOST_POSTERS} posters, not {count}"))
        );
    }
    let poster = |row: Row<'_>| {
        let thief = row.text("thief");
        let fits = (1..=LONGEST_THIEF_NAME).contains(&thief.chars().count());
        if !fits || thief.contains(char::is_control) {
            return Err(row.error(format!(
                "`thief` must be a name of 1 to {LONGEST_THIEF_NAME} printable characters, not `{}`",
                names::excerpt(thief)
            )));
        }
        if SUM_NAMES.iter().any(|name| names::same(name, thief.trim_end_matches(':'))) {
            return Err(row.error(format!(
                "`{thief}` looks like a spreadsheet's sum; remove the row, or rename the thief"
            )));
        }
        Ok(Poster { thief: thief.to_owned(), reward: row.int("reward", 0..=MOST_CASH)? })
    };
    table.rows().map(poster).collect()
}
