use super::convex::corners_by_support;
use super::frame::Frame;
use super::geometry::widened;
use super::sheared_box::ShearedBox;
use super::{
    CapsuleOrCylinder, Composite, Convex, Core, Cuboid, Geometry, Instance, Line, LocalShape, Sphere, StoredShape,
    Stretched, Unbounded,
};
use crate::math::tolerance::F64_ROUNDING;
use crate::math::{Pose, column_lengths, unit};
use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3};

/// A shape in world space, in float64. It is made for each exact test, and never stored.
pub enum WorldShape<'a> {
    Convex(Convex<'a>),
    Composite(Composite<'a>),
    Unbounded(Unbounded),
}

impl<'a> WorldShape<'a> {
    /// A point of the shape goes to position + rotation × (scale × (offset + offset rotation × point)).
    pub fn new(local: &'a LocalShape, pose: &Pose) -> Self {
        let (shape, offset, offset_rotation) = (local.shape(), local.offset(), local.offset_rotation());
        let frame = Frame::new(pose, offset, offset_rotation);
        Self::Convex(match *shape {
            StoredShape::Sphere { radius } => Convex::Sphere(Sphere {
                centre: frame.point(DVec3::ZERO),
                radius: f64::from(radius) * f64::from(pose.scale().abs().max_element()),
            }),
            StoredShape::Box { size } => oriented_box(size.as_dvec3() / 2.0, &frame, offset_rotation, pose),
            StoredShape::Aabb { min, max } => {
                let place = |local: Vec3| {
                    pose.position.as_dvec3() + pose.scale().as_dvec3() * (offset.as_dvec3() + local.as_dvec3())
                };
                let (min, max) = (place(min), place(max));
                Convex::Cuboid(Cuboid::new(min.midpoint(max), DQuat::IDENTITY, (max - min).abs() / 2.0))
            }
            StoredShape::Geometry(ref geometry) if !geometry.is_hull() => {
                return Self::Composite(Composite::placed(geometry, local, pose));
            }
            StoredShape::Plane { normal, distance } => return frame.plane(normal, distance, false),
            StoredShape::HalfSpace { normal, distance } => return frame.plane(normal, distance, true),
            StoredShape::Ray { origin, direction } => return frame.line(origin.into(), direction.into(), 0.0),
            StoredShape::Segment { .. }
            | StoredShape::Capsule { .. }
            | StoredShape::Cylinder { .. }
            | StoredShape::RoundedBox { .. }
            | StoredShape::RoundedCylinder { .. }
            | StoredShape::Cone { .. }
            | StoredShape::Ellipsoid { .. }
            | StoredShape::Sprite(_)
            | StoredShape::Geometry(_) => convex_in(shape, &frame),
        })
    }

    /// The minimum and maximum coordinates, which are infinite where the shape is unbounded.
    pub fn corners(&self) -> (DVec3, DVec3) {
        match self {
            Self::Convex(convex) => convex.corners(),
            Self::Composite(composite) => corners_by_support(&|direction| composite.support(direction)),
            Self::Unbounded(unbounded) => unbounded.corners(),
        }
    }

    /// A point inside a solid is returned unchanged, unless `surface` asks for the closest point on the boundary.
    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        match self {
            Self::Convex(convex) => convex.closest_point(point, surface),
            Self::Composite(composite) => composite.closest_point(point, surface),
            Self::Unbounded(unbounded) => unbounded.closest_point(point, surface),
        }
    }
}

