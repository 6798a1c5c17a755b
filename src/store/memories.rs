//! All that the store holds of a collider besides its description, gathered for bytes to write and to restore.

use super::{LastMove, PathStart, Slot, Stamp, Stamps, Store};
use crate::error::Result;
use crate::math::Pose;
use crate::shape::LocalShape;

pub struct Memories {
    /// Only for a swept collider.
    pub path_start: Option<PathStart>,
    pub stamps: Stamps,
    /// Only if its stamps say that it has moved.
    pub pose_before: Option<Pose>,
    pub shape_before: Option<(Stamp, LocalShape)>,
    pub last_move: Option<LastMove>,
}

impl Store {
    pub fn memories(&self, slot: Slot) -> Memories {
        let stamps = *self.history.stamps(slot);
        Memories {
            path_start: self.options(slot).swept.then(|| self.path_starts[slot]),
            stamps,
            pose_before: self.history.pose_before(slot, 1).copied(),
            shape_before: self
                .history
                .stamped_shape_before(self.ids.id(slot), 0)
                .map(|(stamp, shape)| (stamp, shape.clone())),
            last_move: self.last_move(slot).cloned(),
        }
    }

    /// For the colliders of a new store, in the order of their ids.
    pub fn restore(&mut self, slot: Slot, memories: Memories) -> Result<()> {
        let Memories { path_start, stamps, pose_before, shape_before, last_move } = memories;
        if let Some(start) = path_start {
            *self.path_starts.get_mut(slot)? = start;
        }
        if last_move.is_some() {
            *self.last_moves.get_mut(slot)? = last_move;
        }
        self.history.restore((self.ids.id(slot), slot), stamps, pose_before, shape_before)
    }
}
