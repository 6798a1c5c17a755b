//! Streams candidate pairs from a search to their consumer, in batches.
//!
//! The full list is never stored, because long rotated beams can make millions of candidates for a few real pairs.

use crate::error::Result;
use std::hint::black_box;

pub type Candidate = [u32; 2];

/// No batch is longer than this.
pub const BATCH: usize = 512;

/// A world of up to this many colliders fits in the cache, and needs no prefetching.
const CACHED: usize = 1 << 12;

pub struct Candidates<'a> {
    batch: [Candidate; BATCH],
    /// Always less than half a batch between calls.
    length: usize,
    take: &'a mut dyn FnMut(&[Candidate]) -> Result<()>,
}

impl Candidates<'_> {
    /// Runs a search and passes its results to `take`. An error from `take` ends the search.
    #[inline(never)]
    pub fn stream(
        search: &mut dyn FnMut(&mut Candidates) -> Result<()>,
        take: &mut dyn FnMut(&[Candidate]) -> Result<()>,
    ) -> Result<()> {
        let mut candidates = Candidates { batch: [[0; 2]; BATCH], length: 0, take };
        search(&mut candidates)?;
        candidates.flush()
    }

    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) -> Result<()> {
        self.push_if(candidate, true)
    }

    /// Does not branch on `is_wanted`.
    #[inline(always)]
    pub fn push_if(&mut self, candidate: Candidate, is_wanted: bool) -> Result<()> {
        self.batch[self.length % BATCH] = candidate;
        self.length += usize::from(is_wanted);
        self.flush_if_due()
    }

    #[inline(always)]
    pub fn extend_where(&mut self, list: &[Candidate], is_wanted: impl Fn(Candidate) -> bool) -> Result<()> {
        for chunk in list.chunks(BATCH / 2) {
            let mut length = self.length;
            for &candidate in chunk {
                self.batch[length % BATCH] = candidate;
                length += usize::from(is_wanted(candidate));
            }
            self.length = length;
            self.flush_if_due()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn flush_if_due(&mut self) -> Result<()> {
        if self.length < BATCH / 2 { Ok(()) } else { self.flush() }
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<()> {
        (self.take)(&self.batch[..std::mem::take(&mut self.length)])
    }
}

/// Loads the candidates' items into the cache. In a large world each is a cache miss, and a loop this short lets many
/// misses overlap. WebAssembly has no prefetch instruction, so this reads one word of each item.
#[inline(never)]
pub fn prefetch<T>(items: &[T], candidates: &[Candidate], word: impl Fn(&T) -> u32) {
    if items.len() > CACHED {
        black_box(candidates.iter().fold(0, |sum, &[a, b]| sum ^ word(&items[a as usize]) ^ word(&items[b as usize])));
    }
}
