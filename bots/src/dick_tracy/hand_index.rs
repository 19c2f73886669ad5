//! Numbers every hand up to some size, so that a bot can keep a table of them.

use sleuthsim_games::dick_tracy::Hand;

/// A count must fit in half a byte.
const MOST_CARDS: usize = 15;

/// The types in each half of a folded hand, in the order of their half bytes.
const FRONT: [usize; 4] = [0, 4, 1, 5];
const BACK: [usize; 3] = [2, 6, 3];

/// A numbering without gaps of the hands of at most `largest` cards.
///
/// Hands that share their front types are numbered together. Backs are ranked by size, so the
/// backs that fit any front are the first of that ranking.
pub struct HandIndex {
    largest: usize,
    first_with_front: Box<[u32; 1 << 16]>,
    rank_of_back: Box<[u16; 1 << 12]>,
    hands: Vec<Hand>,
}

/// The front and the back of `hand`, with its counts in half bytes.
#[inline]
fn fold(hand: Hand) -> (usize, usize) {
    let folded = (hand.packed() | hand.packed() >> 28) as usize;
    (folded & 0xffff, (folded >> 16) & 0xfff)
}

/// Every hand of at most `largest` cards of these types, smallest first.
fn hands_of(types: &[usize], largest: usize) -> Vec<Hand> {
    let mut hands = vec![Hand::EMPTY];
    for &index in types {
        let copies = move |count: usize| {
            Hand::from_counts(std::array::from_fn(|at| if at == index { count as u8 } else { 0 }))
        };
        let extended = |&hand: &Hand| (0..=largest - hand.len()).map(move |n| hand + copies(n));
        hands = hands.iter().flat_map(extended).collect();
    }
    hands.sort_by_key(|hand| hand.len());
    hands
}

fn zeros<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    let zeros = vec![T::default(); N].into_boxed_slice();
    zeros.try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

impl HandIndex {
    /// Numbers the hands of up to `wanted` cards, or of up to 15 if that is fewer.
    pub fn new(wanted: usize) -> Self {
        let largest = wanted.min(MOST_CARDS);
        let mut index =
            Self { largest, first_with_front: zeros(), rank_of_back: zeros(), hands: Vec::new() };
        let backs = hands_of(&BACK, largest);
        for (rank, &back) in backs.iter().enumerate() {
            index.rank_of_back[fold(back).1] = rank as u16;
        }
        for front in hands_of(&FRONT, largest) {
            index.first_with_front[fold(front).0] = index.hands.len() as u32;
            let hands = backs.iter().map(|&back| front + back);
            index.hands.extend(hands.take_while(|hand| hand.len() <= largest));
        }
        index
    }

    /// Every hand, by number.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    /// The number of `hand`, unless it is too large.
    #[inline]
    pub fn get(&self, hand: Hand) -> Option<usize> {
        let (front, back) = fold(hand);
        (hand.len() <= self.largest)
            .then(|| self.first_with_front[front] as usize + usize::from(self.rank_of_back[back]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hand_up_to_the_size_has_its_own_number() {
        // C(size + 7, 7) hands have at most `size` cards of seven types.
        for (wanted, hands) in [(0, 1), (1, 8), (10, 19_448), (99, 170_544)] {
            let index = HandIndex::new(wanted);
            assert_eq!(index.hands().len(), hands);
            assert!((0..).zip(index.hands()).all(|(at, &hand)| index.get(hand) == Some(at)));
            assert_eq!(index.get(Hand::from_counts([16, 0, 0, 0, 0, 0, 0])), None);
        }
    }
}
