//! The files of an output directory that are not tables.

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const TALLIES: &str = "tallies.json";
pub(super) const REPORT: &str = "report.html";
/// `games.csv` while it is being written.
pub(super) const GAMES_SO_FAR: &str = ".games.csv.part";
/// Present exactly when the tables cover only a part of the deals asked for.
pub(super) const PARTIAL: &str = "PARTIAL.txt";

pub(super) const MOST_MANIFEST_MEBIBYTES: u64 = 256;
/// Far beyond the tallies of the most matchups on the largest board.
pub(super) const MOST_TALLY_MEBIBYTES: u64 = 1 << 14;
