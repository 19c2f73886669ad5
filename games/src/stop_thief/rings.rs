//! The spaces around a target, nearest first.

use super::{Board, Space, SpaceKind};

/// The spaces that a pawn can stand on, by their steps from one target and then by table row.
#[derive(Debug)]
pub(super) struct Rings {
    pub spaces: Vec<Space>,
    /// Where each distance begins in `spaces`.
    pub starts: Vec<u16>,
    /// The position of the first station in `spaces`, or its length.
    pub station: usize,
}

impl Rings {
    /// `by_row` has every space but the windows, in the order of the table.
    pub fn around(board: &Board, by_row: &[Space], target: Space) -> Self {
        let steps = board.steps_from(target);
        let mut starts = vec![0_u16; usize::from(*steps.iter().max().unwrap_or(&0)) + 1];
        by_row.iter().for_each(|space| starts[usize::from(steps[space.index()])] += 1);
        (1..starts.len()).for_each(|ring| starts[ring] += starts[ring - 1]);
        let mut spaces = by_row.to_vec();
        for &space in by_row.iter().rev() {
            let start = &mut starts[usize::from(steps[space.index()])];
            *start -= 1;
            spaces[usize::from(*start)] = space;
        }
        let is_station = |&&space: &&Space| board.kind(space) == SpaceKind::Station;
        let station = spaces.iter().take_while(|space| !is_station(space)).count();
        Self { spaces, starts, station }
    }
}
