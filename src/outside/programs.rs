//! The programs of one experiment, from their permission to run to their end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sleuthsim_games::InputError;

use super::process::Process;
use super::program::Program;
use crate::error::refuse;
use crate::spec::{ProgramSpec, same_name};

/// How long a program may take to exit once its input is closed, after a whole run.
const FAREWELL: Duration = Duration::from_secs(2);
/// The same after Ctrl-C or a failure.
const HASTY_FAREWELL: Duration = Duration::from_millis(200);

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
        self.0.iter().find(|program| same_name(&program.spec().name, name))
    }

    pub fn specs(&self) -> Vec<ProgramSpec> {
        self.0.iter().map(|program| program.spec().clone()).collect()
    }

    /// Ends every process, even one that a thread is waiting for, and starts none again.
    pub fn shut_down(&self, is_complete: bool) {
        self.0.iter().for_each(|program| program.close());
        self.end_processes(if is_complete { FAREWELL } else { HASTY_FAREWELL });
    }

    /// Ends every process. The next game starts new ones.
    pub fn restart(&self) {
        self.end_processes(FAREWELL);
    }

    fn end_processes(&self, farewell: Duration) {
        let mut processes: Vec<_> =
            self.0.iter().flat_map(|program| program.take_processes()).collect();
        processes.iter_mut().for_each(Process::close_input);
        let deadline = Instant::now() + farewell;
        processes.iter_mut().for_each(|process| process.await_exit(deadline));
    }
}
