//! Walks of the tree. Each returns how many of its visits to the hierarchy a fresh one would have spared.

use super::node::Child;
use super::{Node, RayLanes, Tree};

/// The visits that are made together. None waits for another's result, so their cache misses overlap.
const ROUND: usize = 64;

/// Reusable memory.
#[derive(Default)]
pub struct Scratch {
    /// The children that a probe has yet to visit.
    pending: Vec<(Child, u32)>,
    /// The children that a ray has yet to visit, and how far along it each begins.
    crossed: Vec<(Child, f32)>,
}

impl Tree {
    /// Reports each probe with each box that `select` picks for it, as a bit for each child, on all the way down.
    pub fn search<E>(
        &self,
        Scratch { pending, .. }: &mut Scratch,
        probes: &[u32],
        select: impl Fn(&Node, u32) -> u32,
        report: &mut dyn FnMut(u32, u32) -> Result<(), E>,
    ) -> Result<f64, E> {
        let (mut waste, mut picked) = (0.0, [(Child::NONE, 0); 4 * ROUND]);
        pending.clear();
        for (root, probes) in self.roots().flat_map(|root| probes.chunks(ROUND).map(move |probes| (root, probes))) {
            pending.extend(probes.iter().map(|&probe| (Child::node(root), probe)));
            while !pending.is_empty() {
                let (mut count, left) = (0, pending.len().saturating_sub(ROUND));
                for &(child, probe) in &pending[left..] {
                    let node = &self.nodes[child.as_node()];
                    waste += f64::from(node.waste);
                    let mask = select(node, probe);
                    for (lane, &child) in node.children.iter().enumerate() {
                        picked[count % (4 * ROUND)] = (child, probe);
                        count += (mask >> lane & 1) as usize;
                    }
                }
                pending.truncate(left);
                for &(child, probe) in &picked[..count] {
                    match child.as_leaf() {
                        Some(index) => report(probe, index)?,
                        None => pending.push((child, probe)),
                    }
                }
            }
        }
        Ok(waste)
    }

    /// Visits the boxes that a ray enters within `reach`, the nearer first. Each visit returns the new reach.
    pub fn cast(
        &self,
        Scratch { crossed: stack, .. }: &mut Scratch,
        ray: &RayLanes,
        mut reach: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) -> f32 {
        let mut waste = 0.0;
        stack.clear();
        for root in self.roots() {
            stack.push((Child::node(root), 0.0));
            while let Some((child, distance)) = stack.pop() {
                if distance > reach {
                    continue;
                }
                if let Some(index) = child.as_leaf() {
                    reach = visit(index);
                    continue;
                }
                let node = &self.nodes[child.as_node()];
                waste += node.waste;
                let (crossed, distances) = node.crossed_by(ray, reach);
                let siblings = stack.len();
                for lane in lanes_of(crossed) {
                    push_under_nearer(stack, siblings, (node.children[lane], distances[lane]));
                }
            }
        }
        waste
    }
}

#[inline]
fn push_under_nearer(stack: &mut Vec<(Child, f32)>, siblings: usize, item: (Child, f32)) {
    let mut place = stack.len();
    stack.push(item);
    while place > siblings && stack[place - 1].1 < item.1 {
        stack.swap(place - 1, place);
        place -= 1;
    }
}

#[inline]
fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % 4);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
