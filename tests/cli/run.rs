//! A plain run: its files, its seeds and its seating.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;

use crate::sandbox::{Row, Sandbox, assert_close, half_width, mean};

#[test]
fn a_plain_run_writes_the_columns_of_the_contract() {
    let sandbox = Sandbox::new();
    let (summary, error) =
        sandbox.exits(0, "run dick-tracy --bots greedy,random --games 1k --per-game --out o");
    assert!(
        summary.contains("seed 1") && summary.contains("1,000 games") && summary.contains("greedy"),
        "{summary}"
    );
    assert_eq!(error, "", "progress is shown only on a terminal");
    for (file, header) in [
        ("matchups", "matchup,game,players,line_up,deals,games,unfinished,forfeits"),
        ("settings", "matchup,key,value"),
        ("bots", "matchup,bot,spec,copies,games,wins,win_rate,ci_low,ci_high,fair_rate"),
        ("seats", "matchup,players,seat,games,wins,win_rate,ci_low,ci_high,fair_rate"),
        ("metrics", "matchup,metric,mean,ci_low,ci_high"),
        ("lengths", "matchup,turns,games"),
        ("cases", "matchup,case,share,ci_low,ci_high"),
        ("games", "matchup,game_number,deal,seating,winner_seat,winner_bot,turns,reshuffles"),
    ] {
        assert!(sandbox.read(&format!("o/{file}.csv")).starts_with(header), "{file}");
    }
    assert_eq!(sandbox.row("o/settings.csv", &[("key", "cases.crook.pursuit")]).text("value"), "4");
    let manifest = sandbox.manifest("o");
    assert_eq!((&manifest["format_version"], &manifest["status"]), (&1.into(), &"complete".into()));
}

#[test]
fn every_table_follows_from_the_single_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots greedy,random,greedy --set max_turns=35 --games 9001 --per-game --out o");
    let games = sandbox.rows("o/games.csv");
    let count = |column: &str, value: &str| {
        games.iter().filter(|game| game.text(column) == value).count() as f64
    };
    let (matchup, unfinished) = (sandbox.row("o/matchups.csv", &[]), count("winner_seat", ""));
    assert_eq!(games.len(), 9003, "games are rounded up to whole deals");
    assert_eq!(
        ["deals", "games", "unfinished"].map(|column| matchup.number(column)),
        [3001.0, 9003.0, unfinished]
    );
    assert!(unfinished > 1000.0);
    for (file, key, winner) in
        [("o/bots.csv", "bot", "winner_bot"), ("o/seats.csv", "seat", "winner_seat")]
    {
        for row in sandbox.rows(file) {
            let (wins, copies) =
                (count(winner, row.text(key)), if row.text(key) == "greedy" { 2.0 } else { 1.0 });
            assert_eq!(row.number("wins"), wins);
            assert_close(row.number("win_rate"), wins / 9003.0 / copies);
            assert_close(row.number("fair_rate"), (1.0 - unfinished / 9003.0) / 3.0);
            assert!(
                row.number("ci_low") < row.number("win_rate")
                    && row.number("win_rate") < row.number("ci_high")
            );
        }
    }
    let average = |metric: &str| mean(games.iter().map(|game| game.number(metric)));
    for row in sandbox.rows("o/metrics.csv") {
        assert_close(row.number("mean"), average(row.text("metric")));
    }
    let cases = sandbox.rows("o/cases.csv");
    let solved = |case: &Row| average(&format!("case_{}", case.text("case")));
    for case in &cases {
        assert_close(case.number("share"), solved(case) / cases.iter().map(solved).sum::<f64>());
    }
    let lengths = sandbox.rows("o/lengths.csv");
    assert_eq!(lengths.iter().map(|row| row.number("games")).sum::<f64>(), 9003.0);
    lengths
        .iter()
        .for_each(|row| assert_eq!(row.number("games"), count("turns", row.text("turns"))));
}

