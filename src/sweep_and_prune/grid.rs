//! Chooses the sweep axis and the grid of columns. The choice affects only the speed, never which pairs are found.

use super::axis_map::AxisMap;
use super::sample::Sample;

/// The initial cell size, in typical box sizes. It is not a round number, so that no lattice lines up with the grid.
const CELL_IN_BOXES: f32 = 3.71;
/// Cells may grow by this factor in a sparse scene. Beyond that they wrap, in case the scene is many dense clusters.
const MAX_WIDENING: f32 = 2.0;
const GROWTH: f32 = 1.27;
/// Cells grow until the average box falls in no more columns than this.
const TARGET_COLUMNS_PER_BOX: f32 = 1.8;
/// Each column costs a sentinel and a cursor, so it should hold at least this many boxes.
const MIN_BOXES_PER_COLUMN: f32 = 16.0;
const MAX_COLUMNS_PER_AXIS: f32 = 4096.0;
const MAX_CELL_BITS: u32 = 8;

pub struct Grid {
    /// The axis of the sweep.
    pub axis: usize,
    pub along: AxisMap,
    pub across: [CrossAxis; 2],
}

/// An axis perpendicular to the sweep. Its cells wrap round on to the columns, so outliers need no extra columns.
pub struct CrossAxis {
    pub axis: usize,
    pub origin: f32,
    cell: f32,
    /// The length of the part of the axis that holds boxes.
    length: f32,
    max_columns: f32,
}

impl Grid {
    pub fn plan(sample: &Sample, boxes: usize) -> Self {
        let axis = sample.best_axis();
        let across = [(axis + 1) % 3, (axis + 2) % 3].map(|axis| CrossAxis::new(sample, axis));
        let mut grid = Self { axis, along: sample.axis_map(axis), across };
        grid.allocate_columns((boxes as f32 / MIN_BOXES_PER_COLUMN).max(1.0));
        while let Some(crowded) = grid.most_straddled(sample) {
            grid.across[crowded].cell *= GROWTH;
        }
        grid
    }

    pub fn coarsen(&mut self) {
        self.across.iter_mut().for_each(|across| across.cell *= 2.0);
    }

    fn allocate_columns(&mut self, columns: f32) {
        let [u, v] = &mut self.across;
        let (narrow, wide) = if u.cells() < v.cells() { (u, v) } else { (v, u) };
        narrow.limit_columns((columns * narrow.cells() / wide.cells()).sqrt());
        wide.limit_columns(columns / narrow.cells());
    }

    /// The cross axis whose cells should grow, or None if boxes overlap few enough columns.
    fn most_straddled(&self, sample: &Sample) -> Option<usize> {
        let [u, v] = &self.across;
        let (u_columns, v_columns) = (u.columns() as f32, v.columns() as f32);
        let (mut entries, mut largest, mut u_surplus) = (0.0, 0.0, 0.0);
        for size in sample.sizes() {
            let spans = |across: &CrossAxis, columns: f32| fast_min(1.0 + size[across.axis] / across.cell, columns);
            let (u_span, v_span) = (spans(u, u_columns), spans(v, v_columns));
            entries += u_span * v_span;
            largest = if u_span * v_span > largest { u_span * v_span } else { largest };
            u_surplus += u_span - v_span;
        }
        // The largest box is ignored, because it may be a single floor under everything.
        let crowded = entries - largest > TARGET_COLUMNS_PER_BOX * (sample.sizes().len() - 1) as f32;
        crowded.then_some(usize::from(u_surplus < 0.0 || u_columns == 1.0))
    }
}

/// `f32::min` handles NaN, which makes it a library call in WebAssembly.
fn fast_min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

impl CrossAxis {
    fn new(sample: &Sample, axis: usize) -> Self {
        let (cell, length) = (sample.typical_size[axis] * CELL_IN_BOXES, sample.axis_map(axis).occupied_length);
        Self { axis, origin: sample.median(axis), cell, length, max_columns: MAX_COLUMNS_PER_AXIS }
    }

    fn limit_columns(&mut self, most: f32) {
        self.max_columns = most.clamp(1.0, MAX_COLUMNS_PER_AXIS);
        self.cell *= (self.length / self.cell / self.max_columns).clamp(1.0, MAX_WIDENING);
    }

    /// Always a power of two. A thin axis gets one column, so that a flat world does not straddle a cell boundary.
    pub fn columns(&self) -> u32 {
        if self.cells() < 2.0 { 1 } else { (self.cells() as u32).next_power_of_two() }
    }

    /// The number of low bits of a 16-bit coordinate that lie within a cell. The bits above them select the column.
    pub fn cell_bits(&self) -> u32 {
        (u16::BITS - self.columns().ilog2()).min(MAX_CELL_BITS)
    }

    pub fn steps_per_unit(&self) -> f32 {
        (1 << self.cell_bits()) as f32 / self.cell
    }

    fn cells(&self) -> f32 {
        (self.length / self.cell).min(self.max_columns).max(1.0)
    }
}
