//! A BVH in which each node has its own axes, for long thin triangles at an angle (Woop and others, 2014).
//!
//! The AABBs of such triangles are nearly empty and overlap one another, so a query of an ordinary BVH visits them all.

use super::build::{max_nodes, split_in_four};
use super::{Aabb4, Bvh, BvhQuery, Child, DistanceMetric, Item, Link, Metric, Node, NodeLane, Placement, Visit};
use crate::error::Result;
use crate::math::Aabb;
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::memory;
use glam::{Affine3A, Mat3A, Vec3A};
use std::ops::Range;
use wide::f32x4;

/// A box fits a triangle badly if half its surface area is this many times twice the triangle's area.
const LOOSE: f32 = 8.0;
/// Triangles are crowded if their AABBs together have this many times the area of the AABB round them all.
const CROWDED: f32 = 12.0;

type Corners<'a> = &'a dyn Fn(u32) -> [Vec3A; 3];

pub struct OrientedBvh {
    bvh: Bvh,
    /// For each node, the rotation into the space of its children's boxes.
    rotations: Vec<Mat3A>,
    /// In the space of the triangles.
    pub bounds: Aabb,
}

impl OrientedBvh {
    #[inline]
    pub fn fits_badly(aabb: &Aabb, [a, b, c]: [Vec3A; 3]) -> bool {
        aabb.half_area() > LOOSE * (b - a).cross(c - a).length()
    }

    /// Takes the triangles that fit their AABBs badly, and makes a tree for each crowd of them. The others do little
    /// harm, and are passed to `keep`.
    pub fn of_crowds(thin: Vec<Item>, corners: Corners, keep: &mut dyn FnMut(Item)) -> Result<Vec<Self>> {
        let item = |index: u32| Item::new(&aabb_of(corners(index)), index);
        let bvh = Bvh::build(thin, &mut |_, _| ())?;
        let mut leaf_areas = memory::collect(std::iter::repeat_n(0.0, bvh.node_count()), "shape")?;
        for node in (0..bvh.node_count()).rev() {
            let area = |link| match link {
                Link::Leaf(index) => item(index).aabb().half_area(),
                Link::Node(child) => leaf_areas[child],
            };
            leaf_areas[node] = bvh.children(node).map(area).sum();
        }
        let (mut trees, mut pending) = (Vec::new(), vec![Link::Node(0)]);
        while let Some(link) = pending.pop() {
            match link {
                Link::Leaf(index) => keep(item(index)),
                Link::Node(node) if leaf_areas[node] > CROWDED * bvh.nodes[node].built_area => {
                    let mut count = 0;
                    bvh.for_each_leaf(node, &mut |_| count += 1);
                    let mut items = memory::with_capacity(count, "shape")?;
                    bvh.for_each_leaf(node, &mut |index| items.push(item(index)));
                    memory::push(&mut trees, Self::build(items, corners)?, "shape")?;
                }
                Link::Node(node) => pending.extend(bvh.children(node)),
            }
        }
        Ok(trees)
    }

    /// Like [`Bvh::traverse`]. Returns the last cutoff.
    pub fn traverse(&self, query: &BvhQuery, placement: &Placement, mut cutoff: f64, visit: Visit) -> f64 {
        // A node's rotation mixes the rounding errors of the three axes, and an uneven scale then magnifies them.
        let norm = |matrix: &Mat3A| (matrix.abs() * Vec3A::ONE).max_element();
        let condition = placement.to_local.map_or(1.0, |inverse| norm(&inverse) * norm(&placement.to_world.matrix3));
        let margin = Vec3A::splat(condition * (placement.margin + query.magnitude() * TRANSFORM_ERROR).element_sum());
        let metric: &dyn DistanceMetric = &Rotated { rotations: &self.rotations, query, placement, margin };
        self.bvh.traverse(&metric, None, cutoff, &mut |index, distance| {
            cutoff = visit(index, distance);
            cutoff
        });
        cutoff
    }

    /// The indices of its triangles, in no order.
    pub fn triangles(&self) -> Result<Vec<u32>> {
        let mut triangles = memory::with_capacity(4 * self.bvh.node_count(), "bytes")?;
        self.bvh.for_each_leaf(0, &mut |index| triangles.push(index));
        Ok(triangles)
    }

