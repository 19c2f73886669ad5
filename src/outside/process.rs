//! One child process, asked a line at a time. Nothing that it does can block us or fill our memory.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// The most bytes of output that may wait to be read as answers.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept, in bytes, and shown, in lines.
const KEPT_BYTES: usize = 2_000;
const SHOWN_LINES: usize = 20;
/// The longest wait between two looks at whether the run has stopped or the child has died.
const SLICE: Duration = Duration::from_millis(25);
/// How long a child that closed its output gets to write its last words and exit.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// A scheduler signals all of a job's processes, a bot perhaps first. This lets the run notice its
/// own signal before the bot's death could be counted as a forfeit.
const SIGNAL_LAG: Duration = Duration::from_millis(500);
/// Kills a process group when its own input ends, as it does however this process dies.
const GUARD: &str = r#"trap '' HUP INT TERM; read group || exit; read end; kill -9 "-$group""#;

/// A child that leads a process group of its own, so that a terminal's Ctrl-C does not reach it
/// and all its descendants can be killed with it. Dropping it kills them.
pub(super) struct Process {
    child: Child,
    /// `None` where there is no shell to run [`GUARD`].
    guard: Option<Child>,
    status: Option<ExitStatus>,
    /// Each is `None` once it is closed.
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unread: Vec<u8>,
    error_tail: Vec<u8>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).env_clear().process_group(0);
        let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut guard = match guard {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            guard => Some(guard?),
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.process_group(0).spawn().inspect_err(|_| dismiss(&mut guard))?;
        let process = Self {
            input: child.stdin.take(),
            output: child.stdout.take(),
            errors: child.stderr.take(),
            status: None,
            unread: Vec::new(),
            error_tail: Vec::new(),
            child,
            guard,
        };
        if let Some(mut orders) = process.guard.as_ref().and_then(|guard| guard.stdin.as_ref()) {
            orders.write_all(format!("{}\n", process.child.id()).as_bytes())?;
        }
        for pipe in process.pipes().into_iter().flatten() {
            fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(process)
    }

    fn pipes(&self) -> [Option<BorrowedFd<'_>>; 3] {
        [
            self.input.as_ref().map(AsFd::as_fd),
            self.output.as_ref().map(AsFd::as_fd),
            self.errors.as_ref().map(AsFd::as_fd),
        ]
    }

    /// Sends `line`, and gives the next line of output. The error reads on from "it".
    pub fn ask(
        &mut self,
        mut line: &[u8],
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<u8>, String> {
        let (mut left, mut clock) = (timeout, Instant::now());
        loop {
            if stop.load(Ordering::Relaxed) {
                return Err("was stopped with the run".to_owned());
            }
            self.send(&mut line);
            if line.is_empty()
                && let Some(end) = self.unread.iter().position(|&byte| byte == b'\n')
            {
                return Ok(self.unread.drain(..=end).collect());
            }
            if self.unread.len() > MOST_OUTPUT {
                return Err(format!("flooded its output with over {} MiB", MOST_OUTPUT >> 20));
            }
            if self.output.is_none() {
                return Err(self.cause_of_death());
            }
            if left.is_zero() {
                return Err(self.cause_of_silence(timeout, line.is_empty()));
            }
            // Asked first, so that what it wrote before it exited is still read.
            let had_exited = left < timeout.saturating_sub(SLICE) && self.has_exited();
            if !self.receive(!line.is_empty(), left.min(SLICE)) && had_exited {
                return Err(self.cause_of_death());
            }
            // A round is charged one slice at most, so that Ctrl-Z does not use up the bot's time.
            let now = Instant::now();
            (left, clock) = (left.saturating_sub((now - clock).min(SLICE)), now);
        }
    }

    /// Writes as much of `line` as fits, and takes that off it.
    fn send(&mut self, line: &mut &[u8]) {
        if line.is_empty() {
            return;
        }
        match self.input.as_mut().map(|input| input.write(line)) {
            Some(Ok(written)) => *line = &line[written..],
            Some(Err(error)) if is_transient(&error) => {}
            // What it wrote before it closed its input may say why.
            _ => (self.input, *line) = (None, &[]),
        }
    }

    /// Waits until a pipe is ready, and reads what there is. Tells whether its output had news.
    fn receive(&mut self, is_sending: bool, longest: Duration) -> bool {
        let sending = if is_sending { PollFlags::POLLOUT } else { PollFlags::empty() };
        let wanted = self.pipes().into_iter().zip([sending, PollFlags::POLLIN, PollFlags::POLLIN]);
        let wanted = wanted.filter(|(_, flags)| !flags.is_empty());
        let mut pipes: Vec<_> =
            wanted.filter_map(|(pipe, flags)| Some(PollFd::new(pipe?, flags))).collect();
        let longest = longest.max(Duration::from_millis(1));
        // A signal may cut the wait short, and every caller asks again.
        let _ = poll(&mut pipes, PollTimeout::try_from(longest).expect("a slice is short"));
        read_some(&mut self.errors, &mut self.error_tail);
        self.error_tail.drain(..self.error_tail.len().saturating_sub(KEPT_BYTES));
        read_some(&mut self.output, &mut self.unread)
    }

    fn has_exited(&mut self) -> bool {
        if self.status.is_none()
            && let Ok(Some(status)) = self.child.try_wait()
        {
            // At once, because the group's number can be reused when its last member is gone.
            self.kill();
            self.status = Some(status);
        }
        self.status.is_some()
    }

    fn cause_of_death(&mut self) -> String {
        self.await_exit(Instant::now() + LAST_WORDS);
        let Some(status) = self.status else { return "closed its output".to_owned() };
        let signal = status.signal().or(status.code().map(|code| code - 128));
        if let Some(Ok(Signal::SIGHUP | Signal::SIGINT | Signal::SIGTERM)) =
            signal.map(Signal::try_from)
        {
            std::thread::sleep(SIGNAL_LAG);
        }
        match status.code() {
            Some(code) => format!("exited with code {code}"),
            None => format!("was killed by {status}"),
        }
    }

    fn cause_of_silence(&self, timeout: Duration, is_sent: bool) -> String {
        let (what, advice) = match (is_sent, self.unread.is_empty()) {
            (false, _) => ("did not read its input", "it must read every message"),
            (true, false) => ("did not end its line", "an answer ends with a newline"),
            (true, true) => ("gave no answer", "it must answer every message and flush its output"),
        };
        let seconds = timeout.as_secs_f64();
        format!("{what} within {seconds} s ({advice}; --move-timeout allows more time)")
    }

    /// Tells it that there are no more messages.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Reads its output until it exits, or until `deadline`.
    pub fn await_exit(&mut self, deadline: Instant) {
        while !self.has_exited() && Instant::now() < deadline {
            self.unread.clear();
            self.receive(false, Duration::from_millis(2));
        }
    }

    /// Kills it, and gives the end of its standard error.
    pub fn last_words(mut self) -> Vec<String> {
        self.kill();
        // A pipe can hold more than one read takes, and a descendant that got away could refill it.
        for _ in 0..64 {
            read_some(&mut self.errors, &mut self.error_tail);
        }
        let tail = &self.error_tail[self.error_tail.len().saturating_sub(KEPT_BYTES)..];
        let text = String::from_utf8_lossy(tail);
        let lines = text.trim_end().lines().map(|line| line.replace(char::is_control, " "));
        let mut lines: Vec<_> = lines.collect();
        lines.split_off(lines.len().saturating_sub(SHOWN_LINES))
    }

    fn kill(&mut self) {
        if self.status.is_none() {
            // These fail only if there is nothing left to kill.
            let _ = killpg(Pid::from_raw(self.child.id().cast_signed()), Signal::SIGKILL);
            let _ = self.child.kill();
            dismiss(&mut self.guard);
            self.status = self.child.wait().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn dismiss(guard: &mut Option<Child>) {
    if let Some(mut guard) = guard.take() {
        let _ = guard.kill();
        let _ = guard.wait();
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Appends one read to `bytes`, or closes `pipe` at its end. Tells whether it did either.
fn read_some(pipe: &mut Option<impl Read>, bytes: &mut Vec<u8>) -> bool {
    let mut chunk = [0; 16 << 10];
    match pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
        None => return false,
        Some(Err(error)) if is_transient(&error) => return false,
        Some(Ok(0) | Err(_)) => *pipe = None,
        Some(Ok(length)) => bytes.extend_from_slice(&chunk[..length]),
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_never_reads_or_never_answers_runs_out_of_time() {
        // No pipe holds the longer line.
        for (length, cause) in [(8 << 20, "did not read its input"), (8, "gave no answer")] {
            let mut command = Command::new("sleep");
            command.arg("100");
            let (line, stop) = (vec![b'\n'; length], AtomicBool::new(false));
            let asked =
                Process::start(command).unwrap().ask(&line, Duration::from_millis(50), &stop);
            let error = asked.unwrap_err();
            assert!(error.starts_with(&format!("{cause} within 0.05 s")), "{error}");
        }
    }
}
