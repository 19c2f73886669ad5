//! `greedy`: heads for whichever case is fewest cards away.

use std::cmp::Reverse;

use sleuthsim_games::dick_tracy::{Action, CardType, DickTracy, Hand, Phase};
use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};

use super::numbering::{MOST_CARDS, hands, number};

pub fn kind() -> BotKind<DickTracy> {
    let about = "heads for whichever case is fewest cards away";
    BotKind::new("greedy", about, |setup| Ok(Greedy::new(setup.game())))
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
    fn of(game: &DickTracy, hand: Hand) -> Self {
        let (mut gap, mut lacked, mut spare) = (usize::MAX, 0, 0);
        for needs in game.enabled_cases().map(|case| game.needs(case)) {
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
        let solve = game.solvable(hand).next().map(Action::Solve);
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

pub struct Greedy {
    /// By the number of the hand. Larger hands are worked out as they come.
    choices: Vec<Choices>,
}

impl Greedy {
    pub fn new(game: &DickTracy) -> Self {
        let sizes = 0..=MOST_CARDS.min(game.largest_hand() + 1);
        Self { choices: sizes.flat_map(hands).map(|hand| Choices::of(game, hand)).collect() }
    }

    #[inline(always)]
    fn choices(&self, view: View<'_, DickTracy>) -> Choices {
        match self.choices.get(number(view.hand())) {
            Some(&choices) => choices,
            None => Choices::of(view.game(), view.hand()),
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
