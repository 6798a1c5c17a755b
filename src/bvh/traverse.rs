//! The search of a query: the nearest box first, and none that is beyond what has been found.

use super::{Aabb4, AabbTransform, Bvh, BvhQuery, BvhRay, Node};
use crate::math::{Aabb, quads, tolerance};
use glam::Vec4;
use wide::f32x4;

/// The reach that ends a search.
pub const STOP: f64 = f64::NEG_INFINITY;

/// Is given the index of a box and its distance, and returns how far the search must still reach.
pub type Visit<'a> = &'a mut dyn FnMut(u32, f32) -> f64;

/// How many half-searched nodes one call keeps. It recurses for more.
const STACK_SIZE: usize = 8;

/// It needs no scratch space, so a visit may start a search of its own, as in a mesh.
struct Traversal<'a> {
    nodes: &'a [Node],
    visit: Visit<'a>,
    cutoff: f32,
    waste: f32,
}

/// Gives four boxes their distances, which are infinite for the empty ones.
pub trait DistanceMetric {
    fn distances(&self, boxes: &Aabb4) -> f32x4;
}

impl Bvh {
    /// Visits the boxes within `reach`. Returns how many of its steps a fresh tree would have spared.
    #[inline(always)]
    pub fn traverse(&self, metric: &impl DistanceMetric, cutoff: f64, visit: Visit) -> f32 {
        let mut traversal = Traversal { nodes: &self.nodes, visit, cutoff: widened(cutoff), waste: 0.0 };
        for root in self.roots() {
            traversal.enter(root, metric);
        }
        traversal.waste
    }
}

/// Visits those of `members` whose `bounds` are within `reach`, as a tree would, but without one and in any order.
#[inline(never)]
pub fn scan(aabbs: &[Aabb], members: &[u32], metric: &dyn DistanceMetric, cutoff: f64, visit: Visit) {
    let mut cutoff = widened(cutoff);
    for ([a, b, c, d], real) in quads(members).zip(members.chunks(4)) {
        let at = |index: u32| &aabbs[index as usize];
        let distances = metric.distances(&Aabb4::of([at(a), at(b), at(c), at(d)]));
        if distances.simd_le(f32x4::splat(cutoff)).any() {
            for (&index, distance) in real.iter().zip(distances.to_array()) {
                if distance <= cutoff {
                    cutoff = widened(visit(index, distance));
                }
            }
        }
    }
}

impl Traversal<'_> {
    fn enter(&mut self, at: usize, metric: &impl DistanceMetric) {
        let (nodes, mut waste, mut cutoff) = (self.nodes, 0.0, Vec4::splat(self.cutoff));
        let mut node = &nodes[at];
        let (mut pending, mut pending_nodes, mut depth) = ([Vec4::INFINITY; STACK_SIZE], [node; STACK_SIZE], 0);
        loop {
            waste += node.waste;
            let mut distances = Vec4::from_array(metric.distances(&node.boxes).into());
            loop {
                let in_range = distances.cmple(cutoff).bitmask();
                if in_range == 0 {
                    if depth == 0 {
                        self.waste += waste;
                        return;
                    }
                    depth -= 1;
                    (distances, node) = (pending[depth % STACK_SIZE], pending_nodes[depth % STACK_SIZE]);
                    continue;
                }
                let nearest = Vec4::splat(distances.min_element());
                let lane = distances.cmpeq(nearest).bitmask().trailing_zeros() as usize % 4;
                let child = node.children[lane];
                distances = distances.max(VISITED[lane]);
                match child.as_leaf() {
                    Some(index) => self.cutoff = widened((self.visit)(index, nearest.x)),
                    None if depth == STACK_SIZE => self.enter(child.as_node(), metric),
                    None => {
                        (pending[depth % STACK_SIZE], pending_nodes[depth % STACK_SIZE]) = (distances, node);
                        // Kept only if another of its children is in reach.
                        depth += usize::from(in_range & (in_range - 1) != 0);
                        node = &nodes[child.as_node()];
                        break;
                    }
                }
                cutoff = Vec4::splat(self.cutoff);
            }
        }
    }
}

/// Puts one lane out of reach, and leaves the others.
static VISITED: [Vec4; 4] = {
    let (out, keep) = (f32::INFINITY, f32::NEG_INFINITY);
    [
        Vec4::new(out, keep, keep, keep),
        Vec4::new(keep, out, keep, keep),
        Vec4::new(keep, keep, out, keep),
        Vec4::new(keep, keep, keep, out),
    ]
};

/// Rays are asked for by the thousand, so they get a loop of their own.
impl DistanceMetric for BvhRay {
    #[inline(always)]
    fn distances(&self, boxes: &Aabb4) -> f32x4 {
        boxes.entry_distances(self)
    }
}

impl DistanceMetric for (&BvhQuery<'_>, Option<&AabbTransform>) {
    fn distances(&self, boxes: &Aabb4) -> f32x4 {
        let distances = match *self {
            (query, Some(transform)) => boxes.transformed(transform).distances(query),
            (query, None) => boxes.distances(query),
        };
        boxes.occupied().select(distances, f32x4::splat(f32::INFINITY))
    }
}

/// Finite, so that an infinite distance is always out of reach.
#[inline]
fn widened(cutoff: f64) -> f32 {
    let cutoff = cutoff as f32 * tolerance::TRAVERSAL_SCALE;
    if cutoff < f32::MAX { cutoff } else { f32::MAX }
}
