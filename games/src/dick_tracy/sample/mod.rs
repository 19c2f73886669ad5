//! Full states that agree with what one seat has seen.

use super::pile::Pile;
use super::state::Holding;
use super::turn::DECK;
use super::{DickTracy, State};
use crate::{Deal, Rng, Seat, View};

/// What one seat knows of a game, in the form that sampling needs.
#[derive(Debug)]
pub struct Knowledge {
    /// The state without its secrets: rivals hold only their known cards, and the draw pile has
    /// all the unseen ones.
    open: State,
    /// How many unseen cards each seat holds.
    hidden: Vec<usize>,
}

impl Knowledge {
    pub(super) fn of(view: View<'_, DickTracy>) -> Self {
        let seats = Seat::all(view.game().players);
        let holding = |seat| Holding {
            hand: if seat == view.seat() { view.hand() } else { view.known(seat) },
            known: view.known(seat),
            score: view.score(seat),
        };
        let open = State {
            phase: view.phase(),
            actor: view.state.actor,
            holdings: seats.clone().map(holding).collect(),
            pile: Pile::from(view.unseen()),
            discards: view.discards().to_vec(),
            solved_cards: view.solved_cards(),
            turns: view.state.turns,
            reshuffles: view.reshuffles(),
            discards_taken: view.state.discards_taken,
            times_solved: view.state.times_solved.clone(),
            events: view.history().since(0).collect(),
            luck: Rng::seeded(0),
        };
        let hidden = seats.map(|seat| view.hand_size(seat) - open.hand(seat).len()).collect();
        Self { open, hidden }
    }

    #[inline]
    pub(super) fn sample(&mut self, game: &DickTracy, rng: &mut Rng, state: &mut State) {
        let open = &self.open;
        game.clear(state);
        state.holdings.extend_from_slice(&open.holdings);
        state.discards.extend_from_slice(&open.discards);
        state.times_solved.extend_from_slice(&open.times_solved);
        state.events.extend_from_slice(&open.events);
        (state.phase, state.actor, state.turns) = (open.phase, open.actor, open.turns);
        (state.reshuffles, state.discards_taken) = (open.reshuffles, open.discards_taken);
        (state.pile, state.solved_cards) = (open.pile, open.solved_cards);
        state.luck = Deal::drawn_from(rng).stream(DECK);
        for (holding, &count) in state.holdings.iter_mut().zip(&self.hidden) {
            holding.hand += state.pile.draw_many(count, rng);
        }
    }
}
