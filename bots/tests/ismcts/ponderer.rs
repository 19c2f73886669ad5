//! `ponderer`, and the reading of rivals' hands that it shares with `analyse`.

use sleuthsim_bots::ponder::Ponder;
use sleuthsim_bots::{dick_tracy, stop_thief};
use sleuthsim_games::dick_tracy::{DickTracy, Phase, Position};
use sleuthsim_games::{Deal, Game, Rng, Roster, Seat, View};

use crate::{assert_plays, game, play, player};

/// For each of so many deals, whether `bot` wins from each seat against `rival`.
fn wins<G: Game>(roster: &Roster<G>, game: &G, bot: &str, rival: &str, deals: u64) -> Vec<bool> {
    let (mut players, mut wins) = ([bot, rival].map(|bot| player(roster, game, bot)), Vec::new());
    for deal in (1..=deals).map(|number| Deal::new(1931, number)) {
        for seat in Seat::all(2) {
            wins.push(
                game.outcome(&play(game, &mut players, deal)).unwrap().winner() == Some(seat),
            );
            players.reverse();
        }
    }
    wins
}

/// The games that only `ponderer` with these parameters wins, and those that only its `base` does.
fn gained_and_lost<G: Game>(
    roster: &Roster<G>,
    rules: &str,
    base: &str,
    params: &str,
    deals: u64,
) -> [f64; 2] {
    let game: G = game(rules, 2);
    let [own, plain] = [&format!("ponderer:base={base}:{params}"), base]
        .map(|bot| wins(roster, &game, bot, base, deals));
    [true, false]
        .map(|won| own.iter().zip(&plain).filter(|&pair| pair == (&won, &!won)).count() as f64)
}

#[test]
fn without_a_budget_it_plays_the_very_games_of_its_base() {
    let params = "playouts=15:practice=1";
    assert_eq!(gained_and_lost(&dick_tracy::roster(), "", "random", params, 20), [0.0; 2]);
    assert_eq!(gained_and_lost(&stop_thief::roster(), "", "sleuth", params, 20), [0.0; 2]);
}

#[test]
fn a_small_budget_and_a_poor_judge_do_not_make_it_worse_than_blocker() {
    let params = "playouts=40:practice=2000";
    let [gained, lost] = gained_and_lost(&dick_tracy::roster(), "", "blocker", params, 40);
    assert!(lost - gained <= 2.0 * (gained + lost).sqrt() && lost <= 2.0, "{gained} {lost}");
}

#[test]
fn nor_worse_than_sleuth() {
    let params = "playouts=40:practice=2000";
    let [gained, lost] = gained_and_lost(&stop_thief::roster(), "", "sleuth", params, 100);
    assert!(
        gained + lost > 0.0 && lost - gained <= 2.0 * (gained + lost).sqrt(),
        "{gained} {lost}"
    );
}

#[test]
fn a_larger_budget_makes_it_better_than_its_base() {
    let params = "playouts=300:practice=2000";
    let [gained, lost] =
        gained_and_lost(&dick_tracy::roster(), "cases_to_win=1", "random", params, 60);
    assert!(gained - lost > 3.0 * (gained + lost).sqrt(), "{gained} {lost}");
}

#[test]
fn it_overrules_a_base_that_passes_up_the_win_and_says_so() {
    let game = game("cases.double.worth=3", 2);
    let state = Position::new(&game)
        .hand(0, [2, 2, 2, 1, 1, 1, 1])
        .hand(1, [2, 1, 1, 1, 1, 1, 0])
        .to_act(0, Phase::SolveOrDiscard)
        .build();
    let bot = || player(&dick_tracy::roster(), &game, "ponderer:base=greedy:practice=200");
    assert_plays(bot(), &game, &state, "solve double");
    let (mut bot, view) = (bot(), View::new(&game, &state, Seat::new(0)));
    bot.begin(view, Rng::seeded(1)).unwrap();
    let action = bot.choose(view).unwrap();
    assert!(
        bot.note(view, action).unwrap().ends_with("better than its base bot's `solve textbook`")
    );
}

#[test]
fn a_game_owes_nothing_to_the_ones_before_it() {
    let (game, roster) = (game("cases_to_win=1", 3), dick_tracy::roster());
    let table = || {
        [(); 3].map(|()| {
            player(&roster, &game, "ponderer:base=random:playouts=80:practice=50:caution=0")
        })
    };
    let mut veterans = table();
    for deal in (1..=3).map(|number| Deal::new(2, number)) {
        assert_eq!(play(&game, &mut veterans, deal), play(&game, &mut table(), deal));
    }
}

/// The mean logarithm of how many times likelier the rival's true hand is with the reading than without.
fn insight(rules: &str, bot: &str) -> f64 {
    const SAMPLES: u32 = 200;
    let game: DickTracy = game(rules, 2);
    let (habits, mut hunch, rng) = (game.habits(), Default::default(), &mut Rng::seeded(1));
    let roster = dick_tracy::roster();
    let mut table = roster.build(&game, &roster.parse(bot).unwrap()).unwrap().at_every_seat(2);
    let mut logarithms = Vec::new();
    for deal in (1..=15).map(|number| Deal::new(3, number)) {
        let mut state = game.start(deal);
        table.begin(&game, &state, deal).unwrap();
        while let Some(seat) = game.to_act(&state) {
            let view = View::new(&game, &state, seat);
            if rng.chance(0.1) && DickTracy::read(&mut hunch, view, 0.1) {
                let mut credence = |state: &_| game.credence(&habits, &mut hunch, state);
                let mut sampler = view.sampler();
                let usual: f64 = (0..SAMPLES).map(|_| credence(&sampler.sample(rng))).sum();
                logarithms.push((credence(&state) * f64::from(SAMPLES) / usual).ln());
            }
            let action = table.choose(view).unwrap();
            game.apply(&mut state, action).unwrap();
        }
    }
    logarithms.iter().sum::<f64>() / logarithms.len() as f64
}

#[test]
fn a_rivals_play_makes_its_true_hand_several_times_likelier() {
    for (rules, bot) in
        [("", "blocker"), ("", "greedy"), ("upcard=true discard_after_solve=true", "planner")]
    {
        let insight = insight(rules, bot);
        assert!(insight > 1.0, "{bot}: {insight}");
    }
}

#[test]
fn a_rival_that_plays_at_random_is_not_badly_misread() {
    let insight = insight("", "random");
    assert!(insight > -0.4, "{insight}");
}
