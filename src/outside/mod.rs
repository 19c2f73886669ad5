//! Bots in other processes, which speak JSON Lines. `docs/protocol.md` has the protocol.

mod bot;
mod declaration;
mod files;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod program;
mod programs;

pub(crate) use bot::OutsideBot;
pub(crate) use files::Launch;
pub(crate) use program::Program;
pub(crate) use programs::{Programs, refuse_unallowed};
