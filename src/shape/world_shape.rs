use super::convex::corners_by_support;
use super::frame::Frame;
use super::geometry::widened;
use super::sheared_box::ShearedBox;
use super::{
    CapsuleOrCylinder, Composite, Convex, Cuboid, Geometry, Instance, Line, Mesh, Sphere, StoredShape, Unbounded,
};
use crate::math::{Pose, rotate, unit};
use glam::{DQuat, DVec3, Quat, Vec3};

/// A shape in world space, in float64. It is made for each exact test, and never stored.
pub enum WorldShape<'a> {
    Convex(Convex<'a>),
    Composite(Composite<'a>),
    Unbounded(Unbounded),
}

impl<'a> WorldShape<'a> {
    /// A point of the shape goes to position + rotation × (scale × (offset + offset rotation × point)).
    pub fn new(shape: &'a StoredShape, offset: Vec3, offset_rotation: Quat, pose: &Pose) -> Self {
        let frame = Frame::new(pose, offset, offset_rotation);
        match *shape {
            StoredShape::Sphere { radius } => Self::Convex(Convex::Sphere(Sphere {
                centre: frame.point(DVec3::ZERO),
                radius: f64::from(radius) * f64::from(pose.scale().abs().max_element()),
            })),
            StoredShape::Box { size } => {
                Self::Convex(oriented_box(size.as_dvec3() / 2.0, &frame, offset_rotation, pose))
            }
            StoredShape::Aabb { min, max } => {
                let place = |local: Vec3| {
                    pose.position.as_dvec3() + pose.scale().as_dvec3() * (offset.as_dvec3() + local.as_dvec3())
                };
                let (min, max) = (place(min), place(max));
                Self::Convex(Convex::Cuboid(Cuboid::new(min.midpoint(max), DQuat::IDENTITY, (max - min).abs() / 2.0)))
            }
            StoredShape::Segment { start, end } => {
                Self::Convex(Convex::Segment(Line::segment(frame.point(start.into()), frame.point(end.into()))))
            }
            StoredShape::Capsule { radius, length } => {
                Self::Convex(capsule_or_cylinder(radius, length, true, &frame, offset_rotation, pose))
            }
            StoredShape::Cylinder { radius, height } => {
                Self::Convex(capsule_or_cylinder(radius, height, false, &frame, offset_rotation, pose))
            }
            StoredShape::Geometry(ref geometry) if geometry.is_hull() => Self::of_hull(geometry, &frame),
            StoredShape::Geometry(ref geometry) => {
                Self::Composite(Composite::Mesh(Mesh::placed(geometry, offset, offset_rotation, pose)))
            }
            StoredShape::Plane { normal, distance } => frame.plane(normal, distance, false),
            StoredShape::HalfSpace { normal, distance } => frame.plane(normal, distance, true),
            StoredShape::Ray { origin, direction } => frame.line(origin.into(), direction.into(), 0.0),
        }
    }

    #[inline]
    fn of_hull(geometry: &'a Geometry, frame: &Frame) -> Self {
        let instance = Instance { geometry, frame: frame.to_affine() };
        if let [start, end] = &geometry.vertices[..] {
            Self::Convex(Convex::Segment(Line::segment(
                instance.to_world(widened(start)),
                instance.to_world(widened(end)),
            )))
        } else {
            Self::Convex(Convex::Hull(instance))
        }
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
            Self::Composite(composite) => composite.closest_point(point),
            Self::Unbounded(unbounded) => unbounded.closest_point(point, surface),
        }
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

fn capsule_or_cylinder(
    radius: f32,
    length: f32,
    is_capsule: bool,
    frame: &Frame,
    offset_rotation: Quat,
    pose: &Pose,
) -> Convex<'static> {
    let (centre, up, radius) = (frame.point(DVec3::ZERO), frame.vector(DVec3::Y), frame.scaled_radius(radius));
    let half = f64::from(length) / 2.0;
    if radius == 0.0 {
        return Convex::Segment(Line::segment(centre - up * half, centre + up * half));
    }
    let axis = unit(up).unwrap_or_else(|| rotate(pose.rotation(), rotate(offset_rotation, DVec3::Y)));
    Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half: half * up.length(), radius, is_capsule })
}
