use super::{Crossing, Ray};
use crate::math::tolerance::{NOISE, STORED};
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
        self.centre + away.normalize_or(DVec3::X) * self.radius
    }

    /// Measures by how much the ray misses the centre. The textbook discriminant cancels for a distant ray.
    pub fn cast(&self, ray: &Ray) -> Option<Crossing> {
        let start = ray.origin - self.centre;
        let abreast = -start.dot(ray.direction);
        let miss = start + ray.direction * abreast;
        let widest = self.radius * (1.0 + STORED) + NOISE * abreast;
        if abreast <= 0.0 || miss.length_squared() > widest * widest {
            return None;
        }
        let half_chord = (self.radius * self.radius - miss.length_squared()).max(0.0).sqrt();
        let outwards = if self.radius > NOISE * abreast { miss - ray.direction * half_chord } else { DVec3::ZERO };
        Some(Crossing { distance: (abreast - half_chord).max(0.0), normal: outwards.normalize_or(-ray.direction) })
    }
}
