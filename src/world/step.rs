//! The step, the clock that calls it, and what can be asked of its pairs.

use super::pairs::key;
use super::settled::doubtful_pairs;
use super::{World, exclusive, swept};
use crate::api::{ColliderId, Impact, Stats, Step};
use crate::error::Result;
use crate::index::{Demand, Group};
use crate::memory;
use crate::query::{Filter, Scope};

impl World {
    /// Finds the touching pairs now. A step that fails keeps the last step's pairs.
    pub fn step(&mut self) -> Result<Step<'_>> {
        memory::check_room(0, "step")?;
        let Self { store, finder, narrow, .. } = self;
        let index = exclusive(&mut self.index);
        index.refresh(store)?;
        // A swept collider has a new path in every step, even when it has come to rest.
        let swept = index.slots.swept()?;
        swept.iter().for_each(|&slot| index.unsettled.slots.insert(slot));

        let doubtful = doubtful_pairs(index, &self.last_step.pairs)?;
        narrow.begin(self.max_pairs, doubtful.as_ref().map(|doubtful| self.last_step.pairs.len() - doubtful.len()));
        finder.run(store, index, narrow, swept.len())?;
        let scope = Scope { store, index, filter: Filter::default().sensors(true) };
        swept::find_pairs(scope, &swept, narrow)?;
        narrow.found.sort()?;
        let impacts = if swept.is_empty() { Vec::new() } else { swept::impacts_of(scope, narrow.found.pairs())? };
        store.reserve_paths(&swept)?;

        // The commit is the first change that the caller can see, and nothing after it can fail.
        self.past
            .record(self.tick + 1, store, index, || self.last_step.commit(&mut narrow.found, doubtful.as_deref()))?;
        self.tick += 1;
        index.unsettled.settle();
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
        let axis = self.finder.broad.axis(&index.slots.aabbs, index.slots.groups.members(Group::Dynamic));
        Ok(Stats { axis, candidates: self.candidates })
    }

    #[cfg(test)]
    pub(crate) fn forbidden_in_last_step(&self) -> u64 {
        self.narrow.forbidden
    }

    /// What the last step returned. Unlike that step's own result, it can be held while the world is queried. After a
    /// load, `pairs` are those of the state, and `began` and `ended` are empty.
    pub fn last_step(&self) -> Step<'_> {
        Step { pairs: &self.last_step.pairs, began: &self.last_step.began, ended: &self.last_step.ended }
    }
}
