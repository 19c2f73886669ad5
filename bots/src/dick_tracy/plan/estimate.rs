//! The turns to win by a formula, for hands that no table covers.

use sleuthsim_games::dick_tracy::{CardType, Case, DickTracy, Hand};

use super::by_type::{ByType, counts, dot};
use super::odds::shares;
use super::values::{NO_HARM, Solve, USUAL_WAITS, Values, better, is_progress};

/// The chances that a turn gives to get a wanted card: the draw, and sometimes the discard.
const LOOKS: f32 = 1.6;

pub struct Estimate {
    /// Each case that the deck can make, with its cards and worth.
    cases: Vec<(Case, Hand, u32)>,
    /// The usual turns between two cards of each type.
    waits: ByType,
    /// The turns that a point of score takes.
    pace: f32,
}

impl Estimate {
    pub fn new(game: &DickTracy) -> Self {
        let case = |case| (case, game.needs(case), game.worth(case));
        let cases: Vec<_> = game.solvable(game.deck()).map(case).collect();
        let shares = shares(game.deck());
        let waits = shares.map(|share| if share > 0.0 { 1.0 / (LOOKS * share) } else { 0.0 });
        // A new hand saves about the turns that drawing its cards would take.
        let head_start = game.refill() as f32 / LOOKS;
        let pace = |&(_, needs, worth): &(Case, Hand, u32)| {
            (collecting(needs, &waits) - head_start).max(1.0) / worth as f32
        };
        let pace = cases.iter().map(pace).fold(f32::INFINITY, f32::min);
        Self { cases, waits, pace }
    }

    /// The turns that it takes to score `need`, from a new hand.
    pub fn scoring(&self, need: u32) -> f32 {
        self.pace * need as f32
    }

    /// The values for a player who needs `need`.
    pub fn at(&self, need: u32) -> impl Values {
        Estimated { estimate: self, need }
    }

    /// The turns to score `need` from `hand`, between turns.
    fn turns(&self, need: u32, hand: Hand, waits: &ByType) -> f32 {
        let waits = std::array::from_fn(|at| waits[at] * self.waits[at]);
        let largest = hand.len() + 1;
        let in_reach = || self.cases.iter().filter(|(_, needs, _)| needs.len() <= largest);
        let later = |worth: u32| self.scoring(need.saturating_sub(worth));
        let least_later = later(in_reach().map(|&(_, _, worth)| worth).max().unwrap_or(0));
        // A soft minimum: a second case that is nearly as close shortens the wait.
        let nearness = |&(_, needs, worth): &(Case, Hand, u32)| {
            let turns =
                collecting(needs.without(hand), &waits).max(1.0) + later(worth) - least_later;
            1.0 / ((turns * turns) * (turns * turns))
        };
        least_later + 1.0 / (in_reach().map(nearness).sum::<f32>() + 1e-16).sqrt().sqrt()
    }

    /// The best solve of `hand`. Of cases that score alike, the one that leaves most variety.
    fn solve(&self, need: u32, hand: Hand) -> Solve {
        let solve = |&(case, needs, worth): &(Case, Hand, u32)| {
            let gone = CardType::ALL.len() - (hand - needs).types().count();
            (self.scoring(need.saturating_sub(worth)) * (1.0 + 1e-4 * gone as f32), Some(case))
        };
        let solves = self.cases.iter().filter(|(_, needs, _)| hand.contains(*needs)).map(solve);
        solves.fold((f32::INFINITY, None), better)
    }
}

#[derive(Clone, Copy)]
struct Estimated<'a> {
    estimate: &'a Estimate,
    need: u32,
}

impl Values for Estimated<'_> {
    type Held = Hand;
    type Drawn = Hand;

    fn held(self, hand: Hand) -> Hand {
        hand
    }

    fn drawn(self, hand: Hand) -> Hand {
        hand
    }

    fn with(self, hand: Hand, card: CardType) -> Hand {
        hand + card
    }

    fn without(self, hand: Hand, card: CardType) -> Hand {
        hand - card
    }

    fn usual(self, hand: Hand) -> f32 {
        self.estimate.turns(self.need, hand, &USUAL_WAITS)
    }

    fn played(self, hand: Hand) -> f32 {
        self.play(hand, &USUAL_WAITS, &NO_HARM).0
    }

    fn helps(self, hand: Hand, card: CardType) -> bool {
        is_progress(self.usual(hand), self.played(hand + card))
    }

    fn solve(self, hand: Hand) -> Solve {
        self.estimate.solve(self.need, hand)
    }

    fn discarded(self, hand: Hand, waits: &ByType) -> ByType {
        let mut turns = [f32::INFINITY; 8];
        for card in hand.types() {
            turns[card.index()] = self.estimate.turns(self.need, hand - card, waits);
        }
        turns
    }
}

/// About the turns until all of `lacks` have come. The waits overlap, so they add as squares: for
/// up to four single cards that is within 6% of the coupon collector's mean.
fn collecting(lacks: Hand, waits: &ByType) -> f32 {
    let counts = counts(lacks);
    let each = std::array::from_fn(|at| counts[at] * waits[at]);
    dot(&each, &each).sqrt()
}
