//! The terminal: printing, the progress bar and Ctrl-C.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Error;
use crate::job::Monitor;

/// Writes to standard output. A closed pipe is not an error: its reader has seen enough.
pub(super) fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub(super) fn tell(level: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{level}: {message}");
}

/// A process has one set of signal handlers, so this cannot belong to a run.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows progress on standard error if that is a terminal, and stops on Ctrl-C or SIGTERM.
pub(super) struct Watcher {
    bar: Option<ProgressBar>,
}

impl Watcher {
    pub fn new() -> Self {
        INTERRUPTED.store(false, Ordering::Relaxed);
        // This fails only if a handler is in place: ours from an earlier run, or the host program's.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        Self { bar: None }
    }
}

impl Monitor for Watcher {
    fn progress(&mut self, games: u64, of: u64) {
        let bar = self.bar.get_or_insert_with(|| {
            let template =
                "{wide_bar} {human_pos} of {human_len} games, {elapsed} so far, {eta} to go";
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(of).with_style(style).with_position(games);
            bar.reset_eta();
            if !bar.is_hidden() {
                bar.enable_steady_tick(Duration::from_millis(200));
            }
            bar
        });
        bar.set_position(games);
    }

    fn should_stop(&mut self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
