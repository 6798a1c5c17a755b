//! A step's pairs: gathered, sorted, and compared with the last step's.

use crate::error::{Problem, Result, require};
use crate::math::radix;
use crate::memory;
use crate::store::Id;
use std::sync::OnceLock;

/// Two ids, the lower first. Unlike a slot, a paired id is not reused, so a removed collider's pairs end by themselves.
pub type Pair = [Id; 2];

#[inline]
pub fn key([a, b]: Pair) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}

/// The pairs of a step in progress. They are unsorted, and may include duplicates from the broad phase.
#[derive(Default)]
pub struct Found {
    pairs: Vec<Pair>,
    spare: Vec<Pair>,
    limit: u32,
    /// How many of the last step's pairs are kept besides these.
    kept: usize,
    /// The length at which to remove duplicates and check the pair limit.
    next_limit_check: usize,
}

impl Found {
    pub fn begin(&mut self, limit: u32, kept: usize) {
        self.pairs.clear();
        (self.limit, self.kept, self.next_limit_check) = (limit, kept, limit as usize);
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

    /// Sorts the pairs and removes duplicates.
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
        require(self.pairs.len() + self.kept <= self.limit as usize, Problem::TooManyPairs(self.limit), "the step")
    }
}

/// The results of the last step. Each list is sorted.
#[derive(Default)]
pub struct LastStep {
    pub pairs: Vec<Pair>,
    pub began: Vec<Pair>,
    pub ended: Vec<Pair>,
    /// The higher id of each pair, ascending. It is filled on demand, and is None if there was no memory for it.
    higher_ids: OnceLock<Option<Vec<Id>>>,
}

impl LastStep {
    /// Takes the sorted pairs that a new step has found. They replace the `doubtful` pairs, or if that is None, all of
    /// them. If it fails, it has changed nothing.
    pub fn commit(&mut self, found: &mut Found, doubtful: Option<&[Pair]>) -> Result<()> {
        let (old, new) = (doubtful.unwrap_or(&self.pairs), &found.pairs);
        let (began, ended) = (&mut self.began, &mut self.ended);
        reserve(began, new.len().saturating_sub(began.len()))?;
        reserve(ended, old.len().saturating_sub(ended.len()))?;
        found.spare.clear();
        reserve(&mut found.spare, new.len() + found.kept)?;
        compare(old, new, began, ended);
        if doubtful.is_none() {
            std::mem::swap(&mut self.pairs, &mut found.pairs);
        } else if !(began.is_empty() && ended.is_empty()) {
            apply_events(&self.pairs, began, ended, &mut found.spare);
            std::mem::swap(&mut self.pairs, &mut found.spare);
        }
        self.higher_ids.take();
        Ok(())
    }

    /// Takes the pairs of a saved state. `self.pairs` must have room for them.
    pub fn load(&mut self, pairs: &[Pair]) {
        pairs.clone_into(&mut self.pairs);
        self.began.clear();
        self.ended.clear();
        self.higher_ids.take();
    }

    /// Whether an id is in a pair, and so has an end event still to come.
    pub fn involves(&self, id: Id) -> bool {
        let higher_ids = self.higher_ids.get_or_init(|| {
            let mut ids = memory::collect(self.pairs.iter().map(|&[_, b]| b), "pairs").ok()?;
            ids.sort_unstable();
            Some(ids)
        });
        // If the list could not be allocated, the answer is true, which only delays the reuse of a removed id.
        self.pairs.binary_search_by_key(&id, |&[a, _]| a).is_ok()
            || higher_ids.as_ref().is_none_or(|ids| ids.binary_search(&id).is_ok())
    }
}

/// Finds the pairs that began and ended, by a branchless merge of two sorted lists.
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

/// Copies the old pairs to `new` with those that began and without those that ended, in whole runs between the events.
fn apply_events(mut old: &[Pair], mut began: &[Pair], mut ended: &[Pair], new: &mut Vec<Pair>) {
    while let Some(&event) = began.first().into_iter().chain(ended.first()).min() {
        let run = old.split_off(..old.partition_point(|&pair| key(pair) < key(event)));
        new.extend_from_slice(run.unwrap_or_default());
        if began.first() == Some(&event) {
            new.push(event);
            began = &began[1..];
        } else {
            (old, ended) = (&old[1..], &ended[1..]);
        }
    }
    new.extend_from_slice(old);
}

fn reserve(pairs: &mut Vec<Pair>, more: usize) -> Result<()> {
    memory::reserve_more(pairs, more, "pairs")
}
