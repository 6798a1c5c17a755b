//! The transform from a shape's own space to the world, in float64.

use super::{Convex, Line, Plane, Unbounded, WorldShape};
use crate::math::tolerance::{COORDINATE, LEVER, MIN_TOLERANCE, POSITION};
use crate::math::{Pose, axes_of, column_lengths, rotate, rotation_tolerance, unit};
use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};

/// The fields apply to a point in reverse order, starting with `offset_rotation`.
pub struct Frame {
    position: DVec3,
    rotation: Quat,
    /// The scale, or the whole matrix of a sheared pose.
    stretch: DMat3,
    offset: DVec3,
    offset_rotation: Quat,
}

impl Frame {
    #[inline]
    pub fn new(pose: &Pose, offset: Vec3, offset_rotation: Quat) -> Self {
        let (rotation, stretch) = pose.rotation_and_stretch();
        Self {
            position: pose.position.into(),
            rotation,
            stretch: stretch.as_dmat3(),
            offset: offset.into(),
            offset_rotation,
        }
    }

    /// For a shape that is within a compound, whose transform and its own together are `affine`.
    pub fn of_affine(affine: &DAffine3, offset: Vec3, offset_rotation: Quat) -> Self {
        let (position, stretch) = (affine.translation, affine.matrix3);
        Self { position, rotation: Quat::IDENTITY, stretch, offset: offset.into(), offset_rotation }
    }

    pub fn point(&self, local: DVec3) -> DVec3 {
        self.position + rotate(self.rotation, self.stretch * (self.offset + rotate(self.offset_rotation, local)))
    }

    pub fn vector(&self, local: DVec3) -> DVec3 {
        rotate(self.rotation, self.stretch * rotate(self.offset_rotation, local))
    }

    #[inline]
    pub fn to_affine(&self) -> DAffine3 {
        let mut linear = self.stretch;
        if self.rotation != Quat::IDENTITY {
            linear = axes_of(self.rotation.as_dquat()) * linear;
        }
        let translation = self.position + linear * self.offset;
        if self.offset_rotation != Quat::IDENTITY {
            linear *= axes_of(self.offset_rotation.as_dquat());
        }
        DAffine3::from_mat3_translation(linear, translation)
    }

    /// An upper bound on how far rounding may have moved the shape's own origin.
    #[inline]
    pub fn origin_tolerance(&self) -> DVec3 {
        let offset = (self.stretch.abs() * self.offset.abs()).element_sum();
        self.position.abs() * f64::from(POSITION) + offset * f64::from(LEVER) + f64::from(MIN_TOLERANCE)
    }

    /// Scales the radius of a capsule or a cylinder, by the larger of the scales across the shape's own y axis.
    pub fn scaled_radius(&self, radius: f32) -> f64 {
        let scale = |axis: DVec3| (self.stretch * rotate(self.offset_rotation, axis)).length();
        f64::from(radius) * scale(DVec3::X).max(scale(DVec3::Z))
    }

    /// Scales the radius of a sphere, or a rounding, by the largest scale.
    pub fn scaled_rounding(&self, radius: f32) -> f64 {
        f64::from(radius) * column_lengths(&self.stretch).max_element()
    }

    /// The direction of the shape's own y axis, even if a zero scale has left that no length.
    pub fn axis(&self) -> DVec3 {
        unit(self.vector(DVec3::Y))
            .or_else(|| unit(self.vector(DVec3::Z).cross(self.vector(DVec3::X))))
            .unwrap_or_else(|| rotate(self.rotation, rotate(self.offset_rotation, DVec3::Y)))
    }

    /// The line through `origin`, from the parameter `start` onwards. A zero scale along it collapses it to a point.
    pub fn line(&self, origin: DVec3, along: DVec3, start: f64) -> WorldShape<'static> {
        let origin = self.point(origin);
        match self.direction(along, self.stretch) {
            Some((direction, direction_tolerance)) => WorldShape::Unbounded(Unbounded::Line(Line {
                origin,
                direction,
                start,
                end: f64::INFINITY,
                direction_tolerance,
            })),
            None => WorldShape::Convex(Convex::Segment(Line::segment(origin, origin))),
        }
    }

    pub fn plane(&self, normal: Vec3, distance: f32, is_solid: bool) -> WorldShape<'static> {
        let (normal, distance) = (normal.as_dvec3().normalize(), f64::from(distance));
        // Normals are transformed by the cofactors, which exist even where a zero scale leaves no inverse.
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.stretch;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        if let Some((unit, normal_tolerance)) = self.direction(normal, cofactors) {
            // A mirror reverses the cofactors, and a zero scale leaves nothing behind the plane.
            let volume = x.dot(cofactors.x_axis);
            let (anchor, is_solid) = (self.point(normal * distance), is_solid && volume != 0.0);
            let plane = Plane { anchor, normal: unit * volume.signum(), normal_tolerance, is_solid };
            return WorldShape::Unbounded(Unbounded::Plane(plane));
        }
        // A zero scale within the plane flattens it to a line.
        let (u, v) = normal.any_orthonormal_pair();
        let along = if self.vector(u).length() > self.vector(v).length() { u } else { v };
        self.line(normal * distance, along, f64::NEG_INFINITY)
    }

    /// Transforms a direction, and returns it normalised with its tolerance. None if only rounding error is left of it.
    fn direction(&self, local: DVec3, stretch: DMat3) -> Option<(DVec3, DVec3)> {
        let world = rotate(self.rotation, stretch * rotate(self.offset_rotation, local));
        let error = self.vector_tolerance(local.abs(), stretch.abs());
        let unit = world.try_normalize().filter(|_| world.abs().cmpgt(error).any())?;
        // A direction that is almost along a world axis gets a smaller tolerance, which keeps a level plane exact.
        let off_axis = unit.abs().element_sum() - unit.abs().max_element();
        Some((unit, (error / world.length()).min(unit.abs() + 2.0 * off_axis)))
    }

    /// The tolerance, on the world's axes, of a local vector whose components have the sizes `extent`.
    fn vector_tolerance(&self, extent: DVec3, stretch: DMat3) -> DVec3 {
        let (extent, error) = rotate_with_error(self.offset_rotation, extent, DVec3::ZERO);
        let (extent, error) = rotate_with_error(self.rotation, stretch * extent, stretch * error);
        error.max(extent * f64::from(COORDINATE))
    }
}

/// Rotates the extent of a vector and its rounding error, and adds the error of the rotation itself.
fn rotate_with_error(rotation: Quat, extent: DVec3, error: DVec3) -> (DVec3, DVec3) {
    if rotation == Quat::IDENTITY {
        return (extent, error);
    }
    // Scaled to 1 for the float32 kernel, since a direction may be as long as 1e38.
    let length = extent.max_element().max(f64::MIN_POSITIVE);
    let added = rotation_tolerance(rotation, (extent / length).as_vec3a()).as_dvec3() * length;
    let axes = axes_of(rotation.as_dquat()).abs();
    (axes * extent, axes * error + added)
}
