//! A game from its rules to its end.

use std::collections::BTreeSet;

use sleuthsim_games::{Deal, Game, Seat, View};

use super::{Driver, Subject, for_deals, for_states};
use crate::variant::{extremes, for_all};

pub fn metrics<G: Game>(game: &G, state: &G::State) -> Vec<u32> {
    // Not zeros, so that a value left unwritten shows.
    let mut values = vec![u32::MAX; game.metrics().len()];
    game.measure(state, &mut values);
    values
}

pub fn every_game_ends_with_no_card_or_score_unaccounted_for<G: Subject>() {
    let mut finished = BTreeSet::new();
    for_deals::<G>(6, |game, deal| {
        let mut state = game.start(deal);
        let mut before = state.clone();
        Driver::new(deal).finish(game, &mut state, |after, _| {
            game.audit_cards(after);
            game.audit_scores(&before, after);
            assert!(game.events(after).starts_with(game.events(&before)), "history only grows");
            before.clone_from(after);
        });
        let winner = game.outcome(&state).expect("a game with no one to act is over").winner();
        if let Some(winner) = winner {
            let score = |seat| game.score(&state, seat);
            assert!(Seat::all(game.players()).all(|seat| score(seat) <= score(winner)));
        }
        finished.insert(winner.is_some());
    });
    assert_eq!(finished.len(), 2, "the runs reach both wins and unfinished games");
}

pub fn any_declared_values_are_refused_or_playable<G: Subject>() {
    let mut accepted = BTreeSet::new();
    for_all(8 * G::CASES, extremes::<G>(), |variant| {
        let rules = variant.rules::<G>();
        let result = G::new(&rules, variant.players);
        accepted.insert(result.is_ok());
        let Ok(game) = result else { return true };
        assert!(*game.rules() == rules && game.players() == variant.players);
        assert!(game.warnings().iter().all(|warning| !warning.is_empty()));
        let deal = Deal::new(variant.settings.len() as u64, 1);
        let (mut state, mut driver) = (game.start(deal), Driver::new(deal));
        for _ in 0..game.max_decisions().min(300) {
            let Some(action) = driver.choose(&game, &state) else { break };
            game.apply(&mut state, action).unwrap();
        }
        game.audit_cards(&state);
        game.audit_cards(&View::new(&game, &state, Seat::new(0)).sample(&mut driver.rng));
        true
    });
    assert_eq!(accepted.len(), 2, "the runs reach both playable and refused rules");
}

pub fn a_state_survives_json<G: Subject>() {
    for_states::<G>(1, |game, state, driver| {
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

pub fn a_restart_equals_a_start<G: Subject>() {
    for_states::<G>(1, |game, state, driver| {
        let deal = Deal::drawn_from(&mut driver.rng);
        let mut used = state.clone();
        game.restart(&mut used, deal);
        let mut fresh = game.start(deal);
        assert_eq!(used, fresh, "a restart equals a start");
        // Equality may pass over caches, so some pairs are played out too.
        if game.outcome(state).is_some() {
            Driver::new(deal).finish(game, &mut used, |_, _| ());
            Driver::new(deal).finish(game, &mut fresh, |_, _| ());
            assert_eq!(used, fresh, "a restarted game plays on alike");
        }
    });
}

pub fn every_seat_has_a_view_and_every_event_is_told_at_the_end<G: Subject>() {
    for_deals::<G>(2, |game, deal| {
        let mut state = game.start(deal);
        Driver::new(deal).finish(game, &mut state, |_, _| ());
        let events = game.events(&state);
        for seat in Seat::all(game.players()) {
            let view = View::new(game, &state, seat);
            let json = serde_json::to_value(view).unwrap();
            assert!(json["to_act"].is_null() && !json["outcome"].is_null(), "{json}");
            assert_eq!(json["history"].as_array().unwrap().len(), events.len());
            for (seen, &event) in view.history().since(0).zip(events) {
                assert_eq!(seen, G::visible(event, seat), "a seat sees what the rules show it");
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
