//! sleuthsim plays millions of seeded games between pluggable bots, and says with honest error
//! bars which bot is better and whether a game is balanced.
//!
//! Write a bot or a game with the traits in [`games`], add it to a [`Catalog`], and call
//! [`Catalog::main`] to get the whole command line for it.
//!
//! Items hidden from this documentation serve the project's own tests, benchmarks and Python
//! package, and may change.

mod balance;
mod catalog;
mod cli;
mod engine;
mod error;
mod experiment;
#[doc(hidden)]
pub mod internal;
mod job;
mod output;
mod outside;
mod report;
mod runner;
#[doc(hidden)]
pub mod stats;
mod store;
mod study;
mod tally;
mod track;
mod viewer;

pub use catalog::Catalog;
pub(crate) use error::{Error, GameError};
pub use {sleuthsim_bots as bots, sleuthsim_games as games};
