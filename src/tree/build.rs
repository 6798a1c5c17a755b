//! Builds the hierarchy from the top.

use super::node::Child;
use super::split::{Item, split};
use super::{Hook, Node, Tree};
use std::ops::Range;

impl Tree {
    /// Starts afresh with these boxes, and tells `placed` where each of them hangs.
    #[inline(never)]
    pub fn build(&mut self, mut items: Vec<Item>, placed: &mut dyn FnMut(u32, Hook)) {
        self.nodes.clear();
        self.nodes.reserve(items.len() / 2);
        let mut pending = vec![(0..items.len(), Hook::NONE)];
        while let Some((range, parent)) = pending.pop() {
            let at = self.nodes.len();
            let mut node = Node::new(parent);
            for (lane, part) in split_in_four(&mut items, range).into_iter().enumerate() {
                if let [item] = &items[part.clone()] {
                    node.attach(lane, Child::leaf(item.index()), &item.bounds());
                    placed(item.index(), Hook::new(at, lane));
                } else if !part.is_empty() {
                    pending.push((part, Hook::new(at, lane)));
                }
            }
            self.nodes.push(node);
        }
        self.link_upwards();
        (self.built_nodes, self.loose_boxes) = (self.nodes.len(), 0);
    }

    /// For a tree that will never change.
    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    fn link_upwards(&mut self) {
        for at in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[at];
            let (parent, bounds) = (node.parent, node.measure());
            (node.built_area, node.waste) = (bounds.half_area(), 0.0);
            if parent != Hook::NONE {
                let (parent, lane) = parent.split();
                self.nodes[parent].attach(lane, Child::node(at), &bounds);
            }
        }
    }
}

/// Splits the widest part, three times over. Some parts are empty when there are fewer than four items.
fn split_in_four(items: &mut [Item], range: Range<usize>) -> [Range<usize>; 4] {
    if range.len() <= 4 {
        return std::array::from_fn(|lane| {
            (range.start + lane).min(range.end)..(range.start + lane + 1).min(range.end)
        });
    }
    let (mut parts, mut areas) = ([range, 0..0, 0..0, 0..0], [0_f32; 4]);
    for new in 1..4 {
        // A part of four or fewer fills one node as it is. No area is negative, so its bits order it.
        let rank = |&part: &usize| (parts[part].len() > 4, parts[part].len() > 1, areas[part].to_bits());
        let widest = (0..new).max_by_key(rank).unwrap_or(0);
        let Range { start, end } = parts[widest];
        let (length, [first, second]) = split(&mut items[start..end]);
        (parts[widest], parts[new]) = (start..start + length, start + length..end);
        (areas[widest], areas[new]) = (first, second);
    }
    parts
}
