//! A save is a world that is never stepped or asked, so saving and loading are one copy.

use super::World;
use crate::error::Result;
use crate::memory::{afford, afford_to_keep, copy};

impl World {
    /// Keeps its own `max_pairs`, and its trees.
    pub fn load(&mut self, saved: &Self) -> Result<()> {
        self.colliders.note_differences(&saved.colliders);
        self.broad.forget();
        saved.save_in(self)
    }

    /// Copies all that decides a result. The copy's caches know nothing of it, so it is fit only to be loaded.
    #[inline(never)]
    pub fn save_in(&self, saved: &mut Self) -> Result<()> {
        let bytes = saved.colliders.bytes_to_copy(&self.colliders)
            + size_of_val(&self.last_step.pairs[..])
            + size_of_val(&self.impacts[..]);
        // A rollback that reuses its states goes on for as long as steps do.
        let ask = if saved.colliders.tags().is_empty() { afford_to_keep } else { afford };
        ask(bytes + bytes / 4, "state")?;
        saved.colliders.copy_from(&self.colliders);
        saved.last_step.copy_from(&self.last_step);
        copy(&mut saved.impacts, &self.impacts);
        (saved.last_id, saved.ids_have_wrapped, saved.clock) = (self.last_id, self.ids_have_wrapped, self.clock);
        Ok(())
    }
}
