//! Shapes in float64, before any rounding. Each can be given to Sweepcast and, by a route of its own, to parry.

use super::random::Random;
use crate::collide::OwnedBody;
use crate::shape::{Placed, Placement, Shape};
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::{self, ClosestPoints};
use parry3d_f64::shape::SharedShape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sphere,
    Box,
    Aabb,
    Segment,
    Plane,
    Ray,
}

pub const BOUNDED: [Kind; 4] = [Kind::Sphere, Kind::Box, Kind::Aabb, Kind::Segment];
pub const KINDS: [Kind; 6] = [Kind::Sphere, Kind::Box, Kind::Aabb, Kind::Segment, Kind::Plane, Kind::Ray];

#[derive(Clone, Debug)]
pub struct Exact {
    pub kind: Kind,
    /// A point of the shape, and a positive size or, for a line or plane, a direction.
    pub point: DVec3,
    pub vector: DVec3,
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    /// Applied between the scale and the rotation. With it, the transform is given as a matrix.
    pub shear: Option<DMat3>,
    pub offset: DVec3,
    pub offset_rotation: DQuat,
}

impl Exact {
    pub fn new(kind: Kind, point: DVec3, vector: DVec3) -> Self {
        let (zero, none) = (DVec3::ZERO, DQuat::IDENTITY);
        Self {
            kind,
            point,
            vector,
            position: zero,
            rotation: none,
            scale: DVec3::ONE,
            shear: None,
            offset: zero,
            offset_rotation: none,
        }
    }

    pub fn random(random: &mut Random, kind: Kind, size: f64, centre: DVec3) -> Self {
        let has_size = matches!(kind, Kind::Sphere | Kind::Box | Kind::Aabb);
        let vector = if has_size { random.vector(0.2, 2.0) } else { random.direction() * 2.0 };
        let mut exact = Self::new(kind, random.vector(-0.5, 0.5) * size, vector * size);
        (exact.position, exact.rotation) = (centre + random.vector(-1.5, 1.5) * size, random.rotation());
        if random.chance(0.5) {
            let sizes =
                if random.chance(0.5) { random.vector(0.4, 2.0) } else { DVec3::splat(random.between(0.4, 2.0)) };
            exact.scale = sizes * random.vector(-0.4, 1.0).signum();
        }
        if random.chance(0.3) {
            (exact.offset, exact.offset_rotation) = (random.vector(-1.0, 1.0) * size, random.rotation());
        }
        if random.chance(0.25) {
            let slant = random.vector(-0.7, 0.7) * f64::from(u8::from(random.chance(0.6)));
            exact.shear =
                Some(DMat3::from_cols(DVec3::X, DVec3::new(slant.x, 1.0, 0.0), DVec3::new(slant.y, slant.z, 1.0)));
        }
        exact
    }

    pub fn placement(&self) -> Placement {
        let (point, vector) = (self.point.as_vec3(), self.vector.as_vec3());
        let end = (self.point + self.vector).as_vec3();
        let shape = match self.kind {
            Kind::Sphere => Shape::Sphere { radius: vector.x },
            Kind::Box => Shape::Box { size: vector },
            Kind::Aabb => Shape::Aabb { min: point, max: end },
            Kind::Segment => Shape::Segment { start: point, end },
            Kind::Plane => Shape::Plane { normal: vector, distance: self.point.dot(self.vector.normalize()) as f32 },
            Kind::Ray => Shape::Ray { origin: point, direction: vector },
        };
        Placement {
            shape: Some(shape),
            matrix: self.shear.map(|_| DMat4::from_mat3(self.linear()).as_mat4()),
            position: Some(self.position.as_vec3()),
            rotation: Some(self.rotation.as_quat()),
            scale: Some(self.scale.as_vec3()),
            offset: Some(self.offset.as_vec3()),
            offset_rotation: Some(self.offset_rotation.as_quat()),
        }
    }

