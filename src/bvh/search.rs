//! Batched overlap queries for the step: many AABBs at once, each against the whole BVH.

use super::Bvh;
use super::node::Child;
use crate::candidates::Candidates;
use crate::error::Result;
use crate::math::Aabb;

/// The number of nodes visited in one round. The visits are independent, so their cache misses overlap.
const ROUND: usize = 64;
/// An AABB that overlaps more leaves than this may be far larger than its shape.
const MANY: u32 = 48;

type SearchOne<'a> = &'a dyn Fn(u32, &mut Candidates) -> Result<()>;

pub struct SearchRules<'a> {
    /// Whether a query needs to look into a node. None stands for always.
    pub enters: Option<&'a dyn Fn(u32, usize) -> bool>,
    /// Whether to report the pair of a query and a leaf.
    pub reports: &'a dyn Fn([u32; 2]) -> bool,
    /// Takes over a query whose AABB overlaps many leaves, and may report its first few pairs again.
    pub search_by_shape: Option<SearchOne<'a>>,
}

impl Bvh {
    /// Pairs each of `queries`, which are indices into `aabbs`, with every leaf that it overlaps.
    ///
    /// Returns an estimate of the node visits that a rebuilt tree would have saved.
    pub fn search(
        &self,
        (queries, aabbs): (&[u32], &[Aabb]),
        rules: &SearchRules,
        out: &mut Candidates,
    ) -> Result<f64> {
        if self.nodes.is_empty() || queries.is_empty() {
            return Ok(0.0);
        }
        let (mut waste, mut picked) = (0.0, [(Child::NONE, 0); 4 * ROUND]);
        let most = if rules.search_by_shape.is_some() { MANY } else { u32::MAX };
        // The nodes still to visit, each with the position of its query in the current batch.
        let mut pending = Vec::with_capacity(8 * ROUND);
        for batch in queries.chunks(ROUND) {
            let mut found = [0; ROUND];
            pending.extend((0..batch.len() as u32).map(|at| (Child::node(0), at)));
            while !pending.is_empty() {
                let (mut count, left) = (0, pending.len().saturating_sub(ROUND));
                for &(child, at) in &pending[left..] {
                    let (query, node) = (batch[at as usize], &self.nodes[child.as_node()]);
                    if found[at as usize % ROUND] > most
                        || rules.enters.is_some_and(|enters| !enters(query, child.as_node()))
                    {
                        continue;
                    }
                    waste += f64::from(node.waste);
                    let mask = node.boxes.overlapping(&aabbs[query as usize]).to_bitmask();
                    for (lane, &child) in node.children.iter().enumerate() {
                        picked[count % (4 * ROUND)] = (child, at);
                        count += (mask >> lane & 1) as usize;
                    }
                }
                pending.truncate(left);
                for &(child, at) in &picked[..count] {
                    if let Some(index) = child.as_leaf() {
                        found[at as usize % ROUND] += 1;
                        let candidate = [batch[at as usize], index];
                        out.push_if(candidate, (rules.reports)(candidate))?;
                    } else {
                        pending.push((child, at));
                    }
                }
            }
            for (&query, _) in batch.iter().zip(found).filter(|&(_, found)| found > most) {
                rules.search_by_shape.map_or(Ok(()), |search| search(query, out))?;
            }
        }
        Ok(waste)
    }
}
