//! The broad phase: pairs each dynamic collider with the dynamic and static colliders whose AABBs it overlaps.
//!
//! Most colliders move smoothly, so sweep and prune need not run in every step. A rebuild gives each collider a fat
//! AABB and lists the neighbours, which are the pairs whose fat AABBs overlap (Verlet, 1967). The next few steps test
//! only those pairs, and look up the few colliders that have escaped their fat AABBs. If motion is erratic or the scene
//! is dense, each step sweeps the tight AABBs instead.

mod fat_aabbs;
mod schedule;

use crate::candidates::{BATCH, Candidate, Candidates, prefetch};
use crate::error::{Problem, Result, require};
use crate::index::Searcher;
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use crate::sweep_and_prune::SweepAndPrune;
use fat_aabbs::FatAabbs;
use schedule::{Mode, Schedule};

/// The limit on neighbour pairs per dynamic collider. With more, testing them costs as much as a sweep.
const MAX_NEIGHBOURS_PER_COLLIDER: usize = 5;
/// Up to this many escaped colliders, testing every pair is cheaper than setting up a sweep.
const FEW: usize = 48;

#[derive(Default)]
pub struct BroadPhase {
    schedule: Schedule,
    fat_aabbs: FatAabbs,
    /// While fat AABBs are in use, this keeps them in its columns, for looking up escaped colliders.
    sweep: SweepAndPrune,
    /// The dynamic-dynamic pairs, followed by the dynamic-static pairs.
    neighbours: Vec<Candidate>,
    dynamic_neighbours: usize,
    /// The version of the static BVH when the neighbours were found.
    statics_version: u64,
    escaped: Vec<Slot>,
    escaped_sweep: SweepAndPrune,
    /// Whether the last step reused the neighbours.
    has_reused: bool,
}

impl BroadPhase {
    /// For display: the sweep axis of the last step or, if that step reused neighbours, the axis a sweep would choose.
    pub fn axis(&self, aabbs: &[Aabb], dynamics: &[Slot]) -> usize {
        if self.has_reused && !dynamics.is_empty() {
            SweepAndPrune::best_axis(aabbs, dynamics)
        } else {
            self.sweep.axis()
        }
    }

    /// Invalidates the fat AABBs, for when the store and the index are replaced.
    pub fn reset(&mut self) {
        self.schedule = Schedule::default();
    }

    /// Reports every pair whose AABBs overlap, some that only nearly overlap, and on rare occasions duplicates.
    pub fn run(&mut self, aabbs: &[Aabb], dynamics: &[Slot], statics: &Searcher, out: &mut Candidates) -> Result<()> {
        // Fat AABBs are only an optimisation, so too many neighbours or a failed allocation falls back to a sweep.
        if self.update_fat_aabbs(aabbs, dynamics, statics).is_err() {
            self.schedule.fall_back();
        }
        let outcome = self.search(aabbs, dynamics, statics, out);
        self.has_reused = self.schedule.mode() == Mode::Reuse;
        self.schedule.end_step();
        if self.schedule.mode() == Mode::Rebuild && self.fat_aabbs.record(aabbs, dynamics).is_err() {
            self.schedule.fall_back();
        }
        outcome
    }

    #[cfg(test)]
    pub fn will_reuse(&self) -> bool {
        self.schedule.mode() == Mode::Reuse
    }

    fn update_fat_aabbs(&mut self, aabbs: &[Aabb], dynamics: &[Slot], statics: &Searcher) -> Result<()> {
        self.escaped.clear();
        match self.schedule.mode() {
            Mode::Sweep => return Ok(()),
            Mode::Reuse => self.fat_aabbs.check(aabbs, dynamics, &mut self.escaped)?,
            Mode::Rebuild => {
                self.fat_aabbs.rebuild(aabbs, dynamics, self.schedule.steps_ahead())?;
                self.find_neighbours(dynamics, statics)?;
                self.schedule.note_rebuild(dynamics.len(), self.neighbours.len(), statics.bvh.has_nodes());
            }
        }
        self.schedule.note_reuse(self.escaped.len(), self.neighbours.len());
        Ok(())
    }

