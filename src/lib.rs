//! The sleuthsim harness.

#[doc(hidden)]
pub mod stats;
