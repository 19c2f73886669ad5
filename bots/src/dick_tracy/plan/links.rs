//! Which hands are one card apart, so that a turn works out the number of a hand only once.

use sleuthsim_games::dick_tracy::{CardType, Hand};
use sleuthsim_games::shared::{Pantry, Recipe, Shared};

use crate::dick_tracy::numbering::{MOST_CARDS, first, hands, number};

/// The place of a hand among those of its size.
pub type Place = u16;
const _: () = assert!(first(MOST_CARDS + 1) - first(MOST_CARDS) < Place::MAX as usize);

/// A place for each card type.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Places(pub [Place; 7]);

/// Between the *held* hands of one size, and the *drawn* ones with a card more. No rule bears on them.
pub struct Links {
    /// By held hand, the drawn hand that each type makes of it.
    pub with: Vec<Places>,
    /// By drawn hand, the held hand that is left without each type. For a type that it lacks, that
    /// is the place after the last.
    pub without: Vec<Places>,
}

impl Links {
    pub fn of(size: usize) -> Shared<Self> {
        static LINKS: Pantry<Size> = Pantry::new();
        LINKS.get(Size(size))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Size(usize);

impl Recipe for Size {
    type Made = Links;

    fn build(&self) -> Links {
        let (held, first_drawn) = (hands(self.0), first(self.0 + 1));
        let place = |hand: Hand| (number(hand) - first_drawn) as Place;
        let with: Vec<_> =
            held.iter().map(|&hand| Places(CardType::ALL.map(|card| place(hand + card)))).collect();
        let mut without = vec![Places([held.len() as Place; 7]); first(self.0 + 2) - first_drawn];
        for (Places(drawn), held) in with.iter().zip(0..) {
            for (card, &drawn) in drawn.iter().enumerate() {
                without[usize::from(drawn)].0[card] = held;
            }
        }
        Links { with, without }
    }

    fn bytes(links: &Links) -> usize {
        size_of_val(&*links.with) + size_of_val(&*links.without)
    }
}