    /// Fails as soon as the neighbours exceed their limit.
    fn find_neighbours(&mut self, dynamics: &[Slot], statics: &Searcher) -> Result<()> {
        let (fat_aabbs, limit) = (self.fat_aabbs.boxes(), MAX_NEIGHBOURS_PER_COLLIDER * dynamics.len());
        self.neighbours.clear();
        // This is enough for most worlds, so memory does not grow as the rebuild interval lengthens.
        memory::reserve(&mut self.neighbours, limit / 2, "step")?;
        list(&mut self.neighbours, limit, &mut |out| self.sweep.run(fat_aabbs, dynamics, out))?;
        (self.dynamic_neighbours, self.statics_version) = (self.neighbours.len(), statics.bvh.version());
        list(&mut self.neighbours, limit, &mut |out| statics.pair_with_aabbs(dynamics, fat_aabbs, out))?;
        self.sweep.prepare_lookups()
    }

    fn search(&mut self, aabbs: &[Aabb], dynamics: &[Slot], statics: &Searcher, out: &mut Candidates) -> Result<()> {
        if self.schedule.mode() == Mode::Reuse {
            let is_wanted =
                |[escaped, other]: Candidate| self.fat_aabbs.inside_test()(other) & overlap(aabbs, [escaped, other]);
            if self.sweep.look_up(aabbs, &self.escaped, &is_wanted, out)? {
                self.pair_escaped(aabbs, out)?;
                return self.reuse(aabbs, dynamics, statics, out);
            }
            self.schedule.fall_back();
        }
        self.sweep.run(aabbs, dynamics, out)?;
        statics.pair_with(dynamics, &|_| true, out)
    }

    /// Reports the pairs in which neither collider has escaped, and all pairs with a static collider.
    fn reuse(&self, aabbs: &[Aabb], dynamics: &[Slot], statics: &Searcher, out: &mut Candidates) -> Result<()> {
        let (with_dynamics, with_statics) = self.neighbours.split_at(self.dynamic_neighbours);
        self.report_overlapping(with_dynamics, true, aabbs, out)?;
        if self.statics_version != statics.bvh.version() {
            return statics.pair_with(dynamics, &|_| true, out);
        }
        self.report_overlapping(with_statics, false, aabbs, out)?;
        statics.pair_with(&self.escaped, &|_| true, out)
    }

    /// Reports the neighbours whose tight AABBs overlap, except those with an escaped or removed collider.
    #[inline(never)]
    fn report_overlapping(
        &self,
        neighbours: &[Candidate],
        are_both_dynamic: bool,
        aabbs: &[Aabb],
        out: &mut Candidates,
    ) -> Result<()> {
        let is_inside = self.fat_aabbs.inside_test();
        neighbours.chunks(BATCH).try_for_each(|batch| {
            prefetch(aabbs, batch, |aabb| aabb.min.x.to_bits());
            out.extend_where(batch, |[a, b]| overlap(aabbs, [a, b]) & is_inside(a) & (is_inside(b) | !are_both_dynamic))
        })
    }

    fn pair_escaped(&mut self, aabbs: &[Aabb], out: &mut Candidates) -> Result<()> {
        if self.escaped.len() > FEW {
            return self.escaped_sweep.run(aabbs, &self.escaped, out);
        }
        for (count, &a) in self.escaped.iter().enumerate() {
            self.escaped[..count].iter().try_for_each(|&b| out.push_if([a, b], overlap(aabbs, [a, b])))?;
        }
        Ok(())
    }
}

/// Appends the results of a search to a list. Fails if the list would grow longer than `limit`.
#[inline(never)]
fn list(list: &mut Vec<Candidate>, limit: usize, search: &mut dyn FnMut(&mut Candidates) -> Result<()>) -> Result<()> {
    Candidates::stream(search, &mut |batch| {
        let length = list.len() + batch.len();
        require(length <= limit, Problem::TooManyPairs(limit as u32), "neighbours")?;
        memory::reserve(list, length, "step")?;
        list.extend_from_slice(batch);
        Ok(())
    })
}

#[inline(always)]
fn overlap(aabbs: &[Aabb], [a, b]: Candidate) -> bool {
    aabbs[a as usize].overlaps(&aabbs[b as usize])
}
