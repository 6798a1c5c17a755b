//! Maps each id to the slot that holds its collider.

use super::{CHUNK, Chunked, set_bits};
use crate::error::Result;
use crate::math::radix;
use crate::memory;
use wide::u32x4;

/// Counts upwards from 1, so that a removed id is not mistaken for another.
pub type Id = u32;
/// An index into the store's arrays. Slots are reused, and never shown to the caller.
pub type Slot = u32;

const NO_SLOT: Slot = Slot::MAX;

/// A chained hash table in which consecutive ids have consecutive buckets, so that a batch in id order reads it in
/// order.
///
/// A removal only clears a bit of `live`, and leaves the id in its chain until the slot is reused. So it writes to no
/// chunk that a save may share, and works even when memory has run out.
#[derive(Clone, Default)]
pub struct IdTable {
    /// For each bucket, the first slot of its chain.
    heads: Chunked<Link>,
    bucket_bits: u32,
    /// For each slot, its id, or 0 if the slot is in no chain.
    ids: Chunked<Id>,
    /// For each slot, the next slot of its chain.
    next: Chunked<Link>,
    /// For each chunk, a bit for each slot that holds a collider.
    live: Vec<u64>,
    len: usize,
    /// How many slots have ever been used.
    slot_count: usize,
    /// The chunk at which the search for a free slot starts.
    search_from: usize,
}

#[derive(Clone, Copy)]
struct Link(Slot);

impl Default for Link {
    fn default() -> Self {
        Self(NO_SLOT)
    }
}

impl IdTable {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn slot_count(&self) -> usize {
        self.slot_count
    }

    /// A bit for each slot of a chunk that holds a collider.
    #[inline]
    pub fn live_mask(&self, chunk: usize) -> u64 {
        self.live.get(chunk).copied().unwrap_or(0)
    }

