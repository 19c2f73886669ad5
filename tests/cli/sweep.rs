//! `sweep`.

use crate::sandbox::{Row, Sandbox, assert_close, half_width, mean};

#[test]
fn one_bot_fills_every_number_of_players() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep dick-tracy --bots greedy --vary players=2..6 --games 100 --out o");
    assert!(
        sandbox
            .read("o/matchups.csv")
            .starts_with("matchup,game,players,line_up,deals,games,unfinished,forfeits\n")
    );
    assert_eq!(sandbox.column("o/matchups.csv", "players"), ["2", "3", "4", "5", "6"]);
}

#[test]
fn each_cell_is_the_plain_run_of_its_values() {
    let sandbox = Sandbox::new();
    sandbox.write("rich.toml", "preset = \"1979\"\nstarting_cash = 900\n");
    let vary =
        "--vary rules=standard,rich.toml --vary bold.nerve=0.1..0.3:0.1 --vary Licence-Fee=0,200";
    sandbox.ok(&format!(
        "sweep stop-thief --bots bold=bayes,bayes {vary} --set hand_size=2 --games 200 --out o"
    ));
    let cell = sandbox.row(
        "o/matchups.csv",
        &[("rules", "rich.toml"), ("bold.nerve", "0.3"), ("licence_fee", "0")],
    );
    assert_eq!((cell.text("matchup"), sandbox.rows("o/matchups.csv").len()), ("11", 12));
    let set = "--set starting_cash=900 --set licence_fee=0 --set hand_size=2";
    sandbox.ok(&format!(
        "run stop-thief --bots bold=bayes:nerve=0.3,bayes --rules 1979 {set} --games 200 --out r"
    ));
    for file in ["bots", "seats", "metrics", "lengths", "settings"] {
        let rows = |folder: &str, matchup: &str| {
            let text = sandbox.read(&format!("{folder}/{file}.csv"));
            text.lines()
                .filter_map(|line| line.strip_prefix(matchup))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        assert!(!rows("r", "1,").is_empty());
        assert_eq!(rows("o", "11,"), rows("r", "1,"));
    }
}

#[test]
fn differences_are_paired_on_the_deals_that_both_cells_played() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "sweep dick-tracy --bots greedy,random --vary players=2,3 --games 6000 --per-game --out o",
    );
    assert_eq!(sandbox.column("o/matchups.csv", "deals"), ["3000", "2000"]);
    let games = sandbox.rows("o/games.csv");
    let check = |quantity: &str, value: &dyn Fn(&Row) -> f64| {
        let of_deal =
            |deal: &[Row]| mean(deal[2..].iter().map(value)) - mean(deal[..2].iter().map(value));
        let by_deal: Vec<f64> = games[..2000 * 5].chunks(5).map(of_deal).collect();
        let row = sandbox.row(
            "o/differences.csv",
            &[("matchup", "2"), ("baseline", "1"), ("quantity", quantity)],
        );
        assert_close(row.number("difference"), mean(by_deal.iter().copied()));
        let ratio = (row.number("ci_high") - row.number("ci_low")) / 2.0 / half_width(&by_deal);
        assert!((0.97..1.1).contains(&ratio), "{quantity}: {ratio}");
    };
    check("turns", &|game| game.number("turns"));
    check("seat1", &|game| f64::from(game.text("winner_seat") == "1"));
    check("win_rate:random", &|game| {
        f64::from(game.text("winner_bot") == "random") / game.number("matchup")
    });
}

#[test]
fn cells_with_different_cases_share_one_games_file() {
    let sandbox = Sandbox::new();
    sandbox.write("heist.toml", "[new_cases.heist]\ncriminal = 3\nfelony = 2\nescape = 2\n");
    sandbox.ok("sweep dick-tracy --bots greedy,greedy --vary rules=standard,heist.toml --games 300 --per-game --out o");
    let games = sandbox.rows("o/games.csv");
    assert!(
        games
            .iter()
            .all(|game| game.text("case_heist").is_empty() == (game.text("matchup") == "1"))
    );
    assert!(sandbox.row("o/cases.csv", &[("case", "heist")]).number("share") > 0.0);
}

#[test]
fn cells_that_share_their_tables_play_as_they_do_alone() {
    let sandbox = Sandbox::new();
    let standard = sandbox.ok("rules stop-thief --table board");
    sandbox.write("board.csv", standard.replace("709,crime", "709,street"));
    sandbox.write("town.toml", "board = 'board.csv'");
    let common = "stop-thief --bots bayes,bayes --games 20 --force";
    for (key, first, second) in [
        ("rules", "standard", "town.toml"),
        ("thief_move_chance", "0.75", "0.5"),
        ("escape", "moves", "distance"),
        ("crime_lure", "all", "none"),
        ("subway_entrances", "all", "corners"),
        ("subway_sound", "false", "true"),
    ] {
        sandbox.ok(&format!("sweep {common} --vary {key}={first},{second} --out both"));
        let change = if key == "rules" { "--rules ".to_owned() } else { format!("--set {key}=") };
        sandbox.ok(&format!("run {common} {change}{second} --out alone"));
        let [both, alone] =
            ["both", "alone"].map(|run| sandbox.column(&format!("{run}/metrics.csv"), "mean"));
        assert_eq!(both[alone.len()..], alone, "{key}");
        assert_ne!(both[..alone.len()], alone, "{key}");
    }
}

#[test]
fn a_separator_of_thousands_does_not_pass_for_two_values() {
    let sweep = "sweep stop-thief --bots bayes,bayes --games 2 --vary licence_fee=500,1,000";
    Sandbox::new().refuses(sweep, "`1,000` would be two values of `licence_fee`; write 1000");
}
