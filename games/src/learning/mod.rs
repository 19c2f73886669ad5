//! Learns what a position is worth, for any game.
//!
//! A game describes a position as [`Features`], a [`Network`] turns those into chances of winning,
//! and a [`Training`] fits it to games that a [`Teacher`] plays. There are two uses, each with a
//! type of its own, and neither reads the other's file:
//!
//! - A [`Judge`] is shown the true state, secrets included. It rates games, and never plays.
//! - [`Weights`] are those of a [`Student`], which is a bot and so is shown only a view.

mod features;
mod file;
mod finals;
mod judge;
mod lesson;
mod network;
mod student;
mod training;

pub use features::Features;
pub use file::{Label, changes};
pub use finals::{Finals, Harm};
pub use judge::{Judge, JudgeTeacher, Truth};
pub use lesson::Lesson;
pub use network::{Network, Sum};
pub use student::{AnyStudent, Learner, Student, Weights};
pub use training::{Schedule, Setback, Spread, Teacher, Training, one_by_one};
