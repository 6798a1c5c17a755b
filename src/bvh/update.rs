//! Changes a BVH in place: refitting, inserting and removing leaves.

use super::{Bvh, Child, Link, Node, NodeLane, Placed};
use crate::error::Result;
use crate::math::Aabb;
use crate::memory;

/// A leaf belongs elsewhere once it would make a node's area grow by more than this factor.
const MAX_GROWTH: f32 = 2.0;

impl Bvh {
    /// Recomputes every AABB without changing the tree's structure.
    pub fn refit(&mut self, aabbs: &[Aabb]) {
        if !self.nodes.is_empty() {
            self.refit_subtree(0, aabbs);
        }
    }

    /// Gives a leaf a new AABB, and refits its ancestors. Returns false, and changes nothing, if the leaf has moved so
    /// far from its siblings that it should be removed and inserted again.
    pub fn move_leaf(&mut self, leaf: NodeLane, aabb: &Aabb) -> bool {
        let (at, lane) = leaf.split();
        let node = &mut self.nodes[at];
        let mut boxes = node.boxes;
        boxes.set(lane, aabb);
        let stays = at == 0 || boxes.union().half_area() <= MAX_GROWTH * node.built_area;
        if stays {
            node.boxes = boxes;
            self.refit_upwards(at);
        }
        stays
    }

    /// Adds a leaf by descending to whichever child would grow least. Returns the number of nodes that it visited.
    pub fn insert(&mut self, index: u32, aabb: &Aabb, placed: Placed) -> Result<usize> {
        let count = self.nodes.len();
        memory::reserve(&mut self.nodes, count + 1, "step")?;
        if count == 0 {
            self.nodes.push(Node::new(NodeLane::NONE));
        }
        let (mut at, mut visits) = (0, 1);
        let location = loop {
            let node = &self.nodes[at];
            let (lane, sibling) = node.boxes.least_enlarged_by(aabb);
            let fits_inside = sibling.union(aabb).half_area() <= MAX_GROWTH * sibling.half_area();
            if let (Some(Link::Node(child)), true) = (node.children[lane].link(), fits_inside) {
                (at, visits) = (child, visits + 1);
            } else if let Some(free) = node.children.iter().position(|child| child.link().is_none()) {
                break NodeLane::new(at, free);
            } else {
                break NodeLane::new(self.push_down(NodeLane::new(at, lane), &sibling, placed), 1);
            }
        };
        self.link(location, Child::leaf(index), aabb, placed);
        let (at, _) = location.split();
        let node = &mut self.nodes[at];
        node.built_area = node.built_area.max(node.boxes.union().half_area());
        self.refit_upwards(at);
        Ok(visits)
    }

    /// A node that is left with one child is replaced by that child.
    pub fn remove(&mut self, leaf: NodeLane, placed: Placed) {
        let (mut at, lane) = leaf.split();
        let node = &mut self.nodes[at];
        node.attach(lane, Child::NONE, &Aabb::EMPTY);
        let mut left = node.children.into_iter().filter(|child| child.link().is_some());
        if let (Some(only), None, true) = (left.next(), left.next(), at != 0) {
            let (parent, aabb) = (node.parent, node.boxes.union());
            node.children[0] = Child::node(self.free.replace(at).unwrap_or(0));
            self.link(parent, only, &aabb, placed);
            at = parent.split().0;
        }
        self.refit_upwards(at);
    }

    /// Puts a new node in the place of a child, which becomes its first child. Returns the new node.
    fn push_down(&mut self, location: NodeLane, aabb: &Aabb, placed: Placed) -> usize {
        let new = self.free.unwrap_or(self.nodes.len());
        if let Some(node) = self.nodes.get_mut(new) {
            self.free = Some(node.children[0].as_node()).filter(|&next| next != 0);
            *node = Node::new(location);
        } else {
            self.nodes.push(Node::new(location));
        }
        let (at, lane) = location.split();
        let child = std::mem::replace(&mut self.nodes[at].children[lane], Child::node(new));
        self.link(NodeLane::new(new, 0), child, aabb, placed);
        new
    }

    fn link(&mut self, location: NodeLane, child: Child, aabb: &Aabb, placed: Placed) {
        let (at, lane) = location.split();
        self.nodes[at].attach(lane, child, aabb);
        match child.as_leaf() {
            Some(index) => placed(index, location),
            None => self.nodes[child.as_node()].parent = location,
        }
    }

    fn refit_upwards(&mut self, mut at: usize) {
        loop {
            let node = &mut self.nodes[at];
            let (parent, aabb) = (node.parent, node.refit_aabb());
            if parent == NodeLane::NONE {
                return;
            }
            let lane;
            (at, lane) = parent.split();
            self.nodes[at].boxes.set(lane, &aabb);
        }
    }

    fn refit_subtree(&mut self, at: usize, aabbs: &[Aabb]) -> Aabb {
        let mut boxes = [Aabb::EMPTY; 4];
        for (aabb, child) in boxes.iter_mut().zip(self.nodes[at].children) {
            match child.link() {
                Some(Link::Leaf(index)) => *aabb = aabbs[index as usize],
                Some(Link::Node(node)) => *aabb = self.refit_subtree(node, aabbs),
                None => {}
            }
        }
        let node = &mut self.nodes[at];
        node.boxes = super::Aabb4::of(boxes.each_ref());
        node.refit_aabb()
    }
}
