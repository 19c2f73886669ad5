//! The values of one seat's hands, and the choices that follow from them.

use sleuthsim_games::dick_tracy::{Action, CardType, Case, Hand};

use super::by_type::{ByType, dot, least_sum};
use super::odds::Odds;

/// What discards cost a player who ignores its rivals.
pub const NO_HARM: ByType = [0.0; 8];
pub const USUAL_WAITS: ByType = [1.0; 8];
/// A card that saves fewer turns than this is not worth a look.
const LEAST_PROGRESS: f32 = 0.01;

/// The best case to solve with a hand, and the turns to win after it; infinite if there is none.
pub type Solve = (f32, Option<Case>);

/// The one with fewer turns, or the first.
#[inline(always)]
pub fn better<T>(one: (f32, T), other: (f32, T)) -> (f32, T) {
    if other.0 < one.0 { other } else { one }
}

/// Whether it is worth a look to go from `now` turns to `then`.
#[inline(always)]
pub fn is_progress(now: f32, then: f32) -> bool {
    then < now - LEAST_PROGRESS
}

/// The turns to win from each hand, at one score and one size of hand.
pub trait Values: Copy {
    /// A hand between turns.
    type Held: Copy;
    /// A hand with this turn's card.
    type Drawn: Copy;

    fn held(self, hand: Hand) -> Self::Held;
    fn drawn(self, hand: Hand) -> Self::Drawn;
    fn with(self, hand: Self::Held, card: CardType) -> Self::Drawn;
    fn without(self, hand: Self::Drawn, card: CardType) -> Self::Held;

    /// The turns to win with no cards counted.
    fn usual(self, hand: Self::Held) -> f32;
    /// The turns to win after the best solve or discard, with no cards counted.
    fn played(self, hand: Self::Drawn) -> f32;
    /// Whether `card` makes [progress](is_progress) from the usual to the played.
    fn helps(self, hand: Self::Held, card: CardType) -> bool;
    fn solve(self, hand: Self::Drawn) -> Solve;
    /// The turns to win after discarding each type; infinite for one that is not there.
    fn discarded(self, hand: Self::Drawn, waits: &ByType) -> ByType;

    /// The best discard, and the turns to win after it. Each type costs its `harm` besides.
    #[inline(always)]
    fn discard(self, hand: Self::Drawn, waits: &ByType, harm: &ByType) -> (f32, Action) {
        let (turns, card) = least_sum(&self.discarded(hand, waits), harm);
        (turns, Action::Discard(card))
    }

    /// The best solve or discard, and the turns to win after it.
    #[inline(always)]
    fn play(self, hand: Self::Drawn, waits: &ByType, harm: &ByType) -> (f32, Action) {
        let discard = self.discard(hand, waits, harm);
        match self.solve(hand) {
            (turns, Some(case)) => better((turns, Action::Solve(case)), discard),
            (_, None) => discard,
        }
    }

    /// The turns to win after a turn that starts with a draw.
    #[inline(always)]
    fn after_draw(self, hand: Self::Held, odds: &Odds, harm: &ByType) -> f32 {
        let mut turns = 0.0;
        for (card, chance) in CardType::ALL.into_iter().zip(odds.next) {
            if chance > 0.0 {
                // The turns of `play`, with no branch on whether there is a case.
                let drawn = self.with(hand, card);
                let discarded = self.discard(drawn, &odds.waits, harm).0;
                turns += chance * better((self.solve(drawn).0, ()), (discarded, ())).0;
            }
        }
        turns
    }

    /// What the player goes on to do if it is better to take `top` than to draw.
    #[inline(always)]
    fn after_take(
        self,
        hand: Self::Held,
        top: CardType,
        odds: &Odds,
        harm: &ByType,
    ) -> Option<Action> {
        let drawn = self.with(hand, top);
        let (taken, then) = self.play(drawn, &odds.waits, harm);
        // To trade cards for safety alone can pay, but two such players might never draw again.
        let advances = match then {
            Action::Discard(card) => {
                is_progress(self.usual(hand), self.usual(self.without(drawn, card)))
            }
            _ => true,
        };
        (advances && taken <= self.after_draw(hand, odds, harm)).then_some(then)
    }

    /// The turns that the holder of `hand` saves if each type is the top discard, when a draw would
    /// bring each type with the chance in `next`.
    #[inline(always)]
    fn gains(self, hand: Hand, next: &ByType) -> ByType {
        let (held, mut after) = (self.held(hand), [f32::MAX; 8]);
        for card in CardType::ALL {
            if hand.count(card) < Hand::MOST_COPIES {
                after[card.index()] = self.played(self.with(held, card));
            }
        }
        let drawn = dot(next, &after);
        after.map(|taken| (drawn - taken).max(0.0))
    }
}
