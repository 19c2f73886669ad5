//! How many processes a run has, and that none outlives it.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::{SHORT, Sandbox, eventually};

#[test]
fn a_sweep_has_one_process_for_each_thread_and_seat() {
    let sandbox = Sandbox::with_bot();
    sandbox.ok(&format!(
        "sweep {SHORT} --bots a=exec:./bot,b=exec:./bot:fault=first --games 4 --threads 2 \
         --vary a.one_in=1..5 --vary hand_size=6..9"
    ));
    assert!((2..=4).contains(&sandbox.notes("pids").len()));
}

#[test]
fn after_a_run_bots_exit_by_themselves_and_their_children_are_killed() {
    let sandbox = Sandbox::with_bot();
    sandbox.ok(&format!("run {SHORT} --bots exec:./bot:child=true,greedy --games 2 --threads 1"));
    assert_eq!((sandbox.notes("pids").len(), sandbox.notes("farewells").len()), (4, 2));
    sandbox.assert_no_process_is_left();
}

#[test]
fn no_signal_leaves_a_process_behind_or_is_blamed_on_a_bot() {
    for (signal, on_error, code) in [
        ("INT", "stop", Some(130)),
        ("INT", "forfeit", Some(130)),
        ("TERM", "forfeit", Some(130)),
        ("KILL", "stop", None),
    ] {
        let sandbox = Sandbox::with_bot();
        let mut command = sandbox.command(&format!(
            "run {SHORT} --bots exec:./bot:child=true:fault=hang,greedy --threads 2 --out run \
             --move-timeout 90 --on-bot-error {on_error}"
        ));
        let command = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut run = command.spawn().unwrap();
        eventually("both threads' bots hang", || sandbox.notes("hanging").len() == 2);
        // To the whole group, as a terminal sends it.
        let kill = format!("kill -{signal} -{}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually("the run ends", || run.try_wait().unwrap().is_some());
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        assert!(!String::from_utf8(output.stderr).unwrap().contains("failed"));
        if code.is_some() {
            assert_eq!(sandbox.column("run/matchups.csv", "forfeits"), ["0"]);
        }
        sandbox.assert_no_process_is_left();
    }
}
