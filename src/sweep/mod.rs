//! The broad phase: sweep and prune along the best axis, in the columns of a grid over the other two.
//!
//! One sorted axis alone costs about n^(5/3) when boxes fill a volume. Columns bring that down to n plus the pairs.
//! The loops avoid branches that depend on the data: they write always, and advance by 0 or 1.

mod columns;
mod entry;
mod grid;
mod kernel;
mod sample;
mod stretches;

use crate::math::{Bounds, radix};
use columns::Columns;
use entry::{Entry, SWEEP_BITS};
use grid::Grid;
use kernel::Kernel;
use sample::Sample;

/// Holds nothing but reusable memory.
#[derive(Default)]
pub struct Sweep {
    sample: Sample,
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    columns: Columns,
    kernel: Box<Kernel>,
}

impl Sweep {
    /// Reports every two `members` whose `bounds` overlap, and returns the axis that it swept.
    ///
    /// It also reports some that only nearly overlap, and on rare occasions one pair up to four times.
    pub fn run<E>(
        &mut self,
        bounds: &[Bounds],
        members: &[u32],
        report: impl FnMut(u32, u32) -> Result<(), E>,
    ) -> Result<usize, E> {
        if members.len() < 2 {
            return Ok(0);
        }
        self.sample.take(bounds, members);
        let grid = self.quantise_on_fitting_grid(bounds, members);
        radix::sort(&mut self.entries, &mut self.spare, SWEEP_BITS, |entry| entry.start as u64);
        let dealt = self.columns.deal(&self.entries, &grid);
        self.kernel.scan(dealt, report)?;
        Ok(grid.axis)
    }

    /// The sample may miss a few boxes large enough to fill the columns. The count does not.
    fn quantise_on_fitting_grid(&mut self, bounds: &[Bounds], members: &[u32]) -> Grid {
        let mut grid = Grid::plan(&self.sample, members.len());
        loop {
            entry::quantise(bounds, members, &grid, &mut self.entries);
            if self.columns.count(&self.entries, &grid) {
                return grid;
            }
            grid.coarsen();
        }
    }
}
