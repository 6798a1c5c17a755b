//! Capsules and cylinders, which differ only in their ends.

use super::{Ray, Sphere, SurfaceHit};
use crate::math::tolerance::{F32_ROUNDING, F64_ROUNDING};
use crate::math::{perpendicular, unit};
use glam::{DVec3, Vec3Swizzles};

#[derive(Clone)]
pub struct CapsuleOrCylinder {
    pub centre: DVec3,
    /// A unit vector.
    pub axis: DVec3,
    /// Half the length of the straight part.
    pub half: f64,
    pub radius: f64,
    /// A capsule's core is its axis segment. A cylinder is its own core.
    pub is_capsule: bool,
}

impl CapsuleOrCylinder {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let end = self.at(self.half.copysign(self.axis.dot(direction)));
        if self.is_capsule { end } else { end + unit(self.across(direction)).unwrap_or_default() * self.radius }
    }

    /// Half the size of its AABB.
    pub fn extents(&self) -> DVec3 {
        let squares = self.axis * self.axis;
        let rim = if self.is_capsule { DVec3::ONE } else { (squares.yzx() + squares.zxy()).map(f64::sqrt) };
        self.axis.abs() * self.half + rim * self.radius
    }

    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        let (height, away) = (self.axis.dot(point - self.centre), self.across(point - self.centre));
        let (past_side, past_end) = (away.length() - self.radius, height.abs() - self.half);
        let end = self.half.copysign(height);
        if self.is_capsule && past_end > 0.0 {
            return self.ball(end).closest_point(point, surface);
        }
        if past_side <= 0.0 && past_end <= 0.0 && !surface {
            return point;
        }
        let to_end = !self.is_capsule && past_end > past_side.min(0.0);
        let outwards = unit(away).unwrap_or_else(|| perpendicular(self.axis));
        self.at(if to_end { end } else { height })
            + if to_end && past_side < 0.0 { away } else { outwards * self.radius }
    }

    pub fn cast(&self, ray: &Ray) -> Option<SurfaceHit> {
        let (side, exit) = self.enter_infinite_cylinder(ray)?;
        let height = self.axis.dot(ray.at(side.distance) - self.centre);
        let past_end = height.abs() - self.half;
        if past_end <= F32_ROUNDING * self.half + F64_ROUNDING * side.distance {
            return Some(side);
        }
        if self.is_capsule {
            return self.ball(self.half.copysign(height)).cast(ray);
        }
        let normal = self.axis * height.signum();
        let rate = -normal.dot(ray.direction);
        let distance = side.distance + past_end / rate;
        (rate > F64_ROUNDING && distance <= exit * (1.0 + F64_ROUNDING)).then_some(SurfaceHit { distance, normal })
    }

    /// Where a ray enters and leaves the infinite cylinder. The entry is at 0 if the ray starts inside.
    fn enter_infinite_cylinder(&self, ray: &Ray) -> Option<(SurfaceHit, f64)> {
        // Projected along its axis, the cylinder is a circle, so the sphere test applies.
        let (start, velocity) = (self.across(ray.origin - self.centre), self.across(ray.direction));
        let speed = velocity.length();
        let within = SurfaceHit { distance: 0.0, normal: -ray.direction };
        if speed <= F64_ROUNDING {
            return (start.length() <= self.radius * (1.0 + F32_ROUNDING)).then_some((within, f64::INFINITY));
        }
        let seen = Ray { origin: start, direction: velocity / speed };
        let (to_middle, half_chord, normal) = Sphere { centre: DVec3::ZERO, radius: self.radius }.chord(&seen)?;
        let (entry, exit) = ((to_middle - half_chord) / speed, (to_middle + half_chord) / speed);
        (exit >= 0.0).then_some((if entry > 0.0 { SurfaceHit { distance: entry, normal } } else { within }, exit))
    }

    fn ball(&self, height: f64) -> Sphere {
        Sphere { centre: self.at(height), radius: self.radius }
    }

    fn at(&self, height: f64) -> DVec3 {
        self.centre + self.axis * height
    }

    /// The part of a vector perpendicular to the axis. Cross products keep it perpendicular even when it is tiny.
    fn across(&self, vector: DVec3) -> DVec3 {
        self.axis.cross(vector.cross(self.axis))
    }
}
