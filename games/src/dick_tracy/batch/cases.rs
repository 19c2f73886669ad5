//! The cases, in the forms that lanes read fastest.

use super::hands::{Hands, NONE};
use crate::dick_tracy::{CardType, DickTracy, Hand};
use crate::lanes::{Bytes, Operand, Simd};

/// The entries of one table of [`Bytes::look_up`].
const PAGE: usize = 16;

/// [`PAGE`] cases, by index. One that is disabled or does not exist is worth nothing.
#[derive(Clone, Default)]
struct Page {
    needs: [[u8; PAGE]; 7],
    worth: [u8; PAGE],
}

pub(super) struct Cases {
    /// Each enabled case, last first, with the types that it needs and how many of each.
    enabled: Vec<(u8, Vec<(CardType, u8)>)>,
    pages: Vec<Page>,
}

impl Cases {
    pub fn of(game: &DickTracy) -> Self {
        let mut pages = vec![Page::default(); game.cases().len().div_ceil(PAGE)];
        let mut enabled = Vec::new();
        for case in game.enabled_cases() {
            let (needs, page) = (game.needs(case), &mut pages[case.index() / PAGE]);
            for (table, count) in page.needs.iter_mut().zip(needs.counts()) {
                table[case.index() % PAGE] = count;
            }
            page.worth[case.index() % PAGE] = game.worth(case) as u8;
            let terms = needs.types().map(|card| (card, needs.count(card) as u8));
            enabled.push((case.index() as u8, terms.collect()));
        }
        enabled.reverse();
        Self { enabled, pages }
    }

    /// The first case that each hand solves, or [`NONE`].
    #[inline(always)]
    pub fn first_solvable<S: Simd>(&self, simd: S, hands: &Hands<S>) -> Bytes<S> {
        let mut first = NONE.in_lanes(simd);
        for (case, needs) in &self.enabled {
            let mut lacked = 0.in_lanes(simd);
            for &(card, count) in needs {
                lacked = lacked | count.in_lanes(simd).saturating_sub(hands.count(card));
            }
            first = lacked.equals(0).pick(*case, first);
        }
        first
    }

    /// What each lane's `case` needs, and what it is worth.
    #[inline(always)]
    pub fn look_up<S: Simd>(&self, mut case: Bytes<S>) -> (Hands<S>, Bytes<S>) {
        let simd = case.simd();
        let (mut needs, mut worth) = (Hands::all(simd, Hand::EMPTY), 0.in_lanes(simd));
        for page in &self.pages {
            for card in CardType::ALL {
                needs.0[card.index()] = needs.count(card) | case.look_up(&page.needs[card.index()]);
            }
            worth = worth | case.look_up(&page.worth);
            case = case - PAGE as u8;
        }
        (needs, worth)
    }
}
