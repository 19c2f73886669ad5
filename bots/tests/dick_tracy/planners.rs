//! `planner`, `blocker` and `cheater`.

use sleuthsim_games::dick_tracy::CardType::{self, *};
use sleuthsim_games::dick_tracy::Phase::{Discard, SolveOrDiscard, TakeOrDraw};
use sleuthsim_games::dick_tracy::{DickTracy, Hand, Position, State};
use sleuthsim_games::{Deal, Game, Outcome, Rng, Seat, View};

use crate::table::{FIRST, action, build, choice, finish, game, play, player};

const PLANNERS: [&str; 3] = ["planner", "blocker", "cheater"];
const FAR_OFF: [u8; 7] = [0, 0, 0, 0, 2, 3, 2];

/// The second seat holds a hand that no one discard helps much.
fn position(game: &DickTracy, hand: [u8; 7]) -> Position<'_> {
    Position::new(game).hand(0, hand).hand(1, FAR_OFF)
}

fn assert_all_choose(game: &DickTracy, position: Position<'_>, name: &str) {
    let state = position.build();
    assert_eq!(PLANNERS.map(|bot| choice(game, bot, &state)), [name; 3]);
}

#[test]
fn they_take_the_missing_card_and_leave_a_useless_one() {
    let game = game("", 2);
    let one_short = || position(&game, [1, 1, 1, 1, 1, 2, 0]);
    assert_all_choose(&game, one_short().discards(&[Pursuit]), "take");
    assert_all_choose(&game, one_short().discards(&[Helper]), "draw");
}

#[test]
fn they_solve_and_keep_a_case_whole_when_they_must_discard() {
    let game = game("discard_after_solve=true", 2);
    let full = || position(&game, [1, 1, 1, 1, 2, 1, 1]);
    assert_all_choose(&game, full().to_act(0, SolveOrDiscard), "solve textbook");
    assert_all_choose(&game, full().to_act(0, Discard), "discard helper");
}

#[test]
fn they_solve_the_case_that_wins_and_not_the_first() {
    let game = game("cases.double.worth=3 hand_size=9", 2);
    let both = position(&game, [2, 2, 2, 1, 1, 1, 1]).to_act(0, SolveOrDiscard);
    assert_all_choose(&game, both, "solve double");
}

#[test]
fn they_change_plans_with_the_rules() {
    // The card completes a Textbook Case, and does nothing for Double Trouble.
    let choice = |changes: &str, bot| {
        let game = game(changes, 2);
        let position = position(&game, [2, 1, 1, 1, 1, 0, 1]).discards(&[Investigation]);
        choice(&game, bot, &position.build())
    };
    for bot in PLANNERS {
        assert_eq!(choice("", bot), "take");
        assert_eq!(choice("cases.textbook.enabled=false", bot), "draw");
    }
}

#[test]
fn planner_passes_up_a_small_case_when_a_winning_one_is_a_card_away() {
    let choice = |changes: &str| {
        let game = game(&format!("hand_size=8 cases_to_win=6 {changes}"), 2);
        let position = position(&game, [2, 2, 1, 1, 1, 1, 1]).to_act(0, SolveOrDiscard);
        choice(&game, "planner", &position.build())
    };
    assert_eq!(choice(""), "solve textbook");
    assert!(choice("cases.double.worth=6").starts_with("discard"));
}

#[test]
fn planner_gives_up_the_case_whose_cards_it_has_seen_go() {
    let game = game("cases.textbook.enabled=false cases.double.enabled=false hand_size=8", 2);
    // Two helpers short of the Scrapbook, and two criminals short of the Gallery.
    let choice = |gone| {
        let position = position(&game, [4, 0, 0, 1, 4, 0, 0]).discards(&[gone; 8]);
        choice(&game, "planner", &position.to_act(0, SolveOrDiscard).build())
    };
    assert_eq!([choice(Helper), choice(Criminal)], ["discard helper", "discard criminal"]);
}

/// The second seat passes and discards `shown`, which leaves the first with two spare cards: a
/// helper and a pursuit.
fn after_rival_shows(game: &DickTracy, shown: CardType) -> State {
    let hand = Hand::from_counts([1, 1, 1, 1, 2, 0, 2]) - shown;
    let position = position(game, hand.counts()).discards(&[shown]).to_act(1, TakeOrDraw);
    let mut state = position.build();
    for name in ["draw", &format!("discard {shown}"), "take"] {
        game.apply(&mut state, action(game, name)).unwrap();
    }
    state
}

#[test]
fn blocker_discards_what_its_rival_has_shown_that_it_does_not_want() {
    let game = game("", 2);
    for shown in [Helper, Pursuit] {
        let state = after_rival_shows(&game, shown);
        assert_eq!(choice(&game, "blocker", &state), format!("discard {shown}"));
    }
}

