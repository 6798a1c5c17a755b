//! Which colliders have changed since the last step. A pair of two that have not keeps its last answer.

use crate::error::Result;
use crate::memory;
use crate::store::{Id, Slot, SlotSet};

#[derive(Default)]
pub struct Unsettled {
    pub slots: SlotSet,
    /// The colliders that have been removed or hidden, which no tag names any more.
    gone_ids: Vec<Id>,
    /// Whether the last step's pairs were found in this world, and nothing has changed that is not recorded here.
    is_complete: bool,
}

impl Unsettled {
    /// None if every collider must be taken to have changed.
    pub fn count(&self) -> Option<usize> {
        self.is_complete.then(|| self.slots.len())
    }

    pub fn unsettle_all(&mut self) {
        self.is_complete = false;
    }

    /// Starts afresh, once a step has succeeded.
    pub fn settle(&mut self) {
        self.slots.drain().for_each(drop);
        self.gone_ids.clear();
        self.is_complete = true;
    }

    /// `most` bounds the list in a world that never steps.
    pub(super) fn note_gone(&mut self, id: Id, most: usize) {
        self.is_complete =
            self.is_complete && self.gone_ids.len() < most && memory::push(&mut self.gone_ids, id, "step").is_ok();
    }

    /// The ids whose pairs must be found again, in no order.
    pub fn ids(&self, id_of: impl Fn(Slot) -> Id) -> Result<Vec<Id>> {
        let mut ids = memory::with_capacity(self.slots.len() + self.gone_ids.len(), "step")?;
        ids.extend(self.slots.iter().map(id_of));
        ids.extend_from_slice(&self.gone_ids);
        Ok(ids)
    }
}
