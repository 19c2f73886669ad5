//! A seat learns nothing that it could not see, from its view or from its samples.

use serde::Deserialize;
use serde_json::Value;
use sleuthsim_games::{Deal, Game, Rng, Seat, View};

use crate::driver::legal;
use crate::odds::Odds;
use crate::suite::Suite;

/// Changing a state's luck takes it through JSON, which is slow beyond this many events.
const LONGEST_HISTORY: usize = 150;

/// Compares everything that the [`Game`] trait shows to a seat, apart from samples.
fn assert_shown_alike<G: Game>(game: &G, [left, right]: [&G::State; 2], seat: Seat) {
    let shown = |state| {
        let view = View::new(game, state, seat);
        let (mut legal, mut sensible) = (Vec::new(), Vec::new());
        view.legal_actions(&mut legal);
        G::sensible_actions(view, &mut sensible);
        let scores: Vec<u32> = Seat::all(game.players()).map(|seat| view.score(seat)).collect();
        let history: Vec<G::Event> = view.history().since(0).collect();
        (view.to_act(), view.outcome(), scores, legal, sensible, view.observation(), history)
    };
    assert_eq!(shown(left), shown(right), "seat {seat} is shown no secret");
}

fn assert_sampled_alike<G: Game>(game: &G, [left, right]: [&G::State; 2], seat: Seat, rng: &Rng) {
    let fresh = View::new(game, left, seat).sample(&mut rng.clone());
    // What the overwritten state held must not show either.
    let mut reused = right.clone();
    View::new(game, right, seat).sampler().sample_into(&mut rng.clone(), &mut reused);
    assert_eq!(fresh, reused, "the samples of seat {seat} owe nothing to secrets");
}

pub fn a_sample_looks_the_same_to_its_seat<G: Game>(suite: &Suite<G>) {
    suite.for_states(2, |game, state, driver| {
        if game.outcome(state).is_some() || driver.rng.chance(0.3) {
            let seat = driver.any_seat(game);
            let mut sampler = View::new(game, state, seat).sampler();
            sampler.sample(&mut driver.rng);
            let sample = sampler.sample(&mut driver.rng);
            (suite.audit_state)(game, &sample);
            assert_shown_alike(game, [state, &sample], seat);
            assert_sampled_alike(game, [state, &sample], seat, &driver.rng);
        }
    });
}

pub fn a_sample_plays_on_to_a_legal_end<G: Game>(suite: &Suite<G>) {
    suite.for_states(1, |game, state, driver| {
        if !driver.rng.chance(0.05) {
            return;
        }
        let mut sample = View::new(game, state, driver.any_seat(game)).sample(&mut driver.rng);
        let mut before = sample.clone();
        driver.finish(game, &mut sample, |after, driver| {
            (suite.audit_state)(game, after);
            (suite.audit_step)(game, &before, after);
            before.clone_from(after);
            // A search's rollout bots may search too, from any seat.
            if driver.rng.chance(0.1) {
                let seat = driver.any_seat(game);
                let nested = View::new(game, after, seat).sample(&mut driver.rng);
                (suite.audit_state)(game, &nested);
                assert_shown_alike(game, [after, &nested], seat);
            }
        });
        assert!(game.outcome(&sample).is_some());
    });
}

/// Plays a second game beside the first that the seat cannot tell from it. The twin gets its
/// secrets from the engine's own play, with its luck drawn again until the seat has seen the same,
/// so sampling has no hand in it and a sampler that copies a secret is found out.
pub fn games_that_differ_only_in_secrets_show_and_sample_alike<G: Game>(suite: &Suite<G>) {
    let (mut pairs_with_other_pasts, mut has_secrets) = (0, false);
    suite.for_deals(2, |game, deal| {
        let (mut state, mut driver) = (game.start(deal), suite.driver(deal));
        let seat = driver.any_seat(game);
        let mut twin = (0..2000)
            .map(|_| game.start(Deal::drawn_from(&mut driver.rng)))
            .find(|other| saw_the_same(suite, game, [&state, other], seat, 0))
            .unwrap_or_else(|| state.clone());
        while game.events(&state).len() <= LONGEST_HISTORY {
            assert_shown_alike(game, [&state, &twin], seat);
            assert_sampled_alike(game, [&state, &twin], seat, &driver.rng);
            pairs_with_other_pasts += u32::from(game.events(&state) != game.events(&twin));
            let Some(action) = driver.choose(game, &state) else { break };
            let before = state.clone();
            game.apply(&mut state, action).unwrap();
            twin = follow(suite, game, &twin, action, [&before, &state], seat, &mut driver.rng)
                .unwrap_or_else(|| state.clone());
        }
        has_secrets |=
            game.events(&state).iter().any(|&event| (suite.visible)(event, seat) != event);
    });
    assert!(
        !has_secrets || pairs_with_other_pasts >= 5 * suite.seeds,
        "only {pairs_with_other_pasts} states had a twin; add a variant with fewer secrets"
    );
}

