//! The broad phase: each dynamic collider with the dynamics and statics whose bounds it overlaps.
//!
//! Most things move smoothly, so it does not sweep in every step. It puts each collider on a leash, and lists the pairs
//! whose leashes overlap (Verlet, 1967). For the next few steps it checks only those neighbours, and looks up the few
//! colliders that got loose. Where motion is wild or the crowd dense, it sweeps the bounds themselves.

mod leashes;
mod schedule;

use crate::candidates::{BATCH, Candidate, Candidates, prefetch};
use crate::colliders::Slot;
use crate::error::{Problem, Result, require};
use crate::index::Index;
use crate::math::Bounds;
use crate::memory::{has_room, make_room};
use crate::sweep::Sweep;
use leashes::Leashes;
use schedule::{Schedule, Turn};

/// The room for neighbours, for each dynamic collider. With more, checking them costs as much as a sweep.
const NEIGHBOURS_EACH: usize = 5;
/// Up to this many loose colliders, trying every two is cheaper than planning a sweep.
const FEW: usize = 48;

#[derive(Default)]
pub struct Broad {
    schedule: Schedule,
    leashes: Leashes,
    /// While leashes are in use, it keeps them in its columns.
    sweep: Sweep,
    /// Pairs of dynamics, and then dynamics with statics.
    neighbours: Vec<Candidate>,
    dynamic_neighbours: usize,
    /// The version of the statics among which the neighbours were found.
    statics_version: u64,
    loose: Vec<Slot>,
    loose_sweep: Sweep,
    /// In the last step.
    has_reused: bool,
}

impl Broad {
    /// For display: the axis that the last step swept or, if it had no need to, the one that a sweep would take now.
    pub fn axis(&mut self, bounds: &[Bounds], dynamics: &[Slot]) -> usize {
        if self.has_reused && !dynamics.is_empty() { self.sweep.best_axis(bounds, dynamics) } else { self.sweep.axis() }
    }

    /// For a store and an index that start afresh.
    pub fn forget(&mut self) {
        self.schedule = Schedule::default();
    }

    /// Finds every such pair, with some that only nearly overlap and on rare occasions repeats.
    pub fn run(
        &mut self,
        bounds: &[Bounds],
        dynamics: &[Slot],
        statics: &mut Index,
        out: &mut Candidates,
    ) -> Result<()> {
        self.update_leashes(bounds, dynamics, statics);
        let outcome = self.search(bounds, dynamics, statics, out);
        self.has_reused = self.schedule.turn() == Turn::Reuse;
        self.schedule.end_step();
        if self.schedule.turn() == Turn::Renew && has_room(0) {
            self.leashes.watch(bounds, dynamics);
        }
        outcome
    }

    /// Sweeps boxes of the caller's own, and leaves the leashes as they are.
    pub fn sweep_apart(&mut self, bounds: &[Bounds], members: &[Slot], out: &mut Candidates) -> Result<()> {
        self.loose_sweep.run(bounds, members, out)
    }

    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub fn will_reuse(&self) -> bool {
        self.schedule.turn() == Turn::Reuse
    }

    fn update_leashes(&mut self, bounds: &[Bounds], dynamics: &[Slot], statics: &mut Index) {
        self.loose.clear();
        match self.schedule.turn() {
            Turn::Sweep => return,
            Turn::Reuse => self.leashes.check(bounds, dynamics, &mut self.loose),
            Turn::Renew => {
                self.leashes.renew(bounds, dynamics, self.schedule.steps_ahead());
                if self.find_neighbours(dynamics, statics).is_err() {
                    return self.schedule.give_up();
                }
                self.schedule.note_renewal(dynamics.len(), self.neighbours.len(), statics.has_nodes());
            }
        }
        self.schedule.note_reuse(self.loose.len(), self.neighbours.len());
    }

    /// Fails as soon as there are too many.
    fn find_neighbours(&mut self, dynamics: &[Slot], statics: &mut Index) -> Result<()> {
        let (leashes, room) = (self.leashes.boxes(), NEIGHBOURS_EACH * dynamics.len());
        self.neighbours.clear();
        // As many as most worlds need, so that memory does not grow with the term.
        make_room(&mut self.neighbours, room / 2);
        list(&mut self.neighbours, room, &mut |out| self.sweep.run(leashes, dynamics, out))?;
        (self.dynamic_neighbours, self.statics_version) = (self.neighbours.len(), statics.version());
        list(&mut self.neighbours, room, &mut |out| statics.search(dynamics, leashes, out))?;
        self.sweep.prepare_lookups();
        Ok(())
    }

    fn search(
        &mut self,
        bounds: &[Bounds],
        dynamics: &[Slot],
        statics: &mut Index,
        out: &mut Candidates,
    ) -> Result<()> {
        if self.schedule.turn() == Turn::Reuse {
            let is_wanted = |[loose, other]: Candidate| self.leashes.tester()(other) & overlap(bounds, [loose, other]);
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
    fn reuse(&self, bounds: &[Bounds], dynamics: &[Slot], statics: &mut Index, out: &mut Candidates) -> Result<()> {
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
        bounds: &[Bounds],
        out: &mut Candidates,
    ) -> Result<()> {
        let holds = self.leashes.tester();
        neighbours.chunks(BATCH).try_for_each(|batch| {
            prefetch(bounds, batch, |bounds| bounds.min.x.to_bits());
            out.extend_where(batch, |[a, b]| overlap(bounds, [a, b]) & holds(a) & (holds(b) | !are_both_leashed))
        })
    }

    fn pair_loose(&mut self, bounds: &[Bounds], out: &mut Candidates) -> Result<()> {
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
        require(length <= room && make_room(list, length), Problem::TooManyPairs(room as u32), "neighbours")?;
        list.extend_from_slice(batch);
        Ok(())
    })
}

#[inline(always)]
fn overlap(bounds: &[Bounds], [a, b]: Candidate) -> bool {
    bounds[a as usize].overlaps(&bounds[b as usize])
}
