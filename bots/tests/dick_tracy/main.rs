//! The Dick Tracy engine and its bots.

mod expected;
mod table;
