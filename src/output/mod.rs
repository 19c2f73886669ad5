//! Results as tables and as text.

mod figures;
mod game_rows;
mod sheet;
mod sheets;
mod summary;
pub(crate) mod text;

pub(crate) use figures::Figures;
pub(crate) use game_rows::GameRows;
pub(crate) use sheet::cells;
pub use sheet::{Cell, Sheet};
pub(crate) use sheets::sheets;
pub(crate) use summary::{cheat_notice, conduct, meaning, summary};
