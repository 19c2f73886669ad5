//! One game, told as text, as JSON Lines or on a page.

mod dick_tracy;
mod page;
mod scene;
mod stop_thief;
mod telling;

pub use telling::Replay;
