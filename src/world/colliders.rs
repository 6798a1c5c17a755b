//! Adding, reading, changing and removing colliders.

use super::{IdCounter, World};
use crate::api::{Collider, ColliderId, ColliderInfo};
use crate::error::{Problem, Result, require};
use crate::memory;
use crate::store::{Description, MAX_COLLIDERS, NO_EXTRAS, Options};

impl World {
    /// How many colliders there are, disabled ones included.
    pub fn len(&self) -> usize {
        self.store.ids().len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a collider has been added, and not removed.
    pub fn has(&self, id: ColliderId) -> bool {
        self.store.ids().slot(id).is_some()
    }

    /// Every collider's id, ascending.
    pub fn ids(&self) -> Result<Vec<ColliderId>> {
        self.store.ids().sorted()
    }

    /// Returns the new collider's id.
    pub fn add(&mut self, collider: Collider) -> Result<ColliderId> {
        let (shape, pose) = collider.shape_and_pose()?;
        let options = collider.applied_to_options(Options::default(), shape.shape())?;
        let extras = collider.applied_to_extras(&NO_EXTRAS)?;
        require(self.len() < MAX_COLLIDERS as usize, Problem::TooManyColliders(MAX_COLLIDERS), "collider")?;
        let (counter, slot) = (self.next_id(), self.store.ids().free_slot());
        let (store, index) = self.parts_mut();
        // Reusing a slot takes next to no memory, so a game that removes as much as it adds can go on when memory is
        // low.
        let check_room =
            if slot as usize == store.ids().slot_count() { memory::check_room_to_keep } else { memory::check_room };
        index.reserve(slot as usize + 1)?;
        check_room(0, "collider")?;
        store.insert((counter.last, slot), Description { shape, pose, options, extras }, &mut index.changes)?;
        self.id_counter = counter;
        memory::grow_ahead();
        Ok(counter.last)
    }

    /// A copy of all that describes a collider. It converts into a [`Collider`] that makes an equal one.
    pub fn get(&self, id: ColliderId) -> Result<ColliderInfo> {
        let slot = self.store.slot(id)?;
        let store = &self.store;
        ColliderInfo::new(store.shape(slot), &store.pose(slot), store.options(slot), store.extras(slot))
    }

    /// Changes the fields that `changes` sets, and keeps the rest. Start from [`Collider::changes`] to keep the shape.
    pub fn set(&mut self, id: ColliderId, changes: Collider) -> Result<()> {
        let (store, slot) = (&self.store, self.store.slot(id)?);
        memory::check_room(0, "collider")?;
        let shape = changes.applied_to_shape(store.shape(slot), store.options(slot), store.extras(slot))?;
        let pose = changes.applied_to_pose(store.pose(slot))?;
        let options =
            changes.applied_to_options(*store.options(slot), shape.as_ref().unwrap_or(store.shape(slot)).shape())?;
        let extras = changes.applied_to_extras(store.extras(slot))?;
        if options.enabled && !store.options(slot).enabled {
            self.past.note_jump(id)?;
        }
        let (store, changed_slots) = self.store_mut();
        store.replace(slot, Description { shape, pose, options, extras }, changed_slots)
    }

    /// No step or query sees a disabled collider.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<()> {
        self.set(id, Collider::changes().enabled(enabled))
    }

    /// False if the collider was already gone. The next step ends its pairs.
    pub fn remove(&mut self, id: ColliderId) -> bool {
        let (store, changes) = self.store_mut();
        store.remove(id, changes)
    }

    /// Removes every collider. The next step ends their pairs.
    pub fn clear(&mut self) {
        (self.store, self.index, self.view) = Default::default();
        self.past.forget_index();
        self.finder.broad.reset();
    }

    /// Once the count has wrapped, it skips the ids that are in use, and those whose pairs have yet to end.
    fn next_id(&self) -> IdCounter {
        let IdCounter { mut last, mut has_wrapped } = self.id_counter;
        loop {
            last = last.wrapping_add(1);
            has_wrapped |= last == 0;
            if !has_wrapped || !(last == 0 || self.has(last) || self.was_paired(last)) {
                return IdCounter { last, has_wrapped };
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn skip_to_id(&mut self, id: ColliderId) {
        self.id_counter.last = id - 1;
    }
}