#[test]
fn the_deal_is_the_unit_of_an_interval() {
    // Twins play each deal's game twice over, so treating games as independent would be √2 too narrow.
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots a=greedy,b=greedy --games 8000 --per-game --out o");
    let games = sandbox.rows("o/games.csv");
    let by_deal = |value: &dyn Fn(&Row) -> f64| {
        games.chunks(2).map(|deal| mean(deal.iter().map(value))).collect::<Vec<_>>()
    };
    for (row, values) in [
        (
            sandbox.row("o/seats.csv", &[("seat", "1")]),
            by_deal(&|game| f64::from(game.text("winner_seat") == "1")),
        ),
        (
            sandbox.row("o/metrics.csv", &[("metric", "turns")]),
            by_deal(&|game| game.number("turns")),
        ),
    ] {
        let ratio = (row.number("ci_high") - row.number("ci_low")) / 2.0 / half_width(&values);
        assert!((0.97..1.05).contains(&ratio), "{ratio}");
    }
    assert_eq!(sandbox.column("o/bots.csv", "win_rate"), ["0.5", "0.5"]);
}

#[test]
fn the_files_are_the_same_bytes_on_1_2_and_7_threads() {
    let sandbox = Sandbox::new();
    for (name, experiment) in [
        ("cards", "run dick-tracy --bots greedy,random --games 30k"),
        ("chase", "run stop-thief --bots bayes,bayes,random --games 3k"),
        ("sweep", "sweep dick-tracy --bots greedy,random --vary players=2..4 --games 2k"),
        ("table", "tournament stop-thief --bots bayes,bayes:nerve=0.2,bayes:nerve=0.8 --games 1k"),
        ("duel", "compare stop-thief bayes bayes:nerve=0.1"),
    ] {
        for threads in [1, 2, 7] {
            sandbox
                .ok(&format!("{experiment} --per-game --threads {threads} --out {name}{threads}"));
            sandbox.assert_same(&format!("{name}1"), &format!("{name}{threads}"));
        }
    }
}

#[test]
fn neighbouring_seeds_share_no_games() {
    let sandbox = Sandbox::new();
    let mut openings = BTreeSet::new();
    for seed in 0..3 {
        sandbox.ok(&format!(
            "run dick-tracy --bots greedy,greedy --games 12 --seed {seed} --out o{seed}"
        ));
        for game in 1..=12 {
            let text = sandbox.ok(&format!("replay o{seed} --game-number {game}"));
            let (_, story) = text.split_once("Set-up").unwrap();
            assert!(openings.insert(story.split_once("Turn 1").unwrap().0.to_owned()));
        }
    }
}

#[test]
fn each_bot_takes_each_seat_once_a_deal_behind_changing_neighbours() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots a=greedy,b=greedy,c=greedy --games 3000 --per-game --out o");
    let mut orders = BTreeMap::new();
    for (deal, number) in sandbox.rows("o/games.csv").chunks(3).zip(1..) {
        assert!(deal.iter().all(|game| game.number("deal") == f64::from(number)));
        for seat in 0..3 {
            let bots: BTreeSet<_> = deal
                .iter()
                .map(|game| game.text("seating").split(' ').nth(seat).unwrap())
                .collect();
            assert_eq!(bots.len(), 3);
        }
        *orders.entry(deal[0].text("seating").to_owned()).or_insert(0) += 1;
    }
    assert_eq!(orders.len(), 6);
    assert!(orders.values().all(|deals| (120..215).contains(deals)), "{orders:?}");
}

#[test]
fn a_deal_is_one_game_with_fixed_seats_or_one_bot() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots random,greedy --players 3 --fixed-seats --games 7 --per-game --out fixed");
    assert_eq!(sandbox.column("fixed/games.csv", "seating"), ["random greedy greedy"; 7]);
    sandbox.ok("run stop-thief --bots bayes,BAYES:nerve=0.50 --games 7 --out one");
    assert_eq!(sandbox.row("one/matchups.csv", &[]).text("deals"), "7");
    assert_eq!(sandbox.row("one/bots.csv", &[("bot", "bayes")]).text("copies"), "2");
}

#[test]
fn a_label_names_a_bot_and_the_spec_has_its_parameters() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots bold=bayes:nerve=.3,bayes:nerve=.7 --games 2 --out o");
    assert_eq!(sandbox.column("o/bots.csv", "bot"), ["bold", "bayes:nerve=.7"]);
    assert!(sandbox.column("o/bots.csv", "spec")[0].starts_with("bayes:nerve=0.3"));
}

#[test]
fn the_summary_and_the_manifest_say_who_cheats_whatever_its_label() {
    let sandbox = Sandbox::new();
    for game in ["dick-tracy", "stop-thief"] {
        let summary =
            sandbox.ok(&format!("run {game} --bots a=cheater,random --games 2 --out {game}"));
        assert!(summary.contains("a cheats: it is shown the hidden state."), "{summary}");
        assert!(!summary.contains("random cheats"), "{summary}");
        let bots = &sandbox.manifest(game)["experiment"]["matchups"][0]["bots"];
        assert_eq!([&bots[0]["cheats"], &bots[1]["cheats"]], [true, false]);
    }
}

