//! `greedy`: heads for whichever case is fewest cards away.

mod batch;

use std::cmp::Reverse;

use sleuthsim_games::dick_tracy::{Action, CardType, Case, DickTracy, Hand, Phase};
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};

use self::batch::Goal;
use super::numbering::{MOST_CARDS, hands, number};

pub fn kind() -> BotKind<DickTracy> {
    let about = "heads for whichever case is fewest cards away";
    BotKind::batched("greedy", about, |setup| Ok(Greedy::new(setup.game())))
}

/// What to do with one hand, in every phase.
#[derive(Clone, Copy)]
struct Choices {
    /// A bit for each type that would lower the gap.
    wanted: u8,
    solve_or_discard: Action,
    discard: CardType,
}

impl Choices {
    /// The gap is the fewest cards that `hand` lacks for any one enabled case. One card moves it
    /// by one at most, so only the cases at that distance matter.
    fn of(mut cases: impl Iterator<Item = (Case, Hand)> + Clone, hand: Hand) -> Self {
        let (mut gap, mut lacked, mut spare) = (usize::MAX, 0, 0);
        for (_, needs) in cases.clone() {
            let lacks = needs.without(hand);
            let (kept, counted) = (mask(lacks.len() >= gap), mask(lacks.len() <= gap));
            lacked = lacked & kept | lacks.packed() & counted;
            spare = spare & kept | hand.without(needs).packed() & counted;
            gap = gap.min(lacks.len());
        }
        let is_in = |types: u64, card: CardType| types.to_le_bytes()[card.index()] != 0;
        let bit = |&card: &CardType| u8::from(is_in(lacked, card)) << card.index();
        let merit = |&card: &CardType| (is_in(spare, card), hand.count(card), Reverse(card));
        let discard = CardType::ALL.into_iter().max_by_key(merit).expect("there are seven types");
        let solve =
            cases.find(|&(_, needs)| hand.contains(needs)).map(|(case, _)| Action::Solve(case));
        Self {
            wanted: CardType::ALL.iter().map(bit).sum(),
            solve_or_discard: solve.unwrap_or(Action::Discard(discard)),
            discard,
        }
    }
}

/// All bits, or none.
fn mask(set: bool) -> u64 {
    u64::from(set).wrapping_neg()
}

/// The enabled cases, each with the cards that it needs.
fn cases(game: &DickTracy) -> impl Iterator<Item = (Case, Hand)> + Clone {
    game.enabled_cases().map(|case| (case, game.needs(case)))
}

/// All that the table of choices is built from.
#[derive(PartialEq, Eq, Hash)]
struct ChoicesRecipe {
    cases: Vec<(Case, Hand)>,
    most_cards: usize,
}

impl Recipe for ChoicesRecipe {
    type Made = Vec<Choices>;

    fn build(&self) -> Vec<Choices> {
        let hands = (0..=self.most_cards).flat_map(hands);
        hands.map(|hand| Choices::of(self.cases.iter().copied(), hand)).collect()
    }

    fn bytes(choices: &Vec<Choices>) -> usize {
        size_of_val(&choices[..])
    }
}

pub struct Greedy {
    /// By the number of the hand. Larger hands are worked out as they come.
    choices: Shared<Vec<Choices>>,
    /// For the batch form, each enabled case.
    goals: Vec<Goal>,
}

impl Greedy {
    pub fn new(game: &DickTracy) -> Self {
        static CHOICES: Pantry<ChoicesRecipe> = Pantry::new();
        let most_cards = MOST_CARDS.min(game.largest_hand() + 1);
        Self {
            choices: CHOICES.get(ChoicesRecipe { cases: cases(game).collect(), most_cards }),
            goals: cases(game).map(|(_, needs)| Goal::new(needs)).collect(),
        }
    }

    #[inline(always)]
    fn choices(&self, view: View<'_, DickTracy>) -> Choices {
        match self.choices.get(number(view.hand())) {
            Some(&choices) => choices,
            None => Choices::of(cases(view.game()), view.hand()),
        }
    }

    #[inline(always)]
    pub fn choose(&self, view: View<'_, DickTracy>) -> Action {
        match view.phase() {
            Phase::TakeOrDraw => match view.top_discard() {
                Some(card) if self.choices(view).wanted >> card.index() & 1 == 1 => Action::Take,
                _ => Action::Draw,
            },
            Phase::SolveOrDiscard => self.choices(view).solve_or_discard,
            _ => Action::Discard(self.choices(view).discard),
        }
    }
}

impl Bot<DickTracy> for Greedy {
    type Memory = ();

    #[inline(always)]
    fn act(&self, _: &mut (), view: View<'_, DickTracy>, _: &mut Rng) -> Result<Action, BotError> {
        Ok(self.choose(view))
    }
}
