//! The broad phase: each dynamic collider with the dynamics and statics whose bounds it overlaps.
//!
//! Most things move smoothly, so it does not sweep in every step. It puts each collider on a leash, and lists the pairs
//! whose leashes overlap (Verlet, 1967). For the next few steps it checks only those neighbours, and looks up the few
//! colliders that got loose. Where motion is wild or the crowd dense, it sweeps the bounds themselves.

mod fat_aabbs;
mod schedule;

use crate::candidates::{BATCH, Candidate, Candidates, prefetch};
use crate::error::{Problem, Result, require};
use crate::index::GroupBvh;
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use crate::sweep_and_prune::SweepAndPrune;
use fat_aabbs::FatAabbs;
use schedule::{Schedule, Turn};

/// The room for neighbours, for each dynamic collider. With more, checking them costs as much as a sweep.
const NEIGHBOURS_EACH: usize = 5;
/// Up to this many loose colliders, trying every two is cheaper than planning a sweep.
const FEW: usize = 48;

#[derive(Default)]
pub struct Broad {
    schedule: Schedule,
    fat_aabbs: FatAabbs,
    /// While leashes are in use, it keeps them in its columns.
    sweep: SweepAndPrune,
    /// Pairs of dynamics, and then dynamics with statics.
    neighbours: Vec<Candidate>,
    dynamic_neighbours: usize,
    /// The version of the statics among which the neighbours were found.
    statics_version: u64,
    loose: Vec<Slot>,
    loose_sweep: SweepAndPrune,
    /// In the last step.
    has_reused: bool,
}

impl Broad {
    /// For display: the axis that the last step swept or, if it had no need to, the one that a sweep would take now.
    pub fn axis(&self, bounds: &[Aabb], dynamics: &[Slot]) -> usize {
        if self.has_reused && !dynamics.is_empty() {
            SweepAndPrune::best_axis(bounds, dynamics)
        } else {
            self.sweep.axis()
        }
    }

    /// For a store and an index that start afresh.
    pub fn forget(&mut self) {
        self.schedule = Schedule::default();
    }

    /// Finds every such pair, with some that only nearly overlap and on rare occasions repeats.
    pub fn run(
        &mut self,
        bounds: &[Aabb],
        dynamics: &[Slot],
        statics: &mut GroupBvh,
        out: &mut Candidates,
    ) -> Result<()> {
        // Fat AABBs only save time, so the step does without them if they have too many neighbours or no memory.
        if self.update_fat_aabbs(bounds, dynamics, statics).is_err() {
            self.schedule.give_up();
        }
        let outcome = self.search(bounds, dynamics, statics, out);
        self.has_reused = self.schedule.turn() == Turn::Reuse;
        self.schedule.end_step();
        if self.schedule.turn() == Turn::Renew && self.fat_aabbs.watch(bounds, dynamics).is_err() {
            self.schedule.give_up();
        }
        outcome
    }

    /// Sweeps boxes of the caller's own, and leaves the leashes as they are.
    pub fn sweep_apart(&mut self, bounds: &[Aabb], members: &[Slot], out: &mut Candidates) -> Result<()> {
        self.loose_sweep.run(bounds, members, out)
    }

    #[cfg(test)]
    pub fn will_reuse(&self) -> bool {
        self.schedule.turn() == Turn::Reuse
    }

    fn update_fat_aabbs(&mut self, bounds: &[Aabb], dynamics: &[Slot], statics: &mut GroupBvh) -> Result<()> {
        self.loose.clear();
        match self.schedule.turn() {
            Turn::Sweep => return Ok(()),
            Turn::Reuse => self.fat_aabbs.check(bounds, dynamics, &mut self.loose)?,
            Turn::Renew => {
                self.fat_aabbs.renew(bounds, dynamics, self.schedule.steps_ahead())?;
                self.find_neighbours(dynamics, statics)?;
                self.schedule.note_renewal(dynamics.len(), self.neighbours.len(), statics.has_nodes());
            }
        }
        self.schedule.note_reuse(self.loose.len(), self.neighbours.len());
        Ok(())
    }

