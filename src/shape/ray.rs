//! The ray of a query, and its passage through the slabs that make up a box.

use crate::check;
use crate::error::Result;
use crate::math::tolerance::{NOISE, STORED};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
}

/// Where a ray enters a shape.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub distance: f64,
    /// Of length 1, facing the ray.
    pub normal: DVec3,
}

impl Ray {
    pub fn checked(origin: DVec3, direction: DVec3) -> Result<Self> {
        let origin = check::point(origin, "origin")?;
        check::direction(direction.as_vec3(), "direction")?;
        Ok(Self { origin, direction: direction / direction.length() })
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Enters the solid that lies within each slab: a unit normal, and how far it reaches from `centre` either way.
    pub(super) fn enter_slabs(&self, centre: DVec3, slabs: &[(DVec3, f64)]) -> Option<Crossing> {
        let start = self.origin - centre;
        let noise = NOISE * start.abs().element_sum();
        let mut entry = Crossing { distance: 0.0, normal: -self.direction };
        let mut exit = f64::INFINITY;
        for &(normal, half) in slabs {
            let (height, rate) = (normal.dot(start), normal.dot(self.direction));
            if rate.abs() <= NOISE {
                // A ray along a face hits, though storing the face as float32 has moved it.
                if height.abs() > half + STORED * (half + normal.abs().dot(centre.abs())) + noise {
                    return None;
                }
                continue;
            }
            let ahead = -height * rate.signum();
            let distance = (ahead - half) / rate.abs();
            if distance > entry.distance {
                entry = Crossing { distance, normal: normal * -rate.signum() };
            }
            exit = exit.min((ahead + half + noise) / rate.abs());
        }
        (entry.distance <= exit).then_some(entry)
    }
}
