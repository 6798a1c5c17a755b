//! A collider's shape and offset, which do not change when it moves.

use super::{Composite, Mesh, PartId, Source, StoredShape, WorldShape};
use crate::math::{Linear, Pose, Pose4, axes_of};
use glam::{DMat3, DVec3, Mat3A, Quat, Vec3};
use std::sync::Arc;

/// A shape with its offset and its offset rotation.
#[derive(Clone)]
pub struct LocalShape {
    shape: StoredShape,
    offset: Vec3,
    /// As a quaternion and as a matrix. None for the identity, so that most colliders stay small.
    offset_rotation: Option<Arc<(Quat, Mat3A)>>,
    /// Whether what the shape's surface encloses is inside it. It is false for a convex shape, which needs no such test.
    is_solid: bool,
}

/// A point at the origin.
impl Default for LocalShape {
    fn default() -> Self {
        Self { shape: StoredShape::Sphere { radius: 0.0 }, offset: Vec3::ZERO, offset_rotation: None, is_solid: false }
    }
}

impl LocalShape {
    pub fn new(shape: StoredShape, offset: Vec3, rotation: Quat) -> Self {
        let axes = || axes_of(rotation.as_dquat()).as_mat3().into();
        Self {
            shape,
            offset,
            offset_rotation: (rotation != Quat::IDENTITY).then(|| Arc::new((rotation, axes()))),
            is_solid: false,
        }
    }

    pub fn with_solidity(self, is_solid: bool) -> Self {
        Self { is_solid, ..self }
    }

    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    pub fn shape(&self) -> &StoredShape {
        &self.shape
    }

    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    pub fn offset_rotation(&self) -> Quat {
        self.offset_rotation.as_deref().map_or(Quat::IDENTITY, |&(rotation, _)| rotation)
    }

    /// The offset rotation as a matrix.
    pub fn offset_axes(&self) -> &Mat3A {
        self.offset_rotation.as_deref().map_or(&Mat3A::IDENTITY, |(_, axes)| axes)
    }

    /// Whether dropping it may free heap memory.
    pub fn owns_memory(&self) -> bool {
        matches!(self.shape, StoredShape::Geometry(_)) || self.offset_rotation.is_some()
    }

    /// Whether nothing can touch the shape at this pose: its scale is zero, or it is a mesh with no area.
    pub fn vanishes_at(&self, pose: &Pose) -> bool {
        pose.has_zero_scale() || self.shape.is_empty()
    }

    /// For a hull, the radius of a sphere that fits inside it round the centre of its AABB. It is 0 for any other shape.
    pub fn inner_radius(&self, pose: &Pose) -> f64 {
        let radius = self.shape.geometry().and_then(|geometry| {
            let hull = geometry.as_hull()?;
            Some(hull.inner_radius - hull.centre.distance(geometry.bounds.centre()))
        });
        (radius.unwrap_or(0.0).max(0.0) * pose.scale().abs().min_element()).into()
    }

    /// Whether the shape turns with its pose. An `aabb` does not.
    pub fn follows_rotation(&self) -> bool {
        !matches!(self.shape, StoredShape::Aabb { .. })
    }

    /// Another shape with the same offset.
    pub fn with_shape(&self, shape: StoredShape) -> Self {
        Self { shape, offset: self.offset, offset_rotation: self.offset_rotation.clone(), is_solid: self.is_solid }
    }

    /// On a skin at a pose, the bone with the most weight at a point of a part.
    pub fn bone_at(&self, pose: &Pose, part: PartId, point: DVec3) -> Option<u32> {
        self.shape.skin()?;
        self.with_composite(&Pose4::splat(pose), 0, |composite| composite.bone_at(part, point))?
    }

    /// The index that users know a part by, in a compound, voxels, points or lines, and that of its triangle.
    pub fn name_of(&self, part: PartId) -> (Option<u32>, Option<u32>) {
        self.shape.geometry().map_or((None, None), |geometry| geometry.name_of(part))
    }

    /// Whether a hit on it needs more than the index of the part that was hit: a bone, or [`Self::name_of`].
    pub fn has_named_parts(&self) -> bool {
        self.shape.geometry().is_some_and(|geometry| match geometry.source {
            Source::Hull(_) | Source::Mesh { .. } => false,
            Source::Heightfield(_) => self.is_solid,
            Source::Skin(_) | Source::Voxels(_) | Source::Compound(_) | Source::Thin(_) => true,
        })
    }

    /// See [`Composite::barycentric`].
    pub fn barycentric(&self, pose: &Pose, triangle: (Option<u32>, u32), point: DVec3) -> Option<DVec3> {
        self.with_composite(&Pose4::splat(pose), 0, |composite| composite.barycentric(triangle, point))?
    }

    /// Whether no rotation changes the space that the shape takes up.
    pub fn is_centred_sphere(&self) -> bool {
        matches!(self.shape, StoredShape::Sphere { .. }) && self.offset == Vec3::ZERO
    }

    /// The linear map that a pose applies to the shape. A scale of zero counts as 1, so that a flat shape's has an inverse.
    pub fn linear_at(&self, pose: &Pose) -> DMat3 {
        match pose.linear {
            Linear::Sheared(matrix) if self.follows_rotation() => matrix.as_dmat3(),
            Linear::Sheared(_) | Linear::Orthogonal { .. } => {
                let (scale, rotation) = (pose.scale().as_dvec3(), pose.rotation().as_dquat());
                let stretch = DMat3::from_diagonal(DVec3::select(scale.cmpeq(DVec3::ZERO), DVec3::ONE, scale));
                if self.follows_rotation() { axes_of(rotation) * stretch } else { stretch }
            }
        }
    }

    /// How far a point that is fixed to the shape moves, as the shape goes from one pose to another.
    pub fn motion_of(&self, point: DVec3, from: &Pose, to: &Pose) -> DVec3 {
        let translation = to.position.as_dvec3() - from.position.as_dvec3();
        if from.linear == to.linear {
            return translation;
        }
        let (before, after, arm) = (self.linear_at(from), self.linear_at(to), point - from.position.as_dvec3());
        // No continuous motion takes a shape to its mirror image.
        if before.determinant() * after.determinant() <= 0.0 {
            return translation;
        }
        translation + after * (before.inverse() * arm) - arm
    }

    /// Calls `use_it` with the result of [`Self::at`], if that is a composite. This is quicker for a level, which is
    /// seldom rotated, and a composite is too large to return cheaply.
    #[inline(always)]
    pub fn with_composite<'a, T>(
        &'a self,
        poses: &Pose4,
        lane: usize,
        use_it: impl FnOnce(Composite<'a>) -> T,
    ) -> Option<T> {
        let geometry = self.shape.geometry().filter(|geometry| !geometry.is_hull())?;
        let is_translation = poses.is_translation(lane) && self.offset_rotation.is_none() && self.offset == Vec3::ZERO;
        Some(if is_translation && geometry.as_compound().is_none() {
            use_it(Composite::Mesh(Mesh::translated(geometry, poses.position(lane), self.is_solid)))
        } else {
            use_it(Composite::placed(geometry, self, &poses.get(lane)))
        })
    }

    #[inline]
    pub fn at(&self, pose: &Pose) -> WorldShape<'_> {
        WorldShape::new(self, pose)
    }
}
