//! The output directory: what is in it, and how it is written so that nothing is ever lost.
//!
//! `manifest.json` says what is played, and `tallies.json` how far that has got and with what
//! result. Every other file follows from those two, except `games.csv`, whose length and checksum
//! at the last checkpoint are in `tallies.json`.

mod files;
mod folder;
mod games_file;
mod manifest;
mod saved;
mod writer;

pub(crate) use files::{MANIFEST, TALLIES};
pub(crate) use folder::Folder;
pub use manifest::Manifest;
pub(crate) use manifest::{Status, Timing};
pub use saved::Saved;
pub(crate) use writer::{Writer, rewrite_report};
