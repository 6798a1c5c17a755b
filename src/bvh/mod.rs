//! A bounding volume hierarchy (BVH) with four children per node. A leaf is an AABB and an index.

mod boxes;
mod build;
mod node;
mod search;
mod split;
mod traverse;

pub use boxes::{AabbTransform, BvhQuery, BvhRay};
pub use search::Scratch;
pub use split::Item;
pub use traverse::{DistanceMetric, STOP, Visit, scan};

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use boxes::Aabb4;
use node::{Child, Node};

/// The location of a child, packed as its parent's index times four plus its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeLane(u32);

impl NodeLane {
    pub const NONE: Self = Self(u32::MAX);

    fn new(node: usize, lane: usize) -> Self {
        Self((4 * node + lane) as u32)
    }

    fn split(self) -> (usize, usize) {
        (self.0 as usize / 4, self.0 as usize % 4)
    }
}

/// A tree, plus overflow nodes for the leaves added since it was built. Every query scans all the overflow nodes.
#[derive(Default)]
pub struct Bvh {
    /// The tree's nodes, each before its children, followed by the overflow nodes.
    nodes: Vec<Node>,
    built_nodes: usize,
    overflow_leaves: usize,
}

impl Bvh {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The index of every leaf, including tombstones.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().flat_map(|node| &node.children).filter_map(|child| child.as_leaf())
    }

    pub fn overflow_nodes(&self) -> usize {
        self.nodes.len() - self.built_nodes
    }

    pub fn append_leaf(&mut self, index: u32, aabb: &Aabb) -> Result<NodeLane> {
        let (node, lane) = (self.built_nodes + self.overflow_leaves / 4, self.overflow_leaves % 4);
        if lane == 0 {
            memory::reserve(&mut self.nodes, node + 1, "step")?;
            self.nodes.push(Node::new(NodeLane::NONE));
        }
        self.nodes[node].attach(lane, Child::leaf(index), aabb);
        self.overflow_leaves += 1;
        Ok(NodeLane::new(node, lane))
    }

    /// Sets a leaf's AABB and refits its ancestors. An empty AABB leaves a tombstone, which no query finds.
    pub fn set_leaf_aabb(&mut self, mut location: NodeLane, mut aabb: Aabb) {
        while location != NodeLane::NONE {
            let (node, lane) = location.split();
            let node = &mut self.nodes[node];
            node.boxes.set(lane, &aabb);
            (location, aabb) = (node.parent, node.refit_aabb());
        }
    }

    /// Recomputes every AABB without changing the tree's structure.
    pub fn refit(&mut self, aabb_of: impl Fn(u32) -> Aabb) {
        for at in (0..self.nodes.len()).rev() {
            let node = &mut self.nodes[at];
            for (lane, child) in node.children.into_iter().enumerate() {
                if let Some(index) = child.as_leaf() {
                    node.boxes.set(lane, &aabb_of(index));
                }
            }
            let (parent, aabb) = (node.parent, node.refit_aabb());
            if parent != NodeLane::NONE {
                let (parent, lane) = parent.split();
                self.nodes[parent].boxes.set(lane, &aabb);
            }
        }
    }

    /// The nodes that a traversal starts from: the root and the overflow nodes.
    #[inline(always)]
    fn roots(&self) -> impl Iterator<Item = usize> {
        let last_built = self.built_nodes.saturating_sub(1);
        (last_built..self.nodes.len()).map(move |node| if node == last_built { 0 } else { node })
    }
}
