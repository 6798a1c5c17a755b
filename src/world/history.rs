//! The count of steps, and the queries that are asked at an earlier one.

use super::{POISONED, World};
use crate::api::Hit;
use crate::error::Result;
use crate::index::{Demand, Index};
use crate::past::View;
use crate::query::{Cast, Filter, Scope};
use std::sync::RwLockReadGuard;

impl World {
    /// How many steps there have been.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The earliest tick that [`Filter::at`] can reach. None while the history is empty.
    pub fn oldest_tick(&self) -> Option<u64> {
        self.past.oldest_tick()
    }

    /// How many of the last steps [`Filter::at`] can reach: 0, unless it has been set.
    pub fn history(&self) -> u32 {
        self.past.length()
    }

    /// Keeps this many steps from now on, up to 65,536.
    pub fn set_history(&mut self, ticks: u32) -> Result<()> {
        self.past.set_length(ticks)
    }

    /// Today's index, and a view that is to be given back to [`Self::keep_view`].
    #[inline(never)]
    pub(super) fn view_at(&self, at: f64, demand: Demand) -> Result<(RwLockReadGuard<'_, Index>, Box<View>)> {
        self.past.moment(at)?;
        let today = self.updated_index(Demand::Searches(0))?;
        let mut view = self.view.lock().expect(POISONED).take().unwrap_or_default();
        self.past.show(at, (&self.store, &today), &mut view, demand)?;
        Ok((today, view))
    }

    #[inline(never)]
    pub(super) fn keep_view(&self, view: Option<Box<View>>) {
        *self.view.lock().expect(POISONED) = view;
    }

    #[inline(never)]
    pub(super) fn nearest_hit_at(&self, at: f64, cast: &Cast, filter: Filter) -> Result<Option<Hit>> {
        if filter.is_plain() {
            let index = self.updated_index(Demand::OneRay)?;
            if let Some(hit) = self.past.raycast(at, Scope { store: &self.store, index: &index, filter }, cast)? {
                return Ok(hit);
            }
        }
        self.query(Demand::OneRay, filter, |scope| {
            scope.raycast(cast).found().map(|hit| Hit::as_filter_asks(hit, scope.store, &filter))
        })
    }
}
