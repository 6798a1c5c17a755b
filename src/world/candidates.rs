//! The ways in which a step finds its candidates, and the choice between them. The choice never affects the pairs.

use super::narrow::Narrow;
use crate::broad::BroadPhase;
use crate::candidates::{Candidate, Candidates};
use crate::error::{Problem, Result, require};
use crate::index::{Demand, Group, Index, Searcher};
use crate::memory;
use crate::store::{Slot, Store};

/// Searching the BVHs for one collider costs about as much as sweeping this many.
const SWEPT_FOR_A_SEARCH: usize = 6;
/// It also costs about as much as dropping this many candidates that layers or owners forbid.
const DROPPED_FOR_A_SEARCH: u64 = 16;
/// After a sweep has been given up, this many steps search the BVHs before it is tried again.
const STEPS_WITHOUT_SWEEP: u32 = 64;

#[derive(Default)]
pub struct CandidateFinder {
    pub broad: BroadPhase,
    steps_without_sweep: u32,
}

impl CandidateFinder {
    /// Passes the narrow phase every pair that may touch, or at least those with a collider that has changed.
    /// `searches` is how many more searches of both BVHs the step will make.
    pub fn run(&mut self, store: &Store, index: &mut Index, narrow: &mut Narrow, searches: usize) -> Result<()> {
        let dynamics = index.slots.groups.members(Group::Dynamic).len();
        if let Some(changed) = index.unsettled.count().filter(|count| SWEPT_FOR_A_SEARCH * count <= dynamics) {
            index.update_bvhs(store, [Demand::Searches(changed + searches); 2]);
            if changed == 0 || (index.statics.is_current() && index.dynamics.is_current()) {
                return test_all(store, index, narrow, &mut |out| search_for_changed(store, index, out));
            }
        }
        let searches = searches + index.slots.groups.members(Group::Unbounded).len();
        if self.steps_without_sweep == 0 {
            index.update_bvhs(store, [Demand::Searches(dynamics + searches), Demand::Searches(searches)]);
            if self.sweep(store, index, narrow)? {
                return Ok(());
            }
            self.steps_without_sweep = STEPS_WITHOUT_SWEEP;
        }
        self.steps_without_sweep -= 1;
        index.update_bvhs(store, [Demand::Searches(dynamics + searches); 2]);
        test_all(store, index, narrow, &mut |out| search_for_all(store, index, out))
    }

    /// Sweep and prune knows only AABBs, so it pairs a pile of colliders even if they ignore one another. Returns false
    /// if it gave up for that reason.
    fn sweep(&mut self, store: &Store, index: &Index, narrow: &mut Narrow) -> Result<bool> {
        let ([statics, _], dynamics) = (index.searchers(store), index.slots.groups.members(Group::Dynamic));
        let (budget, mut is_over_budget) = (DROPPED_FOR_A_SEARCH * (dynamics.len() as u64 + 64), false);
        let mut search = |out: &mut Candidates| {
            self.broad.run(&index.slots.aabbs, dynamics, &statics, out)?;
            search_for_unbounded(store, index, index.slots.groups.members(Group::Unbounded), out)
        };
        let outcome = Candidates::stream(&mut search, &mut |batch| {
            narrow.test(store, index, batch)?;
            is_over_budget = narrow.forbidden > budget + narrow.tested;
            require(!is_over_budget, Problem::TooManyPairs(0), "the sweep")
        });
        if is_over_budget { Ok(false) } else { outcome.map(|()| true) }
    }
}

fn test_all(
    store: &Store,
    index: &Index,
    narrow: &mut Narrow,
    search: &mut dyn FnMut(&mut Candidates) -> Result<()>,
) -> Result<()> {
    Candidates::stream(search, &mut |batch| narrow.test(store, index, batch))
}

/// Every dynamic collider searches both BVHs, which know the layers and owners under each node.
fn search_for_all(store: &Store, index: &Index, out: &mut Candidates) -> Result<()> {
    let ([statics, dynamics], groups) = (index.searchers(store), &index.slots.groups);
    dynamics.pair_with(groups.members(Group::Dynamic), &|[a, b]| a < b, out)?;
    statics.pair_with(groups.members(Group::Dynamic), &|_| true, out)?;
    search_for_unbounded(store, index, groups.members(Group::Unbounded), out)
}

/// Only the colliders that have changed search the BVHs.
fn search_for_changed(store: &Store, index: &Index, out: &mut Candidates) -> Result<()> {
    let ([statics, dynamics], tags) = (index.searchers(store), &index.slots.tags);
    let has_changed = |slot: Slot| index.unsettled.slots.contains(slot);
    let mut slots = memory::with_capacity(index.unsettled.slots.len(), "step")?;
    for group in [Group::Dynamic, Group::Static, Group::Unbounded] {
        slots.clear();
        slots.extend(index.unsettled.slots.iter().filter(|&slot| tags[slot as usize].group == group));
        let slots = &slots[..];
        match group {
            Group::Dynamic => {
                dynamics.pair_with(slots, &|[a, b]: Candidate| a < b || !has_changed(b), out)?;
                statics.pair_with(slots, &|_| true, out)?;
            }
            Group::Static => dynamics.pair_with(slots, &|[_, b]| !has_changed(b), out)?,
            Group::Unbounded => {
                search_for_unbounded(store, index, slots, out)?;
                continue;
            }
            Group::Hidden => continue,
        }
        for &unbounded in index.slots.groups.members(Group::Unbounded).iter().filter(|&&slot| !has_changed(slot)) {
            slots
                .iter()
                .try_for_each(|&slot| out.push_if([slot, unbounded], !are_both_static(store, [slot, unbounded])))?;
        }
    }
    Ok(())
}

/// Unbounded shapes have no AABB. Each searches the BVHs, and is paired with the other unbounded ones directly.
fn search_for_unbounded(store: &Store, index: &Index, queries: &[Slot], out: &mut Candidates) -> Result<()> {
    let ([statics, dynamics], unbounded): ([Searcher; 2], _) =
        (index.searchers(store), index.slots.groups.members(Group::Unbounded));
    let is_everyone = queries.len() == unbounded.len();
    for &slot in queries {
        let is_static = store.options(slot).is_static;
        dynamics.pair_with_shape(slot, &|_| true, out)?;
        if !is_static {
            statics.pair_with_shape(slot, &|_| true, out)?;
        } else if is_everyone {
            continue;
        }
        for &other in unbounded.iter().filter(|&&other| other != slot && !are_both_static(store, [slot, other])) {
            out.push_if([slot, other], !is_everyone || other < slot || store.options(other).is_static)?;
        }
    }
    Ok(())
}

fn are_both_static(store: &Store, pair: Candidate) -> bool {
    pair.iter().all(|&slot| store.options(slot).is_static)
}
