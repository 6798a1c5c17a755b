//! Queries by a shape or a point, and wireframes.

use super::World;
use crate::api::{Collider, ColliderId, Hit};
use crate::check;
use crate::error::Result;
use crate::index::Demand;
use crate::memory;
use crate::query::Filter;
use crate::store::Store;
use glam::{DVec3, Vec3};

/// A query reads only the shape and the transform of a [`Collider`] that it is given.
impl World {
    /// The colliders that touch a shape, ascending.
    pub fn overlap(&self, shape: Collider, filter: Filter) -> Result<Vec<ColliderId>> {
        self.overlap_within(shape, 0.0, filter)
    }

    /// Like [`Self::overlap`]. A positive margin adds the colliders that are that near to the shape. A negative one
    /// leaves out those that overlap it by no more than that, such as a flush neighbour.
    pub fn overlap_within(&self, shape: Collider, margin: f64, filter: Filter) -> Result<Vec<ColliderId>> {
        let shape = shape.placed()?;
        check::coordinates(Vec3::splat(margin as f32), "margin")?;
        self.query(Demand::Searches(1), filter, |scope| scope.overlap(&shape, margin))?
    }

    /// The collider nearest to a point. One that contains the point is at 0, and its normal is the shortest way out.
    pub fn nearest(&self, point: [f64; 3], max_distance: f64, filter: Filter) -> Result<Option<Hit>> {
        Ok(self.nearest_many(point, 1, max_distance, filter)?.pop())
    }

    /// Up to `count` colliders, the nearest to a point first.
    pub fn nearest_many(&self, point: [f64; 3], count: usize, max_distance: f64, filter: Filter) -> Result<Vec<Hit>> {
        let point = check::point(point.into(), "point")?;
        let max_distance = check::max_distance(max_distance, "max_distance")?;
        self.query(Demand::Searches(1), filter, |scope| {
            Hit::list(scope.nearest(point, count, max_distance)?, scope.store)
        })?
    }

    /// What first stops a bounded convex shape that moves in a direction. The hit's distance is how far the shape got.
    /// A collider that it touches while moving along or away from it is a miss.
    pub fn shapecast(
        &self,
        shape: Collider,
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        let (shape, max_distance) = (shape.placed()?, check::max_distance(max_distance, "max_distance")?);
        let direction = check::query_direction(direction.into(), max_distance)?;
        self.query(Demand::Searches(1), filter, |scope| {
            scope.shapecast(&shape, direction, max_distance).map(|hit| Hit::unless_missed(hit, scope.store))
        })?
    }

    /// Wireframes of the colliders that a query with this filter sees, as the two ends of each segment.
    pub fn debug_lines(&self, filter: Filter) -> Result<Vec<[[f32; 3]; 2]>> {
        match filter.tick() {
            Some(_) => self.query(Demand::Searches(0), filter, |scope| Self::lines_of(scope.store, filter))?,
            None => Self::lines_of(&self.store, filter),
        }
    }

    fn lines_of(store: &Store, filter: Filter) -> Result<Vec<[[f32; 3]; 2]>> {
        let (mut segments, mut outcome) = (Vec::new(), Ok(()));
        let is_seen = |&slot: &_| {
            let id = store.ids().id(slot);
            !store.is_hidden(slot) && filter.admits(id, store.options(slot)) && filter.approves(id)
        };
        for slot in store.ids().slots_by_id()?.into_iter().filter(is_seen) {
            // A hull keeps its edges once they have been found.
            memory::check_room(0, "lines")?;
            store.shape(slot).at(&store.pose(slot)).outline(&mut |from: DVec3, to: DVec3| {
                if outcome.is_ok() {
                    outcome = memory::push(&mut segments, [from.as_vec3().into(), to.as_vec3().into()], "lines");
                }
            });
            std::mem::replace(&mut outcome, Ok(()))?;
        }
        Ok(segments)
    }
}
