//! Builds the hierarchy from the top, by the surface area heuristic over bins (Wald, 2007).

use super::node::Child;
use super::{Hook, Node, Tree};
use crate::math::Bounds;
use std::ops::Range;

const BINS: usize = 8;

pub struct Item {
    pub bounds: Bounds,
    pub index: u32,
}

impl Tree {
    /// Starts afresh with these boxes, and tells `placed` where each of them hangs.
    #[inline(never)]
    pub fn build(&mut self, mut items: Vec<Item>, placed: &mut dyn FnMut(u32, Hook)) {
        self.nodes.clear();
        let mut pending = vec![(0..items.len(), Hook::NONE)];
        while let Some((range, parent)) = pending.pop() {
            let at = self.nodes.len();
            let mut node = Node::new(parent);
            for (lane, part) in split_in_four(&mut items, range).into_iter().enumerate() {
                if let [item] = &items[part.clone()] {
                    node.attach(lane, Child::leaf(item.index), &item.bounds);
                    placed(item.index, Hook::new(at, lane));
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

/// Splits the longest part, three times over. Some parts are empty when there are fewer than four items.
fn split_in_four(items: &mut [Item], range: Range<usize>) -> [Range<usize>; 4] {
    if range.len() <= 4 {
        return std::array::from_fn(|lane| {
            (range.start + lane).min(range.end)..(range.start + lane + 1).min(range.end)
        });
    }
    let mut parts = [range, 0..0, 0..0, 0..0];
    for new in 1..4 {
        let longest = (0..new).max_by_key(|&part| { let part = &items[parts[part].clone()]; let b = part.iter().fold(Bounds::EMPTY, |all, item| all.union(&item.bounds)); (part.len() > 4, part.len() > 1, (b.half_area() * part.len() as f32).to_bits()) }).unwrap_or(0);
        let Range { start, end } = parts[longest];
        let middle = start + split(&mut items[start..end]);
        (parts[longest], parts[new]) = (start..middle, middle..end);
    }
    parts
}

/// Reorders two or more items into two parts, neither empty, and returns the length of the first.
fn split(items: &mut [Item]) -> usize {
    let centres = items.iter().fold(Bounds::EMPTY, |all, item| {
        let centre = item.bounds.centre();
        all.union(&Bounds { min: centre, max: centre })
    });
    let scale = BINS as f32 / centres.size();
    let bin_of = |item: &Item, axis: usize| (((item.bounds.centre() - centres.min) * scale)[axis] as usize).min(BINS - 1);

    let (mut least, mut best) = (f32::INFINITY, None);
    for axis in 0..3 {
        let mut bins = [Bin::EMPTY; BINS];
        for item in items.iter() {
            let bin = &mut bins[bin_of(item, axis)];
            *bin = bin.join(&Bin { bounds: item.bounds, count: 1 });
        }
        if let Some((cost, boundary)) = cheapest_boundary(&bins) && cost < least {
            (least, best) = (cost, Some((axis, boundary)));
        }
    }
    let Some((axis, boundary)) = best else { return items.len() / 2 };
    let mut first_part = 0;
    for at in 0..items.len() {
        let belongs = bin_of(&items[at], axis) < boundary;
        items.swap(first_part, at);
        first_part += usize::from(belongs);
    }
    first_part
}

/// None if all the items are in one bin.
fn cheapest_boundary(bins: &[Bin; BINS]) -> Option<(f32, usize)> {
    let mut above = *bins;
    for bin in (0..BINS - 1).rev() {
        above[bin] = above[bin].join(&above[bin + 1]);
    }
    let (mut below, mut least, mut best) = (Bin::EMPTY, f32::INFINITY, None);
    for boundary in 1..BINS {
        below = below.join(&bins[boundary - 1]);
        let cost = below.cost() + above[boundary].cost();
        if below.count > 0 && above[boundary].count > 0 && cost < least {
            (least, best) = (cost, Some(boundary));
        }
    }
    Some((least, best?))
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    fn join(&self, other: &Self) -> Self {
        Self { bounds: self.bounds.union(&other.bounds), count: self.count + other.count }
    }

    fn cost(&self) -> f32 {
        self.bounds.half_area() * self.count as f32
    }
}
