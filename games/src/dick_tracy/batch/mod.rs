//! Dick Tracy for many games at once, and the [`BatchBot`] trait by which a bot takes part.
//!
//! The same seat is to act in all games of a batch, so its bot is asked once for all of them.
//! The plain engine stays the statement of the rules: this one gives the same games.

mod bot;
mod cases;
mod counts;
mod decks;
mod hands;
mod last_turn;
mod piles;
mod play;
mod seating;
mod state;
mod turn;
mod view;

pub use bot::BatchBot;
pub use hands::{Hands, NONE};
#[doc(hidden)]
pub use last_turn::LastTurn;
pub use view::BatchView;
