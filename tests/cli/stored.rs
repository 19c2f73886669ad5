//! What users stored with format version 1 opens whole, and its commands still give its figures.
//! tests/stored/README.md says how each file was made.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// These have no line in `directories.txt`.
const UNLISTED: [&str; 6] = ["compare", "partial", "shard1", "shard2", "sweep", "tournament"];
const UNFINISHED: [&str; 4] = ["partial", "tracy-stopped", "thief-stopped", "thief-killed"];
/// The columns in which a later release may name something new, and so add a row.
const OPEN_COLUMNS: [&str; 5] = ["key", "metric", "quantity", "statistic", "source"];

fn version_1() -> Sandbox {
    fn copy(from: &Path, sandbox: &Sandbox, to: &str) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                copy(&entry.path(), sandbox, &name);
            } else {
                sandbox.write(&name, fs::read(entry.path()).unwrap());
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1"), &sandbox, ".");
    sandbox
}

/// The lines `NAME: COMMAND` of a list. Outside programs need Unix.
fn commands(sandbox: &Sandbox, list: &str) -> Vec<(String, String)> {
    let text = sandbox.read(list);
    let lines = text.lines().filter(|line| cfg!(unix) || !line.contains("--allow-exec"));
    let pairs = lines.map(|line| line.split_once(": ").unwrap());
    pairs.map(|(name, command)| (name.to_owned(), command.to_owned())).collect()
}

fn directories(sandbox: &Sandbox) -> Vec<String> {
    let listed = commands(sandbox, "directories.txt").into_iter().map(|(name, _)| name);
    listed.chain(UNLISTED.map(str::to_owned)).collect()
}

/// Every figure of the tables in `stored` is in those of `fresh`.
#[track_caller]
fn assert_figures(sandbox: &Sandbox, stored: &str, fresh: &str) {
    let mut tables = sandbox.names(stored);
    tables.retain(|name| name.ends_with(".csv"));
    assert!(tables.len() >= 7, "{stored} has only {tables:?}");
    for table in tables {
        assert_table(sandbox, &format!("{stored}/{table}"), &format!("{fresh}/{table}"));
    }
}

#[track_caller]
fn assert_table(sandbox: &Sandbox, stored: &str, fresh: &str) {
    let header = csv::Reader::from_path(sandbox.path(stored)).unwrap().headers().unwrap().clone();
    let (old, mut new) = (sandbox.rows(stored), sandbox.rows(fresh));
    for column in header.iter().filter(|column| OPEN_COLUMNS.contains(column)) {
        new.retain(|row| old.iter().any(|known| known.text(column) == row.text(column)));
    }
    assert_eq!(new.len(), old.len(), "the rows of {fresh} and of {stored}");
    for (line, (old, new)) in (2..).zip(old.iter().zip(&new)) {
        for column in &header {
            // The release wrote a figure of 0 with its rounding error.
            let is_zero = ["rating", "effect", "share"].contains(&column)
                && old.text(column).parse::<f64>().is_ok_and(|figure| figure.abs() < 1e-13);
            let wanted = if is_zero { "0.0" } else { old.text(column) };
            assert_eq!(new.text(column), wanted, "{column} at line {line} of {stored}");
        }
    }
}

/// Whether `new` is `old` with, at most, more members in its objects.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_directory_verifies_replays_and_reports() {
    let sandbox = version_1();
    for folder in directories(&sandbox) {
        assert_eq!(sandbox.manifest(&folder)["format_version"], 1);
        let number = match folder.as_str() {
            "shard2" => 11,
            "tracy-shard2" => 16,
            "thief-shard2" => 5,
            _ => 1,
        };
        let replay = sandbox.ok(&format!("replay {folder} --game-number {number} --allow-exec"));
        assert!(replay.contains(&format!("Game {number} of matchup 1")), "{folder}");
        if folder == "thief-killed" {
            sandbox.refuses(&format!("verify {folder}"), "has no tables yet");
            continue;
        }
        assert!(sandbox.ok(&format!("verify {folder} --allow-exec")).starts_with("Verified"));
        sandbox.ok(&format!("report {folder}"));
        assert!(sandbox.read(&format!("{folder}/report.html")).contains("Findings"));
    }
}

