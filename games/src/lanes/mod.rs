//! Values for many games at once.
//!
//! A *batch* is up to [`LANES`] games that are played side by side, and a *lane* is one game's
//! place in it. [`Bytes`] holds a small number for each lane and a [`Mask`] a yes or no, so that one
//! vector instruction does a step in every game. Where plain code would branch, code for lanes works
//! out both sides and [picks](Mask::pick).
//!
//! Such code is generic over [`Simd`], and is compiled once for each instruction set. Mark every
//! function that handles lanes `#[inline(always)]`, and prefer `for` loops to closures: what is not
//! inlined gives the same results without the wide instructions, and is many times slower.

mod batch;
mod bytes;
mod mind;
mod set;
mod streams;
mod vectors;

#[doc(hidden)]
pub use batch::{Batch, Batched, Programme, Scoreboard};
pub(crate) use bytes::Row;
pub use bytes::{Bytes, Mask, Operand};
pub use fearless_simd::Simd;
pub use mind::Mind;
pub(crate) use mind::Minds;
pub(crate) use set::LaneSet;
pub(crate) use streams::Streams;
#[doc(hidden)]
pub use vectors::Vectors;
pub(crate) use vectors::with_simd;

/// The most games in a batch.
pub const LANES: usize = 64;
