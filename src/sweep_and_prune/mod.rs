//! Sweep and prune along the best axis, within the columns of a grid over the other two.
//!
//! A single sorted axis takes time in about n^(5/3) when boxes fill a volume. Columns reduce that to n plus the number
//! of pairs. The loops avoid data-dependent branches by always writing and then advancing by 0 or 1.

mod axis_map;
mod columns;
mod entry;
mod grid;
mod kernel;
mod sample;

use crate::candidates::{Candidate, Candidates};
use crate::error::Result;
use crate::math::{Aabb, radix};
use crate::memory;
use columns::Columns;
use entry::{Entry, SWEEP_BITS};
use grid::Grid;
use kernel::Kernel;
use sample::Sample;

#[derive(Default)]
pub struct SweepAndPrune {
    /// The grid of the last run, or None if that run had no boxes.
    grid: Option<Grid>,
    columns: Columns,

    // Reusable memory.
    sample: Sample,
    entries: Vec<Entry>,
}

impl SweepAndPrune {
    /// Finds every pair of `members` whose AABBs overlap.
    ///
    /// It also reports some pairs that only nearly overlap, and on rare occasions duplicates.
    #[inline(never)]
    pub fn run(&mut self, aabbs: &[Aabb], members: &[u32], out: &mut Candidates) -> Result<()> {
        self.grid = None;
        if members.is_empty() {
            return Ok(());
        }
        self.sample.take(aabbs, members);
        let grid = self.quantise_on_fitting_grid(aabbs, members)?;
        memory::reserve(self.columns.lend_memory(), members.len().next_multiple_of(4), "step")?;
        radix::sort(&mut self.entries, self.columns.lend_memory(), SWEEP_BITS, |entry| entry.start as u32);
        Kernel::scan(self.columns.distribute(&self.entries, self.grid.insert(grid))?, out)
    }

    /// The axis of the last run.
    pub fn axis(&self) -> usize {
        self.grid.as_ref().map_or(0, |grid| grid.axis)
    }

    /// The axis that a run would choose. `members` must not be empty.
    pub fn best_axis(aabbs: &[Aabb], members: &[u32]) -> usize {
        let mut sample = Sample::default();
        sample.take(aabbs, members);
        sample.best_axis()
    }

    /// Must be called between a run and [`Self::look_up`].
    pub fn prepare_lookups(&mut self) -> Result<()> {
        self.columns.compute_max_ends()
    }

    /// Pairs each of `queries`, which are indices into `aabbs`, with the boxes of the last run that it overlaps.
    ///
    /// Returns false if it stopped early because a new run would be faster.
    pub fn look_up(
        &mut self,
        aabbs: &[Aabb],
        queries: &[u32],
        is_wanted: &dyn Fn(Candidate) -> bool,
        out: &mut Candidates,
    ) -> Result<bool> {
        let (Some(grid), [_, ..]) = (&self.grid, queries) else { return Ok(true) };
        entry::quantise(aabbs, queries, grid, &mut self.entries)?;
        self.columns.look_up(&self.entries, grid, &mut |found| out.push_if(found, is_wanted(found)))
    }

    /// Coarsens the grid until the boxes fit it, since the sample may have missed a few that span many columns.
    fn quantise_on_fitting_grid(&mut self, aabbs: &[Aabb], members: &[u32]) -> Result<Grid> {
        let mut grid = Grid::plan(&self.sample, members.len());
        loop {
            entry::quantise(aabbs, members, &grid, &mut self.entries)?;
            if self.columns.count(&self.entries, &grid)? {
                return Ok(grid);
            }
            grid.coarsen();
        }
    }
}
