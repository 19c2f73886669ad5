//! What the commands do, apart from reading flags and printing: run, merge, verify and replay.

mod merge;
mod replay;
mod request;
mod run;
mod spread;
mod verify;

pub use merge::merge;
pub use replay::{Replay, replay};
pub use request::Request;
pub(crate) use request::{names_file, restore};
pub use run::{Options, run};
pub use spread::{Cluster, Order, Part, plan_part, play_part, spread};
pub use verify::verify;

/// Follows a long job from outside. It is called on the thread that started the job.
pub trait Monitor {
    /// So many games of so many are complete.
    fn progress(&mut self, _games: u64, _of: u64) {}

    /// Whether to stop now. It is asked many times a second.
    fn should_stop(&mut self) -> bool {
        false
    }
}

/// Nobody is watching.
impl Monitor for () {}

/// The number of threads: the one asked for, or one for each core.
fn threads(asked: Option<usize>) -> usize {
    asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}
