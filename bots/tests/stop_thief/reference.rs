//! Agreement with figures from elsewhere: the rulebook, the board's transcriptions and a separate
//! simulator.

use std::collections::BTreeMap;

use sleuthsim_games::stop_thief::{StopThief, Tracker};
use sleuthsim_games::{Deal, Game};

use crate::support::{game, play, players, rows, rules, tracked};

fn posterior(game: &StopThief, tracker: &Tracker) -> Vec<(String, f64)> {
    let spaces = tracker.belief().spaces();
    spaces.map(|(space, chance)| (game.board().name(space).to_owned(), chance)).collect()
}

#[test]
fn the_board_gives_the_324_pairs_of_thief_moves() {
    let game = game("");
    let (board, mut ends) = (game.board(), 0);
    for row in rows(include_str!("fixtures/thief-moves.csv")) {
        let moves = game.scanner().moves(board.space(row[0]).unwrap());
        let names: Vec<_> = moves.iter().map(|&space| board.name(space)).collect();
        assert_eq!(names.join(" "), row[1], "from {}", row[0]);
        ends += moves.len();
    }
    assert_eq!(ends, 2 * 324);
    assert_eq!(board.spaces().map(|space| game.scanner().moves(space).len()).sum::<usize>(), ends);
}

#[test]
fn the_thief_has_6490_states() {
    assert_eq!(game("").scanner().states().len(), 6490);
}

#[test]
fn the_rulebook_example_has_its_exact_posterior() {
    let game = game("");
    let found = posterior(&game, &tracked(&game, "1Cr 1dr 1Fl 1dr"));
    let exact = [("117", 16.0), ("125", 8.0), ("157", 9.0), ("165", 8.0), ("168", 8.0)];
    assert_eq!(found.len(), exact.len());
    for ((space, chance), (name, share)) in found.iter().zip(exact) {
        assert!(space == name && (chance - share / 49.0).abs() < 1e-15, "{found:?}");
    }
}

#[test]
fn the_rulebook_example_goes_on_only_without_the_lure() {
    for lure in ["all", "indoor", "none"] {
        let game = game(&format!("crime_lure={lure}"));
        let mut tracker = tracked(&game, "1Cr 1dr 1Fl 1dr");
        assert_eq!(tracker.hear("1Gl".parse().unwrap()).is_ok(), lure == "none");
        if lure == "none" {
            assert_eq!(posterior(&game, &tracker), [("148".to_owned(), 1.0)]);
        }
    }
}

#[test]
fn every_tracker_case_agrees() {
    let games = BTreeMap::from(["standard", "1979"].map(|preset| (preset, game(preset))));
    let mut cases = 0;
    for row in rows(include_str!("fixtures/tracker-cases.csv")) {
        let game = &games[row[0]];
        let found = posterior(game, &tracked(game, row[1]));
        let stated: Vec<_> = row[2].split(' ').map(|pair| pair.split_once(':').unwrap()).collect();
        assert_eq!(found.len(), stated.len(), "{}", row[1]);
        for ((space, chance), (name, figure)) in found.iter().zip(stated) {
            // The figures have six decimals.
            let error = (chance - figure.parse::<f64>().unwrap()).abs();
            assert!(space == name && error <= 5.01e-7, "{}: {found:?}", row[1]);
        }
        cases += 1;
    }
    assert_eq!(cases, 60);
}

/// The mean of each metric, and each seat's win rate, with the seats fixed.
fn means(changes: &str, line_up: &str, games: u64) -> BTreeMap<String, f64> {
    let game = StopThief::new(&rules(changes), line_up.split(' ').count()).unwrap();
    let (mut players, mut state) = (players(&game, line_up), game.start(Deal::new(1, 0)));
    let mut names: Vec<_> = game.metrics().into_iter().map(|metric| metric.name).collect();
    let mut values = vec![0; names.len()];
    names.extend((1..=game.players()).map(|seat| format!("seat{seat}")));
    let mut totals = vec![0_u64; names.len()];
    for number in 1..=games {
        play(&game, &mut players, &mut state, Deal::new(1, number));
        game.measure(&state, &mut values);
        totals.iter_mut().zip(&values).for_each(|(total, &value)| *total += u64::from(value));
        if let Some(winner) = game.outcome(&state).unwrap().winner() {
            totals[values.len() + winner.index()] += 1;
        }
    }
    names.into_iter().zip(totals).map(|(name, total)| (name, total as f64 / games as f64)).collect()
}

#[test]
fn every_expected_mean_agrees() {
    const GAMES: u64 = 100_000;
    let (mut runs, mut checked) = (BTreeMap::new(), 0);
    for row in rows(include_str!("fixtures/expected.csv")) {
        let [_, preset, set, line_up, metric, mean, sd, games] = row[..] else { panic!("{row:?}") };
        let [mean, sd, games] = [mean, sd, games].map(|figure| figure.parse::<f64>().unwrap());
        let run = runs.entry((preset, set, line_up));
        let found =
            run.or_insert_with(|| means(&format!("{preset} {set}"), line_up, GAMES))[metric];
        let tolerance = 4.0 * sd * (1.0 / GAMES as f64 + 1.0 / games).sqrt();
        assert!((found - mean).abs() <= tolerance, "{row:?}: {found}");
        checked += 1;
    }
    assert_eq!(checked, 23);
}
