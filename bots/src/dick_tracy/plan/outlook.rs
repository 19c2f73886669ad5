//! A plan at one moment of a game, and the choices that follow from it.

use sleuthsim_games::dick_tracy::{Action, CardType, DickTracy, Hand, Phase};
use sleuthsim_games::{Seat, View};

use super::estimate::Estimate;
use super::odds::dot;
use super::stage::{Solve, Stage};
use super::{ByType, Odds, Plan, better};

/// What discards cost a player who ignores its rivals.
pub const NO_HARM: ByType = [0.0; 8];
const USUAL_WAITS: ByType = [1.0; 8];
/// A card that saves fewer turns than this is not worth a look.
const LEAST_PROGRESS: f32 = 0.01;

/// The values of one seat's hands, at its present score and hand size.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    stage: Option<&'a Stage>,
    estimate: &'a Estimate,
    need: u32,
}

impl Plan {
    #[inline]
    pub fn outlook(&self, view: View<'_, DickTracy>, seat: Seat) -> Outlook<'_> {
        let need = view.game().cases_to_win().saturating_sub(view.score(seat)).min(self.horizon);
        let has_drawn = view.to_act() == Some(seat) && view.phase() != Phase::TakeOrDraw;
        let size = view.hand_size(seat).saturating_sub(has_drawn.into());
        Outlook { stage: self.stage(need, size), estimate: &self.estimate, need }
    }

    /// The action that leaves the fewest turns to win.
    ///
    /// `judge` gives the odds, and what it costs in turns to discard each type. It is not called
    /// when the top discard is plainly of no use.
    #[inline]
    pub fn choose(
        &self,
        view: View<'_, DickTracy>,
        judge: impl FnOnce() -> (Odds, ByType),
    ) -> Action {
        let (outlook, hand) = (self.outlook(view, view.seat()), view.hand());
        if view.phase() != Phase::TakeOrDraw {
            let (odds, harm) = judge();
            return match view.phase() {
                Phase::SolveOrDiscard => outlook.play(hand, &odds.waits, &harm).1,
                _ => outlook.discard(hand, &odds.waits, &harm).1,
            };
        }
        let helps = |&top: &CardType| outlook.is_progress(hand, outlook.played(hand + top));
        let Some(top) = view.top_discard().filter(helps) else {
            return Action::Draw;
        };
        let (odds, harm) = judge();
        let (taken, then) = outlook.play(hand + top, &odds.waits, &harm);
        // To trade cards for safety alone can pay, but two such players might never draw again.
        let advances = match then {
            Action::Discard(card) => outlook.is_progress(hand, outlook.usual(hand + top - card)),
            _ => true,
        };
        if advances && taken <= outlook.drawn(hand, &odds, &harm) {
            Action::Take
        } else {
            Action::Draw
        }
    }
}

impl Outlook<'_> {
    /// Whether the values come from a table, and so are cheap.
    pub fn is_tabled(self) -> bool {
        self.stage.is_some()
    }

    /// The turns to win from `hand`, between turns.
    #[inline]
    fn turns(self, hand: Hand, waits: &ByType) -> f32 {
        match self.stage {
            Some(stage) => stage.turns(hand, waits),
            None => self.estimate.turns(self.need, hand, waits),
        }
    }

    /// The turns to win from `hand` after its draw, with no cards counted.
    #[inline]
    fn played(self, hand: Hand) -> f32 {
        match self.stage {
            Some(stage) => stage.played(hand),
            None => self.play(hand, &USUAL_WAITS, &NO_HARM).0,
        }
    }

    #[inline]
    fn solve(self, hand: Hand) -> Solve {
        match self.stage {
            Some(stage) => stage.solve(hand),
            None => self.estimate.solve(self.need, hand),
        }
    }

    #[inline]
    fn usual(self, hand: Hand) -> f32 {
        self.turns(hand, &USUAL_WAITS)
    }

    #[inline]
    fn is_progress(self, hand: Hand, turns: f32) -> bool {
        turns < self.usual(hand) - LEAST_PROGRESS
    }

    #[inline]
    fn discard(self, hand: Hand, waits: &ByType, harm: &ByType) -> (f32, Action) {
        let discard = |card| (self.turns(hand - card, waits) + harm[CardType::index(card)], card);
        let none = (f32::INFINITY, CardType::Criminal);
        let (turns, card) = hand.types().map(discard).fold(none, better);
        (turns, Action::Discard(card))
    }

    /// The best solve or discard of `hand`, and the turns to win after it.
    #[inline]
    fn play(self, hand: Hand, waits: &ByType, harm: &ByType) -> (f32, Action) {
        match self.solve(hand) {
            (turns, Some(case)) => {
                better((turns, Action::Solve(case)), self.discard(hand, waits, harm))
            }
            (_, None) => self.discard(hand, waits, harm),
        }
    }

    /// The turns to win after a turn that starts from `hand` with a draw.
    #[inline]
    fn drawn(self, hand: Hand, odds: &Odds, harm: &ByType) -> f32 {
        let chance = |card: CardType| odds.next[card.index()];
        let share = |card| chance(card) * self.play(hand + card, &odds.waits, harm).0;
        CardType::ALL.into_iter().filter(|&card| chance(card) > 0.0).map(share).sum()
    }

    /// The turns that the holder of `hand` saves if each type is the top discard, when a draw would
    /// bring each type with the chance in `next`.
    #[inline]
    pub fn gains(self, hand: Hand, next: &ByType) -> ByType {
        let mut after = [f32::MAX; 8];
        for card in CardType::ALL.into_iter().filter(|&card| hand.count(card) < Hand::MOST_COPIES) {
            after[card.index()] = self.played(hand + card);
        }
        let drawn = dot(next, &after);
        after.map(|taken| (drawn - taken).max(0.0))
    }
}
