//! Groups of features that are tables with several axes.

use crate::learning::Features;

/// The place of one cell in a table, and the table's size, for [`Features::one_of_each`]. Each axis
/// is a value and a length, and a value beyond its axis counts as the last.
#[inline(always)]
pub(crate) fn cell<const AXES: usize>(axes: [(usize, usize); AXES]) -> (usize, usize) {
    axes.into_iter().fold((0, 1), |(at, size), (value, length)| {
        (at * length + value.min(length - 1), size * length)
    })
}

impl Features {
    /// A table of which one [`cell`] holds.
    #[inline(always)]
    pub(crate) fn cell<const AXES: usize>(&mut self, axes: [(usize, usize); AXES]) {
        self.one_of_each([cell(axes)]);
    }

    /// A table with axes of these `lengths`, of which any number of `cells` hold.
    #[inline(always)]
    pub(crate) fn cells<const AXES: usize>(
        &mut self,
        lengths: [usize; AXES],
        cells: impl IntoIterator<Item = [usize; AXES]>,
    ) {
        let place = |values: [usize; AXES]| {
            cell::<AXES>(std::array::from_fn(|axis| (values[axis], lengths[axis]))).0
        };
        self.any_of(cells.into_iter().map(place), lengths.iter().product());
    }
}
