//! What the project's own tests, benchmarks and Python package need. It may change.

pub use crate::error::{Error, GameError};
pub use crate::experiment::{Draft, Experiment, Plan, Shard};
pub use crate::job::{Monitor, Options, Replay, merge, replay, run, verify};
pub use crate::output::{Cell, Sheet};
pub use crate::store::{Manifest, Results};
pub use crate::study::Study;
