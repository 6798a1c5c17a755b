//! Terrain: a grid of heights, in the tiles of a quadtree.
//!
//! Nothing in the tree changes once it is made. An edit copies the tiles that it touches and the branches above them, and
//! shares the rest with the field that it started from.

mod edit;
mod search;
mod tile;
mod walls;

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use glam::{DVec3, Vec3, Vec3A};
use std::sync::Arc;
use tile::{Ranges, TILE, Tile};

/// The limit on the samples of a heightfield.
pub const MAX_SAMPLES: u32 = 1 << 27;

#[derive(Clone)]
pub struct Heightfield {
    pub rows: u32,
    pub columns: u32,
    pub size: Vec3,
    lines: Arc<Lines>,
    root: Link,
    /// The cells along the root's side. It is a power of two.
    side: u32,
}

/// The x of each column and the z of each row. The last is repeated, so that four cells can always be loaded at once.
struct Lines {
    xs: Vec<f32>,
    zs: Vec<f32>,
    /// Whether two lines coincide, so that some triangles may have no area.
    are_crowded: bool,
}

#[derive(Clone)]
enum Link {
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

struct Branch {
    ranges: Ranges,
    /// None outside the field.
    children: [Option<Link>; 4],
    has_holes: bool,
}

/// A square of cells, by its first row and column.
#[derive(Clone, Copy)]
struct Square {
    row: u32,
    column: u32,
    side: u32,
}

impl Square {
    #[inline(always)]
    fn quarter(self, lane: usize) -> Self {
        let (side, lane) = (self.side / 2, lane as u32);
        Self { row: self.row + lane / 2 * side, column: self.column + lane % 2 * side, side }
    }
}

impl Link {
    fn ranges(&self) -> &Ranges {
        match self {
            Self::Tile(tile) => &tile.ranges[0],
            Self::Branch(branch) => &branch.ranges,
        }
    }

    /// The cells outside the field count as holes.
    fn has_holes(&self) -> bool {
        match self {
            Self::Tile(tile) => tile.holes != [0; TILE as usize],
            Self::Branch(branch) => branch.has_holes,
        }
    }
}

impl Heightfield {
    /// It is empty if every cell is a hole, or has no area.
    pub fn bounds(&self) -> Aabb {
        let ((low, high), half) = (self.root.ranges().whole(), Vec3A::from(self.size) / 2.0);
        if low > high || (self.lines.are_crowded && !self.has_a_triangle()) {
            Aabb::EMPTY
        } else {
            Aabb { min: (-half).with_y(low), max: half.with_y(high) }
        }
    }

    /// Those of the surface, holes included. The triangles of the walls are numbered after them.
    pub fn triangle_count(&self) -> u32 {
        2 * (self.rows - 1) * (self.columns - 1)
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [[f32; 3]; 3] {
        if triangle >= self.triangle_count() {
            return self.wall_corners(triangle);
        }
        let [first, below, last, beside] = self.corners_of_cell(self.row_and_column(triangle / 2));
        if triangle.is_multiple_of(2) { [first, below, beside] } else { [below, last, beside] }
    }

    pub fn is_in_hole(&self, triangle: u32) -> bool {
        self.is_hole(self.row_and_column(triangle / 2))
    }

    /// Whether a point is under the surface, and above the bottom of the walls.
    pub fn encloses(&self, point: DVec3) -> bool {
        let Lines { xs, zs, .. } = &*self.lines;
        let cell_of = |lines: &[f32], at: f64| lines.partition_point(|&line| f64::from(line) <= at).wrapping_sub(1);
        let cell = (cell_of(zs, point.z) as u32, cell_of(xs, point.x) as u32);
        if self.is_hole(cell) || point.y < self.bottom().into() {
            return false;
        }
        let [first, below, last, beside] = self.corners_of_cell(cell).map(|corner| Vec3::from(corner).as_dvec3());
        let DVec3 { x: u, z: v, .. } = (point - first) / (last - first);
        let height = if u + v <= 1.0 {
            first.y + (beside.y - first.y) * u + (below.y - first.y) * v
        } else {
            last.y + (below.y - last.y) * (1.0 - u) + (beside.y - last.y) * (1.0 - v)
        };
        point.y <= height
    }

    /// The heights as the caller gave them, row by row.
    pub fn heights(&self) -> Result<Vec<f32>> {
        let mut heights = memory::with_capacity((self.rows * self.columns) as usize, "results")?;
        for row in 0..self.rows {
            // The last sample of a row or a column belongs to the cell before it.
            let first_row = row.min(self.rows - 2) / TILE * TILE;
            for column in (0..self.columns - 1).step_by(TILE as usize) {
                let samples = &self.tile_of((first_row, column)).heights[(row - first_row) as usize];
                let left = self.columns - column;
                heights.extend_from_slice(&samples[..if left > TILE + 1 { TILE } else { left } as usize]);
            }
        }
        Ok(heights)
    }

    /// 1 for each cell that is a hole, and 0 for the others.
    pub fn holes(&self) -> Result<Vec<u8>> {
        memory::collect((0..self.triangle_count() / 2).map(|cell| self.is_in_hole(2 * cell).into()), "results")
    }

    fn whole(&self) -> Square {
        Square { row: 0, column: 0, side: self.side }
    }

    #[inline(always)]
    fn row_and_column(&self, cell: u32) -> (u32, u32) {
        (cell / (self.columns - 1), cell % (self.columns - 1))
    }

    fn has_cell(&self, (row, column): (u32, u32)) -> bool {
        row < self.rows - 1 && column < self.columns - 1
    }

    /// It is true outside the field too.
    fn is_hole(&self, cell @ (row, column): (u32, u32)) -> bool {
        !self.has_cell(cell) || self.tile_of(cell).holes[(row % TILE) as usize] >> (column % TILE) & 1 == 1
    }

    /// They are anticlockwise from above, starting at the cell's own row and column.
    #[inline(always)]
    fn corners_of_cell(&self, cell @ (row, column): (u32, u32)) -> [[f32; 3]; 4] {
        let (heights, Lines { xs, zs, .. }) = (&self.tile_of(cell).heights, &*self.lines);
        let corner = |down: u32, across: u32| {
            let height = heights[(row % TILE + down) as usize][(column % TILE + across) as usize];
            [xs[(column + across) as usize], height * self.size.y, zs[(row + down) as usize]]
        };
        [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]
    }

    #[inline(always)]
    fn tile_of(&self, (row, column): (u32, u32)) -> &Tile {
        let (mut link, mut side) = (&self.root, self.side);
        loop {
            match link {
                Link::Tile(tile) => return tile,
                Link::Branch(branch) => {
                    side /= 2;
                    let lane = 2 * usize::from(row & side != 0) + usize::from(column & side != 0);
                    link = branch.children[lane].as_ref().expect("the cell is in the field");
                }
            }
        }
    }
}
