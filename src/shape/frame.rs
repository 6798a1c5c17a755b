//! Carries a placed shape into the world, and works out what rounding may have cost on the way.

use super::sheared_box::ShearedBox;
use super::{Cuboid, Form, Geometry, Instance, Line, Placed, Plane, Rod, Shape, Sphere};
use crate::math::{Rotation4, Vec3x4, axes_of, tolerance, turn, unit};
use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3, Vec3A};
use std::rc::Rc;

/// A point goes through the fields from the last to the first.
struct Frame {
    position: DVec3,
    rotation: Quat,
    /// The scale, or the whole matrix of a sheared transform, whose `rotation` is then none.
    stretch: DMat3,
    offset: DVec3,
    offset_rotation: Quat,
}

impl Placed {
    pub fn form(&self) -> Form<'_> {
        if let Some(instance) = &self.instance {
            return instance.form();
        }
        let frame = Frame::of(self);
        let scale = self.transform.scale.as_dvec3();
        match self.shape {
            Shape::Sphere { radius } => Form::Sphere(Sphere {
                centre: frame.point(DVec3::ZERO),
                radius: f64::from(radius) * scale.abs().max_element(),
            }),
            Shape::Box { size } => self.box_form(&frame, size.as_dvec3() / 2.0),
            Shape::Aabb { min, max } => {
                let (min, max) = (frame.point(min.as_dvec3()), frame.point(max.as_dvec3()));
                Form::Cuboid(Cuboid::new(min.midpoint(max), DQuat::IDENTITY, (max - min).abs() / 2.0))
            }
            Shape::Plane { normal, distance } => frame.plane(normal, distance, false),
            Shape::HalfSpace { normal, distance } => frame.plane(normal, distance, true),
            Shape::Segment { start, end } => {
                Form::Line(Line::segment(frame.point(start.as_dvec3()), frame.point(end.as_dvec3())))
            }
            Shape::Ray { origin, direction } => frame.line(origin.as_dvec3(), direction.as_dvec3(), 0.0),
            Shape::Capsule { radius, length } => self.rod_form(&frame, radius, length, true),
            Shape::Cylinder { radius, height } => self.rod_form(&frame, radius, height, false),
            Shape::Geometry(_) => unreachable!(),
        }
    }

    pub(super) fn instantiate(&self, geometry: &Rc<Geometry>) -> Instance {
        let frame = Frame::of(self);
        let matrix = DMat3::from_cols(frame.vector(DVec3::X), frame.vector(DVec3::Y), frame.vector(DVec3::Z));
        let is_mirrored = self.transform.scale.signum().element_product() < 0.0;
        let carry = DAffine3::from_mat3_translation(matrix, frame.point(DVec3::ZERO));
        Instance::new(geometry.clone(), carry, is_mirrored, frame.tolerance(DVec3::ZERO))
    }

    /// How far rounding may have moved the shape, on each axis. For an unbounded one, that is near its own origin.
    pub fn tolerance(&self) -> Vec3A {
        let reach = match self.shape {
            Shape::Sphere { .. } => DVec3::ZERO,
            Shape::Box { size } => size.as_dvec3() / 2.0,
            Shape::Plane { normal, distance } | Shape::HalfSpace { normal, distance } => {
                (normal.as_dvec3().normalize() * f64::from(distance)).abs()
            }
            Shape::Aabb { min: a, max: b } | Shape::Segment { start: a, end: b } => a.abs().max(b.abs()).as_dvec3(),
            Shape::Ray { origin, .. } => origin.abs().as_dvec3(),
            Shape::Capsule { length, .. } | Shape::Cylinder { height: length, .. } => {
                DVec3::Y * f64::from(length / 2.0)
            }
            Shape::Geometry(ref geometry) => geometry.bounds.reach().as_dvec3(),
        };
        let frame = Frame::of(self);
        let mut tolerance = frame.tolerance(reach);
        if let Shape::Cylinder { radius, .. } = self.shape {
            // Its rim stays round whatever the scale, and tips with the rotations.
            tolerance += frame.lever(DVec3::new(1.0, 0.0, 1.0) * frame.girth(radius), DVec3::ZERO, DMat3::IDENTITY);
        }
        tolerance.as_vec3a().max(Vec3A::splat(tolerance::LEAST))
    }

    fn box_form(&self, frame: &Frame, half: DVec3) -> Form<'static> {
        let centre = frame.point(DVec3::ZERO);
        let scale = self.transform.scale.as_dvec3();
        let stays_square = self.offset_rotation == Quat::IDENTITY || scale.abs() == DVec3::splat(scale.x.abs());
        if self.transform.shear.is_some() || !stays_square {
            let arms = std::array::from_fn(|axis| frame.vector(DVec3::AXES[axis] * half));
            return Form::ShearedBox(ShearedBox { centre, arms });
        }
        // A box is its own mirror image, so a mirror only changes which way the offset rotation turns.
        let sign = scale.signum();
        let inner = self.offset_rotation.as_dquat();
        let mirrored = DQuat::from_vec4((inner.xyz() * sign * sign.element_product()).extend(inner.w));
        // Rounded as its proxy's is, or a flat box would not hold its own points.
        let rotation = (frame.rotation.as_dquat() * mirrored).as_quat();
        Form::Cuboid(Cuboid::new(centre, rotation.as_dquat(), half * scale.abs()))
    }

    fn rod_form(&self, frame: &Frame, radius: f32, length: f32, has_round_ends: bool) -> Form<'static> {
        let (centre, up, radius) = (frame.point(DVec3::ZERO), frame.vector(DVec3::Y), frame.girth(radius));
        let half = f64::from(length) / 2.0;
        if radius == 0.0 {
            return Form::Line(Line::segment(centre - up * half, centre + up * half));
        }
        let axis = unit(up).unwrap_or_else(|| turn(self.transform.rotation, turn(self.offset_rotation, DVec3::Y)));
        Form::Rod(Rod { centre, axis, half: half * up.length(), radius, has_round_ends })
    }
}

