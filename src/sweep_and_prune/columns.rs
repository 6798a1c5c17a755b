//! Distributes sorted entries into the grid columns that they overlap. The order is kept, so each column is sorted too.

use super::entry::{EARLIER, Entry, WrappedInterval};
use super::grid::{CrossAxis, Grid};
use super::kernel::PADDING;
use crate::candidates::Candidate;
use crate::error::Result;
use crate::math::quads;
use crate::math::radix::counts_to_starts;
use crate::memory;
use bytemuck::cast;
use wide::u32x4;

/// A grid is too fine when the average box falls in more columns than this.
const MAX_COLUMNS_PER_BOX: usize = 4;
/// A full sweep costs about as much as visiting each entry this many times.
const VISITS_PER_SWEEP: usize = 12;
/// The number of entries whose columns are computed together.
const CHUNK: usize = 64;

/// For each entry of a chunk, the columns at the four corners of its footprint on the grid. Nearly all footprints are
/// at most two by two, and a smaller one repeats some corners.
type Corners = [[u32; CHUNK]; 4];
/// Replaces the first corner of a footprint that is larger than two by two.
const LARGE: u32 = u32::MAX;

type Report<'a> = &'a mut dyn FnMut(Candidate) -> Result<()>;

#[derive(Default)]
pub struct Columns {
    /// One for each column: its size after `count`, its next free index during `distribute`, and its end afterwards.
    cursors: Vec<u32>,
    distributed: Vec<Entry>,
    /// For each distributed entry, the greatest `end` in its column up to that entry.
    max_ends: Vec<i16>,
}

impl Columns {
    /// Counts each column's entries. Returns false early if the grid is too fine for these boxes.
    #[inline(never)]
    pub fn count(&mut self, entries: &[Entry], grid: &Grid) -> Result<bool> {
        let (layout, mut corners) = (Layout::new(grid), [[0; CHUNK]; 4]);
        self.cursors.clear();
        memory::resize(&mut self.cursors, layout.columns(), 0, "step")?;
        let counts = self.cursors.as_mut_slice();
        let mut in_large_footprints = 0;
        Ok(entries.chunks(CHUNK).all(|chunk| {
            layout.find_corners(chunk, &mut corners);
            for (at, entry) in chunk.iter().enumerate() {
                if advance(counts, &corners, at).is_none() {
                    in_large_footprints += layout.for_each(entry, &mut |column, _| counts[column] += 1);
                }
            }
            in_large_footprints <= MAX_COLUMNS_PER_BOX * entries.len()
        }))
    }

    /// Lends the entry buffer as scratch space until the next [`Self::distribute`].
    pub fn lend_memory(&mut self) -> &mut Vec<Entry> {
        &mut self.distributed
    }

    /// Returns the columns one after another, each ending in a sentinel, followed by the kernel's padding.
    ///
    /// [`Self::count`] must have been called with the same entries and grid.
    #[inline(never)]
    pub fn distribute(&mut self, entries: &[Entry], grid: &Grid) -> Result<&[Entry]> {
        let (layout, mut corners) = (Layout::new(grid), [[0; CHUNK]; 4]);
        let length = counts_to_starts(&mut self.cursors, 1) + PADDING;
        memory::resize(&mut self.distributed, length, Entry::SENTINEL, "step")?;
        let (cursors, distributed) = (self.cursors.as_mut_slice(), self.distributed.as_mut_slice());
        for chunk in entries.chunks(CHUNK) {
            layout.find_corners(chunk, &mut corners);
            for (at, entry) in chunk.iter().enumerate() {
                if let Some(places) = advance(cursors, &corners, at) {
                    // If two corners are the same column, the later store overwrites the earlier and has
                    // the right flags.
                    distributed[places[3] as usize] = entry.flagged(EARLIER[0] | EARLIER[1]);
                    distributed[places[2] as usize] = entry.flagged(EARLIER[0]);
                    distributed[places[1] as usize] = entry.flagged(EARLIER[1]);
                    distributed[places[0] as usize] = *entry;
                } else {
                    layout.for_each(entry, &mut |column, flags| {
                        distributed[cursors[column] as usize] = entry.flagged(flags);
                        cursors[column] += 1;
                    });
                }
            }
        }
        cursors.iter().for_each(|&end| distributed[end as usize] = Entry::SENTINEL);
        Ok(distributed)
    }

    pub fn compute_max_ends(&mut self) -> Result<()> {
        memory::reserve(&mut self.max_ends, self.distributed.len(), "step")?;
        let mut max_end = 0;
        self.max_ends.clear();
        self.max_ends.extend(self.distributed.iter().map(|entry| {
            max_end = if entry.end == Entry::SENTINEL.end { 0 } else { max_end.max(entry.end) };
            max_end
        }));
        Ok(())
    }

