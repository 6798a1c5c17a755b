//! The search of a query: the nearest box first, and none that is beyond what has been found.

use super::{Carry, Node, Probe, Tree};
use crate::math::tolerance;
use glam::Vec4;
use wide::f32x4;

/// The reach that ends a search.
pub const DONE: f64 = f64::NEG_INFINITY;

/// Is given the index of a box and its distance, and returns how far the search must still reach.
pub type Visit<'a> = &'a mut dyn FnMut(u32, f32) -> f64;

/// It recurses, and so needs no scratch space: a visit may start a search of its own, as in a mesh.
struct Descent<'a> {
    nodes: &'a [Node],
    probe: &'a Probe<'a>,
    carry: Option<&'a Carry>,
    visit: Visit<'a>,
    reach: f32,
    waste: f32,
}

impl Tree {
    /// Visits the boxes within `reach` of a probe. Returns how many of its steps a fresh tree would have spared.
    #[inline]
    pub fn descend(&self, probe: &Probe, carry: Option<&Carry>, reach: f64, visit: Visit) -> f32 {
        let mut descent = Descent { nodes: &self.nodes, probe, carry, visit, reach: stretched(reach), waste: 0.0 };
        self.roots().for_each(|root| descent.enter(root));
        descent.waste
    }
}

impl Descent<'_> {
    fn enter(&mut self, node: usize) {
        let node = &self.nodes[node];
        self.waste += node.waste;
        let carried;
        let boxes = match self.carry {
            Some(carry) => {
                carried = node.boxes.carried(carry);
                &carried
            }
            None => &node.boxes,
        };
        let never = f32x4::splat(f32::INFINITY);
        let mut distances = Vec4::from_array(node.boxes.occupied().select(boxes.distances(self.probe), never).into());
        while distances.min_element() <= self.reach {
            let nearest = distances.min_element();
            let lane = distances.cmpeq(Vec4::splat(nearest)).bitmask().trailing_zeros() as usize % 4;
            distances = Vec4::select(LANES.cmpeq(Vec4::splat(lane as f32)), Vec4::INFINITY, distances);
            match node.children[lane].as_leaf() {
                Some(index) => self.reach = stretched((self.visit)(index, nearest)),
                None => self.enter(node.children[lane].as_node()),
            }
        }
    }
}

const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

/// Finite, so that an infinite distance is always out of reach.
#[inline]
fn stretched(reach: f64) -> f32 {
    let reach = reach as f32 * tolerance::STRETCH;
    if reach < f32::MAX { reach } else { f32::MAX }
}
