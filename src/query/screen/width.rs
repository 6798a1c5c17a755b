//! Whether a collider's picture is narrow.

use super::Screen;
use super::cut::Cut;
use crate::collide::Body;
use glam::DVec2;

const MAX_ROUNDS: usize = 12;
/// Each step of the search for an extreme point of a picture about squares its error.
const STEPS: usize = 4;

impl Screen<'_> {
    /// Whether the picture fits between two parallel lines that are less than `width` apart.
    pub(super) fn is_narrower_than(&self, body: &Body, width: f64) -> bool {
        match body {
            Body::Convex(body) => Cut::of_body(body, &self.planes, |cut| self.fits(cut, width)),
            Body::Composite(body) => Cut::new(&|way| body.shape.support(way), &body.aabb, body.tolerance, &self.planes)
                .map(|cut| self.fits(&cut, width)),
            Body::Unbounded(_) => None,
        }
        .unwrap_or(false)
    }

    /// It measures the picture across the direction in which the points that it has found so far are narrowest.
    fn fits(&self, cut: &Cut, width: f64) -> bool {
        let mut points = vec![self.project(cut.support(self.near_plane().inwards)).0];
        let mut axis = DVec2::X;
        for _ in 0..MAX_ROUNDS {
            let mut ends = [points[0]; 2];
            for _ in 0..STEPS {
                let farther = |way: DVec2, end: DVec2| self.project(cut.support(self.gradient(way, way.dot(end)))).0;
                ends = [farther(axis, ends[0]), farther(-axis, ends[1])];
                if axis.dot(ends[0] - ends[1]) >= width {
                    break;
                }
            }
            if axis.dot(ends[0] - ends[1]) < width {
                return true;
            }
            points.extend(ends);
            let Some(narrowest) = narrowest_axis(&points, width) else { break };
            axis = narrowest;
        }
        false
    }
}

/// None unless the points are narrower than `width` along it. The narrowest axis is across the line through two of them.
fn narrowest_axis(points: &[DVec2], mut width: f64) -> Option<DVec2> {
    let mut narrowest = None;
    for (at, &from) in points.iter().enumerate() {
        for axis in points[..at].iter().filter_map(|&to| (to - from).perp().try_normalize()) {
            let heights = points.iter().map(|point| point.dot(axis));
            let (low, high) =
                heights.fold((f64::MAX, f64::MIN), |(low, high), height| (low.min(height), high.max(height)));
            if high - low < width {
                (width, narrowest) = (high - low, Some(axis));
            }
        }
    }
    narrowest
}
