//! Cases, and the table that tests a hand against all of them at once.

use serde::{Deserialize, Serialize};

use super::{CardType, Hand};

/// One of the cases of a game's rules. [`DickTracy`](super::DickTracy) says what it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Case(pub(super) u8);

impl Case {
    /// A set of cases is one word.
    pub(super) const LIMIT: usize = 64;

    /// Its position in table order, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the rules say about one case.
#[derive(Clone, Debug)]
pub(super) struct CaseRule {
    pub key: String,
    pub title: String,
    pub needs: Hand,
    pub worth: u32,
    pub enabled: bool,
}

impl CaseRule {
    #[inline]
    pub fn is_solved_by(&self, hand: Hand) -> bool {
        self.enabled && hand.contains(self.needs)
    }
}

/// For each type and count, the set of cases for which that many of the type are enough.
#[derive(Clone, Debug)]
pub(super) struct CaseTable(Box<[[u64; Hand::MOST_COPIES + 1]; 7]>);

impl CaseTable {
    pub fn new(cases: &[CaseRule]) -> Self {
        let solved_with = |card: CardType, count: usize| {
            let mut counts = [Hand::MOST_COPIES as u8; 7];
            counts[card.index()] = count as u8;
            let hand = Hand::from_counts(counts);
            cases.iter().rev().fold(0, |set, case| set << 1 | u64::from(case.is_solved_by(hand)))
        };
        Self(Box::new(CardType::ALL.map(|card| std::array::from_fn(|n| solved_with(card, n)))))
    }

    /// The cases that `hand` solves, in table order.
    #[inline]
    pub fn solvable(&self, hand: Hand) -> impl Iterator<Item = Case> + Clone + use<> {
        let enough = |card: CardType| self.0[card.index()][hand.count(card)];
        let mut set = CardType::ALL.iter().fold(u64::MAX, |set, &card| set & enough(card));
        std::iter::from_fn(move || {
            let case = (set != 0).then(|| Case(set.trailing_zeros() as u8))?;
            set &= set - 1;
            Some(case)
        })
    }
}