/// A bounded convex shape in a frame. Panics for any other, and for an `aabb`, which a frame cannot place.
#[inline]
pub(super) fn convex_in<'a>(shape: &'a StoredShape, frame: &Frame) -> Convex<'a> {
    let sized = |size: Vec3| frame.to_affine() * DAffine3::from_scale(size.as_dvec3() / 2.0);
    let stretched = |core, affine, rounding| {
        Convex::Stretched(Stretched { core, frame: affine, radius: frame.scaled_rounding(rounding) })
    };
    match *shape {
        StoredShape::Sphere { radius } => {
            Convex::Sphere(Sphere { centre: frame.point(DVec3::ZERO), radius: frame.scaled_rounding(radius) })
        }
        // A pick replaces this with the square that its camera sees.
        StoredShape::Sprite(sprite) => {
            Convex::Sphere(Sphere { centre: frame.point(DVec3::ZERO), radius: frame.scaled_rounding(sprite.radius()) })
        }
        StoredShape::Box { size } => box_of(&sized(size)),
        StoredShape::Segment { start, end } => {
            Convex::Segment(Line::segment(frame.point(start.into()), frame.point(end.into())))
        }
        StoredShape::Capsule { radius, length } => capsule_or_cylinder(radius, length, true, frame),
        StoredShape::Cylinder { radius, height } => capsule_or_cylinder(radius, height, false, frame),
        StoredShape::RoundedBox { size, rounding } => stretched(Core::Cube, sized(size), rounding),
        StoredShape::RoundedCylinder { radius, height, rounding } => {
            let ((u, v), radius) = (frame.axis().any_orthonormal_pair(), frame.scaled_radius(radius));
            let up = frame.vector(DVec3::Y * f64::from(height) / 2.0);
            stretched(
                Core::Cylinder,
                DAffine3::from_cols(u * radius, up, v * radius, frame.point(DVec3::ZERO)),
                rounding,
            )
        }
        StoredShape::Cone { radius, height, rounding } => {
            stretched(Core::Cone, sized(Vec3::new(2.0 * radius, height, 2.0 * radius)), rounding)
        }
        StoredShape::Ellipsoid { size } => stretched(Core::Ball, sized(size), 0.0),
        StoredShape::Geometry(ref geometry) => match geometry.as_hull().map_or(0.0, |hull| hull.rounding) {
            0.0 => hull_or_segment(geometry, frame),
            rounding => stretched(Core::Hull(geometry), frame.to_affine(), rounding),
        },
        StoredShape::Aabb { .. }
        | StoredShape::Plane { .. }
        | StoredShape::HalfSpace { .. }
        | StoredShape::Ray { .. } => {
            unreachable!("the caller has dealt with these shapes")
        }
    }
}

#[inline]
fn hull_or_segment<'a>(geometry: &'a Geometry, frame: &Frame) -> Convex<'a> {
    let instance = Instance { geometry, frame: frame.to_affine() };
    if let [start, end] = &geometry.vertices[..] {
        Convex::Segment(Line::segment(instance.to_world(widened(start)), instance.to_world(widened(end))))
    } else {
        Convex::Hull(instance)
    }
}

/// The image of the cube from −1 to 1. It has a box's closed forms if its edges are at right angles.
fn box_of(cube: &DAffine3) -> Convex<'static> {
    let half = column_lengths(&cube.matrix3);
    let axes = cube.matrix3 * DMat3::from_diagonal(half.recip());
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = axes;
    if x.dot(y).abs() + y.dot(z).abs() + z.dot(x).abs() <= F64_ROUNDING {
        Convex::Cuboid(Cuboid { centre: cube.translation, half, axes: DMat3::from_cols(x, y, x.cross(y)) })
    } else {
        Convex::ShearedBox(ShearedBox::of_cube(cube))
    }
}

fn oriented_box(half: DVec3, frame: &Frame, offset_rotation: Quat, pose: &Pose) -> Convex<'static> {
    let centre = frame.point(DVec3::ZERO);
    match pose.combined_rotation(offset_rotation) {
        // The proxy has the same float32 rotation. With any other, a flat box would not contain its own points.
        Some(rotation) => {
            Convex::Cuboid(Cuboid::new(centre, rotation.as_dquat(), half * pose.scale().abs().as_dvec3()))
        }
        None => Convex::ShearedBox(ShearedBox { centre, half_axes: DVec3::AXES.map(|axis| frame.vector(axis * half)) }),
    }
}

fn capsule_or_cylinder(radius: f32, length: f32, is_capsule: bool, frame: &Frame) -> Convex<'static> {
    let (centre, up, radius) = (frame.point(DVec3::ZERO), frame.vector(DVec3::Y), frame.scaled_radius(radius));
    let half = f64::from(length) / 2.0;
    if radius == 0.0 {
        return Convex::Segment(Line::segment(centre - up * half, centre + up * half));
    }
    let axis = unit(up).unwrap_or_else(|| frame.axis());
    Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half: half * up.length(), radius, is_capsule })
}
