//! Stop Thief's scene: the board, the pawns, the thief and what each seat believes of him.

use serde_json::{Map, Value as Json, json};
use sleuthsim_games::stop_thief::{
    ArrestResult, Card, Choice, Clue, Detective, Event, Impossible, Sound, Space, StopThief,
    Tracker,
};
use sleuthsim_games::{Deal, Game, Narration, Seat, View};

use super::scene::{Scene, Secret, table_of};

pub(super) struct Chase<'a> {
    game: &'a StopThief,
    detectives: Vec<Detective>,
    hands: Vec<Vec<Card>>,
    mover: Option<Seat>,
    dice: Option<[u8; 2]>,
    wanted: Option<&'a str>,
    reward: u32,
    /// The latest spaces of this thief, with their clues.
    trail: Vec<(Option<Space>, Clue)>,
    /// Shown until the next turn or thief.
    arrest: Option<(Space, ArrestResult)>,
    /// Each seat's, and last the public one.
    trackers: Vec<Tracker>,
    flight: Flight,
}

/// What has been heard since the last arrest. How a flight ends is evidence about all of it.
#[derive(Default)]
struct Flight {
    from: Space,
    trackers: Vec<Tracker>,
    clues: Vec<Clue>,
}

const LONGEST_TRAIL: usize = 12;

impl<'a> Chase<'a> {
    pub fn new(game: &'a StopThief, deal: Deal) -> Self {
        let (start, players) = (game.start(deal), game.players());
        let view = View::new(game, &start, Seat::new(0));
        Self {
            game,
            detectives: Seat::all(players).map(|seat| view.detective(seat)).collect(),
            hands: vec![Vec::new(); players],
            mover: None,
            dice: None,
            wanted: None,
            reward: 0,
            trail: Vec::new(),
            arrest: None,
            trackers: vec![Tracker::new(game); players + 1],
            flight: Flight::default(),
        }
    }

    fn track(&mut self, event: Event) -> Result<(), Impossible> {
        let mut all = self.trackers.iter_mut();
        match event {
            Event::ThiefStarted { clue, .. } => all.try_for_each(|tracker| tracker.start(clue)),
            Event::ThiefMoved { clue, .. } => {
                self.flight.clues.push(clue);
                all.try_for_each(|tracker| tracker.hear(clue))
            }
            Event::Arrest { space, result, .. } => {
                let learn =
                    if result == ArrestResult::False { Tracker::not_at } else { Tracker::at };
                all.try_for_each(|tracker| learn(tracker, space))?;
                let trackers = self.trackers.clone();
                self.flight = Flight { from: space, trackers, clues: Vec::new() };
                Ok(())
            }
            Event::FlightEnded { .. } => {
                let Flight { from, trackers, clues } = std::mem::take(&mut self.flight);
                self.trackers = trackers;
                self.trackers.iter_mut().try_for_each(|tracker| tracker.flee(from, &clues))
            }
            Event::Tipped { seat, space: Some(space), .. } => self.trackers[seat.index()].at(space),
            _ => Ok(()),
        }
    }

    fn raise_reward(&mut self, bounty: &str) {
        self.reward = self.reward.saturating_add(self.game.rules().settings().int(bounty));
    }

    fn earn(&mut self, seat: Seat, amount: u32) {
        let cash = &mut self.detectives[seat.index()].cash;
        *cash = cash.saturating_add(amount);
    }

    fn move_pieces(&mut self, event: Event) {
        match event {
            Event::Drew { seat, card } => self.hands[seat.index()].extend(card),
            Event::ThiefStarted { poster, clue, space } => {
                let poster = &self.game.posters()[usize::from(poster)];
                (self.wanted, self.reward) = (Some(poster.thief.as_str()), poster.reward);
                (self.trail, self.arrest) = (vec![(space, clue)], None);
            }
            Event::TurnBegan { seat } => {
                (self.mover, self.dice, self.arrest) = (Some(seat), None, None);
            }
            Event::TurnLost { seat } => self.detectives[seat.index()].lost_turns -= 1,
            Event::LicenceBought { seat, paid } => {
                self.detectives[seat.index()].cash -= paid;
                self.detectives[seat.index()].licensed = true;
            }
            Event::ThiefMoved { clue, space, .. } => {
                self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL - 1));
                self.trail.push((space, clue));
                if clue.sound() == Sound::Crime {
                    self.raise_reward("bounty_per_crime");
                }
            }
            Event::Rolled { dice, .. } => self.dice = Some(dice),
            Event::Moved { seat, space } => self.detectives[seat.index()].space = space,
            Event::Arrest { seat, space, result } => {
                self.arrest = Some((space, result));
                self.detectives[seat.index()].licensed = result != ArrestResult::False;
                if result != ArrestResult::Caught {
                    self.raise_reward("bounty_per_failed_arrest");
                }
            }
            Event::Rewarded { seat, amount } => self.earn(seat, amount),
            Event::Played { seat, card, choice } => self.play(seat, card, choice),
            Event::Tipped { seat, paid, .. } => self.detectives[seat.index()].cash -= paid,
            Event::Collected { seat, rival, amount } => {
                self.detectives[rival.index()].cash -= amount;
                self.earn(seat, amount);
            }
            _ => {}
        }
    }

    fn play(&mut self, seat: Seat, card: Card, choice: Choice) {
        let hand = &mut self.hands[seat.index()];
        hand.remove(hand.iter().position(|&held| held == card).expect("it was drawn"));
        match (card, choice) {
            (Card::LoseATurn, Choice::Rival(rival)) => {
                self.detectives[rival.index()].lost_turns += 1;
            }
            (Card::BackToAcme, Choice::Rival(rival)) => {
                self.detectives[rival.index()].space = self.game.board().agency();
            }
            _ => {}
        }
    }
}

