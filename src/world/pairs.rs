//! A step's pairs: gathered, sorted, and compared with the last step's.

use crate::error::{Problem, Result, require};
use crate::math::radix;
use crate::memory;
use crate::store::Id;
use std::sync::OnceLock;

/// Two ids, the lower first. They are never slots, so a removal ends its pairs unaided.
pub type Pair = [Id; 2];

#[inline]
pub fn key([a, b]: Pair) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}

/// The pairs of a step in progress, in any order and with the sweep's rare repeats.
#[derive(Default)]
pub struct Found {
    pairs: Vec<Pair>,
    spare: Vec<Pair>,
    limit: u32,
    /// The length at which to drop repeats and see whether the limit is really passed.
    next_limit_check: usize,
}

impl Found {
    pub fn begin(&mut self, limit: u32) {
        self.pairs.clear();
        (self.limit, self.next_limit_check) = (limit, limit as usize);
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn extend(&mut self, pairs: &[Pair]) -> Result<()> {
        reserve(&mut self.pairs, pairs.len())?;
        self.pairs.extend_from_slice(pairs);
        if self.pairs.len() > self.next_limit_check {
            self.sort()?;
            self.next_limit_check = self.pairs.len() + self.limit as usize / 2;
        }
        Ok(())
    }

    /// Sorts the pairs and drops repeats.
    pub fn sort(&mut self) -> Result<()> {
        let (lowest, highest) = self.pairs.iter().fold((Id::MAX, 0), |(low, high), &[a, b]| (low.min(a), high.max(b)));
        // Only the bits in which these ids differ need sorting.
        let bits = Id::BITS - highest.saturating_sub(lowest).leading_zeros();
        self.spare.clear();
        reserve(&mut self.spare, self.pairs.len())?;
        for side in [1, 0] {
            radix::sort(&mut self.pairs, &mut self.spare, bits, move |pair| pair[side % 2] - lowest);
        }
        self.pairs.dedup_by_key(|pair| key(*pair));
        require(self.pairs.len() <= self.limit as usize, Problem::TooManyPairs(self.limit), "the step")
    }
}

/// The outcome of the last step. Each list ascends.
#[derive(Default)]
pub struct LastStep {
    pub pairs: Vec<Pair>,
    pub began: Vec<Pair>,
    pub ended: Vec<Pair>,
    /// The higher id of each pair, ascending. It is filled on demand, and is None if there was no memory for it.
    higher_ids: OnceLock<Option<Vec<Id>>>,
}

impl LastStep {
    /// Takes the sorted pairs of a new step. If it fails, it has changed nothing.
    pub fn commit(&mut self, found: &mut Found) -> Result<()> {
        let (old, new) = (&self.pairs, &found.pairs);
        let (began, ended) = (&mut self.began, &mut self.ended);
        reserve(began, new.len().saturating_sub(began.len()))?;
        reserve(ended, old.len().saturating_sub(ended.len()))?;
        compare(old, new, began, ended);
        std::mem::swap(&mut self.pairs, &mut found.pairs);
        self.higher_ids.take();
        Ok(())
    }

    /// Takes the pairs of a saved state. `self.pairs` must have room for them.
    pub fn load(&mut self, pairs: &[Pair]) {
        pairs.clone_into(&mut self.pairs);
        self.higher_ids.take();
    }

    /// Whether an id is in a pair, and so has an end event still to come.
    pub fn involves(&self, id: Id) -> bool {
        let higher_ids = self.higher_ids.get_or_init(|| {
            let mut ids = memory::collect(self.pairs.iter().map(|&[_, b]| b), "pairs").ok()?;
            ids.sort_unstable();
            Some(ids)
        });
        // With no memory to search by, it answers true, which only keeps a removed id in use a little longer.
        self.pairs.binary_search_by_key(&id, |&[a, _]| a).is_ok()
            || higher_ids.as_ref().is_none_or(|ids| ids.binary_search(&id).is_ok())
    }
}

/// Merges two ascending lists, without a branch on which is ahead.
fn compare(old: &[Pair], new: &[Pair], began: &mut Vec<Pair>, ended: &mut Vec<Pair>) {
    began.resize(new.len(), [0; 2]);
    ended.resize(old.len(), [0; 2]);
    let (mut in_old, mut in_new, mut begins, mut ends) = (0, 0, 0, 0);
    while let (Some(&before), Some(&after)) = (old.get(in_old), new.get(in_new)) {
        (began[begins], ended[ends]) = (after, before);
        begins += usize::from(key(after) < key(before));
        ends += usize::from(key(before) < key(after));
        in_old += usize::from(key(before) <= key(after));
        in_new += usize::from(key(after) <= key(before));
    }
    for (changed, count, rest) in [(began, begins, &new[in_new..]), (ended, ends, &old[in_old..])] {
        changed.truncate(count);
        changed.extend_from_slice(rest);
    }
}

fn reserve(pairs: &mut Vec<Pair>, more: usize) -> Result<()> {
    memory::reserve_more(pairs, more, "pairs")
}
