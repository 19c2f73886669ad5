//! A stored run knows its programs, and refuses others by name.

use std::fs;

use serde_json::json;

use crate::{PYTHON, SHORT, Sandbox};

const RUN: &str = "run lab/study.toml --allow-exec --threads 1";

fn lab(program: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lab/bot.py", include_str!("bot.py"));
    sandbox.write("lab/net.bin", "abc");
    sandbox.write(
        "lab/study.toml",
        format!(
            "game = 'dick-tracy'\ngames = 4\nset.max_turns = 10\nbots = ['mine', 'greedy']\n\
             [programs.mine]\n{program}"
        ),
    );
    sandbox
}

fn with_arguments() -> Sandbox {
    lab(&format!("command = ['{}', '-S', 'bot.py', '--net=net.bin']", *PYTHON))
}

/// Each command that needs the bot of `first`, which is shard 1 of 2.
fn uses() -> [String; 5] {
    [
        "run first/manifest.json --allow-exec".to_owned(),
        "replay first --game-number 1 --allow-exec".to_owned(),
        "verify first --allow-exec".to_owned(),
        format!("{RUN} --shard 1/2 --out first --resume"),
        "merge first second --out all".to_owned(),
    ]
}

#[test]
fn the_manifest_has_the_version_and_the_hash_of_each_file_but_the_interpreter() {
    for (program, files) in [
        ("command = ['python3', 'bot.py', '--net=net.bin']", ["bot.py", "net.bin"]),
        (
            "command = ['python3', 'bot.py']\nfiles = ['net.bin', 'study.toml']",
            ["net.bin", "study.toml"],
        ),
    ] {
        let sandbox = lab(program);
        sandbox.ok(&format!("{RUN} --out run"));
        let record = &sandbox.manifest("run")["experiment"]["programs"][0];
        assert_eq!((&record["name"], &record["version"]), (&json!("mine"), &json!("1")));
        assert_eq!(Vec::from_iter(record["sha256"].as_object().unwrap().keys()), files);
        // The first example of FIPS 180.
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(record["sha256"]["net.bin"], abc);
    }
}

#[test]
fn a_changed_file_is_refused_by_name_wherever_the_run_is_used() {
    let sandbox = with_arguments();
    sandbox.ok(&format!("{RUN} --shard 1/2 --out first"));
    sandbox.write("lab/net.bin", "abd");
    sandbox.ok(&format!("{RUN} --shard 2/2 --out second"));
    for command in uses() {
        sandbox.refuses(&command, "bot `mine` has changed: the SHA-256 of `net.bin`");
    }
}

#[test]
fn a_changed_version_is_refused_by_name_wherever_the_run_is_used() {
    let sandbox = with_arguments();
    let mut first = sandbox.command(&format!("{RUN} --shard 1/2 --out first"));
    assert!(first.env("BOT_VERSION", "0.9").output().unwrap().status.success());
    sandbox.ok(&format!("{RUN} --shard 2/2 --out second"));
    for command in uses() {
        let (_, error) = sandbox.exits(2, &command);
        assert!(error.contains("bot `mine`") && error.contains("version `0.9`"), "{error}");
    }
}

#[test]
fn the_same_files_in_another_folder_are_the_same_bot() {
    let sandbox = with_arguments();
    sandbox.ok(&format!("{RUN} --out whole"));
    sandbox.ok(&format!("{RUN} --shard 1/2 --out first"));
    fs::rename(sandbox.path("lab"), sandbox.path("moved")).unwrap();
    sandbox.ok("run moved/study.toml --allow-exec --shard 2/2 --out second");
    sandbox.ok("merge first second --out all");
    sandbox.assert_same("whole", "all");
    sandbox.refuses("verify all --allow-exec", "run this from its new folder");
    let mut verify = sandbox.command("verify ../all --allow-exec");
    assert!(verify.current_dir(sandbox.path("moved")).output().unwrap().status.success());
}

#[test]
fn the_time_allowed_is_part_of_a_run_in_which_late_answers_forfeit() {
    let sandbox = Sandbox::with_bot();
    let run =
        format!("run {SHORT} --bots exec:./bot,greedy --games 2 --on-bot-error forfeit --out run");
    sandbox.ok(&run);
    sandbox.refuses(&format!("{run} --resume --move-timeout 20"), "`move_timeout` is 10.0 there");
}
