//! Converts shapes to parry's. They are recentred and rescaled to suit parry's fixed tolerances.

use super::exact::{Exact, Kind};
use glam::{DQuat, DVec3};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::{self, ClosestPoints};
use parry3d_f64::shape::SharedShape;

pub type Piece = (Pose, SharedShape);

impl Exact {
    /// Converts to one parry shape. A plane becomes the half-space behind it.
    pub fn in_parry(&self, origin: DVec3, size: f64) -> Piece {
        let local = |point: DVec3| to_parry((point - origin) / size);
        if matches!(self.kind, Kind::Plane | Kind::HalfSpace) {
            let (anchor, normal) = self.anchor_and_direction();
            return (Pose::from_translation(local(anchor)), SharedShape::halfspace(to_parry(normal)));
        }
        let (corners, radius) = self.corners();
        let (corners, radius) = (corners.into_iter().map(local).collect::<Vec<_>>(), radius / size);
        let posed = |rotation: DQuat| {
            Pose::from_parts((corners[0] + corners[corners.len() - 1]) / 2.0, Rotation::from_array(rotation.to_array()))
        };
        match self.kind {
            Kind::Sphere => (posed(DQuat::IDENTITY), SharedShape::ball(radius)),
            Kind::Segment | Kind::Ray => (Pose::IDENTITY, SharedShape::segment(corners[0], corners[1])),
            Kind::Capsule => (Pose::IDENTITY, SharedShape::capsule(corners[0], corners[1], radius)),
            Kind::Cylinder => {
                let axis = from_parry(corners[1] - corners[0]);
                let rotation = DQuat::from_rotation_arc(DVec3::Y, axis.normalize() * axis.y.signum());
                (posed(rotation), SharedShape::cylinder(axis.length() / 2.0, radius))
            }
            Kind::Box if self.shear.is_none() && self.offset_rotation == DQuat::IDENTITY => {
                let half = (self.vector * self.scale).abs() / (2.0 * size);
                (posed(self.rotation), SharedShape::cuboid(half.x, half.y, half.z))
            }
            Kind::Mesh | Kind::Heightfield => {
                (Pose::IDENTITY, SharedShape::trimesh(corners, self.triangles()).unwrap())
            }
            Kind::Box | Kind::Aabb | Kind::Hull | Kind::Plane | Kind::HalfSpace => {
                (Pose::IDENTITY, SharedShape::convex_hull(&corners).unwrap())
            }
        }
    }

    /// The convex pieces: each triangle of a mesh, or the whole of any other shape.
    pub fn pieces(&self) -> Vec<Self> {
        let triangle = |corners: [u32; 3]| Self {
            kind: Kind::Mesh,
            vertices: corners.map(|corner| self.vertices[corner as usize]).to_vec(),
            ..self.clone()
        };
        if self.is_surface() { self.triangles().into_iter().map(triangle).collect() } else { vec![self.clone()] }
    }

    /// Converts one of [`Self::pieces`] to a parry shape.
    pub fn piece_in_parry(&self, origin: DVec3, size: f64) -> Piece {
        let (pose, shape) = self.in_parry(origin, size);
        let triangle = shape.as_trimesh().map(|mesh| SharedShape::new(mesh.triangle(0)));
        (pose, triangle.unwrap_or(shape))
    }

    /// The shortest vector from this shape to another, according to parry. Zero if they overlap.
    pub fn gap_to(&self, other: &Self, size: f64) -> DVec3 {
        let in_parry =
            |shape: &Self| shape.pieces().iter().map(|piece| piece.piece_in_parry(self.position, size)).collect();
        let (ours, theirs): (Vec<_>, Vec<_>) = (in_parry(self), in_parry(other));
        let gap = |(a, b): (&Piece, &Piece)| match closest_points(a, b) {
            ClosestPoints::WithinMargin(on_a, on_b) => from_parry(on_b - on_a) * size,
            ClosestPoints::Intersecting | ClosestPoints::Disjoint => DVec3::ZERO,
        };
        let gaps = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))).map(gap);
        gaps.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap()
    }
}

/// Parry's cuboid-triangle routine may return points that are not the closest, so the cuboid becomes a hull to use GJK.
fn closest_points(a: &Piece, b: &Piece) -> ClosestPoints {
    let has_triangle = a.1.as_triangle().or(b.1.as_triangle()).is_some();
    let as_hull = |shape: &SharedShape| {
        let cuboid = shape.as_cuboid().filter(|_| has_triangle);
        cuboid.and_then(|cuboid| SharedShape::convex_hull(&cuboid.to_trimesh().0)).unwrap_or(shape.clone())
    };
    query::closest_points(&a.0, &*as_hull(&a.1), &b.0, &*as_hull(&b.1), f64::MAX).unwrap()
}

pub fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}