#[test]
fn the_same_command_gives_the_stored_figures() {
    let sandbox = version_1();
    let study = ("sweep".to_owned(), "run study.toml".to_owned());
    for (folder, command) in commands(&sandbox, "directories.txt").into_iter().chain([study]) {
        if !UNFINISHED.contains(&folder.as_str()) {
            sandbox.ok(&format!("{command} --out fresh/{folder}"));
            assert_figures(&sandbox, &folder, &format!("fresh/{folder}"));
        }
    }
}

#[test]
fn a_manifest_run_again_gives_the_stored_figures() {
    let sandbox = version_1();
    for folder in directories(&sandbox) {
        if !UNFINISHED.contains(&folder.as_str()) {
            let shard = match sandbox.manifest(&folder)["shard"].as_str().unwrap() {
                "1/1" => String::new(),
                part => format!("--shard {part}"),
            };
            let run = format!("run {folder}/manifest.json {shard} --allow-exec");
            sandbox.ok(&format!("{run} --out fresh/{folder}"));
            assert_figures(&sandbox, &folder, &format!("fresh/{folder}"));
        }
    }
}

#[test]
fn stored_shards_merge_with_each_other_and_with_new_ones() {
    let sandbox = version_1();
    sandbox.ok("merge shard2 shard1 --out merged");
    sandbox.ok("run dick-tracy --bots greedy,random --games 20 --per-game --out whole");
    assert_figures(&sandbox, "merged", "whole");

    for (folder, command) in commands(&sandbox, "directories.txt") {
        if let Some(game) = folder.strip_suffix("-shard2") {
            sandbox.ok(&format!("{command} --out {game}-new"));
            sandbox.ok(&format!("merge {game}-shard1 {game}-new --out {game}-mixed"));
            assert_figures(&sandbox, &format!("{game}-merged"), &format!("{game}-mixed"));
            sandbox.ok(&format!("verify {game}-mixed"));
        }
    }
}

#[test]
fn an_unfinished_run_resumes_to_the_figures_of_an_unbroken_one() {
    let sandbox = version_1();
    let mut runs = commands(&sandbox, "directories.txt");
    let partial = "run dick-tracy --bots ismcts,greedy --games 100 --per-game";
    runs.push(("partial".to_owned(), partial.to_owned()));
    for folder in UNFINISHED {
        let (_, command) = runs.iter().find(|(name, _)| name == folder).unwrap();
        assert_ne!(sandbox.manifest(folder)["status"], "complete");
        sandbox.ok(&format!("{command} --out {folder} --resume"));
        assert_eq!(sandbox.manifest(folder)["status"], "complete");
        sandbox.ok(&format!("{command} --out unbroken/{folder}"));
        assert_figures(&sandbox, folder, &format!("unbroken/{folder}"));
    }
}

#[test]
fn replay_track_and_rules_print_what_they_printed() {
    let sandbox = version_1();
    for (name, command) in commands(&sandbox, "printed.txt") {
        let (old, new) = (sandbox.read(&format!("printed/{name}")), sandbox.ok(&command));
        match name.rsplit_once('.').unwrap().1 {
            "csv" => {
                sandbox.write(&format!("fresh/{name}"), new);
                assert_table(&sandbox, &format!("printed/{name}"), &format!("fresh/{name}"));
            }
            "jsonl" => {
                let [old, mut new] = [old, new].map(|text| {
                    let events = text.lines().map(|line| serde_json::from_str(line).unwrap());
                    events.collect::<Vec<Value>>()
                });
                new.retain(|event| old.iter().any(|known| known["event"] == event["event"]));
                assert_eq!(new.len(), old.len(), "the events of {name}");
                for (new, old) in new.iter().zip(&old) {
                    assert!(extends(new, old), "{name}\nstored: {old}\nprinted: {new}");
                }
            }
            "toml" => {
                let [old, new] = [old, new].map(|text| toml::from_str::<Value>(&text).unwrap());
                assert!(extends(&new, &old), "{name}\nstored: {old}\nprinted: {new}");
            }
            _ => assert_eq!(new, old, "{name}"),
        }
    }
}

#[test]
fn only_rounding_error_passes_for_a_rating_of_zero() {
    let sandbox = version_1();
    sandbox.edit("tracy-even/ratings.csv", ",0.00000000000000431564325,", ",0.0000043,");
    assert!(sandbox.exits(1, "verify tracy-even").1.contains("ratings.csv differs at line 4"));
}
