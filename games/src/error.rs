//! The error for input that cannot be used.

use std::fmt::Display;

use crate::invisible;

/// Input that cannot be used. The message names the cause and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
}

impl InputError {
    /// An error with this message, in which any invisible character is named.
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        let lines: Vec<_> = message.split('\n').map(invisible::spelt_out).collect();
        Self { message: lines.join("\n") }
    }

    /// The same error, prefixed with where it was found, such as a file and line.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self::new(format!("{place}: {}", self.message))
    }
}
