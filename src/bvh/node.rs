use super::{Aabb4, NodeLane};
use crate::math::Aabb;

/// A node index, a leaf index, or none.
#[derive(Clone, Copy)]
pub struct Child(pub(super) u32);

pub enum Link {
    Node(usize),
    Leaf(u32),
}

impl Child {
    const LEAF: u32 = 1 << 31;
    pub const NONE: Self = Self(0);

    pub fn leaf(index: u32) -> Self {
        Self(index | Self::LEAF)
    }

    pub fn node(node: usize) -> Self {
        Self(node as u32)
    }

    #[inline]
    pub fn link(self) -> Option<Link> {
        self.as_leaf().map(Link::Leaf).or((self.0 != Self::NONE.0).then_some(Link::Node(self.as_node())))
    }

    pub fn as_leaf(self) -> Option<u32> {
        (self.0 >= Self::LEAF).then_some(self.0 & !Self::LEAF)
    }

    pub fn as_node(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Node {
    /// A lane with no child has an empty AABB.
    pub(super) boxes: Aabb4,
    pub(super) children: [Child; 4],
    pub(super) parent: NodeLane,
    /// Half the surface area when the node was built, or last gained a leaf.
    pub(super) built_area: f32,
    /// The fraction of this node's visits that a rebuild would save, assuming visits are proportional to surface area.
    pub(super) waste: f32,
}

const _: () = assert!(size_of::<Node>() == 128);

impl Node {
    pub(super) fn new(parent: NodeLane) -> Self {
        Self { boxes: Aabb4::empty(), children: [Child::NONE; 4], parent, built_area: 0.0, waste: 0.0 }
    }

    pub(super) fn attach(&mut self, lane: usize, child: Child, aabb: &Aabb) {
        self.children[lane] = child;
        self.boxes.set(lane, aabb);
    }

    /// Returns the union of the children's AABBs, and updates `waste` from how much it has grown since the build.
    pub(super) fn refit_aabb(&mut self) -> Aabb {
        let aabb = self.boxes.union();
        let area = aabb.half_area();
        self.waste = if area > self.built_area { 1.0 - self.built_area / area } else { 0.0 };
        aabb
    }
}
