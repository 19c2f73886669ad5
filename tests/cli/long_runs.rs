//! Interruptions of every kind lose nothing.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::{BINARY, Sandbox};

/// Long enough to be caught in the middle.
const RUN: &str = "run dick-tracy --bots random,greedy,random --games 240k --per-game --threads 1";

/// Kills its run if a test fails first.
struct Running(Child);

impl Running {
    /// Returns once the run has begun to write `folder`.
    fn start(sandbox: &Sandbox, arguments: &str, folder: &str) -> Self {
        let mut run = Self(
            sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
        );
        run.wait_for(sandbox, &format!("{folder}/manifest.json"));
        run
    }

    fn wait_for(&mut self, sandbox: &Sandbox, file: &str) {
        while !sandbox.path(file).exists() {
            assert_eq!(self.0.try_wait().unwrap(), None, "the run ended before it wrote {file}");
            sleep(Duration::from_millis(1));
        }
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Holds the run still until a checkpoint is due, so that none of it is wasted on waiting.
    fn reach_checkpoint(&mut self, sandbox: &Sandbox, folder: &str) {
        while !sandbox.path(&format!("{folder}/tallies.json")).exists() {
            assert_eq!(self.0.try_wait().unwrap(), None);
            self.signal("STOP");
            sleep(Duration::from_millis(1100));
            self.signal("CONT");
            sleep(Duration::from_millis(30));
        }
    }

    fn end_with(mut self, signal: &str) -> Option<i32> {
        self.signal(signal);
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_resumed_run_ends_in_the_bytes_of_an_unbroken_one() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out whole"));

    for (signal, folder) in [("INT", "ctrl-c"), ("KILL", "killed")] {
        let mut run = Running::start(&sandbox, &format!("{RUN} --out {folder}"), folder);
        run.reach_checkpoint(&sandbox, folder);
        assert_eq!(run.end_with(signal), (signal == "INT").then_some(130));
    }
    let games = sandbox.row("ctrl-c/matchups.csv", &[]).number("games");
    assert!(games > 0.0 && games < 240_000.0 && games % 3.0 == 0.0);
    assert_eq!(sandbox.read("ctrl-c/games.csv").lines().count() as f64, games + 1.0);
    assert!(sandbox.read("whole/games.csv").starts_with(&sandbox.read("ctrl-c/games.csv")));
    assert!(sandbox.read("ctrl-c/PARTIAL.txt").contains("--resume"));
    assert_eq!(sandbox.manifest("ctrl-c")["status"], "partial");
    assert!(sandbox.ok("verify ctrl-c").contains("PARTIAL"));
    assert!(
        !sandbox.names("killed").iter().any(|name| name.ends_with(".csv")),
        "a file appears whole or not at all"
    );

    // A limit on the size of files fails a write just as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {RUN} --out full");
    let full = Command::new("sh")
        .args(["-c", &script, BINARY])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let message = String::from_utf8(full.stderr).unwrap();
    assert!(
        full.status.code() == Some(1)
            && message.contains("cannot write")
            && message.contains("--resume"),
        "{message}"
    );

    for folder in ["ctrl-c", "killed", "full"] {
        sandbox.ok(&format!("{RUN} --out {folder} --resume"));
        sandbox.assert_same("whole", folder);
        assert_eq!(sandbox.manifest(folder)["status"], "complete");
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_slow_bot_to_finish_its_game() {
    let sandbox = Sandbox::new();
    let one_deal = "run stop-thief --bots ismcts:iterations=1000000,bayes --games 2 --out o";
    let run = Running::start(&sandbox, one_deal, "o");
    // Lets the search begin. The deal would take minutes.
    sleep(Duration::from_millis(200));
    assert_eq!(run.end_with("INT"), Some(130));
    assert_eq!(sandbox.manifest("o")["status"], "partial");
    assert!(sandbox.read("o/PARTIAL.txt").contains("first 0 of 2 games"));
}

#[test]
fn two_runs_cannot_write_one_directory() {
    let sandbox = Sandbox::new();
    let endless = "run dick-tracy --bots greedy,random --games 1e12 --threads 1 --out o";
    let run = Running::start(&sandbox, endless, "o");
    run.signal("STOP");
    for flag in ["", "--force", "--resume"] {
        sandbox.refuses(&format!("{endless} {flag}"), "another run is writing o");
    }
}

#[test]
fn resuming_with_other_settings_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots b=bayes,random --games 10 --out o");
    let before = sandbox.read("o/manifest.json");
    for (flags, cause) in [
        ("--bots b=bayes,random --games 20", "`games` is 10 there and 20 here"),
        ("--bots b=bayes,random --games 10 --seed 3", "`seed` is 1 there and 3 here"),
        ("--bots b=bayes,random --games 10 --per-game", "`per_game` is false there and true here"),
        (
            "--bots b=bayes,random --games 10 --set licence_fee=0",
            "licence_fee` is 100 there and 0 here",
        ),
        ("--bots b=bayes:nerve=0.2,random --games 10", "nerve=0.2"),
        ("--bots b=bayes,random --games 10 --shard 1/2", "the shard is 1/1 there and 1/2 here"),
    ] {
        sandbox.refuses(&format!("run stop-thief {flags} --out o --resume"), cause);
    }
    assert_eq!(sandbox.read("o/manifest.json"), before);
    sandbox.ok(
        "run Stop_Thief --bots b=bayes:nerve=0.5,random --games 1e1 --threads 3 --out o --resume",
    );
}

#[test]
fn resume_without_out_finds_the_run_and_with_a_new_directory_starts_it() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| format!("run dick-tracy --bots greedy,random --games 10 {flags}");
    sandbox.refuses(&run("--resume"), "name the one to resume with --out");
    sandbox.ok(&run("--seed 1"));
    sandbox.ok(&run("--seed 2"));
    assert!(sandbox.ok(&run("--seed 1 --resume")).contains("dick-tracy-run-1"));
    sandbox.ok(&run("--resume --out new"));
    sandbox.assert_same("new", "out/dick-tracy-run-1");
}
