//! The separation of a capsule or a sphere from a triangle, in closed form, which is faster than GJK.

use crate::gjk::Separation;
use crate::math::tolerance::MIN_SEPARATION;
use crate::math::{clamped_ratio, closest_fractions, fast_min};
use crate::shape::{CapsuleOrCylinder, Convex, Sphere};
use glam::DVec3;

/// A segment plus a radius. A sphere has a segment of zero length.
pub struct Capsule {
    pub start: DVec3,
    pub along: DVec3,
    pub radius: f64,
}

impl Capsule {
    /// None unless the shape is a sphere or a capsule.
    pub fn of(shape: &Convex) -> Option<Self> {
        if let Convex::Sphere(Sphere { centre, radius }) = *shape {
            return Some(Self { start: centre, along: DVec3::ZERO, radius });
        }
        let Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half, radius, is_capsule: true }) = *shape
        else {
            return None;
        };
        Some(Self { start: centre - axis * half, along: 2.0 * (axis * half), radius })
    }

    /// How far the capsule lies beyond a triangle along a unit vector.
    pub fn gap_from(&self, corners: &[DVec3; 3], normal: DVec3) -> f64 {
        let least =
            corners.iter().fold(f64::INFINITY, |least, &corner| fast_min(normal.dot(self.start - corner), least));
        least + fast_min(normal.dot(self.along), 0.0) - self.radius
    }

    /// None if the segment is too close to the triangle for the normal to be reliable.
    pub fn separation_from(&self, corners: &[DVec3; 3], shift: DVec3) -> Option<Separation> {
        let (start, along) = (self.start + shift, self.along);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let lowest = start + along * clamped_ratio(normal.dot(corners[0] - start), normal.dot(along));
        let (mut on_axis, mut apart, mut is_over_face) = (lowest, DVec3::INFINITY, true);
        for (at, &corner) in corners.iter().enumerate() {
            let (edge, from_corner) = (corners[(at + 1) % 3] - corner, start - corner);
            is_over_face &= edge.cross(lowest - corner).dot(normal) > 0.0;
            let (on_axis_at, on_edge) = closest_fractions(from_corner, along, edge);
            let travel = along * on_axis_at;
            let between = from_corner + travel - edge * on_edge;
            if between.length_squared() < apart.length_squared() {
                (on_axis, apart) = (start + travel, between);
            }
        }
        if is_over_face {
            (on_axis, apart) = (lowest, (lowest - corners[0]).project_onto(normal));
        }
        let length = apart.length();
        let normal = apart / length;
        let separation = Separation { normal, distance: length - self.radius, on_b: on_axis - normal * self.radius };
        (length > MIN_SEPARATION * (on_axis.abs() + (on_axis - corners[0]).abs()).element_sum()).then_some(separation)
    }
}
