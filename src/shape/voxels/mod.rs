//! Solid blocks on a grid, in the tiles of a tree that has 4 × 4 × 4 children to a node.
//!
//! Its parts are the triangles of the faces between a block and an empty cell, so no test ever meets an inner face. Like a
//! heightfield's, the tree never changes, and an edit copies only the tiles that it touches and the branches above them.

mod edit;
mod search;
mod tile;

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use glam::{DVec3, UVec3, Vec3, Vec3A};
use std::sync::Arc;
use tile::{TILE, Tile};

/// The limit on the cells of one shape.
pub const MAX_CELLS: u32 = 1 << 28;
/// Each cell has the numbers of two triangles for each of its faces, in the order −x, +x, −y, +y, −z, +z.
const TRIANGLES: u32 = 12;

#[derive(Clone)]
pub struct Voxels {
    pub counts: UVec3,
    pub cell_size: Vec3,
    root: Option<Link>,
    /// The cells along the root's side.
    side: u32,
}

#[derive(Clone)]
enum Link {
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

struct Branch {
    /// By [`child_index`]. None where there is no block in or beside a child.
    children: [Option<Link>; 64],
    /// A bit for each child that has a face.
    exposed: u64,
}

impl Link {
    fn exposed(&self) -> u64 {
        match self {
            Self::Tile(tile) => tile.exposed,
            Self::Branch(branch) => branch.exposed,
        }
    }
}

/// The place of a node's child, from its coordinates of 0 to 3. Each two bits are one four-way split of a search: into
/// columns, then layers, then children. That keeps the boxes near to cubes, and suits ground that lies in layers.
#[inline(always)]
fn child_index(UVec3 { x, y, z }: UVec3) -> usize {
    (z / 2 * 32 + x / 2 * 16 + y * 4 + z % 2 * 2 + x % 2) as usize
}

/// The inverse of [`child_index`].
#[inline(always)]
fn child_place(index: usize) -> UVec3 {
    let index = index as u32;
    UVec3::new(index >> 3 & 2 | index & 1, index >> 2 & 3, index >> 4 & 2 | index >> 1 & 1)
}

impl Voxels {
    /// That of the whole grid, so that an edit does not change it. It is empty if there are no blocks.
    pub fn bounds(&self) -> Aabb {
        let has_blocks = self.root.as_ref().is_some_and(|root| root.exposed() != 0);
        if has_blocks { Aabb { min: Vec3A::ZERO, max: self.point(self.counts).into() } } else { Aabb::EMPTY }
    }

    /// Those of every face of every cell.
    pub fn triangle_count(&self) -> u32 {
        TRIANGLES * self.counts.element_product()
    }

    /// The index of the cell that a triangle belongs to.
    pub fn cell_of(triangle: u32) -> u32 {
        triangle / TRIANGLES
    }

    /// The edge from the last corner to the first is the diagonal of the face.
    pub fn corners(&self, triangle: u32) -> [[f32; 3]; 3] {
        let (axis, is_far) = ((triangle % TRIANGLES / 4) as usize, triangle & 2 != 0);
        let start = self.place_of(Self::cell_of(triangle)) + UVec3::AXES[axis] * u32::from(is_far);
        let (u, v) = (UVec3::AXES[(axis + 1) % 3], UVec3::AXES[(axis + 2) % 3]);
        let ((u, v), end) = (if is_far { (u, v) } else { (v, u) }, start + u + v);
        let corners = if triangle.is_multiple_of(2) { [start, start + u, end] } else { [end, start + v, start] };
        corners.map(|corner| self.point(corner).into())
    }

    /// A triangle of the block that a point is in.
    pub fn triangle_around(&self, point: DVec3) -> Option<u32> {
        let place = (point / self.cell_size.as_dvec3()).floor();
        (place.min_element() >= 0.0 && self.is_filled(place.as_uvec3())).then(|| self.first_triangle(place.as_uvec3()))
    }

    /// 1 for each block, and 0 for each empty cell.
    pub fn cells(&self) -> Result<Vec<u8>> {
        let cells = 0..self.counts.element_product();
        memory::collect(cells.map(|cell| self.is_filled(self.place_of(cell)).into()), "results")
    }

    fn point(&self, corner: UVec3) -> Vec3 {
        corner.as_vec3() * self.cell_size
    }

    #[inline(always)]
    fn place_of(&self, cell: u32) -> UVec3 {
        let row = cell / self.counts.x;
        UVec3::new(cell % self.counts.x, row % self.counts.y, row / self.counts.y)
    }

    #[inline(always)]
    fn first_triangle(&self, UVec3 { x, y, z }: UVec3) -> u32 {
        TRIANGLES * (x + self.counts.x * (y + self.counts.y * z))
    }

    fn is_filled(&self, place: UVec3) -> bool {
        let (mut link, mut side) = (self.root.as_ref().filter(|_| place.cmplt(self.counts).all()), self.side);
        loop {
            match link {
                None => return false,
                Some(Link::Tile(tile)) => return tile.is_filled(place % TILE),
                Some(Link::Branch(branch)) => {
                    side /= 4;
                    link = branch.children[child_index((place >> side.ilog2()) % 4)].as_ref();
                }
            }
        }
    }
}
