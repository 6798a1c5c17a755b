//! The ray of a query, and the slab test against a box.

use crate::check;
use crate::error::Result;
use crate::math::fast_min;
use crate::math::tolerance::{F32_ROUNDING, F64_ROUNDING};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// A unit vector.
    pub direction: DVec3,
}

/// Which hits of a ray count.
#[derive(Clone, Copy)]
pub struct RayRules {
    pub max_distance: f64,
    /// If true, a ray that starts in a solid or on a triangle hits it at distance 0. If false, the ray ignores it.
    pub hit_inside: bool,
    /// Whether a triangle is hit from behind too.
    pub backfaces: bool,
}

/// Where a ray enters a shape.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceHit {
    pub distance: f64,
    /// A unit vector that faces the ray.
    pub normal: DVec3,
}

impl Ray {
    /// None if both the direction and the distance are zero.
    #[inline(always)]
    pub fn checked(origin: DVec3, direction: DVec3, max_distance: f64) -> Result<Option<Self>> {
        let origin = check::point(origin, "origin")?;
        Ok(check::query_direction(direction, max_distance)?.map(|direction| Self { origin, direction }))
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The slab test. Each slab is a unit normal and a half thickness about `centre`.
    pub(super) fn enter_slabs(&self, centre: DVec3, slabs: &[(DVec3, f64)]) -> Option<SurfaceHit> {
        let noise = F64_ROUNDING * (self.origin.abs() + centre.abs()).element_sum();
        let mut entry = SurfaceHit { distance: 0.0, normal: -self.direction };
        let mut exit = f64::INFINITY;
        for &(normal, half) in slabs {
            let (middle, start, rate) = (normal.dot(centre), normal.dot(self.origin), normal.dot(self.direction));
            if rate.abs() <= F64_ROUNDING {
                // A ray along a face must hit, even though rounding to float32 has moved the face.
                if (middle - start).abs() > half + F32_ROUNDING * (half + normal.abs().dot(centre.abs())) + noise {
                    return None;
                }
                continue;
            }
            // The face's position is computed first, so that boxes of different depths with a common face tie exactly.
            let sign = 1_f64.copysign(rate);
            let (middle, start) = (middle * sign, start * sign);
            let distance = ((middle - half) - start) / rate.abs();
            if distance > entry.distance {
                entry = SurfaceHit { distance, normal: normal * -sign };
            }
            exit = fast_min(((middle + half) - start + noise) / rate.abs(), exit);
        }
        (entry.distance <= exit).then_some(entry)
    }
}
