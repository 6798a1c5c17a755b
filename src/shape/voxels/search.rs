//! Finds the faces of blocks that are near a query.

use super::tile::{TILE, Tile};
use super::{Link, TRIANGLES, Voxels, child_place};
use crate::bvh::{Aabb4, Descent, DistanceMetric, Visit};
use crate::math::Vec3x4;
use glam::{DVec3, IVec3, UVec3, Vec3A};
use wide::{f32x4, u32x4};

/// One of the three four-way splits of a node. Its lengths are in sides of the node's children.
struct Split {
    /// How many children each quarter has.
    children: usize,
    offsets: [[f32; 4]; 3],
    size: Vec3A,
}

const SPLITS: [Split; 3] = [
    Split { children: 16, offsets: [[0., 2., 0., 2.], [0.; 4], [0., 0., 2., 2.]], size: Vec3A::new(2., 4., 2.) },
    Split { children: 4, offsets: [[0.; 4], [0., 1., 2., 3.], [0.; 4]], size: Vec3A::new(2., 1., 2.) },
    Split { children: 1, offsets: [[0., 1., 0., 1.], [0.; 4], [0., 0., 1., 1.]], size: Vec3A::ONE },
];

#[derive(Clone, Copy)]
struct Node<'a> {
    children: Children<'a>,
    /// A bit for each child that has a face.
    exposed: u64,
    corner: UVec3,
    /// The cells along the side of a child.
    step: u32,
}

#[derive(Clone, Copy)]
enum Children<'a> {
    Links(&'a [Option<Link>; 64]),
    Bricks(&'a Tile),
    Cells(&'a Tile),
}

impl<'a> Node<'a> {
    fn of(link: &'a Link, corner: UVec3, side: u32) -> Self {
        let children = match link {
            Link::Tile(tile) => Children::Bricks(tile),
            Link::Branch(branch) => Children::Links(&branch.children),
        };
        Self { children, exposed: link.exposed(), corner, step: side / 4 }
    }
}

impl Voxels {
    /// Visits the triangles of the blocks that are within `cutoff`.
    pub fn traverse(&self, metric: &impl DistanceMetric, cutoff: f64, visit: Visit) {
        if let Some(root) = &self.root {
            self.enter(&Node::of(root, UVec3::ZERO, self.side), &mut Descent::new(metric, cutoff, visit));
        }
    }

    /// For a ray that ignores the blocks that it starts in. If a box touches any, this visits every face of the blocks
    /// beside those, hidden or not.
    pub fn visit_neighbours(&self, min: DVec3, max: DVec3, visit: &mut dyn FnMut(u32)) {
        let cell = |point: DVec3| {
            (point / self.cell_size.as_dvec3()).floor().clamp(DVec3::splat(-2.0), self.counts.as_dvec3() + 1.0)
        };
        let (first, last) = (cell(min).as_ivec3(), cell(max).as_ivec3());
        let last = last.min(first + 1);
        let blocks = |margin: i32| {
            let (first, counts) = (first - margin, last - first + 1 + 2 * margin);
            let place = move |at: i32| first + IVec3::new(at, at / counts.x, at / (counts.x * counts.y)) % counts;
            (0..counts.element_product()).map(place).filter(|place| self.is_filled(place.as_uvec3()))
        };
        if blocks(0).next().is_some() {
            for place in blocks(1).filter(|place| (place.cmplt(first) | place.cmpgt(last)).any()) {
                (self.first_triangle(place.as_uvec3())..).take(TRIANGLES as usize).for_each(&mut *visit);
            }
        }
    }

    fn enter(&self, node: &Node, descent: &mut Descent<impl DistanceMetric>) {
        descent.each(&self.quarters(node, 0, &SPLITS[0]), |descent, column, _| {
            descent.each(&self.quarters(node, 16 * column, &SPLITS[1]), |descent, layer, _| {
                let first = 16 * column + 4 * layer;
                descent.each(&self.quarters(node, first, &SPLITS[2]), |descent, lane, distance| {
                    self.enter_child(node, first + lane, distance, descent);
                });
            });
        });
    }

    #[inline(always)]
    fn enter_child(&self, node: &Node, index: usize, distance: f32, descent: &mut Descent<impl DistanceMetric>) {
        let corner = node.corner + child_place(index) * node.step;
        let child = match node.children {
            Children::Links(links) => links[index].as_ref().map(|link| Node::of(link, corner, node.step)),
            Children::Bricks(tile) => {
                Some(Node { children: Children::Cells(tile), exposed: tile.bricks[index], corner, step: 1 })
            }
            Children::Cells(tile) => {
                let faces = tile.faces(corner % TILE);
                for face in (0..6).filter(|face| faces >> face & 1 == 1) {
                    let first = self.first_triangle(corner) + 2 * face;
                    (first..first + 2).for_each(|triangle| descent.visit(triangle, distance));
                }
                None
            }
        };
        if let Some(child) = child {
            self.enter(&child, descent);
        }
    }

    /// The boxes that a split makes of the children from `first` on.
    #[inline(always)]
    fn quarters(&self, node: &Node, first: usize, split: &Split) -> Aabb4 {
        let bits = |lane: usize| (node.exposed >> (first + lane * split.children)) as u32 & ((1 << split.children) - 1);
        let is_empty: f32x4 =
            bytemuck::cast(u32x4::from_array([bits(0), bits(1), bits(2), bits(3)]).simd_eq(u32x4::ZERO));
        let (step, cell_size) = (node.step as f32, Vec3x4::splat(self.cell_size.into()));
        let start = (node.corner + child_place(first) * node.step).as_ivec3().as_vec3a();
        let min = Vec3x4::splat(start) + Vec3x4::load(&split.offsets) * f32x4::splat(step);
        Aabb4::masked(!is_empty, min.times(cell_size), (min + Vec3x4::splat(split.size * step)).times(cell_size))
    }
}
