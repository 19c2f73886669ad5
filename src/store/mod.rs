//! The output directory: what is in it, and how it is written so that nothing is ever lost.
//!
//! `manifest.json` says what is played, and `tallies.json` how far that has got and with what
//! result. Every other file follows from those two, except `games.csv`, whose length and checksum
//! at the last checkpoint are in `tallies.json`.

mod folder;
mod games_file;
mod manifest;
mod results;

pub(crate) use folder::Folder;
pub(crate) use games_file::{GamesFile, Written};
pub use manifest::Manifest;
pub(crate) use manifest::{Status, Timing};
pub use results::Results;

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const TALLIES: &str = "tallies.json";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const REPORT: &str = "report.html";
/// `games.csv` while it is being written.
const GAMES_SO_FAR: &str = ".games.csv.part";
/// Present exactly when the tables cover only a part of the deals asked for.
const PARTIAL: &str = "PARTIAL.txt";
