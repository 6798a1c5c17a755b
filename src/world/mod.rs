//! The public [`World`]. It checks the caller's values and supplies the defaults, for Rust and JavaScript alike.

mod candidates;
mod clock;
mod colliders;
mod contacts;
mod edits;
mod history;
mod movement;
mod mover;
mod narrow;
mod pairs;
mod picks;
mod poses;
mod queries;
mod rays;
mod rollback;
mod settled;
mod step;
mod swept;

pub(crate) use clock::Clock;
pub use rollback::State;
pub(crate) use swept::Impact;

use crate::error::Result;
use crate::index::{Demand, Index};
use crate::past::{Past, View};
use crate::query::{Filter, Scope};
use crate::store::{Changes, Id, Store};
use candidates::CandidateFinder;
use mover::MoveScratch;
use narrow::Narrow;
use pairs::LastStep;
use std::fmt;
use std::sync::{Mutex, RwLock, RwLockReadGuard};

const POISONED: &str = "no query has panicked while it updated the index";

/// A set of colliders, which finds the pairs that touch and answers queries.
///
/// A world is `Send` and `Sync`. Queries take `&self`, so any number of threads may run them at once.
pub struct World {
    // All that decides a result. A `State` holds these.
    store: Store,
    id_counter: IdCounter,
    last_step: LastStep,
    /// Of the last step's pairs, in their order.
    impacts: Vec<Impact>,
    clock: Clock,
    tick: u64,

    max_pairs: u32,
    past: Past,
    // Caches and scratch space. No result depends on their history.
    /// The first query after a change takes the write lock to update it. Calls on `&mut self` take no lock.
    index: RwLock<Index>,
    /// A query takes it out while it runs, since its callback may ask about another moment.
    view: Mutex<Option<Box<View>>>,
    finder: CandidateFinder,
    narrow: Narrow,
    move_scratch: MoveScratch,
    /// How many exact tests the last step ran.
    candidates: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct IdCounter {
    pub last: Id,
    pub has_wrapped: bool,
}

impl fmt::Debug for World {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world, in which a step may find 2²³ pairs.
    pub fn new() -> Self {
        Self::with_max_pairs(1 << 23)
    }

    /// An empty world, in which a step that finds more pairs than this fails.
    pub fn with_max_pairs(max_pairs: u32) -> Self {
        Self {
            store: Store::default(),
            id_counter: IdCounter::default(),
            last_step: LastStep::default(),
            impacts: Vec::new(),
            clock: Clock::default(),
            tick: 0,
            max_pairs,
            past: Past::default(),
            view: Mutex::default(),
            index: RwLock::default(),
            finder: CandidateFinder::default(),
            narrow: Narrow::default(),
            move_scratch: MoveScratch::default(),
            candidates: 0,
        }
    }

    #[inline]
    pub(crate) fn parts_mut(&mut self) -> (&mut Store, &mut Index) {
        (&mut self.store, exclusive(&mut self.index))
    }

    /// The store, and where a write to it must be recorded.
    #[inline]
    fn store_mut(&mut self) -> (&mut Store, &mut Changes) {
        let (store, index) = self.parts_mut();
        (store, &mut index.changes)
    }

    /// Runs queries. `demand` says how many there will be, which decides whether updating the BVHs is worth it.
    #[inline]
    pub(crate) fn query<T>(&self, demand: Demand, filter: Filter, run: impl FnOnce(Scope) -> T) -> Result<T> {
        let (today, view) = match filter.tick() {
            None => (self.updated_index(demand)?, None),
            Some(at) => self.view_at(at, demand).map(|(today, view)| (today, Some(view)))?,
        };
        let (store, index) = view.as_ref().map_or((&self.store, &*today), |view| (&view.store, &view.index));
        let result = run(Scope { store, index, filter });
        if view.is_some() {
            self.keep_view(view);
        }
        Ok(result)
    }

    #[inline]
    fn updated_index(&self, demand: Demand) -> Result<RwLockReadGuard<'_, Index>> {
        let index = self.index.read().expect(POISONED);
        if !index.needs_update(demand) {
            return Ok(index);
        }
        drop(index);
        self.update_index(demand)
    }

    /// It never waits for the write lock, since a query's callback may make a query of its own. While one is running, the
    /// proxies are up to date, and only a BVH can be worth rebuilding.
    fn update_index(&self, demand: Demand) -> Result<RwLockReadGuard<'_, Index>> {
        loop {
            if let Ok(mut index) = self.index.try_write() {
                index.update(&self.store, demand)?;
            }
            // The store cannot change while `self` is borrowed, so the index stays up to date between the two locks.
            let index = self.index.read().expect(POISONED);
            if index.changes.is_empty() {
                return Ok(index);
            }
        }
    }
}

#[inline]
fn exclusive(index: &mut RwLock<Index>) -> &mut Index {
    index.get_mut().expect(POISONED)
}