#[test]
fn only_cheater_keeps_the_card_that_a_silent_rival_needs() {
    let game = game("", 2);
    let choices = |bot| {
        [[1, 1, 1, 1, 0, 2, 1], [1, 1, 1, 1, 1, 2, 0]].map(|rival| {
            let position = position(&game, [1, 1, 1, 1, 2, 0, 2]).hand(1, rival);
            choice(&game, bot, &position.to_act(0, SolveOrDiscard).build())
        })
    };
    assert_eq!(choices("cheater"), ["discard pursuit", "discard helper"]);
    for [one, other] in ["planner", "blocker"].map(choices) {
        assert_eq!(one, other);
    }
    let roster = sleuthsim_bots::dick_tracy::roster();
    let cheats = roster.kinds().iter().filter(|kind| kind.cheats());
    assert!(cheats.map(|kind| kind.name()).eq(["cheater"]));
}

/// The share of games that `bot` wins against `greedy` players, from each seat of each deal.
fn win_rate(game: &DickTracy, bot: &str, deals: u64) -> f64 {
    let seats = game.players();
    let mut players: Vec<_> =
        (0..seats).map(|seat| player(game, if seat == 0 { bot } else { "greedy" })).collect();
    let (mut state, mut wins) = (game.start(Deal::new(0, 0)), 0);
    for deal in (1..=deals).map(|number| Deal::new(2024, number)) {
        for seat in Seat::all(seats) {
            game.restart(&mut state, deal);
            finish(game, &mut players, &mut state, deal);
            wins += u32::from(game.outcome(&state) == Some(Outcome::Won(seat)));
            players.rotate_right(1);
        }
    }
    f64::from(wins) / (deals * seats as u64) as f64
}

#[test]
fn each_beats_greedy_by_its_margin() {
    let game = game("", 2);
    for (bot, margin) in [("planner", 0.59), ("blocker", 0.665), ("cheater", 0.74)] {
        let rate = win_rate(&game, bot, 20_000);
        assert!(rate > margin, "{bot}: {rate}");
    }
}

#[test]
fn each_beats_greedy_under_other_rules_and_beyond_its_tables() {
    for (changes, players, margin) in [
        ("cases.textbook.enabled=false", 2, 0.68),
        ("cases.double.worth=2", 2, 0.66),
        ("discard_after_solve=true cases_to_win=10", 2, 0.59),
        ("hand_size=16 refill=6 cases.textbook.enabled=false cases.double.enabled=false", 2, 0.75),
        ("", 4, 0.28),
    ] {
        let game = game(changes, players);
        for bot in PLANNERS {
            let rate = win_rate(&game, bot, 800);
            assert!(rate > margin, "{bot}, {changes}: {rate}");
        }
    }
}

#[test]
fn rivals_who_withhold_still_finish() {
    for (changes, bots) in
        [("", ["blocker"; 2]), ("", ["cheater"; 2]), ("deck.tracy=3", ["blocker", "greedy"])]
    {
        let game = game(changes, 2);
        play(&game, &bots, 5, 2000, |state| {
            assert!(game.outcome(state).unwrap().winner().is_some(), "{bots:?} {changes}");
        });
    }
}

#[test]
fn they_play_legally_under_extreme_rules_and_from_the_middle_of_a_sample() {
    let mut rng = Rng::seeded(6);
    for (changes, seats) in [
        ("", 11),
        ("refill=0 discard_after_solve=true +one cases.one.tracy=1 hand_size=1", 3),
        ("deck.tracy=0 deck.helper=1 solved_cards=set-aside cases.spree.worth=1000", 5),
        ("deck.felony=127 deck.escape=127 deck.tracy=127 hand_size=127 refill=20", 2),
        ("hand_size=13 refill=1 cases_to_win=1000 +two cases.two.helper=2", 3),
    ] {
        let game = game(&format!("{changes} max_turns=150"), seats);
        let bots = PLANNERS.map(|bot| build(&game, bot));
        let mut players: Vec<_> = bots.iter().cycle().take(seats).map(|bot| bot.player()).collect();
        for number in 1..=20 {
            let deal = Deal::new(6, number);
            let (mut state, mut actions) = (game.start(deal), Vec::new());
            for _ in 0..rng.below(60) {
                game.legal_actions(&state, &mut actions);
                if let Some(&action) = actions.get(rng.below(actions.len())) {
                    game.apply(&mut state, action).unwrap();
                }
            }
            let mut sample = View::new(&game, &state, FIRST).sample(&mut rng);
            finish(&game, &mut players, &mut sample, deal);
            assert!(game.outcome(&sample).is_some());
            players.rotate_left(1);
        }
    }
}

#[test]
fn a_choice_is_the_same_whether_or_not_earlier_advice_was_followed() {
    let (game, mut rng, mut actions) = (game("max_turns=60", 2), Rng::seeded(4), Vec::new());
    for bot in PLANNERS.map(|bot| build(&game, bot)) {
        for number in 0..200 {
            let mut state = game.start(Deal::new(4, number));
            let mut advisers = [bot.player(), bot.player()];
            while let Some(seat) = game.to_act(&state) {
                let view = View::new(&game, &state, seat);
                let advice = advisers[seat.index()].choose(view).unwrap();
                assert_eq!(advice, bot.player().choose(view).unwrap());
                view.legal_actions(&mut actions);
                let action =
                    if rng.chance(0.5) { advice } else { actions[rng.below(actions.len())] };
                game.apply(&mut state, action).unwrap();
            }
        }
    }
}
