//! Whether two convex sets meet, from their support points alone (Gilbert, Johnson and Keerthi, 1988).

mod simplex;

use crate::math::tolerance::NOISE;
use glam::DVec3;
use simplex::Simplex;

const MAX_ITERATIONS: usize = 64;

/// Whether a convex set comes within `reach` of the origin. `support` gives its farthest point in a direction.
///
/// The answer is "no" only when a separating plane has been found.
pub fn reaches_origin(support: &dyn Fn(DVec3) -> DVec3, reach: f64) -> bool {
    let mut simplex = Simplex::point(support(DVec3::ONE));
    for _ in 0..MAX_ITERATIONS {
        let distance = simplex.nearest.length();
        if distance <= reach * (1.0 + NOISE) {
            return true;
        }
        let next = support(-simplex.nearest);
        if next.dot(simplex.nearest) > reach * distance {
            return false;
        }
        simplex = simplex.with(next);
    }
    true
}
