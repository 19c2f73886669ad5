//! Measured luck is zero on average under any rules, even with a judge that knows nothing.

use std::sync::Arc;

use sleuthsim_games::dick_tracy::DickTracy;
use sleuthsim_games::learning::{Features, Judge};
use sleuthsim_games::luck::{Chance, Fresh, Meter, truth};
use sleuthsim_games::stop_thief::StopThief;
use sleuthsim_games::{AnyBot, Bot, BotError, Deal, Game, Rng, Seat, View};

use crate::variant::for_games;
use crate::{dick_tracy, stop_thief};

type Policy<G> = fn(View<'_, G>, &mut Rng) -> <G as Game>::Action;

/// Shows `step` so many decisions of `policy`, game after game. It must play the action.
fn follow<G: Game>(
    game: &G,
    (seed, decisions): (u64, usize),
    policy: Policy<G>,
    mut step: impl FnMut(&mut G::State, G::Action),
) {
    let mut rng = Rng::seeded(seed);
    let mut state = game.start(Deal::drawn_from(&mut rng));
    for _ in 0..decisions {
        let Some(seat) = game.to_act(&state) else {
            game.restart(&mut state, Deal::drawn_from(&mut rng));
            continue;
        };
        let action = policy(View::new(game, &state, seat), &mut rng);
        step(&mut state, action);
    }
}

fn described<G: Chance>(game: &G, state: &G::State) -> (Vec<u16>, usize) {
    let mut features = Features::default();
    if game.to_act(state).is_some() {
        game.features(state, &mut features);
    }
    (features.to_vec(), features.end())
}

fn check_forks<G: Chance>(game: &G, seed: u64, policy: Policy<G>) {
    let mut copy = game.start(Deal::new(seed, 0));
    let (count, mut fresh) = (described(game, &copy).1, Fresh::default());
    assert!(count <= Features::LIMIT);
    follow(game, (seed, 150), policy, |state, action| {
        game.fork(state, &mut fresh, &mut copy);
        assert_eq!(described(game, &copy), (described(game, state).0, count));
        assert_eq!(game.to_act(&copy), game.to_act(state));
        let mut widths = Vec::new();
        game.strata(state, action, &mut widths);
        let (past, recalled) = (game.events(state).len(), game.events(&copy).len());
        game.apply(&mut copy, action).unwrap();
        game.apply(state, action).unwrap();
        if widths.is_empty() || game.events(&copy)[recalled..] == game.events(state)[past..] {
            assert_eq!(described(game, &copy), described(game, state), "{action:?} has luck");
            assert_eq!(game.outcome(&copy), game.outcome(state));
        }
    });
}

#[test]
fn a_fork_is_the_same_position_and_stays_so_after_the_same_events_or_an_action_without_strata() {
    for_games(40, dick_tracy::variants(), |game: &DickTracy, seed| {
        check_forks(game, seed, dick_tracy::purposeful);
    });
    for_games(15, stop_thief::variants(), |game: &StopThief, seed| {
        check_forks(game, seed, stop_thief::purposeful);
    });
}

/// A guide that goes by the length of the history, which a fork cuts short.
struct Diarist;

impl<G: Game> Bot<G> for Diarist {
    type Memory = ();

    fn act(&self, (): &mut (), view: View<'_, G>, _: &mut Rng) -> Result<G::Action, BotError> {
        let mut actions = Vec::new();
        view.legal_actions(&mut actions);
        Ok(actions[view.history().len() % actions.len()])
    }
}

/// The first seat's luck over many decisions, in standard errors. With `peeks`, a decision that
/// turns out unlucky is left out half of the time.
fn drift<G: Chance>(game: &G, size: (u64, usize), policy: Policy<G>, peeks: bool) -> f64 {
    let mut meter = Meter::new(game, Arc::new(Judge::untrained(game, truth(), size.0)));
    meter.guide([size.0.is_multiple_of(2).then_some(&AnyBot::new(Diarist)); 2]);
    let (mut rng, mut sum, mut squares) = (Rng::seeded(!size.0), 0.0, 1e-12);
    follow(game, size, policy, |state, action| {
        meter.clear();
        meter.apply(game, state, action, &mut rng).unwrap();
        let luck = meter.luck()[Seat::new(0).index()];
        if !(peeks && luck < 0.0 && rng.chance(0.5)) {
            (sum, squares) = (sum + luck, squares + luck * luck);
        }
    });
    sum / f64::sqrt(squares)
}

#[test]
fn luck_is_zero_on_average_with_a_judge_that_is_noise() {
    let mut drifts = Vec::new();
    for_games(20, dick_tracy::variants(), |game: &DickTracy, seed| {
        drifts.push(drift(game, (seed, 2_000), dick_tracy::purposeful, false));
    });
    for_games(10, stop_thief::variants(), |game: &StopThief, seed| {
        drifts.push(drift(game, (seed, 1_000), stop_thief::purposeful, false));
    });
    // The 99.9% point with 30 degrees of freedom.
    assert!(drifts.iter().map(|drift| drift * drift).sum::<f64>() < 59.7, "{drifts:?}");

    let game = DickTracy::new(&DickTracy::standard_rules(), 2).unwrap();
    assert!(drift(&game, (1, 15_000), dick_tracy::purposeful, true) > 4.0);
}

#[test]
fn the_first_draws_of_the_trials_cover_their_range_evenly() {
    let (mut fresh, mut later) = (Fresh::default(), [0.0_f64; 36]);
    for seed in 0..1_200 {
        fresh.spread(&[1, 3, 2], Rng::seeded(seed));
        let mut faces = Vec::new();
        for (trial, stratum) in [0..1, 1..4, 4..6].into_iter().enumerate() {
            assert_eq!(fresh.turn_to(trial), stratum.len() as f64 / 6.0);
            let (mut first, mut second) = (fresh.stream(), fresh.stream());
            assert!(stratum.contains(&first.below(6)));
            faces.push(second.below(3));
            later[first.below(6) * 6 + first.below(2) * 3 + faces[trial]] += 1.0;
        }
        faces.sort_unstable();
        assert_eq!(faces, [0, 1, 2]);
    }
    let chi_square: f64 = later.iter().map(|seen| (seen - 100.0).powi(2) / 100.0).sum();
    // The 99.99% point with 35 degrees of freedom.
    assert!(chi_square < 74.9, "{chi_square}");
}
