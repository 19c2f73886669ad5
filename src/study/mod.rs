//! What the user asked for, in flags, a study file or a program, and its resolution to an experiment.

mod builder;
mod given;
mod grid;
mod line_up;
mod numbers;
mod options;
mod programs;
mod resolve;
mod rule_file;
mod toml_file;

pub(crate) use given::Origin;
pub use options::Study;
pub(crate) use rule_file::{load_rules, print_rules};
