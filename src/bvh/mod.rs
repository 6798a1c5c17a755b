//! A bounding volume hierarchy (BVH) with four children per node. A leaf is an AABB and an index.

mod boxes;
mod build;
mod deforming;
mod descent;
mod layout;
mod node;
mod oriented;
mod query;
mod search;
mod slabs;
mod split;
mod traverse;
mod update;

pub use boxes::{Aabb4, BvhRay};
pub use descent::Descent;
pub use node::Link;
pub use oriented::OrientedBvh;
pub use query::{BvhQuery, Distance, Metric, Placement};
pub use search::SearchRules;
pub use slabs::{Refine, Slab, Slabs};
pub use split::Item;
pub use traverse::{DistanceMetric, NodeFilter, STOP, Visit, scan};

use crate::math::Aabb;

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

/// Is told the index and the location of each leaf that is placed or relocated.
pub type Placed<'a> = &'a mut dyn FnMut(u32, NodeLane);

#[derive(Default)]
pub struct Bvh {
    /// The first is the root. A build puts each node before its children.
    nodes: Vec<Node>,
    /// The first of the nodes that removals have freed. Each names the next as its first child.
    free: Option<usize>,
}

impl Bvh {
    /// Includes the nodes that are free.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The AABB of all the leaves.
    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, |root| root.boxes.union())
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = Link> {
        self.nodes[node].children.into_iter().filter_map(Child::link)
    }

    /// The nodes from the one that holds a leaf up to the root.
    pub fn ancestors(&self, leaf: NodeLane) -> impl Iterator<Item = usize> {
        let node_of = |location: NodeLane| (location != NodeLane::NONE).then(|| location.split().0);
        std::iter::successors(node_of(leaf), move |&node| node_of(self.nodes[node].parent))
    }

    /// Visits the index of every leaf under a node.
    pub fn for_each_leaf(&self, node: usize, visit: &mut dyn FnMut(u32)) {
        for link in self.children(node) {
            match link {
                Link::Leaf(index) => visit(index),
                Link::Node(node) => self.for_each_leaf(node, visit),
            }
        }
    }
}
