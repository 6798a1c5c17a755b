//! The ray of a query, and its passage through the slabs that make up a box.

use crate::check;
use crate::error::Result;
use crate::math::fast_min;
use crate::math::tolerance::{F32_ROUNDING, F64_ROUNDING};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
}

/// Which hits of a ray count.
#[derive(Clone, Copy)]
pub struct RayRules {
    pub max_distance: f64,
    /// Whether a solid or a triangle that the ray starts in is hit at 0, or ignored.
    pub hit_inside: bool,
    /// Whether a triangle is hit from behind too.
    pub backfaces: bool,
}

/// Where a ray enters a shape.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceHit {
    pub distance: f64,
    /// Of length 1, facing the ray.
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

    /// Enters the solid that lies within each slab: a unit normal, and how far it reaches from `centre` either way.
    pub(super) fn enter_slabs(&self, centre: DVec3, slabs: &[(DVec3, f64)]) -> Option<SurfaceHit> {
        let noise = F64_ROUNDING * (self.origin.abs() + centre.abs()).element_sum();
        let mut entry = SurfaceHit { distance: 0.0, normal: -self.direction };
        let mut exit = f64::INFINITY;
        for &(normal, half) in slabs {
            let (middle, start, rate) = (normal.dot(centre), normal.dot(self.origin), normal.dot(self.direction));
            if rate.abs() <= F64_ROUNDING {
                // A ray along a face hits, though storing the face as float32 has moved it.
                if (middle - start).abs() > half + F32_ROUNDING * (half + normal.abs().dot(centre.abs())) + noise {
                    return None;
                }
                continue;
            }
            // The face is found first, so that boxes of any depth that share it tie.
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
