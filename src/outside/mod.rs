//! Bots in other processes, which speak JSON Lines. `docs/protocol.md` has the protocol.

mod bot;
mod check;
mod declaration;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod program;
mod record;

use std::sync::Arc;
use std::time::{Duration, Instant};

use sleuthsim_games::{Fault, InputError, names};

pub(crate) use bot::OutsideBot;
pub(crate) use check::check_bot;
pub(crate) use program::Program;
pub(crate) use record::{Launch, ProgramRecord};

use crate::error::refuse;

/// Starts the name of a bot that is given by its path.
pub(crate) const EXEC: &str = "exec:";
/// In seconds.
pub(crate) const DEFAULT_MOVE_TIMEOUT: f64 = 10.0;
pub(crate) const MOVE_TIMEOUTS: std::ops::RangeInclusive<f64> = 0.001..=1e6;

/// How long a program may take to exit once its input is closed, after a whole run.
const FAREWELL: Duration = Duration::from_secs(2);
/// The same after Ctrl-C or a failure.
const HASTY_FAREWELL: Duration = Duration::from_millis(200);

/// A failure that belongs to no game, so that forfeiting one would be a wrong result.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Unavailable(String);

/// Whether `fault` stops the run even if failing bots forfeit.
pub(crate) fn is_fatal(fault: &Fault) -> bool {
    matches!(fault, Fault::Failed(error) if error.is::<Unavailable>())
}

/// Splits `NAME[:KEY=VALUE]…` after the name, which may be `exec:PATH`.
pub(crate) fn split_name(text: &str) -> (&str, Option<&str>) {
    let text = text.trim();
    let start = path_of(text).map_or(0, |_| EXEC.len());
    match text[start..].find(':') {
        Some(colon) => (text[..start + colon].trim_end(), Some(&text[start + colon + 1..])),
        None => (text, None),
    }
}

/// What follows `exec:`, if `name` starts so.
pub(crate) fn path_of(name: &str) -> Option<&str> {
    let (head, path) = name.split_at_checked(EXEC.len())?;
    head.eq_ignore_ascii_case(EXEC).then(|| path.trim())
}

/// Whether two names mean one program. Unlike a name, a path has only one spelling.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    match (path_of(one), path_of(other)) {
        (None, None) => names::same(one, other),
        (one, other) => one == other,
    }
}

/// Refuses to run `commands`, which come from a file, if there are any.
pub(crate) fn refuse_unallowed<'a>(
    commands: impl IntoIterator<Item = &'a [String]>,
) -> Result<(), InputError> {
    let list: String = commands.into_iter().map(|command| format!("\n  {command:?}")).collect();
    if !list.is_empty() {
        refuse!(
            "a command that comes from a file runs only with --allow-exec; add that if you trust:{list}"
        );
    }
    Ok(())
}

/// The programs of one experiment.
#[derive(Clone, Default)]
pub(crate) struct Programs(Vec<Arc<Program>>);

impl Programs {
    pub fn add(&mut self, program: Program) {
        self.0.push(Arc::new(program));
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Program>> {
        self.0.iter().find(|program| same_name(&program.record().name, name))
    }

    pub fn records(&self) -> Vec<ProgramRecord> {
        self.0.iter().map(|program| program.record().clone()).collect()
    }

    /// Ends every process, even one that a thread is waiting for, and starts none again.
    pub fn shut_down(&self, is_complete: bool) {
        self.0.iter().for_each(|program| program.close());
        self.end_processes(if is_complete { FAREWELL } else { HASTY_FAREWELL });
    }

    /// Ends every process. The next game starts new ones.
    fn end_processes(&self, farewell: Duration) {
        let mut processes: Vec<_> =
            self.0.iter().flat_map(|program| program.take_processes()).collect();
        processes.iter_mut().for_each(process::Process::close_input);
        let deadline = Instant::now() + farewell;
        processes.iter_mut().for_each(|process| process.await_exit(deadline));
    }
}
