//! Which slots the store has changed since the index last caught up with it.

use super::CHUNK;
use super::batch::Run;
use crate::error::Result;
use crate::memory;

#[derive(Default)]
pub struct Changes {
    /// The slots whose proxies must be refitted.
    pub moved: SlotSet,
    /// The slots whose id, options or group may have changed.
    pub regrouped: SlotSet,
    /// The slots whose shape or offset may have changed. Each is in `moved` as well.
    pub reshaped: SlotSet,
    slot_count: usize,
    /// Scratch space for a batch. It is kept so that a frame allocates nothing.
    pub(super) runs: Vec<Run>,
}

impl Changes {
    /// After this, recording a change to any of the slots needs no memory.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        if slots <= self.slot_count {
            return Ok(());
        }
        self.moved.reserve(slots)?;
        self.regrouped.reserve(slots)?;
        self.reshaped.reserve(slots)?;
        self.slot_count = slots;
        Ok(())
    }

    /// Every slot in the sets is less than this.
    pub fn slot_count(&self) -> usize {
        self.slot_count
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.moved.chunks.is_empty() && self.regrouped.chunks.is_empty()
    }
}

/// A bit set that can be emptied in time proportional to what it holds.
#[derive(Default)]
pub struct SlotSet {
    /// For each chunk, a bit for each of its slots.
    masks: Vec<u64>,
    /// The chunks whose masks are not zero.
    chunks: Vec<u32>,
}

impl SlotSet {
    pub fn len(&self) -> usize {
        self.chunks.iter().map(|&chunk| self.masks[chunk as usize].count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.masks[slot as usize / CHUNK] >> (slot as usize % CHUNK) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.chunks
            .iter()
            .flat_map(|&chunk| set_bits(self.masks[chunk as usize]).map(move |bit| chunk * CHUNK as u32 + bit as u32))
    }

    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        let chunks = slots.div_ceil(CHUNK);
        memory::reserve(&mut self.chunks, chunks, "collider")?;
        memory::resize(&mut self.masks, chunks, 0, "collider")
    }

    #[inline]
    pub fn insert(&mut self, slot: u32) {
        self.insert_mask(slot as usize / CHUNK, 1 << (slot as usize % CHUNK));
    }

    #[inline]
    pub fn insert_mask(&mut self, chunk: usize, mask: u64) {
        if self.masks[chunk] == 0 && mask != 0 {
            self.chunks.push(chunk as u32);
        }
        self.masks[chunk] |= mask;
    }

    /// Empties the set, and gives each chunk that it held with the mask of its slots.
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, u64)> {
        self.chunks.drain(..).map(|chunk| (chunk as usize, std::mem::take(&mut self.masks[chunk as usize])))
    }
}

/// The positions of the bits that are set, ascending.
#[inline]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
