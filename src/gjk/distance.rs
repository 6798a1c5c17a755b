//! The distance between two cores (Gilbert, Johnson and Keerthi, 1988).

use super::ConvexPair;
use super::simplex::Simplex;
use crate::math::tolerance::NOISE;
use glam::DVec3;

const MAX_ITERATIONS: usize = 64;

pub struct Found {
    /// The one that came nearest to the origin.
    pub simplex: Simplex,
    /// The widest gap seen across any plane, which is the least that the distance can be, and that plane's normal.
    pub least: f64,
    normal: DVec3,
    /// The largest coordinates met, which rounding errors are in proportion to.
    pub size: f64,
}

impl Found {
    /// The normal and the distance, unless the cores are too near for rounding to have left a direction.
    pub fn apart(&self) -> Option<(DVec3, f64)> {
        (self.least > 1024.0 * NOISE * self.size).then_some((self.normal, self.least))
    }
}

impl ConvexPair<'_> {
    /// With a `threshold`, it stops as soon as it knows on which side of that the distance lies.
    pub(super) fn search(&self, threshold: Option<f64>, first_direction: DVec3) -> Found {
        let mut corner = self.corner(first_direction);
        let mut simplex = Simplex::new(corner);
        let mut found = Found { simplex, least: f64::NEG_INFINITY, normal: DVec3::Y, size: 0.0 };
        let mut most = f64::INFINITY;
        for _ in 0..MAX_ITERATIONS {
            let distance = simplex.nearest.length();
            found.size = found.size.max((corner.point.abs() + corner.on_b.abs()).element_sum());
            // Once a plane parts the cores, a simplex that seems to come nearer than it is a sliver's rounding.
            if distance < found.least - NOISE * found.size {
                break;
            }
            if distance < most {
                (found.simplex, most) = (simplex, distance);
            }
            if most <= threshold.unwrap_or(NOISE * found.size) * (1.0 + NOISE) {
                break;
            }
            let normal = simplex.nearest / -distance;
            corner = self.corner(normal);
            if -corner.point.dot(normal) > found.least {
                (found.normal, found.least) = (normal, -corner.point.dot(normal));
            }
            if found.least > threshold.unwrap_or(most - NOISE * found.size) {
                break;
            }
            simplex.add(corner);
        }
        found
    }
}
