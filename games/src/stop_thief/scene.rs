//! The replay's scene: the board, the pawns, the thief and what each seat believes of him.

use serde_json::{Value as Json, json};

use super::{Belief, Card, Event, State, StopThief};
use crate::scene::{Film, Frame, Scene, Secret};
use crate::{Deal, Game, Seat};

/// How many of the thief's latest spaces are shown.
const LONGEST_TRAIL: usize = 12;

impl Scene for StopThief {
    fn film(&self, deal: Deal, actions: &[Self::Action]) -> Film {
        let mut state = State::blank(self.deck.len());
        self.lay_out(&mut state, deal);
        let mut frames = vec![self.frame(&state)];
        let witness = &mut |state: &State| frames.push(self.frame(state));
        self.begin_game(&mut state, witness);
        for &action in actions {
            assert_eq!(self.objection(&state, action), None, "{action:?}");
            self.perform(&mut state, action, witness);
        }
        Film { scene: Self::NAME, props: self.props(), frames }
    }
}

impl StopThief {
    fn props(&self) -> Json {
        let board = self.board();
        let space = |space| {
            let at = board.rectangle(space);
            json!({
                "name": board.name(space), "kind": board.kind(space), "zone": board.zone(space),
                "numbered": board.is_numbered(space), "indoors": board.is_indoors(space),
                "box": [at.x, at.y, at.width, at.height], "adjacent": board.adjacent(space),
            })
        };
        let spaces: Json = board.spaces().map(space).collect();
        json!({"spaces": spaces, "goal": self.terms.winning_cash})
    }

    fn frame(&self, state: &State) -> Frame {
        let (open, beliefs) = (&state.open, state.beliefs.get());
        let chances = |belief| self.chances(belief, state);
        let public = chances(&beliefs.shared);
        let seats = Seat::all(self.players).map(|seat| {
            let detective = open.detectives[seat.index()];
            json!({
                "pawn": detective.space, "cash": detective.cash, "licensed": detective.licensed,
                "lost_turns": detective.lost_turns,
                "hand": state.hand(seat).iter().map(Card::to_string).collect::<Json>(),
                "belief": Some(chances(beliefs.of(seat))).filter(|own| *own != public),
            })
        });

        let this_turn = since(&state.events, |event| matches!(event, Event::TurnBegan { .. }));
        let dice = this_turn.iter().find_map(|event| match event {
            Event::Rolled { dice, .. } => Some(dice),
            _ => None,
        });
        let is_start = |event: &Event| matches!(event, Event::ThiefStarted { .. });
        let arrest = since(this_turn, is_start).iter().find_map(|event| match event {
            Event::Arrest { space, result, .. } => Some((space, result)),
            _ => None,
        });
        let trail = since(&state.events, is_start).iter().filter_map(|event| match event {
            Event::ThiefStarted { space, clue, .. } | Event::ThiefMoved { space, clue, .. } => {
                Some((space, clue))
            }
            _ => None,
        });
        let mut trail: Vec<_> = trail.rev().take(LONGEST_TRAIL).collect();
        trail.reverse();
        let wanted = (!trail.is_empty()).then(|| &self.posters[usize::from(open.poster)].thief);

        let shared = json!({
            "mover": (open.turns > 0).then_some(open.seat), "dice": dice, "wanted": wanted,
            "reward": open.reward, "trail": trail, "arrest": arrest, "belief": public,
        });
        Frame::new(shared, seats, state.events.last().and_then(|&event| self.secret(event)))
    }

    /// The spaces of `belief`. Within a flight, it follows each clue so far.
    fn chances(&self, belief: &Belief, state: &State) -> Json {
        let mut belief = belief.clone();
        for &clue in &state.beliefs.get().flight {
            belief.hear(&self.scanner, clue).expect("the thief's own trail fits the evidence");
        }
        let rounded = |chance: f64| (chance * 1e6).round() / 1e6;
        belief.spaces().map(|(at, chance)| json!([at.index(), rounded(chance)])).collect()
    }

