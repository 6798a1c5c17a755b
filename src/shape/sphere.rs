use super::{Crossing, Ray};
use crate::math::tolerance::{NOISE, STORED};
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

    pub fn cast(&self, ray: &Ray) -> Option<Crossing> {
        let (abreast, half_chord, normal) = self.chord(ray)?;
        (abreast > 0.0).then(|| Crossing { distance: (abreast - half_chord).max(0.0), normal })
    }

    /// The chord that a ray's line cuts: the distance to its middle, half its length, and the normal at its start.
    ///
    /// It measures by how much the ray misses the centre. The textbook discriminant cancels for a distant ray.
    pub(super) fn chord(&self, ray: &Ray) -> Option<(f64, f64, DVec3)> {
        let start = ray.origin - self.centre;
        let abreast = -start.dot(ray.direction);
        let miss = start + ray.direction * abreast;
        let widest = self.radius * (1.0 + STORED) + NOISE * abreast;
        if miss.length_squared() > widest * widest {
            return None;
        }
        let half_chord = (self.radius * self.radius - miss.length_squared()).max(0.0).sqrt();
        let outwards = if self.radius > NOISE * abreast { miss - ray.direction * half_chord } else { DVec3::ZERO };
        Some((abreast, half_chord, unit(outwards).unwrap_or(-ray.direction)))
    }
}
