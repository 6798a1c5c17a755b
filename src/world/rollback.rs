//! A save is a world that is never stepped, so saving and loading are the same copy.

use super::World;
use crate::error::{Problem, Result, require};
use crate::math::{copy, has_room};

impl World {
    /// Takes all that decides a result from another world, and keeps its own `max_pairs` and trees.
    #[inline(never)]
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        let bytes = other.colliders.bytes() + size_of_val(&other.last_step.pairs[..]) + size_of_val(&other.impacts[..]);
        require(has_room(bytes + bytes / 4), Problem::OutOfMemory, "state")?;
        self.colliders.copy_from(&other.colliders);
        self.last_step.copy_from(&other.last_step);
        copy(&mut self.impacts, &other.impacts);
        (self.last_id, self.ids_have_wrapped, self.clock) = (other.last_id, other.ids_have_wrapped, other.clock);
        self.broad.forget();
        Ok(())
    }
}
