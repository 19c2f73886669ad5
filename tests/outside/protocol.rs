//! What a bot is told.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{SHORT, Sandbox};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The messages of the first process.
fn log(sandbox: &Sandbox) -> Vec<Value> {
    lines(&sandbox.read(&format!("log-{}", sandbox.notes("pids")[0])))
}

fn of_type<'a>(messages: &'a [Value], kind: &str) -> Vec<&'a Value> {
    messages.iter().filter(|message| message["type"] == kind).collect()
}

#[test]
fn a_bot_is_told_every_event_once_and_no_secret() {
    for (game, secrets) in [
        ("dick-tracy", &["dealt.cards", "drew.card"][..]),
        (
            "stop-thief",
            &["drew.card", "thief_moved.ride", "thief_moved.space", "thief_started.space"],
        ),
    ] {
        let sandbox = Sandbox::with_bot();
        sandbox.ok(&format!(
            "run {game} --set max_turns=12 --bots exec:./bot:log=true,random --fixed-seats \
             --games 1 --out run"
        ));
        let messages = log(&sandbox);
        let truth = lines(&sandbox.ok("replay run --game-number 1 --format jsonl --allow-exec"));
        assert_eq!(messages[0], json!({"type": "hello", "protocol": 1, "game": game}));
        assert_eq!(messages[1]["settings"]["max_turns"], 12);
        assert_eq!(messages[2]["seat"], 1);
        assert_eq!(messages.last().unwrap()["winner"], truth.last().unwrap()["winner_seat"]);

        let told = messages[3..].iter().flat_map(|message| message["events"].as_array().unwrap());
        let events: Vec<_> = truth.iter().filter(|record| record["text"].is_string()).collect();
        assert_eq!(told.clone().count(), events.len());
        let mut hidden = BTreeSet::new();
        for (told, event) in told.zip(events) {
            for (key, value) in told.as_object().unwrap() {
                let name = format!("{}.{key}", event["event"].as_str().unwrap());
                if secrets.contains(&name.as_str()) && event["seat"] != 1 {
                    assert!(value.is_null() && !event[key].is_null(), "{told}");
                    hidden.insert(name);
                } else if name != "tipped.space" {
                    assert_eq!(*value, event[key]);
                }
            }
        }
        assert_eq!(Vec::from_iter(hidden), secrets);

        let own =
            truth.iter().filter(|record| record["event"] == "decision" && record["seat"] == 1);
        assert_eq!(own.clone().count(), of_type(&messages, "act").len());
        for (act, decision) in of_type(&messages, "act").into_iter().zip(own) {
            assert!(act["legal"].as_array().unwrap().contains(&decision["action"]));
            let id = decision["action_id"].as_u64().unwrap() as usize;
            assert_eq!(messages[1]["actions"][id], decision["action"]);
            if game == "stop-thief" {
                let belief = act["view"]["belief"].as_object().unwrap();
                let total: f64 = belief.values().map(|chance| chance.as_f64().unwrap()).sum();
                assert!((total - 1.0).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn each_game_of_a_sweep_is_played_under_its_own_rules_and_parameters() {
    let sandbox = Sandbox::with_bot();
    sandbox.ok(&format!(
        "sweep {SHORT} --bots mine=exec:./bot:log=true,greedy --fixed-seats --games 3 --threads 1 \
         --vary hand_size=6,7 --vary mine.one_in=2,3"
    ));
    let (messages, mut cells, mut hand_size) = (log(&sandbox), Vec::new(), 0);
    for pair in messages.windows(2) {
        if pair[0]["type"] == "rules" {
            let new = pair[0]["settings"]["hand_size"].as_u64().unwrap();
            assert_ne!(std::mem::replace(&mut hand_size, new), new, "they were sent needlessly");
        } else if pair[0]["type"] == "start" {
            assert_eq!(pair[1]["events"][0]["count"], hand_size);
            cells.push((hand_size, pair[0]["params"]["one_in"].as_u64().unwrap()));
        }
    }
    cells.sort_unstable();
    assert_eq!(cells, [[(6, 2); 3], [(6, 3); 3], [(7, 2); 3], [(7, 3); 3]].concat());
    let seeds =
        of_type(&messages, "start").into_iter().map(|start| start["seed"].as_u64().unwrap());
    assert_eq!(seeds.collect::<BTreeSet<_>>().len(), 3, "one seed for each deal");
}

#[test]
fn results_depend_neither_on_threads_nor_on_whether_actions_go_by_name_or_id() {
    let sandbox = Sandbox::with_bot();
    for (fault, threads) in [("none", 1), ("by-id", 3)] {
        sandbox.ok(&format!(
            "run {SHORT} --bots b=exec:./bot:fault={fault},greedy --games 40 --per-game \
             --threads {threads} --out {fault}"
        ));
    }
    assert_eq!(sandbox.read("none/games.csv"), sandbox.read("by-id/games.csv"));
}

#[test]
fn the_example_passes_the_check_beats_random_and_can_be_tuned() {
    let sandbox = Sandbox::new();
    sandbox.write("outside_bot.py", include_str!("../../examples/outside_bot.py"));
    sandbox.write("study.toml", include_str!("../../examples/outside_bot.toml"));
    sandbox.ok("check-bot study.toml mine --games 2 --allow-exec");
    sandbox.ok("run study.toml --allow-exec --bots mine,random --games 8 --threads 1 --out run");
    let rate = |matchup| sandbox.row("run/bots.csv", &[("matchup", matchup), ("bot", "mine")]);
    assert!(rate("2").number("win_rate") > 0.8);
    assert_eq!(rate("3").text("spec"), "mine:nerve=0.8");
}
