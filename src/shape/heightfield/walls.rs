//! The sides of a solid heightfield: walls that go straight down from its border, and from the rims of its holes.
//!
//! Each side of each cell has the numbers of two triangles, whether or not there is a wall there.

use super::tile::{Ranges, TILE};
use super::{Heightfield, Link, Square};
use crate::bvh::{Descent, DistanceMetric};
use crate::check::MAX_COORDINATE;

/// A solid field goes this many times its width below its lowest point, and no less than [`MIN_DEPTH`].
const DEPTH_IN_WIDTHS: f32 = 100.0;
const MIN_DEPTH: f32 = 2e4;
/// The steps in row and column to the neighbour beyond each side. Side n starts at the cell's corner n.
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Heightfield {
    /// The y at which the walls end.
    pub fn bottom(&self) -> f32 {
        let depth = (DEPTH_IN_WIDTHS * self.size.x.max(self.size.z)).clamp(MIN_DEPTH, MAX_COORDINATE);
        self.root.ranges().whole().0.min(MAX_COORDINATE) - depth
    }

    /// For a triangle of a wall, the triangle of the surface that it is under. Any other is returned as it is.
    pub fn triangle_over(&self, triangle: u32) -> u32 {
        let Some(wall) = triangle.checked_sub(self.triangle_count()) else { return triangle };
        wall / 8 * 2 + u32::from(matches!(wall / 2 % 4, 1 | 2))
    }

    #[cold]
    pub(super) fn wall_corners(&self, triangle: u32) -> [[f32; 3]; 3] {
        let wall = triangle - self.triangle_count();
        let (corners, side) = (self.corners_of_cell(self.row_and_column(wall / 8)), (wall / 2 % 4) as usize);
        let (from, to, lowered) = (corners[side], corners[(side + 1) % 4], |[x, _, z]: [f32; 3]| [x, self.bottom(), z]);
        if wall.is_multiple_of(2) { [to, from, lowered(from)] } else { [to, lowered(from), lowered(to)] }
    }

    /// `link` is the branch of the square, or the tile that it is in.
    pub(super) fn enter_walls(&self, link: Option<&Link>, square: Square, descent: &mut Descent<impl DistanceMetric>) {
        let link_at = |lane: usize| match link? {
            Link::Branch(branch) => branch.children[lane].as_ref(),
            Link::Tile(_) => link,
        };
        let (range, mut ranges) = ((self.bottom(), self.root.ranges().whole().1), Ranges::EMPTY);
        for lane in 0..4 {
            if link_at(lane).is_some_and(|link| self.may_have_walls(link, square.quarter(lane))) {
                ranges.set(lane, range);
            }
        }
        descent.each(&self.quarters(square, &ranges), |descent, lane, distance| {
            let quarter = square.quarter(lane);
            if quarter.side > 1 {
                return self.enter_walls(link_at(lane), quarter, descent);
            }
            for wall in self.walls_at((quarter.row, quarter.column)).into_iter().flatten() {
                (wall..wall + 2).for_each(|triangle| descent.visit(triangle, distance));
            }
        });
    }

    fn may_have_walls(&self, link: &Link, Square { row, column, side }: Square) -> bool {
        let is_on_border = row.min(column) == 0 || !self.has_cell((row + side, column + side));
        let has_holes = || match link {
            Link::Tile(tile) => {
                let columns = u32::MAX >> (TILE - side) << (column % TILE);
                tile.holes[(row % TILE) as usize..][..side as usize].iter().any(|holes| holes & columns != 0)
            }
            Link::Branch(branch) => branch.has_holes,
        };
        self.has_cell((row, column)) && (is_on_border || has_holes())
    }

    /// The first triangle of each wall that faces into a hole at this cell, or out of the field from it.
    fn walls_at(&self, cell: (u32, u32)) -> [Option<u32>; 4] {
        let wall = |(row, column): (u32, u32), side: usize| {
            self.triangle_count() + 8 * (row * (self.columns - 1) + column) + 2 * (side % 4) as u32
        };
        let is_hole = self.is_hole(cell);
        std::array::from_fn(|side| {
            let beyond = (cell.0.wrapping_add_signed(SIDES[side].0), cell.1.wrapping_add_signed(SIDES[side].1));
            if is_hole {
                (!self.is_hole(beyond)).then(|| wall(beyond, side + 2))
            } else {
                (!self.has_cell(beyond)).then(|| wall(cell, side))
            }
        })
    }
}
