//! Plays games. This is the one place that erases a game's type: no later layer is generic.

mod budget;
mod catalog;
mod draft;
mod endings;
mod erasure;
mod line_up;
mod observer;
mod plan;
mod pool;
mod race;
mod referee;
mod story;
mod workshop;

pub use catalog::Catalog;
pub use draft::Draft;
pub(crate) use draft::{difference, read_spec};
pub(crate) use endings::{Endings, NOBODY};
pub(crate) use erasure::{AnyGame, BotInfo};
pub(crate) use line_up::Played;
pub use plan::Plan;
pub use pool::Pool;
pub(crate) use race::Course;
pub(crate) use story::{Conclusion, Story};
pub(crate) use workshop::Workshop;
