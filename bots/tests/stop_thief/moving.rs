//! Where a pawn may go.

use sleuthsim_games::stop_thief::{Destinations, Space, SpaceKind, StopThief};
use sleuthsim_games::{Game, Rng};

use crate::support::{Table, game, pick, rules};

const STATIONS: [&str; 5] = ["subway-centre", "subway-ne", "subway-se", "subway-sw", "subway-nw"];

/// Where a roll of 2 may take a pawn.
fn moves(game: &StopThief, from: &str, rival: &str) -> Vec<String> {
    Table::new(game, |at| at.pawn(1, from).pawn(2, rival).roll(2)).legal("move")
}

#[test]
fn a_pawn_ends_anywhere_within_the_roll_or_stays() {
    assert_eq!(moves(&game(""), "acme", "acme"), ["509", "x18y3", "x21y3", "x19y4", "acme"]);
}

#[test]
fn a_pawn_uses_doors_but_never_windows() {
    let game = game("");
    assert_eq!(moves(&game, "x23y3", "acme"), ["519", "539", "x21y3", "x23y3", "x27y3"]);
    let by_door = moves(&game, "x31y3", "acme");
    assert!(["168", "x30y5"].iter().all(|space| by_door.iter().any(|end| end == space)));
}

#[test]
fn a_pawn_passes_through_another_but_does_not_end_on_it() {
    assert_eq!(moves(&game(""), "acme", "509"), ["x18y3", "x21y3", "x19y4", "acme"]);
}

#[test]
fn a_pawn_that_would_end_on_another_goes_one_further() {
    let game = game("");
    assert_eq!(moves(&game, "acme", "x19y4"), ["507", "509", "x18y3", "x21y3", "acme"]);
    assert_eq!(moves(&game, "acme", "507"), moves(&game, "acme", "acme"));
}

#[test]
fn going_one_further_never_ends_on_a_window_or_a_third_pawn() {
    let game = StopThief::new(&rules(""), 3).unwrap();
    let table = Table::new(&game, |at| at.pawn(1, "x21y3").pawn(2, "x23y3").pawn(3, "539").roll(2));
    assert!(table.may("move 519"));
    assert!(!["128", "539", "x23y3", "x27y3"].iter().any(|end| table.may(&format!("move {end}"))));
}

#[test]
fn a_pawn_that_reaches_one_station_may_end_on_any_but_go_no_further() {
    let ends = moves(&game(""), "599", "acme");
    assert_eq!(ends, [&["579", "597", "599", "x34y3", "x35y5"][..], &STATIONS].concat());
}

#[test]
fn going_one_further_can_reach_the_subway() {
    let game = game("");
    assert!(moves(&game, "597", "599").ends_with(&STATIONS.map(String::from)));
    assert!(!moves(&game, "597", "acme").iter().any(|end| end.starts_with("subway")));
}

#[test]
fn a_pawn_on_a_station_counts_from_any_station() {
    let ends = moves(&game(""), "subway-ne", "acme");
    for end in ["500", "599", "699", "799", "899", "x2y4", "x34y35"] {
        assert!(ends.iter().any(|other| other == end), "{end}");
    }
    assert!(!ends.iter().any(|end| end == "897"));
}

#[test]
fn the_agency_and_the_stations_hold_any_number_of_pawns() {
    let game = game("");
    assert!(moves(&game, "509", "acme").iter().any(|end| end == "acme"));
    assert_eq!(moves(&game, "599", "subway-se"), moves(&game, "599", "acme"));
}

#[test]
fn the_set_the_test_and_the_nearest_destination_agree() {
    let (game, mut rng) = (game(""), Rng::seeded(1));
    let board = game.board();
    let free: Vec<_> = board.spaces().filter(|&at| board.kind(at) != SpaceKind::Window).collect();
    let targets: Vec<_> = board.numbered().collect();
    for _ in 0..20_000 {
        let (from, allowance) = (pick(&free, &mut rng), 2 + rng.below(17) as u8);
        // Rivals matter most at the very end of the allowance.
        let at_the_end = |&at: &Space| board.steps(from, at).abs_diff(allowance) <= 1;
        let near: Vec<_> = free.iter().copied().filter(at_the_end).collect();
        let rivals: Vec<_> = (0..rng.below(4)).map(|_| pick(&near, &mut rng)).collect();
        let destinations = Destinations::new(board, from, allowance, rivals);
        let set = destinations.to_set();
        assert!(board.spaces().filter(|&at| destinations.contains(at)).eq(set.iter()));
        let target = pick(&targets, &mut rng);
        // The standard table lists its spaces in the order of `Space`.
        let nearest = set.iter().min_by_key(|&at| board.steps(at, target));
        assert_eq!(Some(destinations.nearest_to(target)), nearest);
    }
}

#[test]
fn of_equally_near_destinations_the_earlier_row_wins() {
    let mut rules = rules("");
    let csv = rules.table("board").unwrap().to_csv();
    let mut lines: Vec<_> = csv.lines().collect();
    lines[1..].reverse();
    rules.replace_table("board", "reversed.csv", &lines.join("\n")).unwrap();
    for (game, end) in [(game(""), "x18y3"), (StopThief::new(&rules, 2).unwrap(), "acme")] {
        let board = game.board();
        let target = board.space("509").unwrap();
        let destinations = Destinations::new(board, board.agency(), 2, [target]);
        assert_eq!(board.name(destinations.nearest_to(target)), end);
    }
}
