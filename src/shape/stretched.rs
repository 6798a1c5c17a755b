//! The convex shapes that are a unit solid under a transform: cones, ellipsoids, and all that have rounded edges.

use super::{Geometry, Instance, Ray, Sphere, SurfaceHit};
use crate::math::tolerance::{F32_ROUNDING, MIN_DETERMINANT};
use crate::math::{column_lengths, unit};
use glam::{DAffine3, DMat3, DVec3};

/// All but a hull just fit in the cube from −1 to 1, and are round about the y axis.
#[derive(Clone, Copy)]
pub enum Core<'a> {
    Cube,
    Cylinder,
    /// Its tip is up.
    Cone,
    Ball,
    Hull(&'a Geometry),
}

#[derive(Clone)]
pub struct Stretched<'a> {
    pub core: Core<'a>,
    pub frame: DAffine3,
    /// The rounding, in the world.
    pub radius: f64,
}

impl Stretched<'_> {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.frame.matrix3.transpose_mul_vec3(direction);
        let rim = || unit(local.with_y(0.0)).unwrap_or_default();
        self.frame.transform_point3(match self.core {
            Core::Cube => local.signum(),
            Core::Cylinder => rim().with_y(local.y.signum()),
            Core::Cone => Some(rim().with_y(-1.0)).filter(|base| base.dot(local) > local.y).unwrap_or(DVec3::Y),
            Core::Ball => unit(local).unwrap_or(DVec3::X),
            Core::Hull(geometry) => return Instance { geometry, frame: self.frame }.support(direction),
        })
    }

    pub fn centre(&self) -> DVec3 {
        match self.core {
            Core::Hull(geometry) => Instance { geometry, frame: self.frame }.centre(),
            Core::Cube | Core::Cylinder | Core::Cone | Core::Ball => self.frame.translation,
        }
    }

    /// Whether [`Self::cast`] applies: the shape is a cone or an ellipsoid that is neither rounded nor flat.
    pub fn is_quadric(&self) -> bool {
        let matrix = &self.frame.matrix3;
        let lengths = column_lengths(matrix);
        matches!(self.core, Core::Cone | Core::Ball)
            && self.radius == 0.0
            && matrix.determinant().abs() > MIN_DETERMINANT * lengths.element_product()
            && lengths.min_element() > MIN_DETERMINANT * lengths.max_element()
    }

    /// Where a ray that starts outside first meets the shape.
    pub fn cast(&self, ray: &Ray) -> Option<SurfaceHit> {
        let inverse: DMat3 = self.frame.matrix3.inverse();
        let velocity = inverse * ray.direction;
        let speed = velocity.length();
        let local = Ray { origin: inverse * (ray.origin - self.frame.translation), direction: velocity / speed };
        let SurfaceHit { distance, normal } = if matches!(self.core, Core::Cone) {
            enter_cone(&local)?
        } else {
            Sphere { centre: DVec3::ZERO, radius: 1.0 }.cast(&local)?
        };
        let normal = unit(inverse.transpose_mul_vec3(normal)).unwrap_or(-ray.direction);
        Some(SurfaceHit { distance: distance / speed, normal })
    }
}

/// The normal of the hit has any length.
fn enter_cone(ray: &Ray) -> Option<SurfaceHit> {
    // The quadratic is solved from the ray's nearest point to the cone, where its terms do not cancel.
    let (skipped, direction) = (-ray.origin.dot(ray.direction), ray.direction);
    let start = ray.at(skipped);
    // The side is where x² + z² = ((1 − y) / 2)².
    let form = |a: DVec3, b: DVec3| a.x * b.x + a.z * b.z - a.y * b.y / 4.0;
    let from_tip = start - DVec3::Y;
    let (a, b, c) = (form(direction, direction), form(direction, from_tip), form(from_tip, from_tip));
    let discriminant = b * b - a * c;
    // A ray through the tip or along the rim must hit, even though rounding to float32 has moved those.
    let slack = 4.0 * F32_ROUNDING;
    let side = (discriminant >= -slack * slack).then(|| {
        // This is the root at which the form falls through zero. Each way of writing it is stable for one sign of `b`.
        let root = discriminant.max(0.0).sqrt();
        let travel = if b < 0.0 { c / (root - b) } else { -(b + root) / a };
        let point = from_tip + direction * travel;
        let normal = if point.y < -slack { point.with_y(-point.y / 4.0) } else { -direction };
        (-2.0 - slack..=slack).contains(&point.y).then_some((travel, normal))
    });
    let base = (direction.y > 0.0)
        .then(|| (-1.0 - start.y) / direction.y)
        .filter(|&travel| (start + direction * travel).with_y(0.0).length() <= 1.0 + slack);
    let (travel, normal) = base.map(|travel| (travel, DVec3::NEG_Y)).or(side.flatten())?;
    (skipped + travel >= 0.0).then_some(SurfaceHit { distance: skipped + travel, normal })
}
