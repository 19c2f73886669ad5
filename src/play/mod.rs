//! Plays games. This is the one place that erases a game's type: no later layer is generic.

mod batch;
mod budget;
mod catalog;
mod draft;
mod endings;
mod episodes;
mod erasure;
mod guest;
mod line_up;
mod observer;
mod path;
mod plan;
mod pool;
mod position;
mod race;
mod referee;
mod stage;
mod story;
mod typed_game;
mod workshop;

pub use catalog::Catalog;
pub use draft::Draft;
pub(crate) use draft::{difference, read_spec};
pub(crate) use endings::{Endings, NOBODY};
pub use episodes::{Cue, EPISODES_AT_ONCE, Episodes, Feedback, Trail};
pub(crate) use erasure::{AnyGame, BotInfo};
pub use guest::{Act, Guest, Seater};
pub(crate) use line_up::Played;
pub use plan::Plan;
pub use pool::Pool;
pub use position::Position;
pub(crate) use race::Course;
pub use stage::Stage;
pub(crate) use story::{Conclusion, Story};
pub(crate) use workshop::Workshop;
