//! A bounding-volume tree with four children a node. It knows only boxes and their indices.

mod boxes;
mod build;
mod descend;
mod node;
mod search;
mod split;

pub use boxes::{Carry, Probe, RayLanes};
pub use descend::{DONE, Measure, Visit, scan};
pub use search::Scratch;
pub use split::Item;

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use boxes::Boxes;
use node::{Child, Node};

/// Where a child hangs: its node times four, plus its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook(u32);

impl Hook {
    pub const NONE: Self = Self(u32::MAX);

    fn new(node: usize, lane: usize) -> Self {
        Self((4 * node + lane) as u32)
    }

    fn split(self) -> (usize, usize) {
        (self.0 as usize / 4, self.0 as usize % 4)
    }
}

/// A built hierarchy, and the loose boxes added since, which every search scans.
#[derive(Default)]
pub struct Bvh {
    /// The hierarchy, each node before its children; then the loose boxes, four to a node.
    nodes: Vec<Node>,
    built_nodes: usize,
    loose_boxes: usize,
}

impl Bvh {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Of every box, tombstones included.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().flat_map(|node| &node.children).filter_map(|child| child.as_leaf())
    }

    pub fn loose_nodes(&self) -> usize {
        self.nodes.len() - self.built_nodes
    }

    pub fn add_loose(&mut self, index: u32, bounds: &Aabb) -> Result<Hook> {
        let (node, lane) = (self.built_nodes + self.loose_boxes / 4, self.loose_boxes % 4);
        if lane == 0 {
            memory::reserve(&mut self.nodes, node + 1, "step")?;
            self.nodes.push(Node::new(Hook::NONE));
        }
        self.nodes[node].attach(lane, Child::leaf(index), bounds);
        self.loose_boxes += 1;
        Ok(Hook::new(node, lane))
    }

    /// Changes one box and those above it. Empty bounds leave a tombstone that no search finds.
    pub fn set_box(&mut self, mut hook: Hook, mut bounds: Aabb) {
        while hook != Hook::NONE {
            let (node, lane) = hook.split();
            let node = &mut self.nodes[node];
            node.boxes.set(lane, &bounds);
            (hook, bounds) = (node.parent, node.measure());
        }
    }

    /// Changes every box, and keeps the hierarchy.
    pub fn refit(&mut self, bounds_of: impl Fn(u32) -> Aabb) {
        for at in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[at];
            for (lane, child) in node.children.into_iter().enumerate() {
                if let Some(index) = child.as_leaf() {
                    node.boxes.set(lane, &bounds_of(index));
                }
            }
            let (parent, bounds) = (node.parent, node.measure());
            if parent != Hook::NONE {
                let (parent, lane) = parent.split();
                self.nodes[parent].boxes.set(lane, &bounds);
            }
        }
    }

    /// The nodes that a search starts from: the first, and the loose ones.
    #[inline(always)]
    fn roots(&self) -> impl Iterator<Item = usize> {
        let last_built = self.built_nodes.saturating_sub(1);
        (last_built..self.nodes.len()).map(move |node| if node == last_built { 0 } else { node })
    }
}