    /// The slots that hold colliders, ascending.
    pub fn live_slots(&self) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.live).flat_map(|(chunk, &mask)| set_bits(mask).map(move |bit| (chunk * CHUNK + bit) as Slot))
    }

    /// The slots that hold colliders, in the order of their ids.
    pub fn slots_by_id(&self) -> Result<Vec<Slot>> {
        let (mut slots, mut spare) =
            (memory::with_capacity(self.len, "results")?, memory::with_capacity(self.len, "results")?);
        slots.extend(self.live_slots());
        if !slots.is_sorted_by_key(|&slot| self.id(slot)) {
            radix::sort(&mut slots, &mut spare, Id::BITS, |&slot| self.id(slot));
        }
        Ok(slots)
    }

    /// The ids, ascending.
    pub fn sorted(&self) -> Result<Vec<Id>> {
        let mut slots = self.slots_by_id()?;
        slots.iter_mut().for_each(|slot| *slot = self.id(*slot));
        Ok(slots)
    }

    pub fn id(&self, slot: Slot) -> Id {
        self.ids[slot]
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Option<Slot> {
        let mut slot = self.heads.get(self.bucket(id))?.0;
        loop {
            if *self.ids.get(slot)? == id && self.live_mask(slot as usize / CHUNK) >> (slot as usize % CHUNK) & 1 == 1 {
                return Some(slot);
            }
            slot = self.next[slot].0;
        }
    }

    /// How many of `ids`, from the first on, are in consecutive slots of one chunk from `first` on.
    #[inline]
    pub fn run_length(&self, first: Slot, ids: &[Id]) -> usize {
        let (chunk, start) = (first as usize / CHUNK, first as usize % CHUNK);
        let Some(stored) = self.ids.chunk(chunk).map(|stored| &stored[start..]) else { return 0 };
        let fours = stored.as_chunks().0.iter().zip(ids.as_chunks().0);
        let in_fours = 4 * fours.take_while(|&(&a, &b)| u32x4::from_array(a) == u32x4::from_array(b)).count();
        let matching = in_fours + stored[in_fours..].iter().zip(&ids[in_fours..]).take_while(|(a, b)| a == b).count();
        matching.min((self.live_mask(chunk) >> start).trailing_ones() as usize)
    }

    /// The slot that the next collider should take.
    pub fn free_slot(&self) -> Slot {
        if self.len == self.slot_count {
            return self.slot_count as Slot;
        }
        let first_free = |chunk: usize| {
            let (bit, start) = (self.live[chunk].trailing_ones() as usize, chunk * CHUNK);
            (bit < CHUNK && start + bit < self.slot_count).then_some((start + bit) as Slot)
        };
        (self.search_from..self.live.len()).chain(0..self.search_from).find_map(first_free).expect("a slot is free")
    }

    /// Gives a new id the slot that [`Self::free_slot`] returned. If it fails, every id still has the slot that it had.
    pub fn insert(&mut self, id: Id, slot: Slot) -> Result<()> {
        let chunk = slot as usize / CHUNK;
        if slot >> self.bucket_bits != 0 {
            self.double_buckets()?;
        }
        if chunk == self.live.len() {
            memory::push(&mut self.live, 0, "collider")?;
        }
        self.unlink(slot)?;
        self.link(id, slot)?;
        self.live[chunk] |= 1 << (slot as usize % CHUNK);
        (self.len, self.slot_count, self.search_from) = (self.len + 1, self.slot_count.max(slot as usize + 1), chunk);
        Ok(())
    }

    pub fn remove(&mut self, id: Id) -> Option<Slot> {
        let slot = self.slot(id)?;
        let chunk = slot as usize / CHUNK;
        self.live[chunk] &= !(1 << (slot as usize % CHUNK));
        (self.len, self.search_from) = (self.len - 1, self.search_from.min(chunk));
        Some(slot)
    }

    /// Visits the chunks in which two tables may give a slot to different ids. A chunk may be visited twice.
    pub fn differences(&self, other: &Self, visit: &mut dyn FnMut(usize)) {
        let chunks = 0..self.live.len().max(other.live.len());
        chunks.filter(|&chunk| self.live_mask(chunk) != other.live_mask(chunk)).for_each(&mut *visit);
        self.ids.differences(&other.ids, visit);
    }

    /// The memory that a clone takes. The rest is shared, but for a pointer to each page.
    pub fn bytes_to_clone(&self) -> usize {
        size_of_val(&self.live[..])
    }

    /// It mixes in the high bits, so that the ids that survive a regular churn do not all share a bucket.
    #[inline]
    fn bucket(&self, id: Id) -> u32 {
        let shift = (id >> self.bucket_bits).wrapping_mul(0x9e37_79b9) >> 8;
        id.wrapping_add(shift) & ((1 << self.bucket_bits) - 1)
    }

    fn link(&mut self, id: Id, slot: Slot) -> Result<()> {
        let bucket = self.bucket(id);
        let (stored, next, head) = (self.ids.get_mut(slot)?, self.next.get_mut(slot)?, self.heads.get_mut(bucket)?);
        (*stored, *next) = (id, std::mem::replace(head, Link(slot)));
        Ok(())
    }

    /// Takes the removed id that a free slot may still hold out of its chain.
    fn unlink(&mut self, slot: Slot) -> Result<()> {
        let id = *self.ids.get_mut(slot)?;
        if id == 0 {
            return Ok(());
        }
        let (bucket, next) = (self.bucket(id), self.next[slot]);
        let mut before = self.heads[bucket].0;
        if before == slot {
            *self.heads.get_mut(bucket)? = next;
        } else {
            while self.next[before].0 != slot {
                before = self.next[before].0;
            }
            *self.next.get_mut(before)? = next;
        }
        *self.ids.get_mut(slot)? = 0;
        Ok(())
    }

    fn double_buckets(&mut self) -> Result<()> {
        let bucket_bits = (self.bucket_bits + 1).max(CHUNK.ilog2());
        let mut larger = Self { bucket_bits, ..Self::default() };
        self.live_slots().try_for_each(|slot| larger.link(self.id(slot), slot))?;
        (self.heads, self.ids, self.next, self.bucket_bits) = (larger.heads, larger.ids, larger.next, bucket_bits);
        Ok(())
    }
}