#[test]
fn eleven_players_play() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots random,greedy --players 11 --games 220 --out o");
    let wins = sandbox.rows("o/seats.csv").iter().map(|row| row.number("wins")).collect::<Vec<_>>();
    assert_eq!((wins.len(), wins.iter().sum::<f64>()), (11, 220.0));
}

#[test]
fn unfinished_games_are_counted_and_shown_and_go_to_no_seat() {
    let sandbox = Sandbox::new();
    let summary = sandbox.ok("run stop-thief --bots bayes,random --set arrest_success_chance=0 --games 6 --per-game --out o");
    assert!(summary.contains("Unfinished: 6 games"), "{summary}");
    assert_eq!(sandbox.row("o/matchups.csv", &[]).text("unfinished"), "6");
    assert_eq!(sandbox.column("o/games.csv", "winner_bot"), [""; 6]);
    assert_eq!(sandbox.column("o/lengths.csv", "turns"), ["2000"]);
    for row in sandbox.rows("o/seats.csv") {
        assert_eq!(
            ["games", "wins", "fair_rate"].map(|column| row.number(column)),
            [6.0, 0.0, 0.0]
        );
        assert!(row.number("ci_high") > 0.1);
    }
}

#[test]
fn without_out_each_run_gets_a_new_directory() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        sandbox.ok("run dick-tracy --bots greedy,random --games 10");
    }
    assert_eq!(sandbox.names("out"), ["dick-tracy-run-1", "dick-tracy-run-2"]);
}

#[test]
fn results_are_replaced_only_with_force_which_spares_other_files() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots greedy,random --games 10 --per-game --out o");
    sandbox.write("o/notes.csv", "mine");
    let chase = "run stop-thief --bots bayes,random --games 10 --out";
    sandbox.refuses(&format!("{chase} o"), "--force");
    assert!(sandbox.path("o/games.csv").exists());
    sandbox.ok(&format!("{chase} o --force"));
    assert!(!sandbox.path("o/games.csv").exists() && !sandbox.path("o/cases.csv").exists());
    assert_eq!(sandbox.read("o/notes.csv"), "mine");

    sandbox.write("theirs/bots.csv", "mine");
    sandbox.refuses(&format!("{chase} theirs --force"), "bots.csv");
    assert_eq!(sandbox.read("theirs/bots.csv"), "mine");
}

#[test]
fn force_removes_nothing_outside_the_directory() {
    let sandbox = Sandbox::new();
    sandbox.write("precious.txt", "mine");
    sandbox.ok("run dick-tracy --bots greedy,random --games 10 --out o");
    sandbox.edit("o/manifest.json", "\"files\": [", "\"files\": [\"../precious.txt\",");
    sandbox.ok("run dick-tracy --bots greedy,random --games 10 --out o --resume");
    sandbox.ok("run dick-tracy --bots greedy,random --games 10 --out o --force");
    assert_eq!(sandbox.read("precious.txt"), "mine");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sandbox = Sandbox::new();
    for arguments in [
        "run dick-tracy --bots greedy,random --games 10 --out o",
        "replay o --game-number 1",
        "list",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            sandbox.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.as_slice()),
            (Some(0), &b""[..]),
            "{arguments}"
        );
    }
}

#[test]
fn list_shows_what_games_and_bots_declare() {
    let sandbox = Sandbox::new();
    let (all, chase) = (sandbox.ok("list"), sandbox.ok("list stop-thief"));
    assert!(
        ["dick-tracy", "greedy", "stop-thief", "bayes", "1979"]
            .iter()
            .all(|name| all.contains(name)),
        "{all}"
    );
    let wanted =
        ["bayes:nerve", "from 0 to 1", "winning_cash", "board", "false_arrests", "2 to 4 players"];
    assert!(wanted.iter().all(|text| chase.contains(text)), "{chase}");
}

#[test]
fn rules_that_make_hands_grow_faster_get_a_warning() {
    let (_, error) = Sandbox::new()
        .exits(0, "run dick-tracy --bots greedy,random --games 2 --set cases.gallery.criminal=4");
    assert!(error.starts_with("warning: ") && error.contains("gallery"), "{error}");
}