fn chances(tracker: &Tracker) -> Json {
    let rounded = |chance: f64| (chance * 1e6).round() / 1e6;
    tracker.belief().spaces().map(|(at, chance)| json!([at.index(), rounded(chance)])).collect()
}

impl Scene for Chase<'_> {
    const NAME: &'static str = StopThief::NAME;
    type Game = StopThief;

    fn props(&self) -> Json {
        let board = self.game.board();
        let space = |space| {
            let at = board.rectangle(space);
            json!({
                "name": board.name(space), "kind": board.kind(space), "zone": board.zone(space),
                "numbered": board.is_numbered(space), "indoors": board.is_indoors(space),
                "box": [at.x, at.y, at.width, at.height], "adjacent": board.adjacent(space),
            })
        };
        let goal: u32 = self.game.rules().settings().int("winning_cash");
        json!({"spaces": board.spaces().map(space).collect::<Json>(), "goal": goal})
    }

    fn follow(&mut self, event: Event, _: &Narration) -> Option<Secret> {
        self.track(event).expect("the thief's own trail fits the evidence");
        self.move_pieces(event);
        let views =
            Seat::all(self.game.players()).map(|at| (at, self.game.event_as_seen(event, at)));
        let (_, partial) = views.clone().find(|view| view.1 != event)?;
        Some(Secret {
            seat: views.clone().find(|view| view.1 == event).map(|view| view.0),
            text: self.game.sentence(partial),
            is_thief: !matches!(event, Event::Drew { .. }),
        })
    }

    fn table(&self) -> Map<String, Json> {
        let public = chances(&self.trackers[self.game.players()]);
        let seats = self.detectives.iter().zip(&self.hands).zip(&self.trackers);
        let seats = seats.map(|((detective, hand), tracker)| {
            json!({
                "pawn": detective.space, "cash": detective.cash, "licensed": detective.licensed,
                "lost_turns": detective.lost_turns,
                "hand": hand.iter().map(Card::to_string).collect::<Json>(),
                "belief": Some(chances(tracker)).filter(|own| *own != public),
            })
        });
        let shared = json!({
            "mover": self.mover, "dice": self.dice, "wanted": self.wanted, "reward": self.reward,
            "trail": self.trail, "arrest": self.arrest, "belief": public,
        });
        table_of(shared, seats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::replay::scene::follow_random_games;

    fn check(game: &StopThief, table: &Map<String, Json>, state: &<StopThief as Game>::State) {
        let thief = table["trail"].as_array().unwrap().last().unwrap();
        assert_eq!(thief[0], json!(game.scanner().space(state.thief())));
        for seat in Seat::all(game.players()) {
            let (view, shown) = (View::new(game, state, seat), &table[&format!("seat{seat}")]);
            let own = view.detective(seat);
            assert_eq!(
                json!([shown["pawn"], shown["cash"], shown["licensed"], shown["lost_turns"]]),
                json!([own.space, own.cash, own.licensed, own.lost_turns])
            );
            assert_eq!(table["reward"], view.reward());
            let mut hand: Vec<String> = serde_json::from_value(shown["hand"].clone()).unwrap();
            let mut held: Vec<_> = view.hand().iter().map(Card::to_string).collect();
            [&mut hand, &mut held].into_iter().for_each(|cards| cards.sort());
            assert_eq!(hand, held);

            let belief = Some(&shown["belief"]).filter(|own| !own.is_null());
            let belief = belief.unwrap_or(&table["belief"]).as_array().unwrap();
            assert_eq!(belief.len(), view.belief().spaces().count());
            for (shown, (space, chance)) in belief.iter().zip(view.belief().spaces()) {
                assert_eq!(shown[0], json!(space));
                assert!((shown[1].as_f64().unwrap() - chance).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn the_scene_agrees_with_every_seats_view_at_every_decision() {
        let flights = [("escape", "distance"), ("flee_after_false_arrest", "true")];
        for changes in [&[("bounty_per_crime", "100")][..], &flights] {
            let mut rules = StopThief::standard_rules();
            for (key, value) in changes.iter().chain(&[("max_turns", "150")]) {
                rules.set(key, value).unwrap();
            }
            let game = StopThief::new(&rules, 3).unwrap();
            follow_random_games(
                &game,
                |deal| Chase::new(&game, deal),
                StopThief::sensible_actions,
                |table, state| check(&game, table, state),
            );
        }
    }
}
