//! Builds a BVH from the top down.

use super::node::Child;
use super::split::{Item, split};
use super::{Bvh, Node, NodeLane, Placed};
use crate::error::Result;
use crate::memory;
use std::ops::Range;

impl Bvh {
    /// Builds a BVH, and tells `placed` where each item went.
    pub fn build(mut items: Vec<Item>, placed: Placed) -> Result<Self> {
        let mut nodes = memory::with_capacity(max_nodes(items.len()), "step")?;
        let mut pending = vec![(0..items.len(), NodeLane::NONE)];
        while let Some((range, parent)) = pending.pop() {
            let at = nodes.len();
            let mut node = Node::new(parent);
            for (lane, part) in split_in_four(&mut items, range).into_iter().enumerate() {
                if let [item] = &items[part.clone()] {
                    node.attach(lane, Child::leaf(item.index()), &item.aabb());
                    placed(item.index(), NodeLane::new(at, lane));
                } else if !part.is_empty() {
                    pending.push((part, NodeLane::new(at, lane)));
                }
            }
            nodes.push(node);
        }
        let mut bvh = Self { nodes, free: None };
        bvh.link_upwards();
        Ok(bvh)
    }

    /// For a tree that will never change.
    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    fn link_upwards(&mut self) {
        for at in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[at];
            let (parent, aabb) = (node.parent, node.refit_aabb());
            (node.built_area, node.waste) = (aabb.half_area(), 0.0);
            if parent != NodeLane::NONE {
                let (parent, lane) = parent.split();
                self.nodes[parent].attach(lane, Child::node(at), &aabb);
            }
        }
    }
}

/// A typical tree has half as many nodes as leaves. The worst case is 4 for 6: a node over three nodes of two leaves.
pub(super) fn max_nodes(boxes: usize) -> usize {
    2 * boxes / 3 + 2
}

/// Splits a range up to three times, taking the part with the largest area first. Unused parts are empty.
#[inline(never)]
pub(super) fn split_in_four(items: &mut [Item], range: Range<usize>) -> [Range<usize>; 4] {
    if range.len() <= 4 {
        return std::array::from_fn(|lane| {
            (range.start + lane).min(range.end)..(range.start + lane + 1).min(range.end)
        });
    }
    let (mut parts, mut areas, mut new) = ([range, 0..0, 0..0, 0..0], [0_f32; 4], 1);
    while let Some(widest) = next_to_split(&parts[..new], &areas) {
        let Range { start, end } = parts[widest];
        let (length, [first, second]) = split(&mut items[start..end]);
        (parts[widest], parts[new]) = (start..start + length, start + length..end);
        (areas[widest], areas[new]) = (first, second);
        new += 1;
    }
    parts
}

/// A part of up to four items fills one child node, so it is split only if all its items fit in this node as leaves.
#[inline(never)]
fn next_to_split(parts: &[Range<usize>], areas: &[f32]) -> Option<usize> {
    let free_lanes = 4 - parts.len();
    let widest = (0..parts.len()).filter(|&part| parts[part].len() > 4).max_by_key(|&part| areas[part].to_bits());
    let fitting = || parts.iter().position(|part| (2..free_lanes + 2).contains(&part.len()));
    widest.filter(|_| free_lanes > 0).or_else(fitting)
}
