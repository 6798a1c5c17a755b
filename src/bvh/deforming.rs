//! A BVH whose leaves have moved since it was built: refitted as a whole, or bounded afresh as a traversal reaches each node.

use super::{Aabb4, Bvh, DistanceMetric, Link, Visit};
use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use wide::f32x4;

impl Bvh {
    /// Like [`Self::traverse`], but it takes each child's AABB from `bound` instead of from the tree.
    pub fn traverse_with_bounds(
        &self,
        metric: &dyn DistanceMetric,
        bound: &dyn Fn(Link) -> Aabb,
        cutoff: f64,
        visit: Visit,
    ) {
        let metric: &dyn DistanceMetric = &Rebounded { bvh: self, metric, bound };
        self.traverse(&metric, None, cutoff, visit);
    }

    /// A copy with new AABBs for its leaves, which `bound_leaves` gives four at a time. The tree must be as it was built,
    /// with each node before its children.
    pub fn refitted(&self, bound_leaves: impl FnMut([u32; 4]) -> Aabb4) -> Result<Self> {
        let mut nodes = memory::with_capacity(self.nodes.len(), "shape")?;
        nodes.extend_from_slice(&self.nodes);
        Ok(Self { nodes, free: None }.rebounded(bound_leaves))
    }

    /// [`Self::refitted`], in place.
    pub fn rebounded(self, mut bound_leaves: impl FnMut([u32; 4]) -> Aabb4) -> Self {
        let mut nodes = self.nodes;
        for at in (0..nodes.len()).rev() {
            let children = nodes[at].children;
            if let Some(spare) = children.iter().find_map(|child| child.as_leaf()) {
                nodes[at].boxes = bound_leaves(children.map(|child| child.as_leaf().unwrap_or(spare)));
            }
            for (lane, child) in children.into_iter().enumerate() {
                let aabb = match child.link() {
                    Some(Link::Leaf(_)) => continue,
                    Some(Link::Node(child)) => nodes[child].boxes.union(),
                    None => Aabb::EMPTY,
                };
                nodes[at].boxes.set(lane, &aabb);
            }
        }
        Self { nodes, free: None }
    }

    /// The area of the nodes for each unit of the leaves' area. It grows as leaves that share a node drift apart, and the
    /// cost of a query grows with it.
    pub fn looseness(&self) -> f32 {
        let (mut all, mut leaves) = (f32x4::ZERO, f32x4::ZERO);
        for node in &self.nodes {
            let areas = node.boxes.half_areas();
            all += areas;
            leaves += areas * f32x4::from_array(node.children.map(|child| child.as_leaf().is_some().into()));
        }
        all.to_array().iter().sum::<f32>() / leaves.to_array().iter().sum::<f32>()
    }
}

struct Rebounded<'a> {
    bvh: &'a Bvh,
    metric: &'a dyn DistanceMetric,
    bound: &'a dyn Fn(Link) -> Aabb,
}

impl DistanceMetric for Rebounded<'_> {
    fn distances(&self, _: &Aabb4, node: usize) -> f32x4 {
        let mut boxes = [Aabb::EMPTY; 4];
        for (aabb, child) in boxes.iter_mut().zip(self.bvh.nodes[node].children) {
            if let Some(link) = child.link() {
                *aabb = (self.bound)(link);
            }
        }
        self.metric.distances(&Aabb4::of(boxes.each_ref()), node)
    }
}
