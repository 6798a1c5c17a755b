//! A collider's proxy in its own space, which does not change when the collider moves.

use super::Class;
use crate::math::{Row, read_lane, rotate, rotation_tolerance, tolerance, write_lane};
use crate::shape::{LocalShape, StoredShape};
use glam::{DVec3, Quat, Vec3, Vec3A};

/// A box with a radius round it, before the pose is applied.
#[derive(Clone, Copy)]
pub struct LocalProxy {
    /// Includes the offset and the offset rotation.
    pub(super) centre: Vec3,
    pub(super) radius: f32,
    /// Along the shape's own axes.
    pub(super) half: Vec3,
    /// The sizes of the vectors that add up to the centre. Rounding errors are in proportion to these, even where the
    /// vectors cancel.
    pub(super) lever: Vec3,
    pub(super) kind: Kind,
    /// The class under any pose that does not skew the shape.
    pub(super) class: Class,
    /// Whether it is a sphere or a box with no offset.
    pub(super) is_exact: bool,
    /// False for a sphere or an `aabb`, on which an offset rotation has no effect.
    pub(super) has_offset_rotation: bool,
}

/// How a proxy follows a pose. It is as wide as a SIMD lane, so that the refit can load four at once.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(i32)]
pub(super) enum Kind {
    /// Each axis takes its own scale.
    #[default]
    Oriented,
    /// The same, but it ignores every rotation.
    AxisAligned,
    /// The radius takes the largest scale.
    Sphere,
    /// The radius takes the larger of the x and z scales.
    Capsule,
    /// The x and z of the box take the larger of those two scales.
    Cylinder,
    /// Like `Oriented`, for a hull or a mesh. The radius is that of a bounding sphere, which only trims the AABB.
    Trimmed,
}

impl LocalProxy {
    pub fn of(local: &LocalShape) -> Self {
        let (own_centre, half, radius, kind, class) = proxy_of(local.shape());
        let ignores_rotation = matches!(kind, Kind::AxisAligned | Kind::Sphere);
        let (offset, rotation) =
            (local.offset(), if ignores_rotation { Quat::IDENTITY } else { local.offset_rotation() });
        let has_offset_rotation = rotation != Quat::IDENTITY;
        let centre = (offset.as_dvec3() + rotate(rotation, own_centre)).as_vec3();
        let mut own_lever = own_centre.abs().as_vec3a();
        if has_offset_rotation {
            // The refit multiplies a lever by `LEVER`, so the offset rotation's error is added to it in those units.
            let error = rotation_tolerance(rotation, own_lever + Vec3A::from(half)) / tolerance::LEVER;
            own_lever = (local.offset_axes().abs() * own_lever).max(error);
        }
        let lever = offset.abs() + Vec3::from(own_lever);
        let is_exact =
            matches!(local.shape(), StoredShape::Sphere { .. } | StoredShape::Box { .. }) && offset == Vec3::ZERO;
        Self { centre, radius, half, lever, kind, class, is_exact, has_offset_rotation }
    }

    pub(super) fn oriented(centre: Vec3, half: Vec3, radius: f32, class: Class) -> Self {
        let (lever, kind) = (Vec3::ZERO, Kind::Oriented);
        Self { centre, radius, half, lever, kind, class, is_exact: false, has_offset_rotation: false }
    }
}

/// Four local proxies in structure-of-arrays form. The default is four points at the origin.
#[derive(Clone, Copy, Default)]
pub struct LocalProxy4 {
    pub(super) centre: [Row; 3],
    pub(super) radius: Row,
    pub(super) half: [Row; 3],
    pub(super) lever: [Row; 3],
    pub(super) kind: [Kind; 4],
    pub(super) class: [Class; 4],
    pub(super) is_exact: [bool; 4],
    pub(super) has_offset_rotation: [bool; 4],
}

impl LocalProxy4 {
    pub fn set(&mut self, lane: usize, proxy: &LocalProxy) {
        write_lane(&mut self.centre, lane, proxy.centre.to_array());
        write_lane(&mut self.half, lane, proxy.half.to_array());
        write_lane(&mut self.lever, lane, proxy.lever.to_array());
        (self.radius[lane], self.kind[lane], self.class[lane]) = (proxy.radius, proxy.kind, proxy.class);
        (self.is_exact[lane], self.has_offset_rotation[lane]) = (proxy.is_exact, proxy.has_offset_rotation);
    }

    pub(super) fn get(&self, lane: usize) -> LocalProxy {
        LocalProxy {
            centre: read_lane(&self.centre, lane).into(),
            radius: self.radius[lane],
            half: read_lane(&self.half, lane).into(),
            lever: read_lane(&self.lever, lane).into(),
            kind: self.kind[lane],
            class: self.class[lane],
            is_exact: self.is_exact[lane],
            has_offset_rotation: self.has_offset_rotation[lane],
        }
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
            centred(Vec3::Y * length / 2.0, radius, Kind::Capsule, Class::Capsule)
        }
        StoredShape::Cylinder { radius, height } => {
            centred(Vec3::new(radius, height / 2.0, radius), 0.0, Kind::Cylinder, Class::Cylinder)
        }
        StoredShape::Segment { start, end } => between(start.into(), end.into(), Kind::Oriented, Class::General),
        StoredShape::Geometry(ref geometry) => {
            let class = if geometry.is_hull() { Class::Hull } else { Class::General };
            let (centre, half, ..) =
                between(geometry.bounds.min.as_dvec3(), geometry.bounds.max.as_dvec3(), Kind::Trimmed, class);
            (centre, half, geometry.bounding_radius, Kind::Trimmed, class)
        }
        StoredShape::Plane { normal, distance } | StoredShape::HalfSpace { normal, distance } => {
            anchored(normal.as_dvec3().normalize() * f64::from(distance))
        }
        StoredShape::Ray { origin, .. } => anchored(origin.into()),
    }
}
