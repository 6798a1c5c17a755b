//! The part of a collider that does not change when it moves.

use super::Class;
use crate::math::{Pose, axes_of, rotation_tolerance, tolerance, turn};
use crate::shape::{StoredShape, WorldShape};
use glam::{DVec3, Mat3A, Quat, Vec3, Vec3A};
use std::sync::Arc;

/// A shape with its offset, and its proxy in the collider's own space.
#[derive(Clone)]
pub struct LocalShape {
    shape: StoredShape,
    offset: Vec3,
    /// None for the identity, which most colliders have. The rest is kept apart so that they stay small.
    pub(super) offset_rotation: Option<Arc<OffsetRotation>>,
    pub(super) proxy: LocalProxy,
}

/// A box with a radius round it, before the pose is applied.
#[derive(Clone, Copy)]
pub(super) struct LocalProxy {
    /// Includes the offset and the offset rotation.
    pub centre: Vec3,
    pub radius: f32,
    /// Along the shape's own axes.
    pub half: Vec3,
    pub kind: Kind,
    /// The class under any pose that does not skew the shape.
    pub class: Class,
    /// Whether it is a sphere or a box with no offset.
    pub is_centred_primitive: bool,
}

/// How a proxy follows a pose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Each axis takes its own scale.
    Oriented,
    /// The same, but it ignores every rotation.
    AxisAligned,
    /// The radius takes the largest scale.
    Sphere,
    /// The radius takes the larger of the x and z scales.
    Capsule,
    /// The x and z of the box take the larger of those two scales.
    Cylinder,
}

/// An offset rotation, with what the refit needs to know of it.
pub(super) struct OffsetRotation {
    pub rotation: Quat,
    pub axes: Mat3A,
    /// See [`LocalShape::lever`]. This one also covers the rounding of the offset rotation.
    pub lever: Vec3A,
}

/// A point at the origin.
impl Default for LocalShape {
    fn default() -> Self {
        Self::new(StoredShape::Sphere { radius: 0.0 }, Vec3::ZERO, Quat::IDENTITY)
    }
}

impl LocalShape {
    pub fn new(shape: StoredShape, offset: Vec3, offset_rotation: Quat) -> Self {
        let (own_centre, half, radius, kind, class) = proxy_of(&shape);
        let followed = if kind == Kind::AxisAligned { Quat::IDENTITY } else { offset_rotation };
        let centre = (offset.as_dvec3() + turn(followed, own_centre)).as_vec3();
        let is_primitive = matches!(shape, StoredShape::Sphere { .. } | StoredShape::Box { .. });
        let is_centred_primitive = is_primitive && offset == Vec3::ZERO;
        let offset_rotation = (offset_rotation != Quat::IDENTITY).then(|| {
            let (axes, own_centre) = (Mat3A::from(axes_of(followed.as_dquat()).as_mat3()), own_centre.abs().as_vec3a());
            // The refit multiplies a lever by `LEVER`, so an error is added to it in those units.
            let error = rotation_tolerance(followed, own_centre + Vec3A::from(half)) / tolerance::LEVER;
            let lever = Vec3A::from(offset.abs()) + (axes.abs() * own_centre).max(error);
            Arc::new(OffsetRotation { rotation: offset_rotation, axes, lever })
        });
        let proxy = LocalProxy { centre, radius, half, kind, class, is_centred_primitive };
        Self { shape, offset, offset_rotation, proxy }
    }

    pub fn shape(&self) -> &StoredShape {
        &self.shape
    }

    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    pub fn offset_rotation(&self) -> Quat {
        self.offset_rotation.as_ref().map_or(Quat::IDENTITY, |offset| offset.rotation)
    }

    /// Whether dropping it may free heap memory.
    pub fn owns_memory(&self) -> bool {
        matches!(self.shape, StoredShape::Geometry(_)) || self.offset_rotation.is_some()
    }

    pub fn is_unbounded(&self) -> bool {
        self.proxy.class == Class::Unbounded
    }

    /// Whether nothing can touch the shape at this pose: its scale is zero, or it is a mesh with no area.
    pub fn vanishes_at(&self, pose: &Pose) -> bool {
        pose.has_zero_scale() || self.shape.is_empty()
    }

    /// The rotation that the shape takes from a pose. An `aabb` takes none.
    pub fn followed_rotation(&self, pose: &Pose) -> Quat {
        if self.proxy.kind == Kind::AxisAligned { Quat::IDENTITY } else { pose.rotation() }
    }

    #[inline]
    pub fn at(&self, pose: &Pose) -> WorldShape<'_> {
        WorldShape::new(&self.shape, self.offset, self.offset_rotation(), pose)
    }

    /// The sizes of the vectors that add up to the proxy's centre, for a shape with no offset rotation. Rounding errors
    /// are in proportion to these even where the vectors cancel.
    #[inline(always)]
    pub(super) fn lever(&self) -> Vec3A {
        let offset = Vec3A::from(self.offset);
        (Vec3A::from(self.proxy.centre) - offset).abs() + offset.abs()
    }
}

/// The centre, half extents, radius, kind and class of a shape's proxy, without any offset.
fn proxy_of(shape: &StoredShape) -> (DVec3, Vec3, f32, Kind, Class) {
    let centred = |half, radius, kind, class| (DVec3::ZERO, half, radius, kind, class);
    let between = |a: DVec3, b: DVec3, kind, class| (a.midpoint(b), ((b - a).abs() / 2.0).as_vec3(), 0.0, kind, class);
    // The proxy of an unbounded shape is the point at which its tolerance is measured.
    let anchored = |anchor| (anchor, Vec3::ZERO, 0.0, Kind::Oriented, Class::Unbounded);
    match *shape {
        StoredShape::Sphere { radius } => centred(Vec3::ZERO, radius, Kind::Sphere, Class::Sphere),
        StoredShape::Box { size } => centred(size / 2.0, 0.0, Kind::Oriented, Class::Box),
        StoredShape::Aabb { min, max } => between(min.into(), max.into(), Kind::AxisAligned, Class::Box),
        StoredShape::Capsule { radius, length } => {
            centred(Vec3::Y * length / 2.0, radius, Kind::Capsule, Class::General)
        }
        StoredShape::Cylinder { radius, height } => {
            centred(Vec3::new(radius, height / 2.0, radius), 0.0, Kind::Cylinder, Class::General)
        }
        StoredShape::Segment { start, end } => between(start.into(), end.into(), Kind::Oriented, Class::General),
        StoredShape::Geometry(ref geometry) => {
            between(geometry.bounds.min.as_dvec3(), geometry.bounds.max.as_dvec3(), Kind::Oriented, Class::General)
        }
        StoredShape::Plane { normal, distance } | StoredShape::HalfSpace { normal, distance } => {
            anchored(normal.as_dvec3().normalize() * f64::from(distance))
        }
        StoredShape::Ray { origin, .. } => anchored(origin.into()),
    }
}
