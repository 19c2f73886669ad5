//! Replays and `verify`.

use serde_json::Value as Json;

use crate::sandbox::Sandbox;

#[test]
fn any_row_of_games_csv_replays_to_the_same_result() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep dick-tracy --bots greedy,random --vary players=2,3 --set max_turns=40 --games 3k --per-game --out cards");
    sandbox.ok(
        "run stop-thief --bots bayes,bayes,random --rules 1979 --games 3k --per-game --out chase",
    );
    for folder in ["cards", "chase"] {
        for row in sandbox.rows(&format!("{folder}/games.csv")).iter().step_by(233) {
            let (game, matchup) = (row.text("game_number"), row.text("matchup"));
            let lines = sandbox.ok(&format!(
                "replay {folder} --game-number {game} --matchup {matchup} --format jsonl"
            ));
            let records: Vec<Json> =
                lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let (start, result) = (&records[0], records.last().unwrap());
            let seating: Vec<_> = start["seating"]
                .as_array()
                .unwrap()
                .iter()
                .map(|label| label.as_str().unwrap())
                .collect();
            assert_eq!(seating.join(" "), row.text("seating"));
            assert_eq!(start["deal"].to_string(), row.text("deal"));
            assert_eq!(result["winner_seat"].as_u64(), row.text("winner_seat").parse().ok());
            assert_eq!(result["winner_bot"].as_str().unwrap_or(""), row.text("winner_bot"));
            let metrics = result["metrics"].as_object().unwrap();
            assert!(
                metrics.len() >= 7
                    && metrics.iter().all(|(name, value)| value.as_f64() == Some(row.number(name)))
            );
            assert!(
                records
                    .iter()
                    .any(|record| record["event"] == "decision" && record["action"].is_string())
            );
        }
    }
}

#[test]
fn a_text_replay_has_card_names_and_clues() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots greedy,random --games 2 --out cards");
    let cards = sandbox.ok("replay cards --game-number 2");
    assert!(
        ["Dick Tracy", "Turn 1\n", "Winner: seat"].iter().all(|part| cards.contains(part)),
        "{cards}"
    );
    sandbox.ok("run stop-thief --bots bayes,random --games 2 --out chase");
    let chase = sandbox.ok("replay chase --game-number 2");
    assert!(["Cr", "dr", "Winner: seat"].iter().all(|part| chase.contains(part)), "{chase}");
    sandbox.refuses("replay chase --game-number 3", "from 1 to 2");
    sandbox.refuses("replay chase --game-number 0", "from 1 to 2");
    sandbox.refuses("replay chase --game-number 1 --matchup 2", "no matchup 2");
}

#[test]
fn verify_names_the_file_and_line_that_were_changed() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots greedy,random --games 500 --per-game --out o");
    assert!(sandbox.ok("verify o").contains("games.csv"));
    for (file, from, to, cause) in [
        ("o/bots.csv", ",0.9", ",0.8", "bots.csv differs at line 2"),
        ("o/games.csv", "\n1,7,4,", "\n1,7,5,", "games.csv differs at line 8"),
        ("o/lengths.csv", "games\n", "games\n1,0,0\n", "lengths.csv differs at line 2"),
        ("o/manifest.json", "\"seed\": 1", "\"seed\": 2", "games.csv differs"),
    ] {
        let good = sandbox.read(file);
        sandbox.edit(file, from, to);
        let (_, error) = sandbox.exits(1, "verify o");
        assert!(error.contains(cause), "{error}");
        sandbox.write(file, good);
    }
    sandbox.write("o/ratings.csv", "bot,rating,ci_low,ci_high\n");
    assert!(sandbox.exits(1, "verify o").1.contains("ratings.csv is no table of this run"));
    sandbox.write("o/cases.csv", sandbox.read("o/cases.csv") + "1,extra,0,0,0\n");
    assert!(sandbox.exits(1, "verify o").1.contains("cases.csv differs at line 9"));
    std::fs::remove_file(sandbox.path("o/seats.csv")).unwrap();
    assert!(sandbox.exits(1, "verify o").1.contains("seats.csv cannot be read"));
}

#[test]
fn a_manifest_repeats_its_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep stop-thief --bots bold=bayes,bayes --vary bold.nerve=0.1,0.3 --vary rules=standard,1979 --games 200 --seed 9 --per-game --out first");
    sandbox.ok("run first/manifest.json --out second");
    sandbox.assert_same("first", "second");
    sandbox.ok("run first/manifest.json --games 400 --out longer");
    assert!(sandbox.read("longer/games.csv").starts_with(&sandbox.read("first/games.csv")));
    sandbox.refuses("run first/manifest.json --bots random,random", "--bots cannot change");
}
