//! How the thief moves, and what that sounds like.

use sleuthsim_games::stop_thief::{Position, SpaceKind, StopThief, ThiefState};

use crate::support::game;

/// From 123 out to the street, and north to 507.
const OUT: &str = "123 113 503 505 507";
const TO_THE_CENTRE: &str = "123 113 503 501 500";
const TO_A_CORNER: &str = "123 113 503 505 507 509 519 539 559 579 599";

fn after(game: &StopThief, trail: &str) -> ThiefState {
    Position::new(game).thief(trail).build().thief()
}

/// His next steps after `trail`, as `space:clue` by rising space.
fn next(game: &StopThief, trail: &str) -> String {
    let steps = game.scanner().steps(after(game, trail)).iter();
    let mut steps: Vec<_> =
        steps.map(|step| format!("{}:{}", game.board().name(step.space), step.clue)).collect();
    steps.sort();
    steps.join(" ")
}

fn robbed<'a>(game: &'a StopThief, trail: &str) -> Vec<&'a str> {
    game.scanner().robbed(after(game, trail)).map(|space| game.board().name(space)).collect()
}

#[test]
fn he_starts_by_robbing_any_crime_space_and_only_that() {
    let game = game("");
    let (board, scanner) = (game.board(), game.scanner());
    let crimes = board.spaces().filter(|&space| board.kind(space) == SpaceKind::Crime);
    assert!(crimes.eq(scanner.starts().iter().map(|start| start.space)));
    for start in scanner.starts() {
        assert!(scanner.robbed(start.state).eq([start.space]));
        assert_eq!(scanner.previous(start.state), None);
        assert_eq!(start.clue.to_string(), format!("{}Cr", board.zone(start.space)));
    }
}

#[test]
fn at_his_start_he_may_take_any_of_his_moves() {
    assert_eq!(next(&game(""), "123"), "113:1dr 124:1dr 132:1Fl");
}

#[test]
fn he_never_turns_back() {
    assert_eq!(next(&game(""), "123 113 503 505"), "507:5St");
}

#[test]
fn he_does_not_cross_a_street_square_between_buildings() {
    let game = game("");
    let [west, east] = ["314", "214"].map(|name| game.board().space(name).unwrap());
    assert_eq!(game.board().steps(west, east), 2);
    assert!(!game.scanner().moves(west).contains(&east));
}

#[test]
fn he_goes_through_the_door_he_opened() {
    let game = game("");
    assert_eq!(next(&game, "123 124"), "125:1dr");
    assert_eq!(next(&game, "123 113"), "503:5St");
}

#[test]
fn he_goes_through_the_window_he_broke() {
    assert_eq!(next(&game(""), &format!("{OUT} 509 519 539 148")), "147:1Fl 157:1dr");
}

#[test]
fn going_through_a_door_comes_before_a_crime() {
    let game = game("");
    let [door, crime] = ["157", "146"].map(|name| game.board().space(name).unwrap());
    assert!(game.scanner().moves(door).contains(&crime));
    assert_eq!(next(&game, &format!("{OUT} 509 519 539 148 157")), "166:1Fl 167:1Fl 168:1dr");
}

#[test]
fn he_never_passes_an_unrobbed_crime_space_that_lures_him() {
    let (indoors, outdoors) = ("123 124 125 126 136", "337 328 719");
    for (lure, inside, outside) in [
        ("all", "146:1Cr", "709:7Cr"),
        ("indoor", "146:1Cr", "709:7Cr 739:7St"),
        ("none", "146:1Cr 147:1Fl", "709:7Cr 739:7St"),
    ] {
        let game = game(&format!("crime_lure={lure}"));
        assert_eq!((&*next(&game, indoors), &*next(&game, outdoors)), (inside, outside));
    }
}

#[test]
fn a_robbed_crime_space_is_plain_floor() {
    assert_eq!(next(&game(""), "146 147 157 166 167 157"), "146:1Fl 147:1Fl 148:1Gl");
}

#[test]
fn indoor_crime_spaces_are_restocked_when_he_reaches_the_street() {
    let game = game("");
    assert_eq!(robbed(&game, "123 124 125 126 136 146"), ["123", "146"]);
    assert_eq!(robbed(&game, "123 113"), ["123"]);
    assert!(robbed(&game, "123 113 503").is_empty());
    assert_eq!(next(&game, &format!("{OUT} 117 126 125 124")), "123:1Cr");
}

#[test]
fn the_newsstand_stays_robbed_and_sounds_like_the_street() {
    let (game, round) = (game(""), "709 719 328 337 326 325 314 705 707");
    assert_eq!(robbed(&game, round), ["709"]);
    assert_eq!(next(&game, round), "217:2Gl 317:3Gl 709:7St");
}

#[test]
fn on_an_entrance_he_rides_to_any_entrance() {
    let rides = "500:5St 599:5St 699:6St 799:7St 899:8St";
    let (plain, loud) = (game(""), game("subway_sound=true"));
    for trail in [TO_THE_CENTRE, TO_A_CORNER] {
        assert_eq!(next(&plain, trail), rides);
        assert_eq!(next(&loud, trail), rides.replace("St", "Sb"));
        assert!(plain.scanner().steps(after(&plain, trail)).iter().all(|step| step.ride));
    }
}

#[test]
fn after_a_ride_he_walks_off_in_any_direction() {
    let (game, trail) = (game(""), format!("{TO_A_CORNER} 599"));
    assert!(game.scanner().just_came_up(after(&game, &trail)));
    assert_eq!(next(&game, &trail), "579:5St 597:5St");
}

#[test]
fn with_corner_entrances_he_never_boards_at_500_but_may_come_up_there() {
    let game = game("subway_entrances=corners");
    assert_eq!(next(&game, TO_THE_CENTRE), "610:6St 701:7St 810:8St");
    assert!(next(&game, TO_A_CORNER).starts_with("500:5St 599:5St"));
}
