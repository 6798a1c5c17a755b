//! Walks of the tree. Each returns how many of its visits to the hierarchy a fresh one would have spared.

use super::node::Child;
use super::{Node, RayLanes, Tree};

/// Reusable memory: the children still to visit, and how far along a ray each begins.
#[derive(Default)]
pub struct Stack(Vec<(Child, f32)>);

impl Tree {
    /// Visits the boxes that `select` picks, as a bit for each child of a node, on all the way down to them.
    #[inline]
    pub fn search<E>(
        &self,
        Stack(stack): &mut Stack,
        select: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(u32) -> Result<(), E>,
    ) -> Result<f32, E> {
        let mut waste = 0.0;
        stack.clear();
        for root in self.roots() {
            let mut next = Some(root);
            while let Some(node) = next.map(|at| &self.nodes[at]) {
                waste += node.waste;
                for lane in lanes_of(select(node)) {
                    match node.children[lane].as_leaf() {
                        Some(index) => visit(index)?,
                        None => stack.push((node.children[lane], 0.0)),
                    }
                }
                next = stack.pop().map(|(child, _)| child.as_node());
            }
        }
        Ok(waste)
    }

    /// Visits the boxes that a ray enters within `reach`, the nearer first. Each visit returns the new reach.
    pub fn cast(
        &self,
        Stack(stack): &mut Stack,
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
