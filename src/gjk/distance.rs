//! GJK: the distance between two cores (Gilbert, Johnson and Keerthi, 1988).

use super::ConvexPair;
use super::simplex::Simplex;
use crate::math::tolerance::F64_ROUNDING;
use glam::DVec3;

const MAX_ITERATIONS: usize = 64;

pub struct GjkResult {
    /// The simplex that came closest to the origin.
    pub simplex: Simplex,
    /// The largest separation found along any direction, which is a lower bound on the distance, and that direction.
    pub lower_bound: f64,
    normal: DVec3,
    /// The magnitude of the largest coordinates seen. Rounding errors are proportional to it.
    pub size: f64,
}

impl GjkResult {
    /// The normal and the distance, or None if the cores are too close for the normal to be reliable.
    pub fn separation(&self) -> Option<(DVec3, f64)> {
        (self.lower_bound > 1024.0 * F64_ROUNDING * self.size).then_some((self.normal, self.lower_bound))
    }
}

impl ConvexPair<'_> {
    /// With a `threshold`, it stops as soon as it knows whether the distance is above or below it.
    pub(super) fn gjk(&self, threshold: Option<f64>, first_direction: DVec3) -> GjkResult {
        let mut vertex = self.support(first_direction);
        let mut simplex = Simplex::new(vertex);
        let mut result = GjkResult { simplex, lower_bound: f64::NEG_INFINITY, normal: DVec3::Y, size: 0.0 };
        let mut upper_bound = f64::INFINITY;
        for _ in 0..MAX_ITERATIONS {
            let distance = simplex.nearest.length();
            result.size = result.size.max((vertex.point.abs() + vertex.on_b.abs()).element_sum());
            // A distance below the proven lower bound can only be rounding error in a degenerate simplex.
            if distance < result.lower_bound - F64_ROUNDING * result.size {
                break;
            }
            if distance < upper_bound {
                (result.simplex, upper_bound) = (simplex, distance);
            }
            if upper_bound <= threshold.unwrap_or(F64_ROUNDING * result.size) * (1.0 + F64_ROUNDING) {
                break;
            }
            let normal = simplex.nearest / -distance;
            vertex = self.support(normal);
            if -vertex.point.dot(normal) > result.lower_bound {
                (result.normal, result.lower_bound) = (normal, -vertex.point.dot(normal));
            }
            if result.lower_bound > threshold.unwrap_or(upper_bound - F64_ROUNDING * result.size) {
                break;
            }
            simplex.add(vertex);
        }
        result
    }
}
