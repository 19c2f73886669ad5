//! Full states that agree with what one seat has seen.

use super::piles::{Deck, Hand};
use super::state::{Luck, Open};
use super::{Belief, Event, MOST_PLAYERS, Sound, State, StopThief};
use crate::{Deal, Rng, Seat, View};

/// What one seat knows, in the form that sampling needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Knowledge {
    seat: Seat,
    open: Open,
    /// Only the rides that were heard as such.
    subway_rides: u32,
    shared: Belief,
    /// Empty unless the seat has had a tip on this thief.
    private: Belief,
    /// The seat's own hand, and the known part of each rival's.
    hands: [Hand; MOST_PLAYERS],
    secret_counts: [usize; MOST_PLAYERS],
    /// The deck, with rivals' secret cards among the undrawn ones.
    deck: Deck,
    posters_left: Vec<u16>,
    history: Vec<Event>,
}

impl Knowledge {
    pub(super) fn of(view: View<'_, StopThief>) -> Self {
        let (state, seat) = (view.state, view.seat());
        let history: Vec<Event> = view.history().since(0).collect();
        let is_ride = |event: &&Event| matches!(event, Event::ThiefMoved { clue, .. } if clue.is(Sound::Subway));
        let (mut hands, mut secret_counts) = (state.hands.clone(), [0; MOST_PLAYERS]);
        for rival in view.rivals() {
            let hand = &mut hands[rival.index()];
            secret_counts[rival.index()] = hand.cards.len() - hand.known.len();
            hand.cards.clone_from(&hand.known);
        }
        Self {
            seat,
            open: state.open,
            subway_rides: history.iter().filter(is_ride).count() as u32,
            shared: view.public_belief().clone(),
            private: state.beliefs.get().private[seat.index()].clone(),
            hands,
            secret_counts,
            deck: Deck { fresh: view.unseen_cards(), under: view.cards_under_deck().collect() },
            posters_left: state.posters_left.clone(),
            history,
        }
    }

    pub(super) fn sample(&self, rng: &mut Rng, state: &mut State) {
        // Naming every field makes a new one a compile error here, not a leak.
        let State { open, thief, subway_rides, beliefs, hands, deck, posters_left, luck, events } =
            state;
        *open = self.open;
        *subway_rides = self.subway_rides;
        *luck = Luck::new(Deal::drawn_from(rng));
        posters_left.clone_from(&self.posters_left);
        events.clone_from(&self.history);

        let beliefs = beliefs.get_mut();
        beliefs.forget();
        beliefs.shared.clone_from(&self.shared);
        beliefs.private[self.seat.index()].clone_from(&self.private);
        beliefs.any_private = !self.private.is_empty();
        *thief = beliefs.of(self.seat).draw(rng).expect("a game always has a thief");

        deck.fresh.clone_from(&self.deck.fresh);
        deck.under.clone_from(&self.deck.under);
        hands.clone_from(&self.hands);
        for (hand, &count) in hands.iter_mut().zip(&self.secret_counts) {
            for _ in 0..count {
                hand.add(deck.draw(rng).0, false);
            }
        }
    }
}
