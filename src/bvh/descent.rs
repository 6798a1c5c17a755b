//! The traversal of a tree that is not a [`Bvh`](super::Bvh), such as that of a grid, which works out its own boxes.

use super::traverse::{VISITED, widened};
use super::{Aabb4, DistanceMetric, Visit};
use glam::Vec4;

/// The state of one traversal. The tree does the recursion, and this orders and culls each node's children.
pub struct Descent<'a, M> {
    metric: &'a M,
    visit: Visit<'a>,
    cutoff: f32,
}

impl<'a, M: DistanceMetric> Descent<'a, M> {
    pub fn new(metric: &'a M, cutoff: f64, visit: Visit<'a>) -> Self {
        Self { metric, visit, cutoff: widened(cutoff) }
    }

    /// Calls `enter` with the lane and the distance of each box that is within the cutoff, the nearest first.
    #[inline(always)]
    pub fn each(&mut self, boxes: &Aabb4, mut enter: impl FnMut(&mut Self, usize, f32)) {
        let mut distances = Vec4::from_array(self.metric.distances(boxes, 0).into());
        while distances.cmple(Vec4::splat(self.cutoff)).any() {
            let nearest = Vec4::splat(distances.min_element());
            let lane = distances.cmpeq(nearest).bitmask().trailing_zeros() as usize % 4;
            distances = distances.max(VISITED[lane]);
            enter(self, lane, nearest.x);
        }
    }

    /// Visits a leaf, unless the cutoff has since come below its distance.
    #[inline]
    pub fn visit(&mut self, index: u32, distance: f32) {
        if distance <= self.cutoff {
            self.cutoff = widened((self.visit)(index, distance));
        }
    }
}
