use super::sheared_box::ShearedBox;
use super::{Crossing, Cuboid, Instance, Line, Plane, Ray, Rod, Sphere, Swept, Triangle};
use crate::gjk::Pair;
use glam::{DVec3, Vec3A};

/// A shape as it stands in the world, in float64.
#[derive(Clone)]
pub enum Form<'a> {
    Sphere(Sphere),
    Cuboid(Cuboid),
    ShearedBox(ShearedBox),
    Rod(Rod),
    Line(Line),
    Plane(Plane),
    Hull(&'a Instance),
    /// It is tested a triangle at a time.
    Mesh(&'a Instance),
    Triangle(Triangle),
    /// The corners of a piece of a camera's view. It is never a collider, and only asked what it touches.
    Frustum(&'a [DVec3; 8]),
    /// Nor is this.
    Swept(Swept<'a>),
}

impl Form<'_> {
    pub fn is_bounded(&self) -> bool {
        match self {
            Self::Line(line) => line.end.is_finite(),
            Self::Plane(_) => false,
            _ => true,
        }
    }

    pub fn is_mesh(&self) -> bool {
        matches!(self, Self::Mesh(_))
    }

    /// The least and greatest coordinates, which are infinite where the form has no end.
    pub fn corners(&self) -> (DVec3, DVec3) {
        match self {
            Self::Line(line) => line.corners(),
            Self::Plane(plane) => plane.corners(),
            _ => (self.corner(-1.0), self.corner(1.0)),
        }
    }

    #[inline(never)]
    fn corner(&self, sign: f64) -> DVec3 {
        let farthest = |axis: DVec3| self.support(axis * sign);
        DVec3::new(farthest(DVec3::X).x, farthest(DVec3::Y).y, farthest(DVec3::Z).z) + self.radius() * sign
    }

    /// A bounded form is a core with this radius round it.
    pub fn radius(&self) -> f64 {
        match self {
            Self::Sphere(Sphere { radius, .. })
            | Self::Rod(Rod { radius, has_round_ends: true, .. })
            | Self::Swept(Swept { radius, .. }) => *radius,
            _ => 0.0,
        }
    }

    /// The point of a bounded form's core that lies farthest in a direction.
    #[inline(never)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.centre,
            Self::Cuboid(cuboid) => cuboid.support(direction),
            Self::ShearedBox(sheared) => sheared.support(direction),
            Self::Rod(rod) => rod.support(direction),
            Self::Line(line) => line.support(direction),
            Self::Hull(instance) | Self::Mesh(instance) => instance.support(direction),
            Self::Triangle(Triangle(corners)) => farthest(corners, direction),
            Self::Frustum(corners) => farthest(*corners, direction),
            Self::Swept(swept) => swept.support(direction),
            Self::Plane(_) => unreachable!(),
        }
    }

    /// How far a bounded form's lowest point is above a plane.
    #[inline(never)]
    pub fn height_over(&self, anchor: DVec3, normal: DVec3) -> f64 {
        (self.support(-normal) - anchor).dot(normal) - self.radius()
    }

    /// A point inside a solid is its own answer, unless `surface` sends it to the boundary.
    #[inline(never)]
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.closest_point(point, surface),
            Self::Cuboid(cuboid) => cuboid.closest_point(point, surface),
            Self::Rod(rod) => rod.closest_point(point, surface),
            Self::Line(line) => line.closest_point(point),
            Self::Plane(plane) => plane.closest_point(point, surface),
            Self::ShearedBox(_) | Self::Hull(_) => self.closest_point_by_search(point, surface),
            Self::Triangle(triangle) => triangle.closest_point(point),
            Self::Mesh(mesh) => match mesh.nearest_triangle(point, Vec3A::ZERO, f64::INFINITY) {
                Some(index) => mesh.triangle(index).0.closest_point(point),
                None => mesh.frame.translation,
            },
            Self::Frustum(_) | Self::Swept(_) => unreachable!(),
        }
    }

    /// Where a ray that starts outside first meets the form. Only a line, which has no thickness, uses `tolerance`.
    ///
    /// Triangles are met through [`Instance::sighted`].
    pub fn cast(&self, ray: &Ray, tolerance: DVec3) -> Option<Crossing> {
        match self {
            Self::Sphere(sphere) => sphere.cast(ray),
            Self::Cuboid(cuboid) => cuboid.cast(ray),
            Self::Rod(rod) => rod.cast(ray),
            Self::Line(line) => line.cast(ray, tolerance),
            Self::Plane(plane) => plane.cast(ray),
            Self::ShearedBox(_) | Self::Hull(_) => self.cast_by_search(ray),
            Self::Mesh(_) | Self::Triangle(_) | Self::Frustum(_) | Self::Swept(_) => unreachable!(),
        }
    }

    fn closest_point_by_search(&self, point: DVec3, surface: bool) -> DVec3 {
        let gap = Pair::new(&|_| point, &|direction| self.support(direction), [0.0; 2]).gap();
        if gap.distance <= 0.0 && !surface { point } else { gap.on_b }
    }

    fn cast_by_search(&self, ray: &Ray) -> Option<Crossing> {
        let (origin, form) = (|_| ray.origin, |direction| self.support(direction));
        let (distance, gap) = Pair::new(&origin, &form, [0.0; 2]).cast(ray.direction, f64::INFINITY)?;
        let normal = if gap.normal.dot(ray.direction) > 0.0 { -gap.normal } else { -ray.direction };
        Some(Crossing { distance, normal })
    }
}

fn farthest(points: &[DVec3], direction: DVec3) -> DVec3 {
    // Differences, because a small triangle far from the origin would lose its slope in the sizes of the products.
    points.iter().fold(points[0], |best, &point| if (point - best).dot(direction) > 0.0 { point } else { best })
}