impl Frame {
    fn of(placed: &Placed) -> Self {
        let transform = &placed.transform;
        let scale = DMat3::from_diagonal(transform.scale.as_dvec3());
        let (rotation, stretch, offset_rotation) = match (&placed.shape, &transform.shear) {
            (Shape::Aabb { .. }, _) => (Quat::IDENTITY, scale, Quat::IDENTITY),
            (_, Some(shear)) => (Quat::IDENTITY, shear.as_dmat3(), placed.offset_rotation),
            (_, None) => (transform.rotation, scale, placed.offset_rotation),
        };
        Self {
            position: transform.position.as_dvec3(),
            rotation,
            stretch,
            offset: placed.offset.as_dvec3(),
            offset_rotation,
        }
    }

    #[inline(never)]
    fn point(&self, local: DVec3) -> DVec3 {
        self.position + turn(self.rotation, self.stretch * (self.offset + turn(self.offset_rotation, local)))
    }

    #[inline(never)]
    fn vector(&self, local: DVec3) -> DVec3 {
        turn(self.rotation, self.stretch * turn(self.offset_rotation, local))
    }

    /// A radius round the shape's own y axis, by the larger scale across it.
    #[inline(never)]
    fn girth(&self, radius: f32) -> f64 {
        let scale = |axis: DVec3| (self.stretch * turn(self.offset_rotation, axis)).length();
        f64::from(radius) * scale(DVec3::X).max(scale(DVec3::Z))
    }

    /// The line through `origin` from `start` onwards, or the point that a zero scale leaves of it.
    fn line(&self, origin: DVec3, along: DVec3, start: f64) -> Form<'static> {
        let origin = self.point(origin);
        Form::Line(match self.direction(along, self.stretch) {
            Some((direction, drift)) => Line { origin, direction, start, end: f64::INFINITY, drift },
            None => Line::segment(origin, origin),
        })
    }

    fn plane(&self, normal: Vec3, distance: f32, is_solid: bool) -> Form<'static> {
        let (normal, distance) = (normal.as_dvec3().normalize(), f64::from(distance));
        // Normals follow the cofactors, which exist even where a zero scale leaves no inverse.
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.stretch;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        if let Some((unit, tilt)) = self.direction(normal, cofactors) {
            // A mirror turns the cofactors round, and a zero scale leaves nothing behind the plane.
            let volume = x.dot(cofactors.x_axis);
            let (anchor, is_solid) = (self.point(normal * distance), is_solid && volume != 0.0);
            return Form::Plane(Plane { anchor, normal: unit * volume.signum(), tilt, is_solid });
        }
        // Flattened within itself, a plane is a line.
        let (u, v) = normal.any_orthonormal_pair();
        let along = if self.vector(u).length() > self.vector(v).length() { u } else { v };
        self.line(normal * distance, along, f64::NEG_INFINITY)
    }

    /// A direction in the world, of length 1, and its tolerance. None if nothing but rounding is left of it.
    fn direction(&self, local: DVec3, stretch: DMat3) -> Option<(DVec3, DVec3)> {
        let carried = turn(self.rotation, stretch * turn(self.offset_rotation, local));
        let doubt = self.lever(local.abs(), DVec3::ZERO, stretch);
        let unit = carried.try_normalize().filter(|_| carried.abs().cmpgt(doubt).any())?;
        // One that all but lies along a world axis is taken to, as a box's axis is. That keeps a level plane exact.
        let off_axis = unit.abs().element_sum() - unit.abs().max_element();
        Some((unit, (doubt / carried.length()).min(unit.abs() + 2.0 * off_axis)))
    }

    /// Of a local point with the components `reach`.
    #[inline(never)]
    fn tolerance(&self, reach: DVec3) -> DVec3 {
        self.position.abs() * f64::from(tolerance::POSITION) + self.lever(reach, self.offset, self.stretch)
    }

    /// The tolerance, on the world's axes, of a local vector with the components `reach`.
    ///
    /// Its reach and the doubt about it go through the frame together, and each rotation adds doubt of its own.
    fn lever(&self, reach: DVec3, offset: DVec3, stretch: DMat3) -> DVec3 {
        let stretch = stretch.abs();
        let (reach, doubt) = turn_lever(self.offset_rotation, reach, DVec3::ZERO);
        let (reach, doubt) = turn_lever(self.rotation, stretch * (reach + offset.abs()), stretch * doubt);
        doubt.max(reach * f64::from(tolerance::COORDINATE))
    }
}

/// The most that a lever reaches along each axis once it is turned, and how uncertain that is.
fn turn_lever(rotation: Quat, reach: DVec3, doubt: DVec3) -> (DVec3, DVec3) {
    if rotation == Quat::IDENTITY {
        return (reach, doubt);
    }
    // Scaled to 1 for the float32 kernel: a direction may be as long as 1e38.
    let length = reach.max_element().max(f64::MIN_POSITIVE);
    let added = Rotation4::new([rotation.into(); 4]).lever_tolerance(Vec3x4::splat((reach / length).as_vec3a()));
    let axes = axes_of(rotation.as_dquat()).abs();
    (axes * reach, axes * doubt + added.rows()[0].as_dvec3() * length)
}