    /// Reports the stored entries that each query overlaps. [`Self::compute_max_ends`] must have been called.
    ///
    /// Returns false if it ran over budget, as it can when one long box makes every query scan a whole column.
    #[inline(never)]
    pub fn look_up(&self, queries: &[Entry], grid: &Grid, report: Report) -> Result<bool> {
        let (layout, budget) = (Layout::new(grid), VISITS_PER_SWEEP * self.distributed.len());
        let mut visits = Ok(0);
        for query in queries {
            layout.for_each(query, &mut |column, flags| {
                if let Ok(so_far) = visits
                    && so_far <= budget
                {
                    visits = self.look_in(column, &query.flagged(flags), report).map(|more| so_far + more);
                }
            });
        }
        Ok(visits? <= budget)
    }

    /// Returns the number of entries visited.
    fn look_in(&self, column: usize, query: &Entry, report: Report) -> Result<usize> {
        let start = self.cursors.get(column.wrapping_sub(1)).map_or(0, |&sentinel| sentinel as usize + 1);
        let passed =
            self.max_ends[start..self.cursors[column] as usize].partition_point(|&max_end| max_end < query.start);
        let mut visits = 0;
        for entry in self.distributed[start + passed..].iter().take_while(|entry| entry.start <= query.end) {
            visits += 1;
            if query.overlaps(entry) {
                report([query.index(), entry.index()])?;
            }
        }
        Ok(visits)
    }
}

/// Returns the cursors of an entry's four corners and increments them, or returns None for [`LARGE`].
///
/// All four are read before any is written, so a repeated cursor is incremented only once.
#[inline(always)]
fn advance(cursors: &mut [u32], corners: &Corners, at: usize) -> Option<[u32; 4]> {
    let [a, b, c, d] = corners.each_ref().map(|corner| corner[at % CHUNK] as usize);
    let places = [*cursors.get(a)?, *cursors.get(b)?, *cursors.get(c)?, *cursors.get(d)?];
    [cursors[a], cursors[b], cursors[c], cursors[d]] = places.map(|place| place + 1);
    Some(places)
}

/// Maps the cells of one cross axis to columns, wrapping round.
struct Wrap {
    cell_bits: u32,
    last_column: u32,
}

impl Wrap {
    fn new(across: &CrossAxis) -> Self {
        Self { cell_bits: across.cell_bits(), last_column: across.columns() - 1 }
    }

    /// For four intervals, the first cell and the number of further cells, capped so that no column is covered twice.
    #[inline(always)]
    fn spans(&self, intervals: u32x4) -> (u32x4, u32x4) {
        let (start, length) = (intervals & u32x4::splat(0xffff), intervals >> 16_u32);
        let (first, last) = (start >> self.cell_bits, (start + length) >> self.cell_bits);
        (first, (last - first).min(u32x4::splat(self.last_column)))
    }

    fn span(&self, interval: WrappedInterval) -> (u32, u32) {
        let (first, more) = self.spans(u32x4::splat(cast(interval)));
        (first.to_array()[0], more.to_array()[0])
    }
}

/// Numbers the columns in row-major order, with a row for each column of the first cross axis.
struct Layout {
    u: Wrap,
    v: Wrap,
    row_bits: u32,
}

impl Layout {
    fn new(Grid { across: [u, v], .. }: &Grid) -> Self {
        Self { u: Wrap::new(u), v: Wrap::new(v), row_bits: v.columns().ilog2() }
    }

    fn columns(&self) -> usize {
        (self.u.last_column as usize + 1) << self.row_bits
    }

    #[inline(never)]
    fn find_corners(&self, entries: &[Entry], corners: &mut Corners) {
        for (quad, four) in quads(entries).enumerate() {
            let [_, u_intervals, v_intervals, _] = u32x4::transpose(four.map(cast));
            let ((u, more_u), (v, more_v)) = (self.u.spans(u_intervals), self.v.spans(v_intervals));
            let row = |cell: u32x4| (cell & u32x4::splat(self.u.last_column)) << self.row_bits;
            let column = |cell: u32x4| cell & u32x4::splat(self.v.last_column);
            let (rows, columns) = ([row(u), row(u + more_u)], [column(v), column(v + more_v)]);
            let is_small = ((more_u | more_v) >> 1_u32).simd_eq(u32x4::ZERO);
            let first = is_small.select(rows[0] | columns[0], u32x4::splat(LARGE));
            let found = [first, rows[0] | columns[1], rows[1] | columns[0], rows[1] | columns[1]];
            for (corner, lanes) in corners.iter_mut().zip(found) {
                corner.as_chunks_mut().0[quad] = lanes.to_array();
            }
        }
    }

    /// Visits each column that an entry overlaps, with the entry's flags for that column. Returns the
    /// number of columns.
    #[inline(never)]
    fn for_each(&self, entry: &Entry, visit: &mut dyn FnMut(usize, u32)) -> usize {
        let ((u, more_u), (v, more_v)) = (self.u.span(entry.across[0]), self.v.span(entry.across[1]));
        for u_step in 0..more_u + 1 {
            let row = ((u + u_step) & self.u.last_column) << self.row_bits;
            for v_step in 0..more_v + 1 {
                let flags = (u32::from(u_step > 0) * EARLIER[0]) | (u32::from(v_step > 0) * EARLIER[1]);
                visit((row | ((v + v_step) & self.v.last_column)) as usize, flags);
            }
        }
        ((more_u + 1) * (more_v + 1)) as usize
    }
}
