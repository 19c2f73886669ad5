//! Dick Tracy's scene: where every named card lies.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};
use sleuthsim_games::dick_tracy::{CardType, DickTracy, Event};
use sleuthsim_games::{Game, Narration, Seat};

use super::scene::{Scene, Secret, table_of};
use crate::text::count;

/// How many cards of the discard pile are shown.
const FANNED: usize = 5;

/// Cards are the `id`s of the narration.
pub(super) struct CardTable<'a> {
    game: &'a DickTracy,
    /// Each card that has moved, with its name and type.
    cards: BTreeMap<u64, Json>,
    holdings: Vec<Holding<'a>>,
    mover: Option<Seat>,
    /// The cards of the last event.
    moved: Vec<u64>,
    pile_size: Json,
    discards: Vec<u64>,
}

#[derive(Clone, Default)]
struct Holding<'a> {
    hand: Vec<u64>,
    /// Those that it took from the discard pile, for all to see.
    known: Vec<u64>,
    solved: Vec<&'a str>,
    score: u32,
}

impl<'a> CardTable<'a> {
    pub fn new(game: &'a DickTracy) -> Self {
        Self {
            game,
            cards: BTreeMap::new(),
            holdings: vec![Holding::default(); game.players()],
            mover: None,
            moved: Vec::new(),
            pile_size: game.deck().len().into(),
            discards: Vec::new(),
        }
    }

    fn draw(&mut self, seat: Seat, verb: &str) -> Option<Secret> {
        self.mover = Some(seat);
        self.holdings[seat.index()].hand.extend(&self.moved);
        let text = format!("Seat {seat} {verb} {}.", count(self.moved.len() as u64, "card"));
        Some(Secret { seat: Some(seat), text, is_thief: false })
    }

    fn lay_down(&mut self, seat: Seat) -> &mut Holding<'a> {
        let holding = &mut self.holdings[seat.index()];
        holding.hand.retain(|card| !self.moved.contains(card));
        holding.known.retain(|card| !self.moved.contains(card));
        holding
    }
}

impl Scene for CardTable<'_> {
    const NAME: &'static str = DickTracy::NAME;
    type Game = DickTracy;

    fn props(&self) -> Json {
        let game = self.game;
        let case = |case| json!({"title": game.title(case), "needs": game.needs(case)});
        json!({
            "types": CardType::ALL, "cards": self.cards, "goal": game.cases_to_win(),
            "cases": game.enabled_cases().map(case).collect::<Json>(),
        })
    }

    fn follow(&mut self, event: Event, told: &Narration) -> Option<Secret> {
        self.pile_size = told.data["pile_size"].clone();
        self.moved.clear();
        for card in told.data["named"].as_array().into_iter().flatten() {
            let id = card["id"].as_u64().expect("a named card has an id");
            self.cards.entry(id).or_insert_with(|| card.clone());
            self.moved.push(id);
        }
        match event {
            Event::Dealt { seat, .. } => return self.draw(seat, "is dealt"),
            Event::Drew { seat, .. } => return self.draw(seat, "draws"),
            Event::Refilled { seat, .. } => return self.draw(seat, "refills with"),
            Event::Took { seat, .. } => {
                self.mover = Some(seat);
                self.discards.pop();
                self.holdings[seat.index()].hand.extend(&self.moved);
                self.holdings[seat.index()].known.extend(&self.moved);
            }
            Event::Discarded { seat, .. } => {
                self.lay_down(seat);
                self.discards.extend(&self.moved);
            }
            Event::Solved { seat, case } => {
                let game = self.game;
                let holding = self.lay_down(seat);
                holding.solved.push(game.title(case));
                holding.score += game.worth(case);
            }
            Event::Reshuffled { .. } => self.discards.clear(),
            _ => {}
        }
        None
    }

    fn table(&self) -> Map<String, Json> {
        let seats = self.holdings.iter().map(|Holding { hand, known, solved, score }| {
            json!({"hand": hand, "known": known, "solved": solved, "score": score})
        });
        let shared = json!({
            "mover": self.mover, "moved": self.moved, "pile_size": self.pile_size,
            "discard_count": self.discards.len(),
            "discards": self.discards[self.discards.len().saturating_sub(FANNED)..],
        });
        table_of(shared, seats)
    }
}

#[cfg(test)]
mod tests {
    use sleuthsim_games::View;
    use sleuthsim_games::dick_tracy::Hand;

    use super::*;
    use crate::render::replay::scene::follow_random_games;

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
        follow_random_games(
            &game,
            |_| CardTable::new(&game),
            DickTracy::sensible_actions,
            |table, state| {
                for seat in Seat::all(6) {
                    let (view, shown) =
                        (View::new(&game, state, seat), &table[&format!("seat{seat}")]);
                    assert_eq!(hand(&shown["hand"]), view.hand());
                    assert_eq!(hand(&shown["known"]), view.known(seat));
                    assert_eq!(shown["score"], view.score(seat));
                    assert_eq!(table["pile_size"], view.pile_size());
                    assert_eq!(table["discard_count"], view.discards().len());
                    assert!(view.discards().ends_with(&types(&table["discards"])));
                }
            },
        );
    }
}
