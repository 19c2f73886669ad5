//! Numbers the hands without gaps, smallest first, so that a bot can keep tables of them.
//!
//! The running totals of a hand's counts never fall, so they name a combination, and its place in
//! the combinatorial number system is a sum with one term for each type.

use sleuthsim_games::dick_tracy::{CardType, Hand};

/// The largest hand with a number. A running total must fit in half a byte.
pub const MOST_CARDS: usize = 15;

const EACH_BYTE: u64 = u64::MAX / 0xff;

/// How many hands of the first `types` types have fewer than `size` cards.
const fn smaller(types: usize, size: usize) -> usize {
    let (mut hands, mut done) = (1, 0);
    while done < types {
        hands = hands * (size + done) / (done + 1);
        done += 1;
    }
    hands
}

/// The terms of two types, by a byte that holds both of their running totals.
static TERMS: [[u32; 256]; 4] = {
    let (mut terms, mut at) = ([[0; 256]; 4], 0);
    while at < 4 * 256 {
        let (pair, byte) = (at / 256, at % 256);
        let second = if pair < 3 { smaller(pair + 5, byte / 16) } else { 0 };
        terms[pair][byte] = (smaller(pair + 1, byte % 16) + second) as u32;
        at += 1;
    }
    terms
};

/// The number of `hand`, which is `usize::MAX` above [`MOST_CARDS`].
#[inline]
pub fn number(hand: Hand) -> usize {
    let totals = hand.packed().wrapping_mul(EACH_BYTE);
    if (hand.packed() | totals) & (EACH_BYTE * 0xf0) != 0 {
        return usize::MAX;
    }
    let pairs = ((totals | totals >> 28) as u32).to_le_bytes();
    TERMS.iter().zip(pairs).map(|(terms, pair)| terms[usize::from(pair)]).sum::<u32>() as usize
}

/// The number of the first hand of `size` cards.
pub const fn first(size: usize) -> usize {
    smaller(CardType::ALL.len(), size)
}

/// Every hand of `size` cards, by number.
pub fn hands(size: usize) -> Vec<Hand> {
    fn extend(hands: &mut Vec<Hand>, mut counts: [u8; 7], last: usize, left: u8) {
        if last == 0 {
            counts[0] = left;
            return hands.push(Hand::from_counts(counts));
        }
        for earlier in 0..=left {
            counts[last] = left - earlier;
            extend(hands, counts, last - 1, earlier);
        }
    }
    let mut hands = Vec::with_capacity(first(size + 1) - first(size));
    extend(&mut hands, [0; 7], 6, size as u8);
    hands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hand_up_to_the_limit_has_its_own_number() {
        // C(15 + 7, 7) hands have at most 15 cards of seven types.
        assert!((0..=MOST_CARDS).flat_map(hands).map(number).eq(0..170_544));
        for counts in [[16, 0, 0, 0, 0, 0, 0], [2, 2, 2, 2, 2, 3, 3], [0, 0, 0, 0, 127, 127, 2]] {
            assert_eq!(number(Hand::from_counts(counts)), usize::MAX);
        }
    }
}
