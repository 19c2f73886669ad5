//! The replay's scene: where every named card lies.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::narrate::{self, Card, Storyteller};
use super::{CardType, DickTracy, Event, State};
use crate::scene::{Film, Frame, Scene, Secret};
use crate::{Deal, Game, Seat, View};

/// How many cards of the discard pile are shown.
const FANNED: usize = 5;

impl Scene for DickTracy {
    fn film(&self, deal: Deal, actions: &[Self::Action]) -> Film {
        let mut state = self.start(deal);
        let mut camera = Camera {
            game: self,
            teller: Storyteller::new(self, deal),
            cards: BTreeMap::new(),
            moves: Vec::new(),
            mover: None,
        };
        let mut frames = vec![camera.frame(&state, &[], None)];
        for action in [None].into_iter().chain(actions.iter().map(Some)) {
            if let Some(&action) = action {
                self.apply(&mut state, action).expect("it was played");
            }
            // Only a decision's first event changes a score or what is known of a hand, so the
            // state after the decision serves for all of them.
            let unseen = &state.events[frames.len() - 1..];
            frames.extend(unseen.iter().map(|&event| camera.follow(&state, event)));
        }
        let case = |case| json!({"title": self.title(case), "needs": self.needs(case)});
        let props = json!({
            "types": CardType::ALL, "cards": camera.cards, "goal": self.cases_to_win(),
            "cases": self.enabled_cases().map(case).collect::<Json>(),
        });
        Film { scene: Self::NAME, props, frames }
    }
}

/// A state has no names on its cards, so those come from the story.
struct Camera<'a> {
    game: &'a DickTracy,
    teller: Storyteller<'a>,
    /// Each card that has moved, by id.
    cards: BTreeMap<usize, Card>,
    /// Their ids, the latest to move last. A hand is fanned in this order.
    moves: Vec<usize>,
    mover: Option<Seat>,
}

impl Camera<'_> {
    fn follow(&mut self, state: &State, event: Event) -> Frame {
        let (_, moved) = self.teller.follow(event);
        for card in &moved {
            self.moves.retain(|&id| id != card.id);
            self.moves.push(card.id);
            self.cards.insert(card.id, card.clone());
        }
        let drawn = narrate::drawing(event).map(|(seat, verb)| Secret {
            seat: Some(seat),
            text: format!("Seat {seat} {verb} {}.", narrate::cards(moved.len())),
            is_thief: false,
        });
        self.mover = match event {
            Event::Took { seat, .. } => Some(seat),
            _ => narrate::drawing(event).map(|(seat, _)| seat).or(self.mover),
        };
        self.frame(state, &moved, drawn)
    }

    fn frame(&self, state: &State, moved: &[Card], secret: Option<Secret>) -> Frame {
        let Self { game, teller, .. } = self;
        let ids = |cards: &[Card]| cards.iter().map(|card| card.id).collect::<Vec<_>>();
        let fanned = |cards: &[Card]| {
            let held = ids(cards);
            self.moves.iter().filter(|id| held.contains(id)).collect::<Vec<_>>()
        };
        let seats = Seat::all(game.players).map(|seat| {
            let (view, hand) = (View::new(*game, state, seat), &teller.hands[seat.index()]);
            json!({
                "hand": fanned(hand),
                "known": fanned(&narrate::remove(&mut hand.clone(), view.known(seat))),
                "solved": view.solved(seat).map(|case| game.title(case)).collect::<Json>(),
                "score": view.score(seat),
            })
        });
        let discards = &teller.discards;
        let shared = json!({
            "mover": self.mover, "moved": ids(moved), "pile_size": teller.pile_size,
            "discard_count": discards.len(),
            "discards": ids(&discards[discards.len().saturating_sub(FANNED)..]),
        });
        Frame::new(shared, seats, secret)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dick_tracy::Hand;
    use crate::scene::film_random_games;

    #[test]
    fn the_scene_agrees_with_every_seats_view_at_every_decision() {
        let mut rules = DickTracy::standard_rules();
        rules.set("max_turns", "200").unwrap();
        let game = DickTracy::new(&rules, 6).unwrap();
        // An id is a place in the sorted deck.
        let types = |ids: &Json| -> Vec<CardType> {
            let kind = |id: &Json| game.deck().card_at(id.as_u64()? as usize - 1);
            ids.as_array().unwrap().iter().map(|id| kind(id).unwrap()).collect()
        };
        let hand = |ids: &Json| types(ids).into_iter().sum::<Hand>();
        film_random_games(&game, |sights, state| {
            for seat in Seat::all(6) {
                let (view, shown) =
                    (View::new(&game, state, seat), &sights[&format!("seat{seat}")]);
                assert_eq!(hand(&shown["hand"]), view.hand());
                assert_eq!(hand(&shown["known"]), view.known(seat));
                assert_eq!(shown["score"], view.score(seat));
                assert_eq!(sights["pile_size"], view.pile_size());
                assert_eq!(sights["discard_count"], view.discards().len());
                assert!(view.discards().ends_with(&types(&sights["discards"])));
            }
        });
    }
}
