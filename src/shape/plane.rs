use super::{Ray, SurfaceHit};
use crate::math::tolerance::F64_ROUNDING;
use glam::DVec3;

/// A thin plane, or a half-space.
#[derive(Clone, Debug)]
pub struct Plane {
    pub anchor: DVec3,
    /// A unit vector.
    pub normal: DVec3,
    /// The tolerance of each component of the normal.
    pub normal_tolerance: DVec3,
    /// True for a half-space, which includes everything behind the plane.
    pub is_solid: bool,
}

impl Plane {
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.anchor)
    }

    /// The tolerance of `height` at a point, given the tolerance of the coordinates.
    pub fn height_tolerance(&self, point: DVec3, tolerance: DVec3) -> f64 {
        self.normal.abs().dot(tolerance) + self.normal_tolerance.dot((point - self.anchor).abs())
    }

    /// Whether a direction may be parallel to the plane, given the tolerance of each of its components.
    pub fn is_parallel_to(&self, direction: DVec3, direction_tolerance: DVec3) -> bool {
        self.normal.dot(direction).abs()
            <= self.normal_tolerance.dot(direction.abs()) + self.normal.abs().dot(direction_tolerance) + F64_ROUNDING
    }

    /// The distance of a point from the plane. It is negative inside a half-space.
    pub fn clearance(&self, point: DVec3) -> f64 {
        if self.is_solid { self.height(point) } else { self.height(point).abs() }
    }

    /// The signs of the normal that point outside: one for a half-space, and both for a thin plane.
    pub fn sides(&self) -> &'static [f64] {
        if self.is_solid { &[1.0] } else { &[1.0, -1.0] }
    }

    pub fn corners(&self) -> (DVec3, DVec3) {
        let whole = DVec3::splat(self.normal.abs().element_sum());
        let end = |sign: f64| {
            let outwards = if self.is_solid { self.normal * sign } else { self.normal.abs() };
            DVec3::select(outwards.cmpeq(whole), self.anchor, DVec3::INFINITY * sign)
        };
        (end(-1.0), end(1.0))
    }

    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        if !surface && self.clearance(point) < 0.0 {
            return point;
        }
        // The second projection removes the rounding that a distant point leaves in the first.
        let project = |point: DVec3| point - self.normal * self.height(point);
        project(project(point))
    }

    pub fn cast(&self, ray: &Ray) -> Option<SurfaceHit> {
        let height = self.height(ray.origin);
        let distance = -height / self.normal.dot(ray.direction);
        (distance >= 0.0 && !self.is_parallel_to(ray.direction, DVec3::ZERO))
            .then(|| SurfaceHit { distance, normal: self.normal * height.signum() })
    }
}
