//! `sleuth` and `cheater`, on positions where the right play is plain.

use sleuthsim_games::stop_thief::Card::{self, *};
use sleuthsim_games::stop_thief::{Action, Phase, Position, SpaceKind, StopThief};
use sleuthsim_games::{Game, Rng, Seat, View};

use crate::support::{players, rules};

/// Every pawn's distance is to this crime space, where the thief starts. Its clue fits others too.
const SCENE: &str = "123";
const BOTH: [&str; 2] = ["sleuth", "cheater"];

fn game(changes: &str, players: usize) -> StopThief {
    StopThief::new(&rules(changes), players).unwrap()
}

/// The name of a space that is so many steps from the scene, and as far as can be from the subway.
fn away(game: &StopThief, steps: u8) -> &str {
    let (board, scene) = (game.board(), game.board().space(SCENE).unwrap());
    let spaces = board.spaces().filter(|&space| board.kind(space) != SpaceKind::Window);
    let spaces = spaces.filter(|&space| board.steps(scene, space) == steps);
    board.name(spaces.max_by_key(|space| board.steps_from_subway()[space.index()]).unwrap())
}

/// The first seat holds `hand`, is `steps` from the thief, and has rolled 7.
fn position<'a>(game: &'a StopThief, steps: u8, hand: &[Card]) -> Position<'a> {
    Position::new(game).thief(SCENE).pawn(1, away(game, steps)).hand(1, hand)
}

/// What `bot` does in the first seat, up to its arrest or the end of its turn.
fn turn(game: &StopThief, bot: &str, position: &Position<'_>, seed: u64) -> Vec<String> {
    let (mut state, seat, mut names) = (position.build(), Seat::new(0), Vec::<String>::new());
    let mut player = players(game, bot).remove(0);
    player.begin(View::new(game, &state, seat), Rng::seeded(seed)).unwrap();
    let goes_on = |name: &String| name.starts_with("move") || name.starts_with("play");
    while game.to_act(&state).is_some() && names.last().is_none_or(goes_on) {
        let action = player.choose(View::new(game, &state, seat)).unwrap();
        names.push(game.action_name(action));
        game.apply(&mut state, action).unwrap();
    }
    names
}

/// Asserts that the actions of the turn begin like those of `expected`, which has commas between.
#[track_caller]
fn assert_turn(game: &StopThief, bots: &[&str], position: &Position<'_>, expected: &str) {
    for bot in bots {
        let (names, starts) = (turn(game, bot, position, 1), expected.split(", "));
        let fits = names.len() == starts.clone().count()
            && names.iter().zip(starts).all(|(name, start)| name.starts_with(start));
        assert!(fits, "{bot} played {names:?}, not {expected}");
    }
}

#[test]
fn they_walk_up_to_a_known_thief_and_arrest_him() {
    let game = game("hand_size=0", 2);
    assert_turn(&game, &BOTH, &position(&game, 8, &[]).tipped(1), "move, arrest 123");
    assert_turn(&game, &BOTH, &position(&game, 9, &[]).tipped(1), "move, end-turn");
}

#[test]
fn they_take_the_subway_to_a_thief_across_town() {
    let game = game("hand_size=0", 2);
    let (board, scene) = (game.board(), game.board().space(SCENE).unwrap());
    let station = *board.stations().iter().max_by_key(|&&at| board.steps(scene, at)).unwrap();
    let entrance = board.name(board.arrestable_from(station)[0]);
    let far_off = position(&game, 1, &[]).tipped(1).pawn(1, entrance);
    for bot in BOTH {
        let first = turn(&game, bot, &far_off, 1).remove(0);
        let spot = board.space(first.strip_prefix("move ").unwrap()).unwrap();
        assert_eq!(board.kind(spot), SpaceKind::Station, "{bot}");
    }
    let roll = board.steps_from_subway()[scene.index()] - 1;
    let riding = far_off.pawn(1, board.name(station)).roll(roll);
    assert_turn(&game, &BOTH, &riding, "move, arrest 123");
}

#[test]
fn sleuth_risks_a_long_shot_only_against_a_rival_who_is_about_to_win() {
    let game = game("hand_size=0", 2);
    let unsure = position(&game, 0, &[]).phase(Phase::AfterMove).cash(1, 2400);
    assert_turn(&game, &["sleuth"], &unsure.clone().pawn(2, away(&game, 30)), "end-turn");
    let threatened = unsure.pawn(2, away(&game, 2)).cash(2, 2400).tipped(2).lost_turns(1, 2);
    assert_turn(&game, &["sleuth"], &threatened, "arrest 123");
}

#[test]
fn sleuth_arrests_less_readily_when_a_licence_is_dear() {
    // Over all trails of two clues, with the pawn on the thief and the rival close behind.
    let arrests = |fee: u32| {
        let game = game(&format!("hand_size=0 licence_fee={fee}"), 2);
        let (board, scanner, mut player) = (game.board(), game.scanner(), players(&game, "sleuth"));
        let trails = scanner.starts().iter().flat_map(|start| {
            scanner.steps(start.state).iter().map(|step| (start.space, step.space))
        });
        let trails = trails.filter(|&(_, end)| board.kind(end) != SpaceKind::Window);
        let arrests = trails.filter(|&(start, end)| {
            let (start, end) = (board.name(start), board.name(end));
            let position = Position::new(&game).thief(&format!("{start} {end}"));
            let position = position.pawn(1, end).pawn(2, start).cash(1, 2000).cash(2, 2000);
            let state = position.phase(Phase::AfterMove).build();
            player[0].choose(View::new(&game, &state, Seat::new(0))).unwrap() != Action::EndTurn
        });
        arrests.count()
    };
    let [free, dear] = [0, 2000].map(arrests);
    assert!(dear < free, "{dear} against {free}");
}

