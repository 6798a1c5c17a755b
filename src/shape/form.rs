use super::sheared_box::ShearedBox;
use super::{Crossing, Cuboid, Line, Plane, Ray, Sphere};
use glam::DVec3;

/// A shape as it stands in the world, in float64.
#[derive(Clone, Debug)]
pub enum Form {
    Sphere(Sphere),
    Cuboid(Cuboid),
    ShearedBox(ShearedBox),
    Line(Line),
    Plane(Plane),
}

impl Form {
    pub fn is_bounded(&self) -> bool {
        match self {
            Self::Line(line) => line.end.is_finite(),
            Self::Plane(_) => false,
            _ => true,
        }
    }

    /// The least and greatest coordinates, which are infinite where the form has no end.
    pub fn corners(&self) -> (DVec3, DVec3) {
        let around = |centre: DVec3, extent: DVec3| (centre - extent, centre + extent);
        match self {
            Self::Sphere(sphere) => around(sphere.centre, DVec3::splat(sphere.radius)),
            Self::Cuboid(cuboid) => around(cuboid.centre, cuboid.extent()),
            Self::ShearedBox(sheared) => around(sheared.centre, sheared.extent()),
            Self::Line(line) => line.corners(),
            Self::Plane(plane) => around(plane.anchor, plane.extent()),
        }
    }

    /// A bounded form is a core with this radius round it. GJK converges in a few steps on cores, which have corners.
    pub fn radius(&self) -> f64 {
        if let Self::Sphere(sphere) = self { sphere.radius } else { 0.0 }
    }

    /// The point of a bounded form's core that lies farthest in a direction.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.centre,
            Self::Cuboid(cuboid) => cuboid.support(direction),
            Self::ShearedBox(sheared) => sheared.support(direction),
            Self::Line(line) => line.support(direction),
            Self::Plane(_) => unreachable!("a plane has no farthest point"),
        }
    }

    /// A point inside a solid is its own answer, unless `surface` sends it to the boundary.
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.closest_point(point, surface),
            Self::Cuboid(cuboid) => cuboid.closest_point(point, surface),
            Self::ShearedBox(sheared) => sheared.closest_point(point, surface),
            Self::Line(line) => line.closest_point(point),
            Self::Plane(plane) => plane.closest_point(point),
        }
    }

    /// Where a ray that starts outside first meets the form. Only a line, which has no thickness, uses `tolerance`.
    pub fn cast(&self, ray: &Ray, tolerance: DVec3) -> Option<Crossing> {
        match self {
            Self::Sphere(sphere) => sphere.cast(ray),
            Self::Cuboid(cuboid) => cuboid.cast(ray),
            Self::ShearedBox(sheared) => sheared.cast(ray),
            Self::Line(line) => line.cast(ray, tolerance),
            Self::Plane(plane) => plane.cast(ray),
        }
    }
}
