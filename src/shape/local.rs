//! A collider's shape and offset, which do not change when it moves.

use super::{StoredShape, WorldShape};
use crate::math::{Pose, axes_of};
use glam::{Mat3A, Quat, Vec3};
use std::sync::Arc;

/// A shape with its offset and its offset rotation.
#[derive(Clone)]
pub struct LocalShape {
    shape: StoredShape,
    offset: Vec3,
    /// As a quaternion and as a matrix. None for the identity, so that most colliders stay small.
    offset_rotation: Option<Arc<(Quat, Mat3A)>>,
}

/// A point at the origin.
impl Default for LocalShape {
    fn default() -> Self {
        Self { shape: StoredShape::Sphere { radius: 0.0 }, offset: Vec3::ZERO, offset_rotation: None }
    }
}

impl LocalShape {
    pub fn new(shape: StoredShape, offset: Vec3, rotation: Quat) -> Self {
        let axes = || axes_of(rotation.as_dquat()).as_mat3().into();
        Self { shape, offset, offset_rotation: (rotation != Quat::IDENTITY).then(|| Arc::new((rotation, axes()))) }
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

    /// The rotation that the shape takes from a pose. An `aabb` takes none.
    pub fn followed_rotation(&self, pose: &Pose) -> Quat {
        if matches!(self.shape, StoredShape::Aabb { .. }) { Quat::IDENTITY } else { pose.rotation() }
    }

    #[inline]
    pub fn at(&self, pose: &Pose) -> WorldShape<'_> {
        WorldShape::new(&self.shape, self.offset, self.offset_rotation(), pose)
    }
}
