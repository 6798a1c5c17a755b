//! Sorts slots into the groups that a step treats differently.

use crate::error::Result;
use crate::memory;
use crate::store::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Dynamic,
    Static,
    /// Planes, half-spaces and rays, whether static or not.
    Unbounded,
    /// Free slots, and colliders that are disabled or have vanished.
    Hidden,
}

/// One list of all slots, partitioned by group, so that a change of group needs no memory.
#[derive(Default)]
pub struct Groups {
    slots: Vec<Slot>,
    /// For each slot, its index in `slots`.
    indices: Vec<u32>,
    /// Where each group starts in `slots`.
    starts: [usize; 4],
}

impl Groups {
    pub fn has_fixed(&self) -> bool {
        !(self.members(Group::Static).is_empty() && self.members(Group::Unbounded).is_empty())
    }

    /// Adds hidden slots until there are `count`.
    pub fn grow_to(&mut self, count: usize) -> Result<()> {
        memory::reserve(&mut self.slots, count, "collider")?;
        memory::reserve(&mut self.indices, count, "collider")?;
        let new = self.slots.len() as u32..count as u32;
        self.slots.extend(new.clone());
        self.indices.extend(new);
        Ok(())
    }

    #[inline]
    pub fn members(&self, group: Group) -> &[Slot] {
        let end = self.starts.get(group as usize + 1).copied().unwrap_or(self.slots.len());
        &self.slots[self.starts[group as usize]..end]
    }

    /// The slot crosses one boundary at a time, by changing places with the member at that boundary.
    pub fn transfer(&mut self, slot: Slot, from: Group, to: Group) {
        for boundary in from as usize + 1..=to as usize {
            self.starts[boundary] -= 1;
            self.swap(slot, self.starts[boundary]);
        }
        for boundary in (to as usize + 1..=from as usize).rev() {
            self.swap(slot, self.starts[boundary]);
            self.starts[boundary] += 1;
        }
    }

    fn swap(&mut self, slot: Slot, index: usize) {
        let other = self.slots[index];
        self.slots.swap(self.indices[slot as usize] as usize, index);
        self.indices.swap(slot as usize, other as usize);
    }
}

impl Group {
    /// Whether it is static or unbounded.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Static | Self::Unbounded)
    }
}
