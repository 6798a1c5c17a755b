//! The search of a step: many boxes at once, each for all that it overlaps.

use super::Bvh;
use super::node::Child;
use crate::candidates::Candidates;
use crate::error::Result;
use crate::math::Aabb;

/// The visits that are made together. None waits for another's result, so their cache misses overlap.
const ROUND: usize = 64;

/// Reusable memory.
#[derive(Default)]
pub struct Scratch {
    /// The children that a probe has yet to visit.
    pending: Vec<(Child, u32)>,
}

impl Bvh {
    /// Finds each probe, an index into `bounds`, with each box that it overlaps.
    ///
    /// Returns how many of its visits a fresh tree would have spared.
    pub fn search(
        &self,
        Scratch { pending }: &mut Scratch,
        probes: &[u32],
        bounds: &[Aabb],
        out: &mut Candidates,
    ) -> Result<f64> {
        if probes.is_empty() || self.nodes.is_empty() {
            return Ok(0.0);
        }
        let (mut waste, mut picked) = (0.0, [(Child::NONE, 0); 4 * ROUND]);
        pending.clear();
        for (root, probes) in self.roots().flat_map(|root| probes.chunks(ROUND).map(move |probes| (root, probes))) {
            pending.extend(probes.iter().map(|&probe| (Child::node(root), probe)));
            while !pending.is_empty() {
                let (mut count, left) = (0, pending.len().saturating_sub(ROUND));
                for &(child, probe) in &pending[left..] {
                    let node = &self.nodes[child.as_node()];
                    waste += f64::from(node.waste);
                    let mask = node.boxes.overlapping(&bounds[probe as usize]);
                    for (lane, &child) in node.children.iter().enumerate() {
                        picked[count % (4 * ROUND)] = (child, probe);
                        count += (mask >> lane & 1) as usize;
                    }
                }
                pending.truncate(left);
                for &(child, probe) in &picked[..count] {
                    match child.as_leaf() {
                        Some(index) => out.push([probe, index])?,
                        None => pending.push((child, probe)),
                    }
                }
            }
        }
        Ok(waste)
    }
}
