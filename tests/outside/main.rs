//! Bots in other processes, good and bad, through the real binary. The bots need `python3`.
#![cfg(unix)]

mod checking;
mod faults;
mod identity;
mod lifetime;
mod naming;
mod protocol;
#[expect(dead_code, reason = "the command line's own tests use the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use sandbox::Sandbox;

/// Short games that can still be won.
const SHORT: &str = "dick-tracy --set cases_to_win=1 --set max_turns=30";

/// The interpreter itself, since a version manager's wrapper is slow to start.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(asked.expect("these tests need python3").stdout).unwrap().trim().to_owned()
});

impl Sandbox {
    /// A sandbox with `bot.py` in it as the program `bot`.
    fn with_bot() -> Self {
        let sandbox = Self::new();
        sandbox.python("bot", include_str!("bot.py"));
        sandbox
    }

    fn program(&self, name: &str, text: &str) {
        self.write(name, text);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn python(&self, name: &str, source: &str) {
        self.program(name, &format!("#!{} -S\n{source}", *PYTHON));
    }

    fn shell(&self, name: &str, script: &str) {
        self.program(name, &format!("#!/bin/sh\necho $$ >> pids\n{script}\n"));
    }

    /// The lines that bots have noted in this file.
    fn notes(&self, name: &str) -> Vec<String> {
        let text = fs::read_to_string(self.path(name)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// Expects exit 1 with each of `causes` in the message, and gives the message.
    #[track_caller]
    fn fails(&self, arguments: &str, causes: &[&str]) -> String {
        let (_, error) = self.exits(1, arguments);
        for cause in causes {
            assert!(error.contains(cause), "{arguments}\nwanted: {cause}\ngot: {error}");
        }
        error
    }

    #[track_caller]
    fn assert_no_process_is_left(&self) {
        let pids = self.notes("pids");
        assert!(!pids.is_empty());
        for pid in pids {
            eventually(&format!("process {pid} is gone"), || !is_running(&pid));
        }
    }
}

/// One that is dead and only waits to be collected does not count.
fn is_running(pid: &str) -> bool {
    if fs::exists("/proc/self/stat").unwrap() {
        return fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|s| !s.contains(") Z "));
    }
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

/// Waits far less long than a hanging bot sleeps, and far longer than a busy machine needs.
#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..3_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came true that {what}");
}
