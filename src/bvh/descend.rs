//! The search of a query: the nearest box first, and none that is beyond what has been found.

use super::{Boxes, Bvh, Carry, Node, Probe, RayLanes};
use crate::math::{Aabb, quads, tolerance};
use glam::Vec4;
use wide::f32x4;

/// The reach that ends a search.
pub const DONE: f64 = f64::NEG_INFINITY;

/// Is given the index of a box and its distance, and returns how far the search must still reach.
pub type Visit<'a> = &'a mut dyn FnMut(u32, f32) -> f64;

/// How many half-searched nodes one call keeps. It recurses for more.
const DEPTH: usize = 8;

/// It needs no scratch space, so a visit may start a search of its own, as in a mesh.
struct Descent<'a> {
    nodes: &'a [Node],
    visit: Visit<'a>,
    reach: f32,
    waste: f32,
}

/// Gives four boxes their distances, which are infinite for the empty ones.
pub trait Measure {
    fn distances(&self, boxes: &Boxes) -> f32x4;
}

impl Bvh {
    /// Visits the boxes within `reach`. Returns how many of its steps a fresh tree would have spared.
    #[inline(always)]
    pub fn descend(&self, measure: &impl Measure, reach: f64, visit: Visit) -> f32 {
        let mut descent = Descent { nodes: &self.nodes, visit, reach: stretched(reach), waste: 0.0 };
        for root in self.roots() {
            descent.enter(root, measure);
        }
        descent.waste
    }
}

/// Visits those of `members` whose `bounds` are within `reach`, as a tree would, but without one and in any order.
#[inline(never)]
pub fn scan(bounds: &[Aabb], members: &[u32], measure: &dyn Measure, reach: f64, visit: Visit) {
    let mut reach = stretched(reach);
    for ([a, b, c, d], real) in quads(members).zip(members.chunks(4)) {
        let at = |index: u32| &bounds[index as usize];
        let distances = measure.distances(&Boxes::of([at(a), at(b), at(c), at(d)]));
        if distances.simd_le(f32x4::splat(reach)).any() {
            for (&index, distance) in real.iter().zip(distances.to_array()) {
                if distance <= reach {
                    reach = stretched(visit(index, distance));
                }
            }
        }
    }
}

impl Descent<'_> {
    fn enter(&mut self, at: usize, measure: &impl Measure) {
        let (nodes, mut waste, mut reach) = (self.nodes, 0.0, Vec4::splat(self.reach));
        let mut node = &nodes[at];
        let (mut pending, mut pending_nodes, mut depth) = ([Vec4::INFINITY; DEPTH], [node; DEPTH], 0);
        loop {
            waste += node.waste;
            let mut distances = Vec4::from_array(measure.distances(&node.boxes).into());
            loop {
                let in_reach = distances.cmple(reach).bitmask();
                if in_reach == 0 {
                    if depth == 0 {
                        self.waste += waste;
                        return;
                    }
                    depth -= 1;
                    (distances, node) = (pending[depth % DEPTH], pending_nodes[depth % DEPTH]);
                    continue;
                }
                let nearest = Vec4::splat(distances.min_element());
                let lane = distances.cmpeq(nearest).bitmask().trailing_zeros() as usize % 4;
                let child = node.children[lane];
                distances = distances.max(VISITED[lane]);
                match child.as_leaf() {
                    Some(index) => self.reach = stretched((self.visit)(index, nearest.x)),
                    None if depth == DEPTH => self.enter(child.as_node(), measure),
                    None => {
                        (pending[depth % DEPTH], pending_nodes[depth % DEPTH]) = (distances, node);
                        // Kept only if another of its children is in reach.
                        depth += usize::from(in_reach & (in_reach - 1) != 0);
                        node = &nodes[child.as_node()];
                        break;
                    }
                }
                reach = Vec4::splat(self.reach);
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
impl Measure for RayLanes {
    #[inline(always)]
    fn distances(&self, boxes: &Boxes) -> f32x4 {
        boxes.entered_by(self)
    }
}

impl Measure for (&Probe<'_>, Option<&Carry>) {
    fn distances(&self, boxes: &Boxes) -> f32x4 {
        let distances = match *self {
            (probe, Some(carry)) => boxes.carried(carry).distances(probe),
            (probe, None) => boxes.distances(probe),
        };
        boxes.occupied().select(distances, f32x4::splat(f32::INFINITY))
    }
}

/// Finite, so that an infinite distance is always out of reach.
#[inline]
fn stretched(reach: f64) -> f32 {
    let reach = reach as f32 * tolerance::STRETCH;
    if reach < f32::MAX { reach } else { f32::MAX }
}
