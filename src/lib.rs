//! The sleuthsim harness.