fn saw_the_same<G: Game>(
    suite: &Suite<G>,
    game: &G,
    states: [&G::State; 2],
    seat: Seat,
    since: usize,
) -> bool {
    let visible = |&event| (suite.visible)(event, seat);
    let [left, right] = states.map(|state| game.events(state)[since..].iter().map(visible));
    left.eq(right)
}

/// `twin` after `action`, with luck under which the seat sees what it saw in the real game.
fn follow<G: Game>(
    suite: &Suite<G>,
    game: &G,
    twin: &G::State,
    action: G::Action,
    [before, after]: [&G::State; 2],
    seat: Seat,
    rng: &mut Rng,
) -> Option<G::State> {
    if !legal(game, twin).contains(&action) {
        return None;
    }
    let played = |mut state: G::State| {
        game.apply(&mut state, action).unwrap();
        saw_the_same(suite, game, [after, &state], seat, game.events(before).len()).then_some(state)
    };
    if twin != before
        && let Some(next) = played(twin.clone())
    {
        return Some(next);
    }
    let mut real = serde_json::to_value(before).unwrap();
    let real = streams(&mut real);
    let mut json = serde_json::to_value(twin).unwrap();
    (0..12).find_map(|_| {
        // Borrowing some of the real game's streams makes the public luck, such as dice, agree.
        for (stream, real) in streams(&mut json).into_iter().zip(&real) {
            *stream = if rng.chance(0.5) { fresh_stream(rng) } else { Value::clone(real) };
        }
        played(G::State::deserialize(&json).unwrap())
    })
}

fn fresh_stream(rng: &mut Rng) -> Value {
    serde_json::to_value(Rng::seeded(rng.word())).unwrap()
}

/// Every [`Rng`] in a serialised state.
fn streams(json: &mut Value) -> Vec<&mut Value> {
    match json {
        Value::String(text) if text.len() == 32 && u128::from_str_radix(text, 16).is_ok() => {
            vec![json]
        }
        Value::Array(items) => items.iter_mut().flat_map(streams).collect(),
        Value::Object(members) => members.values_mut().flat_map(streams).collect(),
        _ => Vec::new(),
    }
}

/// What follows an action in a sample must match the real game no better than it matches the
/// same game with other luck to come.
pub fn a_sample_foresees_no_better_than_chance<G: Game>(suite: &Suite<G>) {
    let (mut matched_the_truth, mut trials, mut has_luck) = (Odds::default(), 0, false);
    suite.for_states(6, |game, state, driver| {
        let Some(action) = driver.choose(game, state) else { return };
        let (seat, past) = (game.to_act(state).unwrap(), game.events(state).len());
        if past > LONGEST_HISTORY {
            return;
        }
        let mut json = serde_json::to_value(state).unwrap();
        for stream in streams(&mut json) {
            (*stream, has_luck) = (fresh_stream(&mut driver.rng), true);
        }
        let sample = View::new(game, state, seat).sample(&mut driver.rng);
        let mut futures = [sample, state.clone(), G::State::deserialize(&json).unwrap()];
        futures.iter_mut().for_each(|future| game.apply(future, action).unwrap());
        let [guess, truth, other] = &futures;
        let seen =
            |state| game.events(state)[past..].iter().map(|&event| (suite.visible)(event, seat));
        let foreseen = |future| seen(guess).zip(seen(future)).filter(|(a, b)| a == b).count();
        if foreseen(truth) != foreseen(other) {
            matched_the_truth.add(foreseen(truth) > foreseen(other), 0.5);
            trials += 1;
        }
    });
    assert!(matched_the_truth.is_plausible(), "a sample foresees nothing: {matched_the_truth:?}");
    assert!(!has_luck || trials >= 100, "luck told only {trials} times; add a variant with more");
}
