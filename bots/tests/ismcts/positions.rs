//! Positions where the right play is plain, and the rollout bot misses it or has no opinion.

use sleuthsim_games::dick_tracy::{self, CardType, DickTracy};
use sleuthsim_games::stop_thief::{self, Card, StopThief};

use crate::{assert_plays, game, player};

#[track_caller]
fn assert_card_play(game: &DickTracy, position: dick_tracy::Position<'_>, bot: &str, play: &str) {
    let roster = sleuthsim_bots::dick_tracy::roster();
    assert_plays(player(&roster, game, bot), game, &position.build(), play);
}

#[track_caller]
fn assert_chase_play(game: &StopThief, position: stop_thief::Position<'_>, bot: &str, play: &str) {
    let roster = sleuthsim_bots::stop_thief::roster();
    assert_plays(player(&roster, game, bot), game, &position.build(), play);
}

#[test]
fn it_takes_the_card_that_completes_a_case_and_then_solves() {
    let game = game("cases_to_win=1", 2);
    let table = || dick_tracy::Position::new(&game).hand(1, [2, 2, 0, 0, 2, 1, 0]);
    let waiting = table().hand(0, [2, 1, 1, 0, 1, 1, 1]).discards(&[CardType::Tracy]);
    let complete =
        table().hand(0, [2, 1, 1, 1, 1, 1, 1]).to_act(0, dick_tracy::Phase::SolveOrDiscard);
    for bot in ["ismcts", "ismcts:rollout=random", "ismcts:rollout=uniform:iterations=2000"] {
        assert_card_play(&game, waiting.clone(), bot, "take");
        assert_card_play(&game, complete.clone(), bot, "solve textbook");
    }
}

#[test]
fn it_withholds_the_card_that_a_rival_is_known_to_need() {
    let game = game("cases_to_win=1", 2);
    let lacks_a_pursuit = [2, 1, 1, 1, 1, 1, 0];
    let position = dick_tracy::Position::new(&game)
        .hand(0, [0, 1, 1, 1, 1, 1, 3])
        .hand(1, lacks_a_pursuit)
        .known(1, lacks_a_pursuit)
        .to_act(0, dick_tracy::Phase::SolveOrDiscard);
    assert_card_play(&game, position.clone(), "greedy", "discard pursuit");
    let mut ismcts = player(&sleuthsim_bots::dick_tracy::roster(), &game, "ismcts");
    let state = position.build();
    for seed in 0..20 {
        assert_ne!(crate::choice(&mut ismcts, &game, &state, seed), "discard pursuit");
    }
}

#[test]
fn it_solves_the_case_that_is_worth_more() {
    let game = game("cases.double.worth=3", 2);
    let position = dick_tracy::Position::new(&game)
        .hand(0, [2, 2, 2, 1, 1, 1, 1])
        .hand(1, [2, 1, 1, 1, 1, 1, 0])
        .to_act(0, dick_tracy::Phase::SolveOrDiscard);
    assert_card_play(&game, position.clone(), "greedy", "solve textbook");
    assert_card_play(&game, position, "ismcts", "solve double");
}

#[test]
fn it_collects_from_the_rival_who_can_pay_enough_to_win() {
    let game = game("", 3);
    let position = stop_thief::Position::new(&game)
        .hand(1, &[Card::Collect(200), Card::LoseATurn, Card::AnotherTurn])
        .cash(1, 2300)
        .cash(2, 100)
        .phase(stop_thief::Phase::AfterMove);
    assert_chase_play(&game, position, "ismcts", "play collect-200 on 3");
}

#[test]
fn it_flies_to_a_thief_whom_a_rival_is_about_to_catch() {
    let game = game("arrest_success_chance=1", 2);
    let position = stop_thief::Position::new(&game)
        .thief("709")
        .hand(1, &[Card::MoveAnywhere, Card::Tip(100), Card::ExtraSpaces(3)])
        .pawn(2, "707")
        .roll(2);
    assert_chase_play(&game, position, "ismcts", "play move-anywhere");
}

#[test]
fn it_arrests_where_its_tip_says() {
    let game = game("", 2);
    let position = stop_thief::Position::new(&game)
        .thief("123 124")
        .tipped(1)
        .hand(1, &[Card::MoveAnywhere, Card::ExtraSpaces(4), Card::ExtraSpaces(3)])
        .pawn(1, "x22y13")
        .pawn(2, "503")
        .phase(stop_thief::Phase::AfterMove);
    assert_chase_play(&game, position.clone(), "ismcts", "arrest 124");
    assert_chase_play(&game, position, "ismcts:rollout=uniform", "arrest 124");
}

#[test]
fn the_rollout_bot_takes_parameters_after_a_slash() {
    let game = game("", 2);
    let position = stop_thief::Position::new(&game)
        .thief("123")
        .pawn(1, "123")
        .phase(stop_thief::Phase::AfterMove);
    // With one iteration it can only follow the rollout bot.
    assert_chase_play(&game, position.clone(), "ismcts:iterations=1", "end-turn");
    assert_chase_play(&game, position, "ismcts:iterations=1:rollout=bayes/nerve=0.2", "arrest 123");
}
