//! What swept colliders and characters remember from one step or move to the next.

use super::{Changes, Id, Slot, Store, lane};
use crate::error::Result;
use crate::shape::PartId;
use glam::{DVec3, Quat, Vec3};

/// How a character's move ended.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub position: Vec3,
    /// 0 in the air.
    pub ground: Id,
    /// The position and rotation that the ground had, or None in the air.
    pub ground_pose: Option<(Vec3, Quat)>,
    pub part: Option<PartId>,
    pub point: DVec3,
    pub normal: DVec3,
}

impl Store {
    /// None unless the collider has made a move since it was added, enabled or teleported.
    pub fn last_move(&self, slot: Slot) -> Option<&LastMove> {
        self.last_moves.get(slot)?.as_ref()
    }

    /// Whether a character's ground has moved since the character's last move.
    pub fn has_ground_moved(&self, slot: Slot) -> bool {
        self.last_move(slot).is_some_and(|last| last.ground_pose != self.ground_pose(last.ground))
    }

    /// The position and rotation by which a collider carries its riders. None if it is gone or hidden.
    pub fn ground_pose(&self, id: Id) -> Option<(Vec3, Quat)> {
        let slot = self.ids.slot(id).filter(|&slot| !self.is_hidden(slot))?;
        Some((self.position(slot), self.shape(slot).followed_rotation(&self.pose(slot))))
    }

    /// How far a swept collider has come since its path began. Zero for any other collider.
    pub fn path(&self, slot: Slot) -> DVec3 {
        if self.options(slot).swept {
            self.position(slot).as_dvec3() - self.path_starts[slot].as_dvec3()
        } else {
            DVec3::ZERO
        }
    }

    /// Puts a collider at a position without sweeping it there, and replaces what it remembers of its last move.
    pub fn put(&mut self, slot: Slot, position: Vec3, last: Option<LastMove>, changes: &mut Changes) -> Result<()> {
        self.poses_around_mut(slot)?;
        if last.is_some() {
            self.last_moves.get_mut(slot)?;
        }
        self.restart(slot, position, self.options(slot).swept)?;
        if last.is_some() {
            *self.last_moves.get_mut(slot)? = last;
        }
        if self.poses_around_mut(slot)?.set_position(lane(slot), position) {
            changes.moved.insert(slot);
        }
        Ok(())
    }

    /// After this, [`Self::restart_paths`] needs no memory for the same slots.
    pub fn reserve_paths(&mut self, swept: &[Slot]) -> Result<()> {
        swept.iter().try_for_each(|&slot| self.path_starts.get_mut(slot).map(drop))
    }

    /// Starts the paths of swept colliders where they now are.
    pub fn restart_paths(&mut self, swept: &[Slot]) -> Result<()> {
        for &slot in swept {
            *self.path_starts.get_mut(slot)? = self.position(slot);
        }
        Ok(())
    }

    /// Forgets a collider's last move, and starts its path at `position`. If it fails, it has changed nothing.
    pub(super) fn restart(&mut self, slot: Slot, position: Vec3, is_swept: bool) -> Result<()> {
        let (start, last) = self.memories_mut(slot, is_swept)?;
        start.into_iter().for_each(|start| *start = position);
        last.into_iter().for_each(|last| *last = None);
        Ok(())
    }

    /// The start of a collider's path and its last move, each only if the collider has one.
    pub(super) fn memories_mut(
        &mut self,
        slot: Slot,
        is_swept: bool,
    ) -> Result<(Option<&mut Vec3>, Option<&mut Option<LastMove>>)> {
        let has_moved = self.last_move(slot).is_some();
        let start = is_swept.then(|| self.path_starts.get_mut(slot)).transpose()?;
        Ok((start, has_moved.then(|| self.last_moves.get_mut(slot)).transpose()?))
    }
}
