//! A frame: candidates from the sweep, the statics' tree and the unbounded shapes; then pairs; then events.

use super::{Stats, World};
use crate::colliders::{Group, Slot};
use crate::error::Result;
use crate::tree::{DONE, Probe};

impl World {
    /// Finds the touching pairs. Only its last stage changes what the caller can see, so a failure changes nothing.
    pub fn step(&mut self) -> Result<()> {
        self.narrow.begin(self.max_pairs);
        let axis = self.sweep_dynamics()?;
        self.meet_statics()?;
        self.meet_unbounded()?;
        self.narrow.finish(&self.colliders)?;
        self.last_step.commit(&mut self.narrow.found)?;
        self.stats = Stats { axis, candidates: self.narrow.tested };
        Ok(())
    }

    /// Adds a frame's seconds to the clock, and steps if a tick is due. Returns whether it did.
    pub fn update(&mut self, seconds: f64) -> Result<bool> {
        let (clock, due) = self.clock.after(seconds)?;
        if due {
            self.step()?;
        }
        self.clock = clock;
        Ok(due)
    }

    fn sweep_dynamics(&mut self) -> Result<usize> {
        let Self { colliders, sweep, narrow, .. } = self;
        let dynamics = colliders.groups.members(Group::Dynamic);
        sweep.run(
            colliders.bounds(),
            dynamics,
            #[inline(always)]
            |a, b| narrow.consider(colliders, a, b),
        )
    }

    /// Each dynamic collider searches the statics' tree, so a step never walks the statics.
    fn meet_statics(&mut self) -> Result<()> {
        let Self { colliders, indexes, narrow, .. } = self;
        if colliders.groups.members(Group::Static).is_empty() {
            return Ok(());
        }
        indexes.statics.prepare(colliders, colliders.groups.members(Group::Dynamic).len());
        let dynamics = colliders.groups.members(Group::Dynamic);
        indexes.statics.search(dynamics, colliders.bounds(), &mut |a, b| narrow.consider(colliders, a, b))
    }

    /// Planes, half-spaces and rays have no bounds to sweep. Each searches the trees, and meets the others of its kind directly.
    fn meet_unbounded(&mut self) -> Result<()> {
        for seat in 0..self.colliders.groups.members(Group::Unbounded).len() {
            let slot = self.colliders.groups.members(Group::Unbounded)[seat];
            let moves = !self.colliders.options(slot).is_static;
            self.search_with_unbounded(slot, moves)?;
            let others = if moves { self.colliders.groups.members(Group::Unbounded) } else { &[] };
            for (other_seat, &other) in others.iter().enumerate() {
                if other_seat < seat || self.colliders.options(other).is_static {
                    self.narrow.consider(&self.colliders, slot, other)?;
                }
            }
        }
        Ok(())
    }

    fn search_with_unbounded(&mut self, slot: Slot, among_statics: bool) -> Result<()> {
        let Self { colliders, indexes, narrow, .. } = self;
        for index in [Some(&mut indexes.dynamics), among_statics.then_some(&mut indexes.statics)].into_iter().flatten()
        {
            index.prepare(colliders, 1);
            let mut outcome = Ok(());
            let part = colliders.body(slot).part();
            index.descend(&(&Probe::Test(&|bounds| part.may_touch(bounds, 0.0)), None), 0.0, &mut |other, _| {
                outcome = narrow.consider(colliders, slot, other);
                if outcome.is_ok() { 0.0 } else { DONE }
            });
            outcome?;
        }
        Ok(())
    }
}
