//! Ids, names and legality of actions.

use std::collections::BTreeSet;

use sleuthsim_games::{Game, Seat, View};

use crate::driver::legal;
use crate::suite::Suite;

pub fn ids_and_names_are_unique_and_round_trip<G: Game>(suite: &Suite<G>) {
    suite.for_deals(1, |game, _| {
        let mut names = BTreeSet::new();
        for id in 0..game.action_count() {
            let action = game.action(id).expect("each id below the count has an action");
            assert_eq!(game.action_id(action), id, "an id round-trips");
            let name = game.action_name(action);
            assert!(!name.is_empty() && names.insert(name), "{action:?} has a name of its own");
        }
        for id in [game.action_count(), game.action_count() + (1 << 16), usize::MAX] {
            assert_eq!(game.action(id), None, "no id from the count on has an action");
        }
    });
}

pub fn legal_actions_rise_by_id_and_the_sensible_ones_are_among_them<G: Game>(suite: &Suite<G>) {
    suite.for_states(3, |game, state, _| {
        let actions = legal(game, state);
        assert_eq!(actions.is_empty(), game.outcome(state).is_some());
        assert_eq!(actions.is_empty(), game.to_act(state).is_none());
        let ids = actions.iter().map(|&action| game.action_id(action));
        assert!(ids.is_sorted_by(|left, right| left < right), "ids rise in {actions:?}");

        for seat in Seat::all(game.players()) {
            let view = View::new(game, state, seat);
            let own = if game.to_act(state) == Some(seat) { &actions[..] } else { &[] };
            // Both calls must replace what the list held.
            let mut list = vec![game.action(0).unwrap()];
            view.legal_actions(&mut list);
            assert_eq!(list, own);
            list.push(game.action(0).unwrap());
            G::sensible_actions(view, &mut list);
            assert_eq!(list.is_empty(), own.is_empty(), "whoever can act has a sensible action");
            for (position, action) in list.iter().enumerate() {
                assert!(own.contains(action), "the sensible {action:?} is legal");
                assert!(!list[..position].contains(action), "{action:?} is listed once");
            }
        }
    });
}

pub fn exactly_the_legal_actions_are_accepted_and_others_change_nothing<G: Game>(suite: &Suite<G>) {
    suite.for_states(1, |game, state, driver| {
        let actions = legal(game, state);
        // A game with hundreds of actions has all of them tried in some of its states.
        if !actions.is_empty() && !driver.rng.chance(100.0 / game.action_count() as f64) {
            return;
        }
        let mut copy = state.clone();
        for action in (0..game.action_count()).map(|id| game.action(id).unwrap()) {
            let result = game.apply(&mut copy, action);
            assert_eq!(result.is_ok(), actions.contains(&action), "{action:?} gave {result:?}");
            match result {
                Ok(()) => copy.clone_from(state),
                Err(error) => {
                    assert!(copy == *state, "the illegal {action:?} changes nothing");
                    assert!(error.to_string().contains(&game.action_name(action)), "{error}");
                }
            }
        }
    });
}
