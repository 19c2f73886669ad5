//! Charts as SVG text.

mod canvas;
mod curves;
mod heat;
mod histogram;
mod intervals;

pub(super) use curves::{Curves, MOST_SERIES, Series};
pub(super) use heat::{Grid, board};
pub(super) use histogram::histogram;
pub(super) use intervals::intervals;
