//! Keeps the last step's pairs in which neither collider has changed, so that a step costs what has changed.

use super::pairs::Pair;
use crate::error::Result;
use crate::index::{Group, Index};
use crate::math::radix;
use crate::memory;
use crate::store::Id;

/// The last step's pairs that have a collider which has changed. They end unless this step finds them again. None if
/// so much has changed that it is faster to find every pair again.
pub fn doubtful_pairs(index: &Index, pairs: &[Pair]) -> Result<Option<Vec<Pair>>> {
    let dynamics = index.slots.groups.members(Group::Dynamic).len();
    let Some(count) = index.unsettled.count().filter(|count| 2 * count <= dynamics) else { return Ok(None) };
    let mut doubtful = Vec::new();
    if count > 0 {
        let changed = IdSet::new(index.unsettled.ids(|slot| index.slots.tags[slot as usize].id)?)?;
        let mut rest = pairs;
        while let Some(at) = changed.first_that_may_involve(rest) {
            if rest[at].iter().any(|&id| changed.contains(id)) {
                memory::push(&mut doubtful, rest[at], "pairs")?;
            }
            rest = &rest[at + 1..];
        }
    }
    Ok(Some(doubtful))
}

/// A sorted list of ids, behind a table of their low bits that rules out nearly all the others.
struct IdSet {
    ids: Vec<Id>,
    marks: Vec<bool>,
}

impl IdSet {
    fn new(mut ids: Vec<Id>) -> Result<Self> {
        let length = (64 * ids.len()).next_power_of_two().min(1 << 22);
        let mut marks = memory::collect(std::iter::repeat_n(false, length), "step")?;
        ids.iter().for_each(|&id| marks[id as usize % length] = true);
        let mut spare = memory::with_capacity(ids.len(), "step")?;
        radix::sort_words(&mut ids, &mut spare);
        Ok(Self { ids, marks })
    }

    #[inline(never)]
    fn first_that_may_involve(&self, pairs: &[Pair]) -> Option<usize> {
        let (marks, last) = (&self.marks[..], self.marks.len().checked_sub(1)?);
        pairs.iter().position(|&[a, b]| marks[a as usize & last] | marks[b as usize & last])
    }

    fn contains(&self, id: Id) -> bool {
        self.marks[id as usize & (self.marks.len() - 1)] && self.ids.binary_search(&id).is_ok()
    }
}
