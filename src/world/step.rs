//! The step, the clock that calls it, and what can be asked of its pairs.

use super::pairs::key;
use super::{World, exclusive, swept};
use crate::api::{ColliderId, Impact, Stats, Step};
use crate::bvh::{BvhQuery, STOP};
use crate::candidates::Candidates;
use crate::error::Result;
use crate::index::{Demand, Group, GroupBvh, Index, Slots};
use crate::memory;
use crate::query::{Filter, Scope};
use crate::store::{Slot, Store};

impl World {
    /// Finds the touching pairs now. A step that fails keeps the last step's pairs.
    pub fn step(&mut self) -> Result<Step<'_>> {
        memory::check_room(0, "step")?;
        let Self { store, broad, narrow, .. } = self;
        let index = exclusive(&mut self.index);
        index.refresh(store)?;
        let swept = index.slots.swept()?;
        update_bvhs(index, swept.len());

        narrow.begin(self.max_pairs);
        let Index { slots, statics, dynamics, .. } = &mut *index;
        let mut search = |out: &mut Candidates| {
            broad.run(&slots.aabbs, slots.groups.members(Group::Dynamic), statics, out)?;
            search_unbounded(store, slots, [statics, dynamics], out)
        };
        Candidates::stream(&mut search, &mut |batch| narrow.test(store, slots, batch))?;
        let scope = Scope { store, index, filter: Filter::default().sensors(true) };
        if !swept.is_empty() {
            swept::find_pairs(scope, &swept, broad, narrow)?;
        }
        narrow.found.sort()?;
        let impacts = if swept.is_empty() { Vec::new() } else { swept::impacts_of(scope, narrow.found.pairs())? };
        store.reserve_paths(&swept)?;

        // The commit is the first change that the caller can see, and nothing after it can fail.
        self.last_step.commit(&mut narrow.found)?;
        store.restart_paths(&swept)?;
        (self.impacts, self.candidates) = (impacts, narrow.tested);
        Ok(self.last_step())
    }

    /// Adds a frame's seconds to the clock, and steps once if a tick is due. The remainder is kept, and whole ticks
    /// that were missed are dropped.
    pub fn update(&mut self, seconds: f64) -> Result<Option<Step<'_>>> {
        let (clock, is_due) = self.clock.after(seconds)?;
        if is_due {
            self.step()?;
        }
        self.clock = clock;
        Ok(is_due.then(|| self.last_step()))
    }

    /// How many times a second [`Self::update`] steps: 20, unless it has been set.
    pub fn tick_rate(&self) -> f64 {
        self.clock.rate()
    }

    /// Sets how many times a second [`Self::update`] steps.
    pub fn set_tick_rate(&mut self, rate: f64) -> Result<()> {
        self.clock = self.clock.with_rate(rate)?;
        Ok(())
    }

    /// Where two colliders first touched. None unless they were a pair in the last step, and one was swept.
    pub fn impact(&self, a: ColliderId, b: ColliderId) -> Option<Impact> {
        let at = self.impacts.binary_search_by_key(&key([a.min(b), a.max(b)]), |impact| key(impact.pair)).ok()?;
        let swept::Impact { time, point, normal, .. } = self.impacts[at];
        Some(Impact { time, point: point.into(), normal: (if a < b { normal } else { -normal }).into() })
    }

    /// Whether a collider was in a pair in the last step, even if it has been removed since. If it was, a later step
    /// will name it in `ended`, so a game should keep what it knows of the collider until then.
    pub fn was_paired(&self, id: ColliderId) -> bool {
        self.last_step.involves(id)
    }

    /// Figures from the last step, for display. Their values may change with any release.
    pub fn stats(&self) -> Result<Stats> {
        let index = self.updated_index(Demand::Searches(0))?;
        let axis = self.broad.axis(&index.slots.aabbs, index.slots.groups.members(Group::Dynamic));
        Ok(Stats { axis, candidates: self.candidates })
    }

    /// What the last step returned. Unlike that step's own result, it can be held while the world is queried. After a
    /// load, `pairs` are those of the state, and `began` and `ended` are empty.
    pub fn last_step(&self) -> Step<'_> {
        Step { pairs: &self.last_step.pairs, began: &self.last_step.began, ended: &self.last_step.ended }
    }
}

/// Dynamic colliders search the statics' BVH, so a step never walks the statics. Unbounded and swept ones search both.
fn update_bvhs(Index { slots, statics, dynamics, .. }: &mut Index, swept: usize) {
    let count = |group| slots.groups.members(group).len();
    let in_both = count(Group::Unbounded) + swept;
    statics.update_if_needed(slots, Group::Static, Demand::Searches(count(Group::Dynamic) + in_both));
    dynamics.update_if_needed(slots, Group::Dynamic, Demand::Searches(in_both));
}

/// Unbounded shapes have no AABB to sweep. Each searches the BVHs, and is paired with the other unbounded ones
/// directly.
fn search_unbounded(store: &Store, slots: &Slots, bvhs: [&GroupBvh; 2], out: &mut Candidates) -> Result<()> {
    let ([statics, dynamics], unbounded) = (bvhs, slots.groups.members(Group::Unbounded));
    for (at, &slot) in unbounded.iter().enumerate() {
        search_bvh(store, slots, slot, (dynamics, Group::Dynamic), out)?;
        if store.options(slot).is_static {
            continue;
        }
        search_bvh(store, slots, slot, (statics, Group::Static), out)?;
        for (other_at, &other) in unbounded.iter().enumerate() {
            out.push_if([slot, other], other_at < at || store.options(other).is_static)?;
        }
    }
    Ok(())
}

fn search_bvh(
    store: &Store,
    slots: &Slots,
    slot: Slot,
    (bvh, group): (&GroupBvh, Group),
    out: &mut Candidates,
) -> Result<()> {
    let (body, mut outcome) = (slots.placed(store, slot).body(), Ok(()));
    let query = BvhQuery::Predicate(&|aabb| body.may_touch(aabb, 0.0));
    bvh.traverse((&slots.aabbs, slots.groups.members(group)), &(&query, None), 0.0, &mut |other, _| {
        outcome = out.push([slot, other]);
        if outcome.is_ok() { 0.0 } else { STOP }
    });
    outcome
}
