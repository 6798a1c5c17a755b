//! A world of colliders: its calls, its step and its clock.

mod bullets;
mod clock;
mod contact;
mod movement;
mod narrow;
mod pairs;
mod rollback;
mod step;
mod wireframe;

pub use pairs::Step;

use crate::broad::Broad;
use crate::colliders::{Collider, Colliders, Descriptor, Group, Id, Move, Options, Transforms};
use crate::error::Result;
use crate::index::Indexes;
use crate::query::{Filter, Scope};
use crate::shape::{Placed, Placement};
use bullets::Impact;
use clock::Clock;
use glam::{DVec3, Mat4, Vec3};
use narrow::Narrow;

pub struct World {
    // All that decides a result, and that a save holds.
    colliders: Colliders,
    last_id: Id,
    ids_have_wrapped: bool,
    last_step: Step,
    /// Of the last step's pairs, in their order.
    impacts: Vec<Impact>,
    clock: Clock,

    max_pairs: u32,
    // Caches and scratch space. No result depends on their history.
    indexes: Indexes,
    broad: Broad,
    narrow: Narrow,
    /// How many exact tests the last step ran.
    candidates: u64,
}

/// From the last step, for display.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub axis: usize,
    /// How many exact tests it ran.
    pub candidates: u64,
}

impl World {
    pub fn new(max_pairs: u32) -> Self {
        let (colliders, indexes) = empty_store();
        Self {
            colliders,
            last_id: 0,
            ids_have_wrapped: false,
            last_step: Step::default(),
            impacts: Vec::new(),
            clock: Clock::default(),
            max_pairs,
            indexes,
            broad: Broad::default(),
            narrow: Narrow::default(),
            candidates: 0,
        }
    }

    pub fn colliders(&self) -> &Colliders {
        &self.colliders
    }

    pub fn last_step(&self) -> &Step {
        &self.last_step
    }

    pub fn was_paired(&mut self, id: Id) -> bool {
        self.last_step.involves(id)
    }

    pub fn stats(&mut self) -> Stats {
        let axis = self.broad.axis(self.colliders.bounds(), self.colliders.groups.members(Group::Dynamic));
        Stats { axis, candidates: self.candidates }
    }

    pub fn tick_rate(&self) -> f64 {
        self.clock.rate()
    }

    pub fn set_tick_rate(&mut self, rate: f64) -> Result<()> {
        self.clock = self.clock.with_rate(rate)?;
        Ok(())
    }

    pub fn add(&mut self, descriptor: &mut Descriptor) -> Result<Id> {
        let collider =
            Collider { placed: Placed::new(&mut descriptor.placement)?, options: Options::DEFAULT.with(descriptor) };
        collider.options.check(Some(&collider.placed.shape))?;
        let id = self.next_id();
        self.colliders.insert(id, collider)?;
        self.last_id = id;
        Ok(id)
    }

    pub fn remove(&mut self, id: Id) -> bool {
        self.colliders.remove(id)
    }

    /// Keeps the last step's pairs, so that the next step ends them.
    pub fn clear(&mut self) {
        (self.colliders, self.indexes) = empty_store();
        self.broad.forget();
    }

    pub fn get(&self, id: Id) -> Result<Collider> {
        Ok(self.colliders.get(self.colliders.slot(id)?))
    }

    pub fn set(&mut self, id: Id, changes: &mut Descriptor) -> Result<()> {
        let slot = self.colliders.slot(id)?;
        changes.placement.check()?;
        let options = self.colliders.options(slot).with(changes);
        options.check(changes.placement.shape.as_ref().or(self.colliders.shape(slot)))?;
        self.colliders.change(slot, &changes.placement, options);
        Ok(())
    }

    #[inline(always)]
    pub fn set_transform(&mut self, id: Id, change: Move) -> Result<()> {
        self.colliders.set_transform(self.colliders.slot(id)?, change)
    }

    pub fn set_matrix(&mut self, id: Id, matrix: Mat4) -> Result<()> {
        Placed::check_matrix(&matrix, "worldMatrix")?;
        self.colliders.place(self.colliders.slot(id)?, &Placement { matrix: Some(matrix), ..Placement::default() });
        Ok(())
    }

    /// Uses `ids` as scratch space.
    pub fn set_transforms(&mut self, ids: &mut [Id], transforms: Transforms) -> Result<()> {
        self.colliders.set_transforms(ids, transforms)
    }

    /// Uses `ids` as scratch space.
    pub fn set_matrices(&mut self, ids: &mut [Id], matrices: &[[f32; 16]]) -> Result<()> {
        self.colliders.set_matrices(ids, matrices)
    }

    pub fn position(&self, id: Id) -> Result<Vec3> {
        Ok(self.colliders.position(self.colliders.slot(id)?))
    }

    /// The least and greatest coordinates, with no tolerance.
    pub fn bounds(&self, id: Id) -> Result<[DVec3; 2]> {
        Ok(self.colliders.body(self.colliders.slot(id)?).part().form.corners().into())
    }

    /// What a number of queries with this filter are to be asked of.
    pub fn scope<'a>(&'a mut self, filter: Filter<'a>, queries: usize) -> Scope<'a> {
        Scope::new(&mut self.colliders, &mut self.indexes, filter, queries)
    }

    pub fn scope_for_a_ray<'a>(&'a mut self, filter: Filter<'a>) -> Scope<'a> {
        Scope::for_a_ray(&mut self.colliders, &mut self.indexes, filter)
    }

    /// Once the count has wrapped, it skips the ids in use, and those whose pairs have yet to end.
    fn next_id(&mut self) -> Id {
        let mut id = self.last_id;
        loop {
            id = id.wrapping_add(1);
            self.ids_have_wrapped |= id == 0;
            if !self.ids_have_wrapped || !(id == 0 || self.colliders.find(id).is_some() || self.last_step.involves(id))
            {
                return id;
            }
        }
    }

    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub fn skip_to_id(&mut self, id: Id) {
        self.last_id = id - 1;
    }
}

#[inline(never)]
fn empty_store() -> (Colliders, Indexes) {
    Default::default()
}
