//! Plain, slow engines and a plain tracker, written from the rules alone.
//!
//! They share no logic with the fast ones, and have no generator: [`Luck`](crate::luck::Luck)
//! hands them each chance outcome.

pub mod board;
pub mod dick_tracy;
pub mod stop_thief;
pub mod thief;
pub mod tracker;