    pub fn build(mut items: Vec<Item>, corners: Corners) -> Result<Self> {
        let bounds = union_of(&items);
        let padding = Vec3A::splat(bounds.max_abs().element_sum() * TRANSFORM_ERROR);
        let mut nodes: Vec<Node> = memory::with_capacity(max_nodes(items.len()), "shape")?;
        let mut rotations = memory::with_capacity(nodes.capacity(), "shape")?;
        let mut pending = vec![(0..items.len(), NodeLane::NONE)];
        while let Some((range, parent)) = pending.pop() {
            let (at, mut node) = (nodes.len(), Node::new(parent));
            let rotation = rotation_along(corners(items[range.start.midpoint(range.end)].index()));
            for item in &mut items[range.clone()] {
                let aabb = aabb_of(corners(item.index()).map(|corner| rotation * corner));
                *item = Item::new(&aabb.grown(padding), item.index());
            }
            for (lane, part) in split(&mut items, range, corners).into_iter().enumerate() {
                let only = if let [item] = &items[part.clone()] { Child::leaf(item.index()) } else { Child::NONE };
                node.attach(lane, only, &union_of(&items[part.clone()]));
                if part.len() > 1 {
                    pending.push((part, NodeLane::new(at, lane)));
                }
            }
            if parent != NodeLane::NONE {
                let (parent, lane) = parent.split();
                nodes[parent].children[lane] = Child::node(at);
            }
            memory::push(&mut nodes, node, "shape")?;
            memory::push(&mut rotations, rotation, "shape")?;
        }
        Ok(Self { bvh: Bvh { nodes, free: None }, rotations, bounds })
    }
}

/// Prepares the query afresh for the space of each node.
struct Rotated<'a> {
    rotations: &'a [Mat3A],
    query: &'a BvhQuery<'a>,
    placement: &'a Placement,
    margin: Vec3A,
}

impl DistanceMetric for Rotated<'_> {
    fn distances(&self, boxes: &Aabb4, node: usize) -> f32x4 {
        let (rotation, Placement { to_world, to_local, .. }) = (self.rotations[node], self.placement);
        let placement = Placement {
            to_world: Affine3A { matrix3: to_world.matrix3 * rotation.transpose(), ..*to_world },
            to_local: to_local.map(|inverse| rotation * inverse),
            margin: self.margin,
        };
        Metric::new(self.query, &placement).distances(boxes, node)
    }
}

/// Triangles that cross one another have centres in the same place, which the surface area heuristic cannot tell
/// apart. So if many lie along the node's axes and many do not, those two sets become its children.
fn split(items: &mut [Item], range: Range<usize>, corners: Corners) -> [Range<usize>; 4] {
    let mut middle = range.start;
    for at in range.clone() {
        if !OrientedBvh::fits_badly(&items[at].aabb(), corners(items[at].index())) {
            items.swap(at, middle);
            middle += 1;
        }
    }
    let fewer = (middle - range.start).min(range.end - middle);
    if fewer > 4 && 8 * fewer > range.len() {
        [range.start..middle, middle..range.end, 0..0, 0..0]
    } else {
        split_in_four(items, range)
    }
}

/// The rotation that takes a triangle's longest edge to the x axis, and its normal to the z axis.
fn rotation_along(corners: [Vec3A; 3]) -> Mat3A {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let longest =
        [b - a, c - b].into_iter().fold(a - c, |best, edge| if edge.length() > best.length() { edge } else { best });
    let x = longest.normalize();
    let y = (b - a).cross(c - a).cross(x).normalize();
    Mat3A::from_cols(x.as_vec3a(), y.as_vec3a(), x.cross(y).as_vec3a()).transpose()
}

fn aabb_of(corners: [Vec3A; 3]) -> Aabb {
    corners.into_iter().fold(Aabb::EMPTY, Aabb::including)
}

fn union_of(items: &[Item]) -> Aabb {
    items.iter().fold(Aabb::EMPTY, |all, item| all.union(&item.aabb()))
}
