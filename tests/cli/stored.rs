//! What users stored with format version 1 opens whole.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

const DIRECTORIES: [&str; 6] = ["compare", "partial", "shard1", "shard2", "sweep", "tournament"];

fn version_1() -> Sandbox {
    let (sandbox, stored) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1"));
    for folder in DIRECTORIES.into_iter().chain(["."]) {
        let files = fs::read_dir(stored.join(folder)).unwrap().map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            let name = format!("{folder}/{}", file.file_name().display());
            sandbox.write(&name, fs::read(file.path()).unwrap());
        }
    }
    sandbox
}

#[test]
fn every_directory_verifies_replays_and_reports() {
    let sandbox = version_1();
    for folder in DIRECTORIES {
        assert_eq!(sandbox.manifest(folder)["format_version"], 1);
        assert!(sandbox.ok(&format!("verify {folder}")).starts_with("Verified"));
        let number = if folder == "shard2" { 11 } else { 1 };
        assert!(sandbox.ok(&format!("replay {folder} --game-number {number}")).contains("wins"));
        sandbox.ok(&format!("report {folder}"));
        assert!(sandbox.read(&format!("{folder}/report.html")).contains("Findings"));
    }
}

#[test]
fn a_study_and_its_manifest_give_the_stored_games() {
    let sandbox = version_1();
    for (file, out) in [("study.toml", "study"), ("sweep/manifest.json", "manifest")] {
        sandbox.ok(&format!("run {file} --out {out}"));
        assert_eq!(sandbox.read(&format!("{out}/games.csv")), sandbox.read("sweep/games.csv"));
    }
}

#[test]
fn shards_merge_and_a_checkpoint_resumes() {
    let sandbox = version_1();
    sandbox.ok("merge shard2 shard1 --out merged");
    sandbox.ok("run dick-tracy --bots greedy,random --games 20 --per-game --out whole");
    sandbox.assert_same("merged", "whole");

    let run = "run dick-tracy --bots ismcts,greedy --games 100 --per-game";
    sandbox.ok(&format!("{run} --out partial --resume"));
    sandbox.ok(&format!("{run} --out unbroken"));
    sandbox.assert_same("partial", "unbroken");
}
