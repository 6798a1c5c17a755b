//! A frame: candidates from the broad phase and the unbounded shapes; what bullets passed through; then pairs; then events.

use super::World;
use crate::candidates::Candidates;
use crate::colliders::{Colliders, Group, Slot};
use crate::error::Result;
use crate::index::{Index, Indexes};
use crate::tree::{DONE, Probe};

impl World {
    /// Finds the touching pairs. Only its last stage changes what the caller can see, so a failure changes nothing.
    pub fn step(&mut self) -> Result<()> {
        self.prepare_indexes();
        let Self { colliders, indexes, broad, narrow, .. } = self;
        let mut search = |out: &mut Candidates| {
            broad.run(colliders.bounds(), colliders.groups.members(Group::Dynamic), &mut indexes.statics, out)?;
            meet_unbounded(colliders, indexes, out)
        };
        narrow.begin(self.max_pairs);
        Candidates::stream(&mut search, &mut |batch| narrow.test(colliders, batch))?;
        let bullets = colliders.bullets();
        if !bullets.is_empty() {
            self.trace(&bullets)?;
        }
        self.narrow.found.sort()?;
        let impacts = self.impacts_of(if bullets.is_empty() { &[] } else { self.narrow.found.pairs() })?;
        self.last_step.commit(&mut self.narrow.found)?;
        (self.impacts, self.candidates) = (impacts, self.narrow.tested);
        bullets.iter().for_each(|&slot| _ = self.colliders.restart(slot));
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

    /// Dynamics search the statics' tree, so a step never walks the statics. Unbounded shapes search both trees.
    fn prepare_indexes(&mut self) {
        let [dynamics, unbounded] =
            [Group::Dynamic, Group::Unbounded].map(|group| self.colliders.groups.members(group).len());
        self.indexes.statics.prepare(&mut self.colliders, dynamics + unbounded);
        self.indexes.dynamics.begin_step();
        self.indexes.dynamics.prepare(&mut self.colliders, unbounded);
    }
}

/// Planes, half-spaces and rays have no bounds to sweep. Each searches the trees, and meets the others of its kind directly.
fn meet_unbounded(colliders: &Colliders, indexes: &mut Indexes, out: &mut Candidates) -> Result<()> {
    let unbounded = colliders.groups.members(Group::Unbounded);
    for (seat, &slot) in unbounded.iter().enumerate() {
        search_with_unbounded(colliders, slot, &mut indexes.dynamics, out)?;
        if colliders.options(slot).is_static {
            continue;
        }
        search_with_unbounded(colliders, slot, &mut indexes.statics, out)?;
        for (other_seat, &other) in unbounded.iter().enumerate() {
            out.push_if([slot, other], other_seat < seat || colliders.options(other).is_static)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn search_with_unbounded(colliders: &Colliders, slot: Slot, index: &mut Index, out: &mut Candidates) -> Result<()> {
    let (part, mut outcome) = (colliders.body(slot).part(), Ok(()));
    index.descend(colliders, &(&Probe::Test(&|bounds| part.may_touch(bounds, 0.0)), None), 0.0, &mut |other, _| {
        outcome = out.push([slot, other]);
        if outcome.is_ok() { 0.0 } else { DONE }
    });
    outcome
}
