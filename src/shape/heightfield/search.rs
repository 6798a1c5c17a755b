//! Finds the triangles of a heightfield that are near a query.

use super::tile::{BLOCK, FIRST_OVER_BLOCKS, Ranges, TILE, Tile};
use super::{Heightfield, Lines, Link, Square};
use crate::bvh::{Aabb4, BvhQuery, Descent, Distance, DistanceMetric, Metric, Placement, STOP, Visit};
use crate::math::{Row, Vec3x4};
use crate::shape::Triangle;
use wide::f32x4;

impl Heightfield {
    /// Visits the triangles that have an area and are within `cutoff`. A solid field has walls too.
    pub fn traverse(&self, metric: &impl DistanceMetric, is_solid: bool, cutoff: f64, visit: Visit) {
        let descent = &mut Descent::new(metric, cutoff, visit);
        self.enter(&self.root, self.whole(), descent);
        if is_solid {
            self.enter_walls(Some(&self.root), self.whole(), descent);
        }
    }

    fn enter(&self, link: &Link, square: Square, descent: &mut Descent<impl DistanceMetric>) {
        match link {
            Link::Tile(tile) => self.enter_tile(tile, 0, square, descent),
            Link::Branch(branch) => descent.each(&self.quarters(square, &branch.ranges), |descent, lane, _| {
                if let Some(child) = &branch.children[lane] {
                    self.enter(child, square.quarter(lane), descent);
                }
            }),
        }
    }

    fn enter_tile(&self, tile: &Tile, node: usize, square: Square, descent: &mut Descent<impl DistanceMetric>) {
        descent.each(&self.quarters(square, &tile.ranges[node]), |descent, lane, _| {
            if node < FIRST_OVER_BLOCKS {
                self.enter_tile(tile, 4 * node + 1 + lane, square.quarter(lane), descent);
            } else {
                self.enter_block(tile, square.quarter(lane), descent);
            }
        });
    }

    /// Each row of a block is four cells, which are tested at once.
    fn enter_block(&self, tile: &Tile, block: Square, descent: &mut Descent<impl DistanceMetric>) {
        let Lines { xs, zs, are_crowded } = &*self.lines;
        let four = |column: u32| f32x4::from_array(*xs[column as usize..].first_chunk().unwrap_or(&Row::default()));
        let (left, right) = (four(block.column), four(block.column + 1));
        for row in block.row..block.row + BLOCK {
            let Ranges { low, high } =
                tile.cell_ranges((row % TILE) as usize, (block.column % TILE) as usize, self.size.y);
            let (near, far) = (f32x4::splat(zs[row as usize]), f32x4::splat(zs[row as usize + 1]));
            let cells = Aabb4::masked(low.simd_le(high), Vec3x4::new(left, low, near), Vec3x4::new(right, high, far));
            descent.each(&cells, |descent, lane, distance| {
                let first = 2 * (row * (self.columns - 1) + block.column + lane as u32);
                for triangle in first..first + 2 {
                    if !are_crowded || self.has_area(triangle) {
                        descent.visit(triangle, distance);
                    }
                }
            });
        }
    }

    pub(super) fn has_a_triangle(&self) -> bool {
        let (query, mut is_found) = (BvhQuery::new(Distance::Zero), false);
        self.traverse(&Metric::new(&query, &Placement::IDENTITY).as_dyn(), false, 0.0, &mut |_, _| {
            is_found = true;
            STOP
        });
        is_found
    }

    #[cold]
    fn has_area(&self, triangle: u32) -> bool {
        Triangle::has_area_at(self.corners(triangle).map(Into::into))
    }

    /// The boxes of a square's quarters.
    #[inline(always)]
    pub(super) fn quarters(&self, square: Square, &Ranges { low, high }: &Ranges) -> Aabb4 {
        let three = |lines: &[f32], first: u32| {
            [0, square.side / 2, square.side].map(|offset| lines[((first + offset) as usize).min(lines.len() - 1)])
        };
        let ([x0, x1, x2], [z0, z1, z2]) = (three(&self.lines.xs, square.column), three(&self.lines.zs, square.row));
        let min = Vec3x4::new([x0, x1, x0, x1].into(), low, [z0, z0, z1, z1].into());
        Aabb4::masked(low.simd_le(high), min, Vec3x4::new([x1, x2, x1, x2].into(), high, [z1, z1, z2, z2].into()))
    }
}
