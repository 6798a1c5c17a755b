//! BVH traversal for one query. It visits the nearest child first, and skips children beyond the cutoff distance.

use super::{Aabb4, Bvh, BvhRay, Node};
use crate::math::{Aabb, quads, tolerance};
use glam::Vec4;
use wide::f32x4;

/// A visitor returns this cutoff to end the traversal.
pub const STOP: f64 = f64::NEG_INFINITY;

/// Takes a leaf's index and distance, and returns the new cutoff: the distance beyond which leaves are skipped.
pub type Visit<'a> = &'a mut dyn FnMut(u32, f32) -> f64;

/// Whether a traversal needs to look into a node. None stands for always.
pub type NodeFilter<'a> = Option<&'a dyn Fn(usize) -> bool>;

/// The size of the traversal stack. A deeper traversal recurses.
const STACK_SIZE: usize = 8;

/// A traversal shares no scratch space, so a visitor may start another, such as in the BVH of a mesh.
struct Traversal<'a> {
    nodes: &'a [Node],
    enters: NodeFilter<'a>,
    visit: Visit<'a>,
    cutoff: f32,
    waste: f32,
}

/// Computes the distances of the four AABBs of a node from a query. Empty AABBs are infinitely far.
pub trait DistanceMetric {
    fn distances(&self, boxes: &Aabb4, node: usize) -> f32x4;
}

impl Bvh {
    /// Visits the leaves within `cutoff`. Returns an estimate of the node visits that a rebuilt tree would have saved.
    #[inline(always)]
    pub fn traverse(&self, metric: &impl DistanceMetric, enters: NodeFilter, cutoff: f64, visit: Visit) -> f32 {
        let mut traversal = Traversal { nodes: &self.nodes, enters, visit, cutoff: widened(cutoff), waste: 0.0 };
        if !self.nodes.is_empty() {
            traversal.enter(0, metric);
        }
        traversal.waste
    }
}

/// The fallback without a BVH: visits the `members` whose AABBs are within `cutoff`, in no particular order.
#[inline(never)]
pub fn scan(aabbs: &[Aabb], members: &[u32], metric: &dyn DistanceMetric, cutoff: f64, visit: Visit) {
    let mut cutoff = widened(cutoff);
    for ([a, b, c, d], real) in quads(members).zip(members.chunks(4)) {
        let at = |index: u32| &aabbs[index as usize];
        let distances = metric.distances(&Aabb4::of([at(a), at(b), at(c), at(d)]), 0);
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
    fn enter(&mut self, mut at: usize, metric: &impl DistanceMetric) {
        let (nodes, mut waste, mut cutoff) = (self.nodes, 0.0, Vec4::splat(self.cutoff));
        let mut node = &nodes[at];
        let (mut pending, mut pending_nodes, mut depth) = ([Vec4::INFINITY; STACK_SIZE], [node; STACK_SIZE], 0);
        loop {
            waste += node.waste;
            let mut distances = if self.enters.is_none_or(|enters| enters(at)) {
                Vec4::from_array(metric.distances(&node.boxes, at).into())
            } else {
                Vec4::INFINITY
            };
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
                        // The parent stays on the stack only if another of its children is within the cutoff.
                        depth += usize::from(in_range & (in_range - 1) != 0);
                        at = child.as_node();
                        node = &nodes[at];
                        break;
                    }
                }
                cutoff = Vec4::splat(self.cutoff);
            }
        }
    }
}

/// Taking the maximum with one of these makes that lane's distance infinite and leaves the others unchanged.
pub(super) static VISITED: [Vec4; 4] = {
    let (out, keep) = (f32::INFINITY, f32::NEG_INFINITY);
    [
        Vec4::new(out, keep, keep, keep),
        Vec4::new(keep, out, keep, keep),
        Vec4::new(keep, keep, out, keep),
        Vec4::new(keep, keep, keep, out),
    ]
};

/// Raycasts come in thousands, so they get a traversal compiled for them alone.
impl DistanceMetric for BvhRay {
    #[inline(always)]
    fn distances(&self, boxes: &Aabb4, _: usize) -> f32x4 {
        boxes.entry_distances(self)
    }
}

/// All other queries share one traversal.
impl DistanceMetric for &dyn DistanceMetric {
    #[inline(always)]
    fn distances(&self, boxes: &Aabb4, node: usize) -> f32x4 {
        (**self).distances(boxes, node)
    }
}

/// Widens a cutoff to cover float32 rounding. The result is finite, so an infinite distance is always beyond it.
#[inline]
pub(super) fn widened(cutoff: f64) -> f32 {
    let cutoff = cutoff as f32 * tolerance::TRAVERSAL_SCALE;
    if cutoff < f32::MAX { cutoff } else { f32::MAX }
}
