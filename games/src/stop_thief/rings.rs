//! The spaces around each target, nearest first.

use super::Space;

/// For each numbered space, the spaces that a pawn can stand on, by their steps from it and then by
/// table row. All targets share each list, so that a search follows no pointer.
#[derive(Debug, Default)]
pub(super) struct Rings {
    /// A row for each target.
    spaces: Vec<Space>,
    width: usize,
    /// For each target, where each distance begins in its row.
    starts: Vec<u16>,
    distances: usize,
    /// For each target, the position of the first station in its row, or the row's length.
    stations: Vec<u16>,
}

impl Rings {
    /// `by_row` has every space but the windows, in the order of the table. Each of `targets` has
    /// the steps from it to every space.
    pub fn new<'a>(
        by_row: &[Space],
        stations: &[Space],
        targets: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Self {
        let farthest = targets.clone().flatten().copied().max().unwrap_or(0);
        let mut rings =
            Self { width: by_row.len(), distances: usize::from(farthest) + 1, ..Self::default() };
        for steps in targets {
            let mut starts = vec![0_u16; rings.distances];
            by_row.iter().for_each(|space| starts[usize::from(steps[space.index()])] += 1);
            (1..starts.len()).for_each(|ring| starts[ring] += starts[ring - 1]);
            let mut spaces = by_row.to_vec();
            for &space in by_row.iter().rev() {
                let start = &mut starts[usize::from(steps[space.index()])];
                *start -= 1;
                spaces[usize::from(*start)] = space;
            }
            let station = spaces.iter().take_while(|space| !stations.contains(space)).count();
            rings.stations.push(station as u16);
            rings.spaces.extend(spaces);
            rings.starts.extend(starts);
        }
        rings
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.spaces[..]) + size_of_val(&self.starts[..])
    }

    #[inline(always)]
    pub fn around(&self, target: Space) -> &[Space] {
        &self.spaces[target.index() * self.width..][..self.width]
    }

    /// Where the spaces that are this many `steps` from `target` begin.
    #[inline(always)]
    pub fn start(&self, target: Space, steps: u8) -> usize {
        self.starts[target.index() * self.distances + usize::from(steps)].into()
    }

    /// Where the first station is, or the number of spaces if there is none.
    #[inline(always)]
    pub fn station(&self, target: Space) -> usize {
        self.stations[target.index()].into()
    }
}