    /// Fails as soon as there are too many.
    fn find_neighbours(&mut self, dynamics: &[Slot], statics: &mut GroupBvh) -> Result<()> {
        let (fat_aabbs, room) = (self.fat_aabbs.boxes(), NEIGHBOURS_EACH * dynamics.len());
        self.neighbours.clear();
        // As many as most worlds need, so that memory does not grow with the term.
        memory::reserve(&mut self.neighbours, room / 2, "step")?;
        list(&mut self.neighbours, room, &mut |out| self.sweep.run(fat_aabbs, dynamics, out))?;
        (self.dynamic_neighbours, self.statics_version) = (self.neighbours.len(), statics.version());
        list(&mut self.neighbours, room, &mut |out| statics.search(dynamics, fat_aabbs, out))?;
        self.sweep.prepare_lookups()
    }

    fn search(
        &mut self,
        bounds: &[Aabb],
        dynamics: &[Slot],
        statics: &mut GroupBvh,
        out: &mut Candidates,
    ) -> Result<()> {
        if self.schedule.turn() == Turn::Reuse {
            let is_wanted =
                |[loose, other]: Candidate| self.fat_aabbs.tester()(other) & overlap(bounds, [loose, other]);
            if self.sweep.look_up(bounds, &self.loose, &is_wanted, out)? {
                self.pair_loose(bounds, out)?;
                return self.reuse(bounds, dynamics, statics, out);
            }
            self.schedule.give_up();
        }
        self.sweep.run(bounds, dynamics, out)?;
        statics.search(dynamics, bounds, out)
    }

    /// Finds the pairs of held colliders, and all those with a static.
    fn reuse(&self, bounds: &[Aabb], dynamics: &[Slot], statics: &mut GroupBvh, out: &mut Candidates) -> Result<()> {
        let (with_dynamics, with_statics) = self.neighbours.split_at(self.dynamic_neighbours);
        self.pass_on_overlapping(with_dynamics, true, bounds, out)?;
        if self.statics_version != statics.version() {
            return statics.search(dynamics, bounds, out);
        }
        self.pass_on_overlapping(with_statics, false, bounds, out)?;
        statics.search(&self.loose, bounds, out)
    }

    /// Leaves out the pairs with a collider that is loose or gone.
    #[inline(never)]
    fn pass_on_overlapping(
        &self,
        neighbours: &[Candidate],
        are_both_leashed: bool,
        bounds: &[Aabb],
        out: &mut Candidates,
    ) -> Result<()> {
        let holds = self.fat_aabbs.tester();
        neighbours.chunks(BATCH).try_for_each(|batch| {
            prefetch(bounds, batch, |bounds| bounds.min.x.to_bits());
            out.extend_where(batch, |[a, b]| overlap(bounds, [a, b]) & holds(a) & (holds(b) | !are_both_leashed))
        })
    }

    fn pair_loose(&mut self, bounds: &[Aabb], out: &mut Candidates) -> Result<()> {
        if self.loose.len() > FEW {
            return self.loose_sweep.run(bounds, &self.loose, out);
        }
        for (count, &a) in self.loose.iter().enumerate() {
            self.loose[..count].iter().try_for_each(|&b| out.push_if([a, b], overlap(bounds, [a, b])))?;
        }
        Ok(())
    }
}

/// Adds what a search finds to a list, unless that would grow longer than `room`.
#[inline(never)]
fn list(list: &mut Vec<Candidate>, room: usize, search: &mut dyn FnMut(&mut Candidates) -> Result<()>) -> Result<()> {
    Candidates::stream(search, &mut |batch| {
        let length = list.len() + batch.len();
        require(length <= room, Problem::TooManyPairs(room as u32), "neighbours")?;
        memory::reserve(list, length, "step")?;
        list.extend_from_slice(batch);
        Ok(())
    })
}

#[inline(always)]
fn overlap(bounds: &[Aabb], [a, b]: Candidate) -> bool {
    bounds[a as usize].overlaps(&bounds[b as usize])
}
