//! A collider's proxy in its own space, which does not change when the collider moves.

use super::Class;
use crate::math::{Aabb, Row, read_lane, rotate, rotation_tolerance, tolerance, write_lane};
use crate::shape::{LocalShape, Source, StoredShape};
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
    /// The radius takes the larger of the x and z scales.
    Capsule,
    /// The x and z of the box take the larger of those two scales.
    Cylinder,
    /// Like `Oriented`, for a hull or a mesh. The radius is that of a bounding sphere, which only trims the AABB.
    Trimmed,
    /// The radius takes the largest scale. So does that of `Trimmed`, and of all the kinds that follow.
    Sphere,
    /// Like `Oriented`, with a radius.
    Rounded,
    /// Like `Cylinder`, with a radius.
    RoundedCylinder,
    /// Like `Rounded`, but it needs its radius only where a scale is not uniform.
    Compound,
    /// Like `Oriented`. The box is that of a solid heightfield's surface, and the refit extends it downwards.
    SolidTerrain,
}

impl LocalProxy {
    pub fn of(local: &LocalShape) -> Self {
        Self::placed(local, proxy_of(local))
    }

    /// That of a solid heightfield, with all that is under it.
    pub(super) fn with_underground(local: &LocalShape) -> Option<Self> {
        let Aabb { min, max } = local.shape().geometry()?.bounds_if(true);
        Some(Self::placed(local, between(min.as_dvec3(), max.as_dvec3(), Kind::Oriented, Class::General)))
    }

    fn placed(local: &LocalShape, (own_centre, half, radius, kind, class): OwnProxy) -> Self {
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
type OwnProxy = (DVec3, Vec3, f32, Kind, Class);

fn between(a: DVec3, b: DVec3, kind: Kind, class: Class) -> OwnProxy {
    (a.midpoint(b), ((b - a).abs() / 2.0).as_vec3(), 0.0, kind, class)
}

fn proxy_of(local: &LocalShape) -> OwnProxy {
    let centred = |half, radius, kind, class| (DVec3::ZERO, half, radius, kind, class);
    // The proxy of an unbounded shape is the point at which its tolerance is measured.
    let anchored = |anchor| (anchor, Vec3::ZERO, 0.0, Kind::Oriented, Class::Unbounded);
    match *local.shape() {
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
        StoredShape::RoundedBox { size, rounding } => centred(size / 2.0, rounding, Kind::Rounded, Class::General),
        StoredShape::RoundedCylinder { radius, height, rounding } => {
            centred(Vec3::new(radius, height / 2.0, radius), rounding, Kind::RoundedCylinder, Class::General)
        }
        StoredShape::Cone { radius, height, rounding } => {
            centred(Vec3::new(radius, height / 2.0, radius), rounding, Kind::Rounded, Class::General)
        }
        StoredShape::Ellipsoid { size } => centred(size / 2.0, size.max_element() / 2.0, Kind::Trimmed, Class::General),
        StoredShape::Geometry(ref geometry) => {
            let (radius, kind, class) = match &geometry.source {
                Source::Hull(hull) if hull.rounding > 0.0 => (hull.rounding, Kind::Rounded, Class::General),
                Source::Hull(_) => (geometry.bounding_radius, Kind::Trimmed, Class::Hull),
                Source::Compound(members) => (members.radius, Kind::Compound, Class::General),
                Source::Heightfield(_) if local.is_solid() => (0.0, Kind::SolidTerrain, Class::General),
                Source::Heightfield(_)
                | Source::Mesh { .. }
                | Source::Voxels(_)
                | Source::Thin(_)
                | Source::Skin(_) => (geometry.bounding_radius, Kind::Trimmed, Class::General),
            };
            let (centre, half, ..) =
                between(geometry.bounds.min.as_dvec3(), geometry.bounds.max.as_dvec3(), kind, class);
            (centre, half, radius, kind, class)
        }
        StoredShape::Plane { normal, distance } | StoredShape::HalfSpace { normal, distance } => {
            anchored(normal.as_dvec3().normalize() * f64::from(distance))
        }
        StoredShape::Sprite(sprite) if sprite.is_constant_size => anchored(DVec3::ZERO),
        StoredShape::Sprite(sprite) => centred(Vec3::ZERO, sprite.radius(), Kind::Sphere, Class::General),
        StoredShape::Ray { origin, .. } => anchored(origin.into()),
    }
}
