//! Batched overlap queries for the step: many AABBs at once, each against the whole BVH.

use super::Bvh;
use super::node::Child;
use crate::candidates::Candidates;
use crate::error::Result;
use crate::math::Aabb;

/// The number of nodes visited in one round. The visits are independent, so their cache misses overlap.
const ROUND: usize = 64;

/// Reusable memory.
#[derive(Default)]
pub struct Scratch {
    /// The nodes still to visit, each with the index of its query.
    pending: Vec<(Child, u32)>,
}

impl Bvh {
    /// Pairs each of `queries`, which are indices into `aabbs`, with every leaf that it overlaps.
    ///
    /// Returns an estimate of the node visits that a rebuilt tree would have saved.
    pub fn search(
        &self,
        Scratch { pending }: &mut Scratch,
        queries: &[u32],
        aabbs: &[Aabb],
        out: &mut Candidates,
    ) -> Result<f64> {
        if queries.is_empty() || self.nodes.is_empty() {
            return Ok(0.0);
        }
        let (mut waste, mut picked) = (0.0, [(Child::NONE, 0); 4 * ROUND]);
        pending.clear();
        for (root, queries) in self.roots().flat_map(|root| queries.chunks(ROUND).map(move |queries| (root, queries))) {
            pending.extend(queries.iter().map(|&query| (Child::node(root), query)));
            while !pending.is_empty() {
                let (mut count, left) = (0, pending.len().saturating_sub(ROUND));
                for &(child, query) in &pending[left..] {
                    let node = &self.nodes[child.as_node()];
                    waste += f64::from(node.waste);
                    let mask = node.boxes.overlapping(&aabbs[query as usize]);
                    for (lane, &child) in node.children.iter().enumerate() {
                        picked[count % (4 * ROUND)] = (child, query);
                        count += (mask >> lane & 1) as usize;
                    }
                }
                pending.truncate(left);
                for &(child, query) in &picked[..count] {
                    match child.as_leaf() {
                        Some(index) => out.push([query, index])?,
                        None => pending.push((child, query)),
                    }
                }
            }
        }
        Ok(waste)
    }
}
