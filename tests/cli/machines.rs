//! Cluster file systems, signals and limits on memory never cost a result in silence.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use nix::errno::Errno;

use crate::sandbox::{BINARY, Sandbox};

const RUN: &str = "run dick-tracy --bots greedy,random --games 20 --per-game";

fn with_faulty_disk() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("disk.c", include_str!("faulty_disk.c"));
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o", "disk.so", "disk.c", "-ldl"]);
    assert!(compiler.current_dir(sandbox.path("")).status().unwrap().success());
    sandbox
}

/// Gives the exit code and standard error.
fn under(sandbox: &Sandbox, (variable, value): (&str, &str), arguments: &str) -> (i32, String) {
    let mut command = sandbox.command(arguments);
    if sandbox.path("disk.so").exists() {
        command.env("LD_PRELOAD", sandbox.path("disk.so"));
    }
    let output = command.env(variable, value).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_file_that_is_lost_at_its_close_fails_the_command_and_replaces_nothing() {
    let sandbox = with_faulty_disk();
    sandbox.ok(&format!("{RUN} --out whole"));
    (1..=2).for_each(|shard| drop(sandbox.ok(&format!("{RUN} --shard {shard}/2 --out s{shard}"))));
    for file in ["manifest.json", "tallies.json", "games.csv", "bots.csv", "report.html"] {
        let lose = ("LOSE", &sandbox.read(&format!("whole/{file}"))[..14]);
        for (command, out) in [(RUN, "run"), ("merge s1 s2", "merged")] {
            let (code, error) = under(&sandbox, lose, &format!("{command} --out {out}-{file}"));
            assert!(code != 0 && error.contains("quota"), "{command}, {file}: {error}");
            assert!(
                !sandbox
                    .path(&format!("{out}-{file}/{file}"))
                    .metadata()
                    .is_ok_and(|at| at.len() == 0)
            );
        }
        let resume = format!("{RUN} --out run-{file} --resume");
        sandbox.ok(&resume);
        assert_eq!(under(&sandbox, lose, &resume).0 == 0, file == "games.csv", "{file}");
        sandbox.ok(&resume);
        sandbox.assert_same("whole", &format!("run-{file}"));
    }
    assert_eq!(
        under(&sandbox, ("LOSE", &sandbox.read("whole/report.html")[..14]), "report whole").0,
        1
    );
    assert!(sandbox.read("whole/report.html").contains("Findings"));
}

#[test]
fn the_directory_is_synced_once_its_last_file_has_its_name() {
    let sandbox = with_faulty_disk();
    sandbox.ok(&format!("{RUN} --out o"));
    for (command, out) in [(format!("{RUN} --resume"), "o"), ("merge o".to_owned(), "merged")] {
        assert_eq!(under(&sandbox, ("TRACE", out), &format!("{command} --out {out}")).0, 0);
        assert_eq!(sandbox.read("synced"), sandbox.read(&format!("{out}/manifest.json")));
        std::fs::remove_file(sandbox.path("synced")).unwrap();
    }
}

#[test]
fn a_file_system_without_locks_gets_a_warning() {
    let sandbox = with_faulty_disk();
    // 524 is the kernel's own ENOTSUPP, which NFS and Lustre let through.
    let known =
        [Errno::ENOLCK, Errno::ENOSYS, Errno::EOPNOTSUPP, Errno::EINVAL].map(|at| at as i32);
    for errno in known.into_iter().chain([524]).map(|errno| errno.to_string()) {
        for command in [&format!("{RUN} --out o --force"), "report o", "merge o --out m --force"] {
            let (code, error) = under(&sandbox, ("LOCK_ERRNO", &errno), command);
            assert!(code == 0 && error.contains("cannot be locked"), "{errno}, {command}: {error}");
        }
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for (ignored, bit, other) in [("HUP", 1, "INT"), ("INT", 2, "TERM"), ("TERM", 15, "HUP")] {
        let sandbox = with_faulty_disk();
        let mut command = Command::new("env");
        command.args(["--default-signal", &format!("--ignore-signal={ignored}"), BINARY]);
        command.args(
            "run dick-tracy --bots greedy,random --games 1e12 --threads 1 --out o".split(' '),
        );
        // The warning comes once the handlers are in place.
        command.env("LD_PRELOAD", sandbox.path("disk.so")).env("LOCK_ERRNO", "37");
        command.current_dir(sandbox.path("")).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut run = command.spawn().unwrap();
        let mut errors = BufReader::new(run.stderr.take().unwrap());
        errors.read_line(&mut String::new()).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
        let kill = format!("kill -{ignored} {0}; kill -{other} {0}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(run.wait().unwrap().code(), Some(130), "{other}");
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
        assert_eq!(u64::from_str_radix(mask.trim(), 16).unwrap() >> (bit - 1) & 1, 1, "{ignored}");
    }
}

#[test]
fn a_sweep_whose_tables_pass_the_budget_is_refused_before_any_game() {
    let (sandbox, budget) = (Sandbox::new(), ("SLEUTHSIM_MEMORY_MB", "16"));
    let sweep = "sweep stop-thief --bots sleuth,bayes --games 2 --vary";
    let (code, error) = under(&sandbox, budget, &format!("{sweep} licence_fee=1..40 --out shared"));
    assert_eq!(code, 0, "{error}");
    let own = "sweep dick-tracy --rules balanced --bots planner,greedy --games 2 --vary deck.helper=14..40";
    let (code, error) = under(&sandbox, budget, &format!("{own} --out own"));
    assert!(code == 2 && error.contains("more than 16 MB") && error.contains("Split"), "{error}");
    assert!(!sandbox.path("own").exists());
    assert_eq!(under(&sandbox, (budget.0, "lots"), &format!("{RUN} --out o")).0, 2);
}

#[test]
fn tallies_too_large_for_each_thread_to_have_one_give_the_same_figures() {
    let sandbox = Sandbox::new();
    let run = "stop-thief --bots bayes,bayes --set max_turns=12 --games 3 --balance --per-game";
    sandbox.ok(&format!("sweep {run} --vary licence_fee=1..260 --threads 3 --out wide"));
    sandbox.ok(&format!("run {run} --set licence_fee=260 --out one"));
    for table in ["games", "places", "uncertainty", "effects", "metrics"] {
        let [wide, one] =
            ["wide", "one"].map(|folder| sandbox.read(&format!("{folder}/{table}.csv")));
        let wide = wide.lines().filter_map(|line| line.strip_prefix("260,"));
        assert!(wide.eq(one.lines().skip(1).map(|line| &line[2..])), "{table}");
    }
}
