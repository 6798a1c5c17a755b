//! What has happened to other colliders since a character's last move.

use super::Character;
use crate::collide::Placed;
use crate::math::{Pose, fast_min};
use crate::store::{LastMove, Slot, Stamp};
use glam::{DVec3, Vec3};

/// How many riders, one on another, follow a platform before their own moves.
const MAX_STACK: usize = 3;
/// A character that moves less often than a collider does makes up for at most this many of that collider's moves.
const MAX_MISSED_MOVES: f64 = 8.0;

impl Character<'_> {
    /// Whether a collider was added or enabled.
    pub fn has_appeared(&self, slot: Slot) -> bool {
        self.scope.store.history.stamps(slot).appeared >= self.since()
    }

    /// Whether a collider came to where it is from no direction.
    pub fn has_jumped(&self, slot: Slot) -> bool {
        self.has_appeared(slot) || self.scope.store.history.stamps(slot).teleported >= self.since()
    }

    pub fn is_reshaped(&self, slot: Slot) -> bool {
        self.scope.store.history.stamps(slot).reshaped >= self.since()
    }

    /// Whether the game has changed a collider's pose or shape.
    pub fn is_changed(&self, slot: Slot) -> bool {
        let stamps = self.scope.store.history.stamps(slot);
        stamps.moved.max(stamps.reshaped).max(stamps.appeared) >= self.since()
    }

    /// A collider as it was. None if it has not changed, or its old shape is no longer known.
    pub fn as_it_was(&self, slot: Slot) -> Option<Placed> {
        let (store, since) = (self.scope.store, self.since());
        let (shape, pose) =
            (store.history.shape_before(store.ids().id(slot), since), store.history.pose_before(slot, since));
        let is_known = shape.is_some() || (pose.is_some() && !self.is_reshaped(slot));
        is_known
            .then(|| Placed::new(shape.unwrap_or(store.shape(slot)).clone(), pose.copied().unwrap_or(store.pose(slot))))
    }

    /// How far a point that is fixed to a collider has moved. Of a move that the collider made as a character, it counts
    /// the part that `counted` picks.
    pub fn motion_of(&self, slot: Slot, point: DVec3, counted: fn(&LastMove) -> Vec3) -> DVec3 {
        let (store, since) = (self.scope.store, self.since());
        if let Some(other) = store.unbroken_move(slot) {
            let made = f64::from(other.stamp > since) * counted(other).as_dvec3();
            return made + self.carry_due_to(slot);
        }
        let Some(before) = store.history.pose_before(slot, since).filter(|_| !self.has_appeared(slot)) else {
            return DVec3::ZERO;
        };
        // Only the latest change is recorded, so any earlier ones are taken to have been the same.
        let stamps = store.history.stamps(slot);
        let changes = ((stamps.moved - since) / (stamps.moved - stamps.moved_earlier) + 1) as f64;
        store.shape(slot).motion_of(point, before, &store.pose(slot)) * fast_min(changes, MAX_MISSED_MOVES)
    }

    /// The last move of another character, if it is moving frame by frame as this one is.
    pub fn recent_move_of(&self, slot: Slot) -> Option<&LastMove> {
        let store = self.scope.store;
        let recent: Stamp = store.last_move(self.slot).map_or(0, |own| own.earlier_stamp);
        store.unbroken_move(slot).filter(|other| other.stamp > recent)
    }

    /// How far another character's platform will take it in a move that it has yet to make in this frame. It is treated as
    /// being there already, so that riders meet as they would on a still floor.
    pub fn carry_due_to(&self, slot: Slot) -> DVec3 {
        self.carry_due_in_stack(slot, MAX_STACK)
    }

    /// The pose of a collider, once it has had the carry that is due to it.
    pub fn due_pose(&self, slot: Slot) -> Pose {
        self.due_pose_in_stack(slot, MAX_STACK)
    }

    fn due_pose_in_stack(&self, slot: Slot, depth: usize) -> Pose {
        let mut pose = self.scope.store.pose(slot);
        pose.position = (pose.position.as_dvec3() + self.carry_due_in_stack(slot, depth)).as_vec3();
        pose
    }

    fn carry_due_in_stack(&self, slot: Slot, depth: usize) -> DVec3 {
        let store = self.scope.store;
        let carry = || {
            let rider = self.recent_move_of(slot).filter(|_| depth > 0)?;
            let platform = rider.platform.as_ref().filter(|platform| platform.is_followed)?;
            let under = Some(platform.slot).filter(|&under| self.scope.id(under) == platform.id)?;
            let stamps = store.history.stamps(under);
            (stamps.moved >= rider.stamp || store.last_move(under).is_some()).then_some(())?;
            // One that has let a whole move of its platform go by is no longer being moved.
            let is_left_behind = rider.stamp < self.since() && stamps.moved_earlier >= rider.stamp;
            let carries = !is_left_behind && stamps.appeared < rider.stamp && !store.options(under).sensor;
            let anchor = rider.position.as_dvec3() + platform.anchor.as_dvec3();
            carries.then(|| {
                store.shape(under).motion_of(anchor, &platform.pose, &self.due_pose_in_stack(under, depth - 1))
            })
        };
        carry().unwrap_or_default()
    }
}
