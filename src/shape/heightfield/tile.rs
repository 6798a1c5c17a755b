//! The samples of 32 × 32 cells of a heightfield, with the least and greatest heights of each part of them.

use crate::math::Row;
use glam::Vec4;
use wide::{f32x4, u32x4};

/// The cells along a tile's side.
pub const TILE: u32 = 32;
/// The cells along the side of the smallest square whose range is stored.
pub const BLOCK: u32 = 4;
/// The nodes before this one have nodes as their children, and the others have blocks.
pub const FIRST_OVER_BLOCKS: usize = 5;
const NODES: usize = 21;
const SAMPLES: usize = TILE as usize + 1;

/// The least and greatest y of four squares. The least is the greater where a square has only holes.
#[derive(Clone, Copy)]
pub struct Ranges {
    pub low: f32x4,
    pub high: f32x4,
}

impl Ranges {
    pub const EMPTY: Self = Self { low: f32x4::INFINITY, high: f32x4::NEG_INFINITY };

    /// The range of all four.
    pub fn whole(&self) -> (f32, f32) {
        (Vec4::from_array(self.low.into()).min_element(), Vec4::from_array(self.high.into()).max_element())
    }

    pub fn set(&mut self, lane: usize, (low, high): (f32, f32)) {
        (self.low.as_mut_array()[lane], self.high.as_mut_array()[lane]) = (low, high);
    }
}

#[derive(Clone)]
pub struct Tile {
    /// As the caller gave them. The last row and column are the first of the next tiles too.
    pub heights: [[f32; SAMPLES]; SAMPLES],
    /// For each row, a bit for each cell that is a hole or is outside the field.
    pub holes: [u32; TILE as usize],
    /// A quadtree. The children of node n start at 4n + 1.
    pub ranges: [Ranges; NODES],
}

impl Tile {
    /// Every cell is outside the field.
    pub fn blank() -> Self {
        Self { heights: [[0.0; SAMPLES]; SAMPLES], holes: [!0; TILE as usize], ranges: [Ranges::EMPTY; NODES] }
    }

    /// The ranges of four cells of a row. `scale` multiplies the heights.
    #[inline(always)]
    pub fn cell_ranges(&self, row: usize, column: usize, scale: f32) -> Ranges {
        let four = |row: usize, column: usize| {
            f32x4::from_array(*self.heights[row][column..].first_chunk().unwrap_or(&Row::default()))
        };
        let (a, b, c, d) = (four(row, column), four(row, column + 1), four(row + 1, column), four(row + 1, column + 1));
        let holes = u32x4::splat(self.holes[row] >> column) & u32x4::from_array([1, 2, 4, 8]);
        let is_kept: f32x4 = bytemuck::cast(holes.simd_eq(u32x4::ZERO));
        Ranges {
            low: is_kept.select(a.fast_min(b).fast_min(c.fast_min(d)) * scale, f32x4::INFINITY),
            high: is_kept.select(a.fast_max(b).fast_max(c.fast_max(d)) * scale, f32x4::NEG_INFINITY),
        }
    }

    /// Works out the ranges from the heights and the holes.
    pub fn measure(&mut self, scale: f32) {
        self.measure_node(0, (0, 0), TILE as usize / 2, scale);
    }

    /// `half` is the side of the node's children.
    fn measure_node(&mut self, node: usize, (row, column): (usize, usize), half: usize, scale: f32) -> (f32, f32) {
        for lane in 0..4 {
            let (row, column) = (row + lane / 2 * half, column + lane % 2 * half);
            let range = if node < FIRST_OVER_BLOCKS {
                self.measure_node(4 * node + 1 + lane, (row, column), half / 2, scale)
            } else {
                let rows = (row..row + half).map(|row| self.cell_ranges(row, column, scale));
                let join = |a: Ranges, b: Ranges| Ranges { low: a.low.fast_min(b.low), high: a.high.fast_max(b.high) };
                rows.fold(Ranges::EMPTY, join).whole()
            };
            self.ranges[node].set(lane, range);
        }
        self.ranges[node].whole()
    }
}
