//! Which instructions batches may be played in, and whether any were.

use std::sync::atomic::{AtomicBool, Ordering};

use sleuthsim_games::lanes::Vectors;
use sleuthsim_games::{InputError, names};

use crate::error::refuse;

const VARIABLE: &str = "SLEUTHSIM_VECTORS";
/// The name of the path that plays one game at a time.
const PLAIN: &str = "plain";

/// The way that the games of one plan are played.
pub(crate) struct Path {
    /// With none, no batch is played.
    pub(super) vectors: Option<Vectors>,
    has_played: AtomicBool,
    has_batched: AtomicBool,
}

impl Path {
    /// The one that the user asked for, or else the widest.
    pub(super) fn of_process() -> Result<Self, InputError> {
        let (available, text) =
            (Vectors::available(), std::env::var_os(VARIABLE).unwrap_or_default());
        let text = text.to_string_lossy();
        let named = available.iter().find(|vectors| names::same(vectors.name(), &text));
        let vectors = if text.trim().is_empty() {
            available.first()
        } else if named.is_some() || names::same(PLAIN, &text) {
            named
        } else {
            let paths: Vec<_> =
                available.iter().map(|vectors| vectors.name()).chain([PLAIN]).collect();
            refuse!(
                "{VARIABLE} is `{}`, and this processor has no such path; unset it, or choose from {}",
                names::excerpt(&text),
                paths.join(", ")
            )
        };
        Vectors::allow(vectors.copied());
        Ok(Self { vectors: vectors.copied(), has_played: false.into(), has_batched: false.into() })
    }

    pub(super) fn note(&self, is_batched: bool) {
        self.has_played.store(true, Ordering::Relaxed);
        self.has_batched.fetch_or(is_batched, Ordering::Relaxed);
    }

    /// The name of the widest path taken, unless this process has played nothing.
    pub fn taken(&self) -> Option<&'static str> {
        let vectors = self.vectors.filter(|_| self.has_batched.load(Ordering::Relaxed));
        self.has_played.load(Ordering::Relaxed).then(|| vectors.map_or(PLAIN, Vectors::name))
    }
}
