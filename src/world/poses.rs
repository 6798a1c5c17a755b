//! Moving colliders, and reading where they are.
//!
//! These calls only write poses. The next step or query refits the proxies of all that have moved.

use super::World;
use crate::api::{Bounds, ColliderId};
use crate::check;
use crate::error::{Problem, Result};
use crate::math::Pose;
use crate::memory;
use crate::shape::{Geometry, StoredShape};
use crate::store::Transforms;
use glam::Quat;
use std::sync::Arc;

impl World {
    /// Where a collider is now.
    pub fn position(&self, id: ColliderId) -> Result<[f32; 3]> {
        Ok(self.store.position(self.store.slot(id)?).into())
    }

    /// The AABB that just holds a collider. It is infinite along the axes on which the shape has no end.
    pub fn bounds(&self, id: ColliderId) -> Result<Bounds> {
        let slot = self.store.slot(id)?;
        let (min, max) = self.store.shape(slot).at(&self.store.pose(slot)).corners();
        Ok(Bounds { min: min.into(), max: max.into() })
    }

    /// Moves a collider, and keeps its rotation and scale.
    pub fn set_position(&mut self, id: ColliderId, position: [f32; 3]) -> Result<()> {
        self.set_transform(id, position, None, None)
    }

    /// Moves and rotates a collider, and keeps its scale. The rotation is a quaternion: x, y, z, w.
    pub fn set_pose(&mut self, id: ColliderId, position: [f32; 3], rotation: [f32; 4]) -> Result<()> {
        self.set_transform(id, position, Some(rotation), None)
    }

    /// Moves a collider, and keeps whichever of its rotation and scale is None. Setting either drops any shear.
    #[inline]
    pub fn set_transform(
        &mut self,
        id: ColliderId,
        position: [f32; 3],
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
    ) -> Result<()> {
        let slot = self.store.slot(id)?;
        let rotation = rotation.map(|rotation| check::rotation(Quat::from_array(rotation), "rotation")).transpose()?;
        let scale = scale.map(|scale| check::coordinates(scale.into(), "scale")).transpose()?;
        let position = check::coordinates(position.into(), "position")?;
        let (store, changes) = self.store_mut();
        store.set_transform(slot, (position, rotation, scale), changes)
    }

    /// Places a collider by a column-major affine matrix, whose translation is at 12 to 14.
    pub fn set_matrix(&mut self, id: ColliderId, world_matrix: &[f32; 16]) -> Result<()> {
        check::matrix(world_matrix, "world_matrix")?;
        let (store, changes) = self.store_mut();
        store.set_pose(store.slot(id)?, &Pose::from_matrix(world_matrix), changes)
    }

    /// Poses a skin, and keeps whichever list is None. Each bone is a column-major matrix from the rest pose to the
    /// collider's own space, and each morph target has a weight. The lists may be longer than needed.
    pub fn set_skin_pose(&mut self, id: ColliderId, bones: Option<&[[f32; 16]]>, morphs: Option<&[f32]>) -> Result<()> {
        let (store, changes) = self.store_mut();
        let slot = store.slot(id)?;
        let skin = store.shape(slot).shape().skin().ok_or_else(|| Problem::NotASkin.of("a collider to pose"))?;
        memory::check_room(0, "pose")?;
        let geometry = Geometry::of_skin(skin.posed(bones, morphs)?, "pose")?;
        store.reshape(slot, store.shape(slot).with_shape(StoredShape::Geometry(Arc::new(geometry))), changes)
    }

    /// [`Self::set_transform`] for each id. The lists may be longer than `ids`, and an id of 0 skips its row. If any
    /// row is refused, nothing moves. It is fastest with the ids in the order in which the colliders were added.
    pub fn set_transforms(
        &mut self,
        ids: &[ColliderId],
        positions: &[[f32; 3]],
        rotations: Option<&[[f32; 4]]>,
        scales: Option<&[[f32; 3]]>,
    ) -> Result<()> {
        let (store, changes) = self.store_mut();
        store.set_transforms(ids, Transforms { positions, rotations, scales }, changes)
    }

    /// [`Self::set_matrix`] for each id, with the rules of [`Self::set_transforms`].
    pub fn set_matrices(&mut self, ids: &[ColliderId], matrices: &[[f32; 16]]) -> Result<()> {
        let (store, changes) = self.store_mut();
        store.set_matrices(ids, matrices, changes)
    }
}
