use super::sheared_box::ShearedBox;
use super::{
    CapsuleOrCylinder, Core, Cuboid, Instance, Line, Mesh, Ray, Sphere, Stretched, SurfaceHit, Swept, Triangle, Turned,
};
use crate::gjk::ConvexPair;
use crate::math::Aabb;
use crate::math::tolerance::HIT_ERROR;
use glam::{DAffine3, DVec3, Vec3A};

/// A bounded convex shape in world space. It is a core, which GJK sees through its support points, plus a radius.
#[derive(Clone)]
pub enum Convex<'a> {
    Sphere(Sphere),
    Cuboid(Cuboid),
    ShearedBox(ShearedBox),
    CapsuleOrCylinder(CapsuleOrCylinder),
    Segment(Line),
    Hull(Instance<'a>),
    Stretched(Stretched<'a>),
    Triangle(Triangle),
    /// The hull of a few points, such as the corners of a frustum. There is at least one.
    Points(&'a [DVec3]),
    Swept(Swept<'a>),
    Turned(Turned<'a>),
}

impl Convex<'_> {
    pub fn radius(&self) -> f64 {
        match self {
            Self::Sphere(Sphere { radius, .. })
            | Self::Stretched(Stretched { radius, .. })
            | Self::CapsuleOrCylinder(CapsuleOrCylinder { radius, is_capsule: true, .. }) => *radius,
            Self::Swept(Swept { shape, .. }) | Self::Turned(Turned { shape, .. }) => shape.radius(),
            Self::CapsuleOrCylinder(CapsuleOrCylinder { is_capsule: false, .. })
            | Self::Cuboid(_)
            | Self::ShearedBox(_)
            | Self::Segment(_)
            | Self::Hull(_)
            | Self::Triangle(_)
            | Self::Points(_) => 0.0,
        }
    }

    /// How much of the shape's thickness a scale keeps round, rather than stretching it.
    pub fn rigid_radius(&self) -> f64 {
        if let Self::CapsuleOrCylinder(CapsuleOrCylinder { radius, .. }) = self {
            *radius
        } else if let Self::Stretched(Stretched { core: Core::Cylinder, frame, radius }) = self {
            frame.matrix3.x_axis.length() + radius
        } else {
            self.radius()
        }
    }

    /// The support point of the core, without the radius.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.centre,
            Self::Cuboid(cuboid) => cuboid.support(direction),
            Self::ShearedBox(sheared) => sheared.support(direction),
            Self::CapsuleOrCylinder(shape) => shape.support(direction),
            Self::Segment(line) => line.support(direction),
            Self::Hull(hull) => hull.support(direction),
            Self::Stretched(shape) => shape.support(direction),
            Self::Triangle(Triangle(corners)) => farthest(corners, direction),
            Self::Points(corners) => farthest(corners, direction),
            Self::Swept(swept) => swept.support(direction),
            Self::Turned(turned) => turned.support(direction),
        }
    }

    /// A point inside the shape, which is its centre of symmetry if it has one.
    pub fn centre(&self) -> DVec3 {
        let mean = |points: &[DVec3]| points.iter().sum::<DVec3>() / points.len() as f64;
        match self {
            Self::Sphere(Sphere { centre, .. })
            | Self::Cuboid(Cuboid { centre, .. })
            | Self::ShearedBox(ShearedBox { centre, .. })
            | Self::CapsuleOrCylinder(CapsuleOrCylinder { centre, .. }) => *centre,
            Self::Segment(line) => line.at(line.start.midpoint(line.end)),
            Self::Hull(hull) => hull.centre(),
            Self::Stretched(shape) => shape.centre(),
            Self::Triangle(Triangle(corners)) => mean(corners),
            Self::Points(points) => mean(points),
            Self::Swept(swept) => swept.shape.centre() + swept.from + swept.path / 2.0,
            Self::Turned(turned) => turned.motion.transform_point3(turned.shape.centre()),
        }
    }

    /// Panics for [`Self::Points`], which are never a collider's shape.
    pub fn translate(&mut self, shift: DVec3) {
        match self {
            Self::Sphere(Sphere { centre: point, .. })
            | Self::Cuboid(Cuboid { centre: point, .. })
            | Self::ShearedBox(ShearedBox { centre: point, .. })
            | Self::CapsuleOrCylinder(CapsuleOrCylinder { centre: point, .. })
            | Self::Segment(Line { origin: point, .. })
            | Self::Hull(Instance { frame: DAffine3 { translation: point, .. }, .. })
            | Self::Stretched(Stretched { frame: DAffine3 { translation: point, .. }, .. })
            | Self::Swept(Swept { from: point, .. })
            | Self::Turned(Turned { motion: DAffine3 { translation: point, .. }, .. }) => *point += shift,
            Self::Triangle(Triangle(corners)) => corners.iter_mut().for_each(|corner| *corner += shift),
            Self::Points(_) => unreachable!("the points are borrowed"),
        }
    }

    /// How far the shape's lowest point is above a plane.
    pub fn height_over(&self, anchor: DVec3, normal: DVec3) -> f64 {
        (self.support(-normal) - anchor).dot(normal) - self.radius()
    }

    /// The minimum and maximum coordinates.
    pub fn corners(&self) -> (DVec3, DVec3) {
        let (min, max) = corners_by_support(&|direction| self.support(direction));
        (min - self.radius(), max + self.radius())
    }

    /// An AABB that fits the shape more closely than that of its proxy. None if the proxy's is already tight, or if a
    /// tighter one would cost too much to find.
    pub fn tight_aabb(&self, margin: Vec3A) -> Option<Aabb> {
        match self {
            Self::Hull(hull) => hull.scanned_aabb().map(|aabb| aabb.grown(margin)),
            Self::CapsuleOrCylinder(shape) => {
                let extents = shape.extents();
                Some(Aabb::of_points(&[shape.centre - extents, shape.centre + extents], margin))
            }
            Self::ShearedBox(_) | Self::Segment(_) | Self::Stretched(_) => {
                Some(Aabb::of_points(&<[DVec3; 2]>::from(self.corners()), margin))
            }
            Self::Sphere(_)
            | Self::Cuboid(_)
            | Self::Triangle(_)
            | Self::Points(_)
            | Self::Swept(_)
            | Self::Turned(_) => None,
        }
    }

    /// A point inside the shape is returned unchanged, unless `surface` asks for the closest point on the boundary.
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        match self {
            Self::Sphere(sphere) => sphere.closest_point(point, surface),
            Self::Cuboid(cuboid) => cuboid.closest_point(point, surface),
            Self::CapsuleOrCylinder(shape) => shape.closest_point(point, surface),
            Self::Segment(line) => line.closest_point(point),
            Self::Triangle(triangle) => triangle.closest_point(point),
            Self::ShearedBox(_)
            | Self::Hull(_)
            | Self::Stretched(_)
            | Self::Points(_)
            | Self::Swept(_)
            | Self::Turned(_) => self.closest_point_by_gjk(point, surface),
        }
    }

    /// Where a ray that starts outside first meets the shape. A segment has no thickness, so it is hit
    /// within `tolerance`.
    pub fn cast(&self, ray: &Ray, tolerance: DVec3) -> Option<SurfaceHit> {
        match self {
            Self::Sphere(sphere) => sphere.cast(ray),
            Self::Cuboid(cuboid) => cuboid.cast(ray),
            Self::CapsuleOrCylinder(shape) => shape.cast(ray),
            Self::Segment(line) => line.cast(ray, tolerance),
            Self::Hull(hull) => Mesh::of_hull(hull).map_or_else(|| self.cast_by_gjk(ray), |faces| faces.enter(ray)),
            Self::Stretched(shape) if shape.is_quadric() => shape.cast(ray),
            Self::ShearedBox(_)
            | Self::Stretched(_)
            | Self::Triangle(_)
            | Self::Points(_)
            | Self::Swept(_)
            | Self::Turned(_) => self.cast_by_gjk(ray),
        }
    }

    /// The point of a ray's hit, without the rounding error that a long ray leaves in it.
    #[inline]
    pub fn point_of_hit(&self, ray: &Ray, hit: &SurfaceHit, tolerance: DVec3) -> DVec3 {
        let point = ray.at(hit.distance);
        // A hull's closest point needs GJK, and for a point on the surface EPA too. A hit on a face seldom needs it.
        if let Self::Hull(hull) = self
            && hit.distance > 0.0
            && hit.distance * HIT_ERROR < tolerance.min_element()
            && Mesh::of_hull(hull).is_some()
        {
            // A ray that only grazes an edge may have met the face on its far side, whose normal it then turns inwards.
            let height = hit.normal.dot(hull.support(hit.normal) - point);
            return if height <= tolerance.element_sum() { point + hit.normal * height } else { point };
        }
        let is_close = hit.distance * HIT_ERROR < tolerance.min_element();
        if is_close && matches!(self, Self::Stretched(shape) if shape.is_quadric()) {
            return point;
        }
        self.closest_point(point, false)
    }

    fn closest_point_by_gjk(&self, point: DVec3, surface: bool) -> DVec3 {
        let separation =
            ConvexPair::new(&|_| point, &|direction| self.support(direction), [0.0, self.radius()]).separation();
        if separation.distance <= 0.0 && !surface { point } else { separation.on_b }
    }

    fn cast_by_gjk(&self, ray: &Ray) -> Option<SurfaceHit> {
        let (origin, core) = (|_| ray.origin, |direction| self.support(direction));
        let (distance, separation) =
            ConvexPair::new(&origin, &core, [0.0, self.radius()]).cast(ray.direction, f64::INFINITY)?;
        let normal = if separation.normal.dot(ray.direction) > 0.0 { -separation.normal } else { -ray.direction };
        Some(SurfaceHit { distance, normal })
    }
}

/// The minimum and maximum coordinates of a shape with this support function.
pub(super) fn corners_by_support(support: &dyn Fn(DVec3) -> DVec3) -> (DVec3, DVec3) {
    let corner =
        |sign: f64| DVec3::new(support(DVec3::X * sign).x, support(DVec3::Y * sign).y, support(DVec3::Z * sign).z);
    (corner(-1.0), corner(1.0))
}

fn farthest(points: &[DVec3], direction: DVec3) -> DVec3 {
    // Differences are compared, because the dot products of a small, distant triangle could round to the same value.
    points.iter().fold(points[0], |best, &point| if (point - best).dot(direction) > 0.0 { point } else { best })
}
