//! The seed of the deals: a number, or `random` for one that no bot can guess.

use std::ops::Range;

use sleuthsim_games::{InputError, names};

use crate::error::refuse;

/// A drawn seed is too long to search for, and yet exact where JSON's numbers are read as floats.
const DRAWN: Range<u64> = 1 << 52..1 << 53;

pub(super) fn is_random(text: &str) -> bool {
    names::same(text, "random")
}

/// Whether `--seed random` could have given `seed`.
pub(crate) fn may_be_drawn(seed: u64) -> bool {
    DRAWN.contains(&seed)
}

/// The seed that `text` names. Each reading of `random` draws another.
pub(super) fn read(text: &str) -> Result<u64, InputError> {
    if is_random(text) {
        return match getrandom::u64() {
            Ok(word) => Ok(DRAWN.start + word % (DRAWN.end - DRAWN.start)),
            Err(error) => refuse!("this system gives no random seed ({error}); give a number"),
        };
    }
    text.trim().replace('_', "").parse().or_else(|_| {
        refuse!(
            "`seed` must be a whole number from 0 to {} or `random`, not `{}`",
            u64::MAX,
            names::excerpt(text)
        )
    })
}