    pub fn body(&self) -> OwnedBody {
        OwnedBody::new(Placed::ORIGIN.with(&self.placement()).unwrap())
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..self.clone() }
    }

    /// From the shape's own coordinates to the world's, as the contract's formula has it.
    pub fn to_world(&self) -> DAffine3 {
        let (outer, inner) = match self.kind {
            Kind::Aabb => (DMat3::from_diagonal(self.effective_scale()), DQuat::IDENTITY),
            _ => (self.linear(), self.offset_rotation),
        };
        DAffine3::from_mat3_translation(outer, self.position) * DAffine3::from_rotation_translation(inner, self.offset)
    }

    /// A point of a line or plane in the world, and its unit direction or normal.
    pub fn anchor_and_direction(&self) -> (DVec3, DVec3) {
        let to_world = self.to_world();
        let linear = if self.kind == Kind::Plane { to_world.matrix3.inverse().transpose() } else { to_world.matrix3 };
        (to_world.transform_point3(self.point), (linear * self.vector).normalize())
    }

    /// The corners of a bounded shape in the world, and the radius round them.
    pub fn corners(&self) -> (Vec<DVec3>, f64) {
        let share = |corner: u32| DVec3::from_array([1, 2, 4].map(|bit| f64::from(u8::from(corner & bit != 0))));
        let (corners, radius) = match self.kind {
            Kind::Sphere => (vec![DVec3::ZERO], self.vector.x * self.effective_scale().abs().max_element()),
            Kind::Box => ((0..8).map(|corner| (share(corner) - 0.5) * self.vector).collect(), 0.0),
            Kind::Aabb => ((0..8).map(|corner| self.point + share(corner) * self.vector).collect(), 0.0),
            Kind::Segment => (vec![self.point, self.point + self.vector], 0.0),
            // Long enough to pass whatever a test puts near it.
            Kind::Ray => (vec![self.point, self.point + self.vector * 300.0], 0.0),
            Kind::Plane => panic!("a plane has no corners"),
        };
        (corners.into_iter().map(|corner| self.to_world().transform_point3(corner)).collect(), radius)
    }

    /// As a parry shape, measured from `origin` in units of `size`, where parry's fixed tolerances suit it.
    pub fn in_parry(&self, origin: DVec3, size: f64) -> (Pose, SharedShape) {
        let (corners, radius) = self.corners();
        let corners: Vec<_> = corners.into_iter().map(|corner| to_parry((corner - origin) / size)).collect();
        let is_simple_box = self.kind == Kind::Box && self.shear.is_none() && self.offset_rotation == DQuat::IDENTITY;
        match corners[..] {
            [centre] => (Pose::from_translation(centre), SharedShape::ball(radius / size)),
            [start, end] => (Pose::IDENTITY, SharedShape::segment(start, end)),
            [first, .., last] if is_simple_box => {
                let half = (self.vector * self.scale).abs() / (2.0 * size);
                let pose = Pose::from_parts((first + last) / 2.0, Rotation::from_array(self.rotation.to_array()));
                (pose, SharedShape::cuboid(half.x, half.y, half.z))
            }
            _ => (Pose::IDENTITY, SharedShape::convex_hull(&corners).unwrap()),
        }
    }

    /// By parry, the shortest vector from this shape to another. Zero if they overlap.
    pub fn gap_to(&self, other: &Self, size: f64) -> DVec3 {
        let ((a_pose, a), (b_pose, b)) = (self.in_parry(self.position, size), other.in_parry(self.position, size));
        match query::closest_points(&a_pose, &*a, &b_pose, &*b, f64::MAX).unwrap() {
            ClosestPoints::WithinMargin(on_a, on_b) => from_parry(on_b - on_a) * size,
            _ => DVec3::ZERO,
        }
    }

    fn linear(&self) -> DMat3 {
        DMat3::from_quat(self.rotation) * self.shear.unwrap_or(DMat3::IDENTITY) * DMat3::from_diagonal(self.scale)
    }

    fn effective_scale(&self) -> DVec3 {
        let DMat3 { x_axis, y_axis, z_axis } = self.linear();
        let of_matrix =
            DVec3::new(x_axis.length() * self.linear().determinant().signum(), y_axis.length(), z_axis.length());
        if self.shear.is_some() { of_matrix } else { self.scale }
    }
}

pub fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}

/// Whether Sweepcast finds that two shapes touch. It must say the same in either order.
#[track_caller]
pub fn touch(a: &Exact, b: &Exact) -> bool {
    let (a_body, b_body) = (a.body(), b.body());
    let verdict = crate::query::single::intersects(&a_body, &b_body);
    assert_eq!(verdict, crate::query::single::intersects(&b_body, &a_body), "the order matters: {a:?} {b:?}");
    verdict
}

/// A size, a place, and a gap that is outside the tolerance there.
pub fn random_setting(random: &mut Random) -> (f64, DVec3, f64) {
    let size = random.pick(&[1e-3, 1.0, 1.0, 1e4]);
    let distance = random.pick(&[0.0, 0.0, 1000.0]) * size;
    (size, random.direction() * distance, 3e-5 * size + 2e-6 * distance)
}
