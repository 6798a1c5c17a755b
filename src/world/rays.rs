//! Raycasts.

use super::World;
use crate::api::{Hit, RayHits, Rays};
use crate::error::{Problem, Result, require};
use crate::index::Demand;
use crate::math::fast_min;
use crate::query::{self, Cast, Filter, Scope};
use crate::shape::{Ray, RayRules};
use crate::{check, memory};
use glam::DVec3;

/// A direction may have any length, and distances are in the world's units. `max_distance` is inclusive, and may be
/// infinite. If it is 0, a direction of zero is a miss rather than an error.
impl World {
    /// The nearest hit of a ray. A tie goes to the lower id.
    #[inline]
    pub fn raycast(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        let cast = Cast::checked(origin.into(), direction.into(), max_distance, &filter)?;
        cast.map_or(Ok(None), |cast| self.nearest_hit(&cast, filter))
    }

    /// One hit for each collider that a ray meets, the nearest first.
    pub fn raycast_all(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        let cast = Cast::checked(origin.into(), direction.into(), max_distance, &filter)?;
        cast.map_or(Ok(Vec::new()), |cast| self.all_hits(&cast, filter))
    }

    /// The nearest hit of each ray. It is the fastest way to cast many. `hits` is overwritten, and its memory is
    /// reused.
    pub fn raycast_many(&self, rays: Rays, max_distance: f64, filter: Filter, hits: &mut RayHits) -> Result<()> {
        let (count, rules) = (rays.rays.len(), filter.ray_rules(max_distance, true)?);
        let is_long_enough = |length: Option<usize>| length.is_none_or(|length| length >= count);
        require(is_long_enough(rays.max_distances.map(<[_]>::len)), Problem::TooShort(count), "max_distances")?;
        require(is_long_enough(rays.exclude_owners.map(<[_]>::len)), Problem::TooShort(count), "exclude_owners")?;
        // `fast_min` passes a NaN among the limits on, to be refused.
        let limit = |row: usize| rays.max_distances.map_or(max_distance, |limits| fast_min(max_distance, limits[row]));
        let ray = |row: usize| {
            let ([x, y, z, direction @ ..], limit) =
                (rays.rays[row], check::max_distance(limit(row), "max_distances")?);
            Ray::checked(DVec3::new(x, y, z), direction.into(), limit).map_err(|error| error.within("rays"))
        };
        let is_ordinary =
            |&[x, y, z, direction @ ..]: &[f64; 6]| check::is_ordinary_ray(DVec3::new(x, y, z), direction.into());
        for row in (0..count).filter(|&row| !(limit(row) >= 0.0 && is_ordinary(&rays.rays[row]))) {
            ray(row).map_err(|error| error.in_row(row))?;
        }
        hits.clear_for(count)?;
        self.query(Demand::Searches(count), filter, |mut scope| {
            for row in 0..count {
                scope.filter.also_exclude_owner(rays.exclude_owners.map_or(0, |owners| owners[row]));
                let rules = RayRules { max_distance: limit(row), ..rules };
                hits.push(&ray(row)?.map_or(query::Hit::MISS, |ray| scope.raycast(&Cast::new(ray, rules))));
            }
            Ok(())
        })?
    }

    /// Whether anything lies between two points, which is whether a ray from one to the other hits. It stops at the first
    /// thing that it finds.
    pub fn is_blocked(&self, from: [f64; 3], to: [f64; 3], filter: Filter) -> Result<bool> {
        let from = check::point(from.into(), "from")?;
        let way = check::point(to.into(), "to")? - from;
        let cast = Cast::checked(from, way, way.length(), &filter)?;
        cast.map_or(Ok(false), |cast| self.query(Demand::OneRay, filter, |scope| scope.is_blocked(&cast)))
    }

    #[inline]
    pub(super) fn nearest_hit(&self, cast: &Cast, filter: Filter) -> Result<Option<Hit>> {
        if let Some(at) = filter.tick() {
            return self.nearest_hit_at(at, cast, filter);
        }
        let hit = Scope { store: &self.store, index: &*self.updated_index(Demand::OneRay)?, filter }.raycast(cast);
        if filter.wants_barycentric() {
            return Ok(hit.found().map(|hit| Hit::as_filter_asks(hit, &self.store, &filter)));
        }
        Ok(Hit::unless_missed(hit, &self.store))
    }

    pub(super) fn all_hits(&self, cast: &Cast, filter: Filter) -> Result<Vec<Hit>> {
        self.query(Demand::OneRay, filter, |scope| {
            let hits = scope.raycast_all(cast)?;
            memory::collect(hits.into_iter().map(|hit| Hit::as_filter_asks(hit, scope.store, &filter)), "results")
        })?
    }
}
