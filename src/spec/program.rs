//! Bots in other processes: how they are named, and what identifies one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sleuthsim_games::names;

/// Starts the name of a bot that is given by its path.
pub(crate) const EXEC: &str = "exec:";
/// In seconds.
pub(crate) const DEFAULT_MOVE_TIMEOUT: f64 = 10.0;
pub(crate) const MOVE_TIMEOUTS: std::ops::RangeInclusive<f64> = 0.001..=1e6;

/// A program as the manifest has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProgramSpec {
    pub name: String,
    pub command: Vec<String>,
    /// Only a place to look: the same files elsewhere are the same program.
    pub folder: String,
    pub version: String,
    /// By each file's name in the command.
    pub sha256: BTreeMap<String, String>,
}

impl ProgramSpec {
    /// How the program of one run differs from that of another, in words that name it.
    pub fn difference(there: &Self, here: &Self) -> Option<String> {
        let mut files = there.sha256.keys().chain(here.sha256.keys());
        let changed = files.find(|&file| there.sha256.get(file) != here.sha256.get(file));
        let what = if there.version != here.version {
            format!("is version `{}` there and `{}` here", there.version, here.version)
        } else if there.command != here.command {
            format!("runs {:?} there and {:?} here", there.command, here.command)
        } else {
            let file = changed?;
            let [there, here] = [there, here].map(|record| {
                record.sha256.get(file).map_or("absent".to_owned(), |hash| format!("{hash:.12}…"))
            });
            format!("has changed: the SHA-256 of `{file}` is {there} there and {here} here")
        };
        Some(format!("bot `{}` {what}", here.name))
    }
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
