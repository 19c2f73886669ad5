//! One game, told as text, as JSON Lines or on a page.

mod page;
mod telling;

pub use telling::Replay;
