//! A game from its rules to its end.

use std::collections::BTreeSet;

use sleuthsim_games::{Deal, Game, Rng, Seat, View};

use crate::driver::metrics;
use crate::extremes;
use crate::suite::{Context, Suite};

pub fn every_game_ends_with_no_piece_or_score_unaccounted_for<G: Game>(suite: &Suite<G>) {
    let mut finished = BTreeSet::new();
    suite.for_deals(6, |game, deal| {
        let mut state = game.start(deal);
        let mut before = state.clone();
        suite.driver(deal).finish(game, &mut state, |after, _| {
            (suite.audit_state)(game, after);
            (suite.audit_step)(game, &before, after);
            assert!(game.events(after).starts_with(game.events(&before)), "history only grows");
            before.clone_from(after);
        });
        let winner = game.outcome(&state).expect("a game with no one to act is over").winner();
        if let Some(winner) = winner {
            let score = |seat| game.score(&state, seat);
            let leads = Seat::all(game.players()).all(|seat| score(seat) <= score(winner));
            assert!(leads, "no seat has a higher score than the winner");
        }
        finished.insert(winner.is_some());
    });
    assert!(finished.contains(&true), "no game was won; give the suite a policy");
    assert!(finished.contains(&false) || suite.random_games.is_none(), "no game was unfinished");
}

pub fn any_declared_values_are_refused_or_playable<G: Game>(suite: &Suite<G>) {
    let (mut accepted, mut rng) = (BTreeSet::new(), Rng::seeded(1979));
    for _ in 0..8 * suite.seeds {
        let (players, rules) = extremes::draw::<G>(&mut rng);
        let _context = Context(players, &rules);
        let result = G::new(&rules, players);
        accepted.insert(result.is_ok());
        let Ok(game) = &result else { continue };
        assert!(*game.rules() == rules && game.players() == players);
        assert!(game.warnings().iter().all(|warning| !warning.is_empty()));
        let deal = Deal::drawn_from(&mut rng);
        let (mut state, mut driver) = (game.start(deal), suite.driver(deal));
        for _ in 0..game.max_decisions().min(300) {
            let Some(action) = driver.choose(game, &state) else { break };
            game.apply(&mut state, action).unwrap();
        }
        (suite.audit_state)(game, &state);
        (suite.audit_state)(game, &View::new(game, &state, Seat::new(0)).sample(&mut driver.rng));
    }
    assert_eq!(accepted.len(), 2, "the runs reach both playable and refused rules");
}

pub fn a_state_survives_json<G: Game>(suite: &Suite<G>) {
    suite.for_states(1, |game, state, driver| {
        if game.outcome(state).is_some() || driver.rng.chance(0.2) {
            let mut copy = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap();
            assert_eq!(*state, copy, "a state survives JSON");
            let mut original = state.clone();
            if let Some(action) = driver.choose(game, state) {
                game.apply(&mut copy, action).unwrap();
                game.apply(&mut original, action).unwrap();
                assert_eq!(original, copy, "a state that was read back plays on alike");
            }
        }
    });
}

pub fn a_restart_equals_a_start<G: Game>(suite: &Suite<G>) {
    suite.for_states(1, |game, state, driver| {
        let deal = Deal::drawn_from(&mut driver.rng);
        let mut used = state.clone();
        game.restart(&mut used, deal);
        let mut fresh = game.start(deal);
        assert_eq!(used, fresh, "a restart equals a start");
        // Equality may pass over caches, so some pairs are played out too.
        if game.outcome(state).is_some() {
            suite.driver(deal).finish(game, &mut used, |_, _| ());
            suite.driver(deal).finish(game, &mut fresh, |_, _| ());
            assert_eq!(used, fresh, "a restarted game plays on alike");
        }
    });
}

pub fn every_seat_has_a_view_and_every_event_is_told_at_the_end<G: Game>(suite: &Suite<G>) {
    suite.for_deals(2, |game, deal| {
        let mut state = game.start(deal);
        suite.driver(deal).finish(game, &mut state, |_, _| ());
        let events = game.events(&state);
        for seat in Seat::all(game.players()) {
            let view = View::new(game, &state, seat);
            let json = serde_json::to_value(view).unwrap();
            assert!(json["to_act"].is_null() && !json["outcome"].is_null(), "{json}");
            assert_eq!(json["history"].as_array().unwrap().len(), events.len());
            for (seen, &event) in view.history().since(0).zip(events) {
                assert_eq!(
                    seen,
                    (suite.visible)(event, seat),
                    "a seat sees what the rules show it"
                );
            }
        }

        let (story, values) = (game.narrate(&state, deal), metrics(game, &state));
        assert_eq!(game.metrics()[0].name, "turns");
        assert!(!values.contains(&u32::MAX), "every metric is measured");
        assert_eq!(story.len(), events.len(), "each event is told once");
        assert!(story.is_sorted_by_key(|told| told.turn));
        assert_eq!(story.last().unwrap().turn, values[0], "the story ends in the last turn");
        for (told, &event) in story.iter().zip(events) {
            let json = game.event_json(event);
            assert!(json["event"].is_string() && !told.text.is_empty(), "{told:?}");
            for (member, value) in json.as_object().unwrap() {
                assert_eq!(told.data[member], *value, "{told:?} tells {event:?}");
            }
        }
    });
}
