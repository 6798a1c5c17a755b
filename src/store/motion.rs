//! Keeps the paths of swept colliders, and the last moves of characters.

use super::{Changes, LastMove, Slot, Store, lane};
use crate::error::Result;
use glam::{DQuat, DVec3, Quat, Vec3};

/// Where the path of a swept collider began.
#[derive(Clone, Copy, Default)]
pub struct PathStart {
    pub position: Vec3,
    pub rotation: [f32; 4],
    /// False after a restart. The path then has the collider's final rotation all along.
    pub may_swing: bool,
}

impl PathStart {
    fn restarted(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }
}

/// All that a move overwrites.
pub struct BeforeMove {
    slot: Slot,
    position: Vec3,
    path_start: Option<PathStart>,
    last_move: Option<LastMove>,
}

impl Store {
    /// None unless the collider has made a move since it was added, enabled or teleported.
    #[inline]
    pub fn last_move(&self, slot: Slot) -> Option<&LastMove> {
        self.last_moves.get(slot)?.as_ref()
    }

    /// The same, but None also if the game has put the collider somewhere else since.
    pub fn unbroken_move(&self, slot: Slot) -> Option<&LastMove> {
        self.last_move(slot).filter(|last| last.ended_at(self.position(slot)))
    }

    /// How far a swept collider has come since its path began. Zero for any other collider.
    pub fn path(&self, slot: Slot) -> DVec3 {
        if self.options(slot).swept {
            self.position(slot).as_dvec3() - self.path_starts[slot].position.as_dvec3()
        } else {
            DVec3::ZERO
        }
    }

    /// The rotation, in the world, of a swept collider since its path began. None if it has not turned, or is not swept.
    pub fn turn(&self, slot: Slot) -> Option<DQuat> {
        let (shape, start) = (self.shape(slot), self.path_starts.get(slot).filter(|_| self.options(slot).swept)?);
        if !start.may_swing || !shape.follows_rotation() || shape.is_centred_sphere() {
            return None;
        }
        let (start, end) = (Quat::from_array(start.rotation), self.pose(slot).rotation());
        (start != end).then(|| (end.as_dquat() * start.as_dquat().conjugate()).normalize())
    }

    /// Puts a collider at a position without sweeping it there. It forgets its last move.
    pub fn teleport(&mut self, slot: Slot, position: Vec3, changes: &mut Changes) -> Result<()> {
        self.poses_around_mut(slot)?;
        self.history.reserve(slot)?;
        self.restart(slot, position, self.options(slot).swept)?;
        self.history.record_teleport(slot)?;
        self.history.record_pose(slot, &self.pose(slot))?;
        self.write_position(slot, position, changes)
    }

    /// Stores the end of a character's move, and returns what [`Self::undo_move`] needs.
    pub fn end_move(
        &mut self,
        slot: Slot,
        position: Vec3,
        last_move: Option<LastMove>,
        changes: &mut Changes,
    ) -> Result<BeforeMove> {
        let path_start = self.options(slot).swept.then_some(PathStart::restarted(position));
        self.swap_move(BeforeMove { slot, position, path_start, last_move }, changes)
    }

    pub fn undo_move(&mut self, before: BeforeMove, changes: &mut Changes) {
        self.swap_move(before, changes).expect("the move has unshared these chunks");
    }

    fn swap_move(&mut self, mut other: BeforeMove, changes: &mut Changes) -> Result<BeforeMove> {
        let (slot, position) = (other.slot, self.position(other.slot));
        self.poses_around_mut(slot)?;
        let last_move = self.last_moves.get_mut(slot)?;
        if let Some(path_start) = &mut other.path_start {
            std::mem::swap(path_start, self.path_starts.get_mut(slot)?);
        }
        std::mem::swap(last_move, &mut other.last_move);
        self.write_position(slot, std::mem::replace(&mut other.position, position), changes)?;
        Ok(other)
    }

    fn write_position(&mut self, slot: Slot, position: Vec3, changes: &mut Changes) -> Result<()> {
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
            let (position, rotation) = (self.position(slot), self.pose(slot).rotation().into());
            let may_swing = self.shape(slot).follows_rotation();
            *self.path_starts.get_mut(slot)? = PathStart { position, rotation, may_swing };
        }
        Ok(())
    }

    /// A collider that appears did not travel to where it is. If this fails, it has changed nothing.
    pub(super) fn appear(&mut self, slot: Slot, position: Vec3, is_swept: bool) -> Result<()> {
        self.memories_mut(slot, is_swept)?;
        self.history.record_appearance(slot)?;
        self.restart(slot, position, is_swept)
    }

    pub(super) fn restart_path(&mut self, slot: Slot, position: Vec3) -> Result<()> {
        *self.path_starts.get_mut(slot)? = PathStart::restarted(position);
        Ok(())
    }

    /// Forgets a collider's last move, and starts its path at `position`. If it fails, it has changed nothing.
    fn restart(&mut self, slot: Slot, position: Vec3, is_swept: bool) -> Result<()> {
        let (start, last) = self.memories_mut(slot, is_swept)?;
        start.into_iter().for_each(|start| *start = PathStart::restarted(position));
        last.into_iter().for_each(|last| *last = None);
        Ok(())
    }

    /// The start of a collider's path and its last move, each only if the collider has one.
    pub(super) fn memories_mut(
        &mut self,
        slot: Slot,
        is_swept: bool,
    ) -> Result<(Option<&mut PathStart>, Option<&mut Option<LastMove>>)> {
        let has_moved = self.last_move(slot).is_some();
        let start = is_swept.then(|| self.path_starts.get_mut(slot)).transpose()?;
        Ok((start, has_moved.then(|| self.last_moves.get_mut(slot)).transpose()?))
    }
}
