//! Writes the pose of one collider. The values have been checked.

use super::{Changes, Slot, Store, lane};
use crate::error::Result;
use crate::math::Pose;
use glam::{Quat, Vec3};

impl Store {
    pub fn set_pose(&mut self, slot: Slot, pose: &Pose, changes: &mut Changes) -> Result<()> {
        let was_hidden = self.poses_around_mut(slot)?.get(lane(slot)).has_zero_scale();
        self.history.reserve(slot)?;
        if was_hidden != pose.has_zero_scale() {
            if was_hidden {
                self.appear(slot, pose.position, self.options(slot).swept)?;
            }
            changes.regrouped.insert(slot);
        }
        self.write_pose(slot, pose, changes)
    }

    /// The history must have room for the slot.
    pub(super) fn write_pose(&mut self, slot: Slot, pose: &Pose, changes: &mut Changes) -> Result<()> {
        let before = self.pose(slot);
        if self.poses_around_mut(slot)?.set(lane(slot), pose) {
            self.history.record_pose(slot, &before)?;
            changes.moved.insert(slot);
        }
        Ok(())
    }

    /// The collider keeps its rotation or its scale if that is None.
    #[inline]
    pub fn set_transform(
        &mut self,
        slot: Slot,
        (position, rotation, scale): (Vec3, Option<Quat>, Option<Vec3>),
        changes: &mut Changes,
    ) -> Result<()> {
        if scale.is_some() || self.history.is_on() {
            let mut pose = Pose { position, ..self.pose(slot) };
            rotation.into_iter().for_each(|rotation| pose.set_rotation(rotation));
            scale.into_iter().for_each(|scale| pose.set_scale(scale));
            return self.set_pose(slot, &pose, changes);
        }
        let poses = self.poses_around_mut(slot)?;
        let has_turned = rotation.is_some_and(|rotation| poses.set_rotation(lane(slot), rotation.into()));
        if poses.set_position(lane(slot), position) | has_turned {
            changes.moved.insert(slot);
        }
        Ok(())
    }
}
