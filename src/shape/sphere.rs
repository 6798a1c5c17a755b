use super::{Ray, SurfaceHit};
use crate::math::tolerance::{F32_ROUNDING, F64_ROUNDING};
use crate::math::unit;
use glam::DVec3;

#[derive(Clone, Debug)]
pub struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
}

impl Sphere {
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        let away = point - self.centre;
        if !surface && away.length() <= self.radius {
            return point;
        }
        self.centre + unit(away).unwrap_or(DVec3::X) * self.radius
    }

    pub fn cast(&self, ray: &Ray) -> Option<SurfaceHit> {
        let (to_middle, half_chord, normal) = self.chord(ray)?;
        (to_middle > 0.0).then(|| SurfaceHit { distance: (to_middle - half_chord).max(0.0), normal })
    }

    /// The chord that a ray's line cuts: the distance to its middle, half its length, and the normal at its start.
    ///
    /// It uses the line's distance from the centre, because the usual discriminant cancels badly for a distant ray.
    pub(super) fn chord(&self, ray: &Ray) -> Option<(f64, f64, DVec3)> {
        let start = ray.origin - self.centre;
        let to_middle = -start.dot(ray.direction);
        let miss = start + ray.direction * to_middle;
        let widest = self.radius * (1.0 + F32_ROUNDING) + F64_ROUNDING * to_middle;
        if miss.length_squared() > widest * widest {
            return None;
        }
        let half_chord = (self.radius * self.radius - miss.length_squared()).max(0.0).sqrt();
        let outwards =
            if self.radius > F64_ROUNDING * to_middle { miss - ray.direction * half_chord } else { DVec3::ZERO };
        Some((to_middle, half_chord, unit(outwards).unwrap_or(-ray.direction)))
    }
}
