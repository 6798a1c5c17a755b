use super::{Line, Plane, Ray, SurfaceHit};
use glam::DVec3;

/// A shape that has no AABB.
pub enum Unbounded {
    /// A thin plane or a half-space.
    Plane(Plane),
    /// A ray, or the infinite line that a plane collapses to under a zero scale.
    Line(Line),
}

impl Unbounded {
    /// The minimum and maximum coordinates, which are infinite where the shape is unbounded.
    pub fn corners(&self) -> (DVec3, DVec3) {
        match self {
            Self::Plane(plane) => plane.corners(),
            Self::Line(line) => line.corners(),
        }
    }

    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        match self {
            Self::Plane(plane) => plane.closest_point(point, surface),
            Self::Line(line) => line.closest_point(point),
        }
    }

    /// Where a ray that starts outside first meets the shape. A line has no thickness, so it is hit within `tolerance`.
    pub fn cast(&self, ray: &Ray, tolerance: DVec3) -> Option<SurfaceHit> {
        match self {
            Self::Plane(plane) => plane.cast(ray),
            Self::Line(line) => line.cast(ray, tolerance),
        }
    }
}
