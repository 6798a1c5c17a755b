//! Which slot each id lives in.

use crate::memory::copy;

/// Counts upwards from 1, so that a removed id is not mistaken for another.
pub type Id = u32;
/// A place in the parallel arrays. Slots are reused, and never shown to the caller.
pub type Slot = u32;

const NO_SLOT: Slot = Slot::MAX;
const LEAST_BUCKET_BITS: u32 = 4;

/// A chained hash table in which neighbouring ids have neighbouring buckets, so a batch in id order reads it in order.
#[derive(Default)]
pub struct IdTable {
    heads: Vec<Slot>,
    bucket_bits: u32,
    /// For each slot. A free one has the id 0.
    links: Vec<Link>,
    /// The free slots are chained through their links, so that a removal needs no memory. The chain ends past the last.
    first_free: Slot,
    len: usize,
}

#[derive(Clone, Copy)]
struct Link {
    id: Id,
    next: Slot,
}

impl IdTable {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Option<Slot> {
        let mut slot = *self.heads.get(self.bucket(id))?;
        loop {
            let link = self.links.get(slot as usize)?;
            if link.id == id {
                return Some(slot);
            }
            slot = link.next;
        }
    }

    /// `id` is not 0.
    #[inline]
    pub fn is_at(&self, id: Id, slot: Slot) -> bool {
        self.links.get(slot as usize).is_some_and(|link| link.id == id)
    }

    /// In no particular order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.links.iter().map(|link| link.id).filter(|&id| id != 0)
    }

    /// Gives a new id a free slot, or else the one after the last.
    pub fn insert(&mut self, id: Id) -> Slot {
        if self.len() == self.heads.len() {
            self.grow();
        }
        let slot = self.first_free;
        if slot as usize == self.links.len() {
            self.links.push(Link { id: 0, next: slot + 1 });
        }
        (self.first_free, self.len) = (self.links[slot as usize].next, self.len + 1);
        self.link(id, slot);
        slot
    }

    pub fn remove(&mut self, id: Id) -> Option<Slot> {
        let slot = self.slot(id)?;
        let (bucket, after) = (self.bucket(id), self.links[slot as usize].next);
        let mut before = self.heads[bucket];
        if before == slot {
            self.heads[bucket] = after;
        } else {
            while self.links[before as usize].next != slot {
                before = self.links[before as usize].next;
            }
            self.links[before as usize].next = after;
        }
        self.links[slot as usize] = Link { id: 0, next: self.first_free };
        (self.first_free, self.len) = (slot, self.len - 1);
        Some(slot)
    }

    pub fn copy_from(&mut self, other: &Self) {
        copy(&mut self.heads, &other.heads);
        copy(&mut self.links, &other.links);
        (self.bucket_bits, self.first_free, self.len) = (other.bucket_bits, other.first_free, other.len);
    }

    /// Mixes in the high bits, so that the survivors of a regular churn do not share a bucket.
    #[inline]
    fn bucket(&self, id: Id) -> usize {
        let shift = (id >> self.bucket_bits).wrapping_mul(0x9e37_79b9) >> 8;
        (id.wrapping_add(shift) & ((1 << self.bucket_bits) - 1)) as usize
    }

    fn link(&mut self, id: Id, slot: Slot) {
        let bucket = self.bucket(id);
        self.links[slot as usize] = Link { id, next: std::mem::replace(&mut self.heads[bucket], slot) };
    }

    /// Called only when no slot is free.
    fn grow(&mut self) {
        self.bucket_bits = (self.bucket_bits + 1).max(LEAST_BUCKET_BITS);
        self.heads.clear();
        self.heads.resize(1 << self.bucket_bits, NO_SLOT);
        for slot in 0..self.links.len() {
            self.link(self.links[slot].id, slot as Slot);
        }
    }
}
