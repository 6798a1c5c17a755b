//! Moves the origin of a store.

use super::{Store, lane};
use crate::check;
use crate::error::Result;
use glam::{DVec3, Vec3};

impl Store {
    /// A copy with `origin` subtracted from every position, those of the past included, so that nothing has moved.
    pub fn with_origin(&self, origin: DVec3) -> Result<Self> {
        let (mut store, shifted) = (self.clone(), |position: Vec3| (position.as_dvec3() - origin).as_vec3());
        for slot in self.ids.live_slots() {
            let position = check::coordinates(shifted(self.position(slot)), "position − origin")?;
            store.poses_around_mut(slot)?.set_position(lane(slot), position);
            let (path_start, last_move) = store.memories_mut(slot, self.options(slot).swept)?;
            path_start.into_iter().for_each(|start| start.position = shifted(start.position));
            last_move.into_iter().flatten().for_each(|last_move| last_move.shift_origin(origin));
            if let Some(pose) = store.history.pose_before_mut(slot)? {
                pose.position = shifted(pose.position);
            }
        }
        Ok(store)
    }
}