#[test]
fn sleuth_takes_a_tip_before_it_moves_but_buys_none_that_it_does_not_need() {
    let game = game("hand_size=1", 2);
    assert_turn(&game, &["sleuth"], &position(&game, 2, &[Tip(0)]), "play tip-0, move, arrest 123");
    assert_turn(&game, &["sleuth"], &position(&game, 2, &[Tip(100)]).tipped(1), "move, arrest 123");
    assert_turn(&game, &["cheater"], &position(&game, 2, &[Tip(100)]), "move, arrest 123");
}

#[test]
fn they_play_the_least_movement_card_that_reaches_him() {
    let game = game("hand_size=2", 2);
    for (steps, card) in [(12, ExtraSpaces(6)), (25, MoveAnywhere)] {
        let position = position(&game, steps, &[ExtraSpaces(6), MoveAnywhere]).tipped(1);
        assert_turn(&game, &BOTH, &position, &format!("play {card}, move, arrest 123"));
    }
}

#[test]
fn they_keep_move_anywhere_when_the_roll_is_enough() {
    let game = game("hand_size=1", 2);
    assert_turn(&game, &BOTH, &position(&game, 8, &[MoveAnywhere]).tipped(1), "move, arrest 123");
}

/// Everyone is one catch from winning. The last seat is close to the thief, and knows it.
fn last_seat_is_about_to_win<'a>(game: &'a StopThief, steps: u8, card: Card) -> Position<'a> {
    let last = game.players();
    let position = position(game, steps, &[card]).pawn(last, away(game, 2)).tipped(last).tipped(1);
    (1..=last).fold(position, |position, seat| position.cash(seat, 2000))
}

#[test]
fn they_hold_back_the_rival_who_is_about_to_win() {
    let game = game("hand_size=1", 3);
    for card in [LoseATurn, BackToAcme] {
        let position = last_seat_is_about_to_win(&game, 12, card).pawn(2, away(&game, 30));
        assert_turn(&game, &BOTH, &position, &format!("move, play {card} on 3, end-turn"));
    }
}

#[test]
fn they_trade_a_poor_card_for_a_fresh_one_in_an_idle_turn() {
    let game = game("hand_size=2", 2);
    let idle = position(&game, 30, &[MoveAnywhere, ExtraClues(3)]).phase(Phase::AfterMove);
    assert_turn(&game, &BOTH, &idle, "play extra-clues-3, end-turn");
}

#[test]
fn they_take_another_turn_when_one_roll_falls_short() {
    let game = game("hand_size=1", 2);
    let position = last_seat_is_about_to_win(&game, 11, AnotherTurn);
    assert_turn(&game, &BOTH, &position, "move, play another-turn, end-turn");
}

#[test]
fn they_collect_what_wins_from_the_rival_who_can_pay() {
    let game = game("hand_size=1", 3);
    let position = position(&game, 2, &[Collect(200)]).cash(1, 2300).cash(2, 150);
    assert_turn(&game, &BOTH, &position, "play collect-200 on 3");
}

#[test]
fn they_collect_from_the_rival_whom_it_sets_back_a_catch() {
    let game = game("hand_size=1", 3);
    let position = position(&game, 25, &[Collect(200)]).reward(900).cash(3, 1600);
    assert_turn(&game, &BOTH, &position, "move, play collect-200 on 3, end-turn");
}

#[test]
fn sleuth_listens_to_extra_clues_rather_than_guess() {
    let game = game("hand_size=1", 2);
    let unsure = position(&game, 1, &[ExtraClues(6)]).roll(12);
    let listens = |&seed: &u64| turn(&game, "sleuth", &unsure, seed)[0].starts_with("play extra");
    // It samples the clues, and now and then draws only unhelpful ones.
    assert!((0..20).filter(listens).count() >= 16);
    assert_turn(&game, &BOTH, &unsure.tipped(1), "move, arrest 123");
}

#[test]
fn they_press_extra_clues_to_take_the_thief_from_a_rival() {
    let game = game("hand_size=1", 2);
    let position = last_seat_is_about_to_win(&game, 30, ExtraClues(6)).phase(Phase::AfterMove);
    for bot in BOTH {
        let play = turn(&game, bot, &position, 1).remove(0);
        let presses: u8 = play.strip_prefix("play extra-clues-6 press ").unwrap().parse().unwrap();
        assert!(presses >= 4, "{bot}: {play}");
    }
}

#[test]
fn only_cheater_knows_where_the_thief_is() {
    let game = game("hand_size=0", 2);
    let starts = game.scanner().starts().iter().filter(|start| start.clue.zone() == 1);
    let mut honest_turns = Vec::new();
    for name in starts.map(|start| game.board().name(start.space)) {
        let position = position(&game, 1, &[]).roll(12).thief(name);
        assert_turn(&game, &["cheater"], &position, &format!("move, arrest {name}"));
        honest_turns.push(turn(&game, "sleuth", &position, 1));
    }
    assert!(honest_turns.len() > 1 && honest_turns.iter().all(|turn| *turn == honest_turns[0]));
    let roster = sleuthsim_bots::stop_thief::roster();
    assert!(
        roster.kinds().iter().filter(|kind| kind.cheats()).map(|kind| kind.name()).eq(["cheater"])
    );
}