    fn secret(&self, event: Event) -> Option<Secret> {
        let mut views = Seat::all(self.players).map(|seat| (seat, self.event_as_seen(event, seat)));
        let (_, partial) = views.clone().find(|view| view.1 != event)?;
        Some(Secret {
            seat: views.find(|view| view.1 == event).map(|view| view.0),
            text: self.sentence(partial),
            is_thief: !matches!(event, Event::Drew { .. }),
        })
    }
}

/// The events from the last one that `begins` accepts, or all of them.
fn since(events: &[Event], begins: impl Fn(&Event) -> bool) -> &[Event] {
    &events[events.iter().rposition(begins).unwrap_or(0)..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::View;
    use crate::scene::film_random_games;
    use crate::stop_thief::{ArrestResult, Phase};

    fn game(changes: &[(&str, &str)]) -> StopThief {
        let mut rules = StopThief::standard_rules();
        changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
        StopThief::new(&rules, 3).unwrap()
    }

    #[test]
    fn the_scene_agrees_with_every_seats_view_at_every_decision() {
        let game =
            game(&[("escape", "distance"), ("bounty_per_crime", "100"), ("max_turns", "100")]);
        film_random_games(&game, |sights, state| {
            let thief = sights["trail"].as_array().unwrap().last().unwrap();
            assert_eq!(thief[0], json!(game.scanner().space(state.thief())));
            for seat in Seat::all(game.players()) {
                let (view, shown) =
                    (View::new(&game, state, seat), &sights[&format!("seat{seat}")]);
                assert_eq!(
                    json!([shown["pawn"], shown["cash"]]),
                    json!([view.pawn(), view.cash()])
                );
                assert_eq!(sights["reward"], view.reward());
                assert!(view.phase() == Phase::Over || sights["dice"].is_array());

                let belief = Some(&shown["belief"]).filter(|own| !own.is_null());
                let belief = belief.unwrap_or(&sights["belief"]).as_array().unwrap();
                assert_eq!(belief.len(), view.belief().spaces().count());
                for (shown, (space, chance)) in belief.iter().zip(view.belief().spaces()) {
                    assert_eq!(shown[0], json!(space));
                    assert!((shown[1].as_f64().unwrap() - chance).abs() < 1e-6);
                }
            }
        });
    }

    #[test]
    fn each_event_is_shown_with_its_own_effect() {
        let game = game(&[("max_turns", "200")]);
        let (deal, mut played, mut actions) = (Deal::new(5, 1), Vec::new(), Vec::new());
        let (mut state, mut rng) = (game.start(deal), deal.bot_stream(Seat::new(0)));
        while let Some(seat) = game.to_act(&state) {
            StopThief::sensible_actions(View::new(&game, &state, seat), &mut actions);
            played.push(actions[rng.below(actions.len())]);
            game.apply(&mut state, played[played.len() - 1]).unwrap();
        }
        let (frames, mut checked) = (game.film(deal, &played).frames, [0; 4]);
        for (event, pair) in state.events.iter().zip(frames.windows(2)) {
            let (before, after) = (json!(pair[0].sights), json!(pair[1].sights));
            let rise = |path: &str| {
                let [before, after] =
                    [&before, &after].map(|at| at.pointer(path).unwrap().as_i64());
                after.unwrap() - before.unwrap()
            };
            let is_suspected = |space| {
                after["belief"].as_array().unwrap().iter().any(|entry| entry[0] == json!(space))
            };
            match *event {
                Event::Rewarded { seat, amount } => {
                    assert_eq!(rise(&format!("/seat{seat}/cash")), i64::from(amount));
                    checked[0] += 1;
                }
                Event::Arrest { space, result, .. } if result != ArrestResult::Caught => {
                    assert_eq!(rise("/reward"), 100);
                    assert_eq!(is_suspected(space), result == ArrestResult::Escaped);
                    checked[1] += 1;
                }
                Event::ThiefMoved { space: Some(space), .. } => {
                    assert!(is_suspected(space));
                    checked[2] += 1;
                }
                Event::TurnLost { seat } => {
                    assert_eq!(rise(&format!("/seat{seat}/lost_turns")), -1);
                    checked[3] += 1;
                }
                _ => {}
            }
        }
        assert!(!checked.contains(&0), "{checked:?}");
    }
}
