//! Builds the hierarchy from the top, by the surface area heuristic over bins (Wald, 2007).

use super::node::Child;
use super::{Hook, Node, Tree};
use crate::math::Bounds;
use std::ops::Range;

const BINS: usize = 8;
/// Fewer items than this are split on their longest axis, without trying the others.
const FEW: usize = 16;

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

/// Reorders two or more items into two parts, neither empty. Returns the length of the first, and the area of each.
fn split(items: &mut [Item]) -> (usize, [f32; 2]) {
    let centres = items.iter().fold(Bounds::EMPTY, |all, item| {
        let centre = item.bounds.centre();
        all.union(&Bounds { min: centre, max: centre })
    });
    let scale = BINS as f32 / centres.size();
    let bin_of = |item: &Item, axis: usize| {
        (((item.bounds.centre()[axis] - centres.min[axis]) * scale[axis]) as usize).min(BINS - 1)
    };
    let longest = centres.size().max_position();
    let mut best = Cut { cost: f32::INFINITY, axis: 0, boundary: 0, areas: [0.0; 2] };
    for axis in if items.len() < FEW { longest..longest + 1 } else { 0..3 } {
        let mut bins = [Bin::EMPTY; BINS];
        for item in items.iter() {
            let bin = &mut bins[bin_of(item, axis)];
            *bin = bin.join(&Bin { bounds: item.bounds, count: 1 });
        }
        best.improve(&bins, axis);
    }
    if best.boundary == 0 {
        return (items.len() / 2, best.areas);
    }
    let mut first_part = 0;
    for at in 0..items.len() {
        let belongs = bin_of(&items[at], best.axis) < best.boundary;
        items.swap(first_part, at);
        first_part += usize::from(belongs);
    }
    (first_part, best.areas)
}

struct Cut {
    cost: f32,
    axis: usize,
    /// The first bin of the second part. It stays 0 if all the items are in one bin.
    boundary: usize,
    areas: [f32; 2],
}

impl Cut {
    /// Moves to the cheapest boundary between these bins, if that is cheaper.
    fn improve(&mut self, bins: &[Bin; BINS], axis: usize) {
        let mut above = *bins;
        for bin in (0..BINS - 1).rev() {
            above[bin] = above[bin].join(&above[bin + 1]);
        }
        let mut below = Bin::EMPTY;
        for boundary in 1..BINS {
            below = below.join(&bins[boundary - 1]);
            let above = &above[boundary];
            let areas = [below.bounds.half_area(), above.bounds.half_area()];
            let cost = areas[0] * below.count as f32 + areas[1] * above.count as f32;
            if below.count > 0 && above.count > 0 && cost < self.cost {
                *self = Self { cost, axis, boundary, areas };
            }
        }
    }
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
}
