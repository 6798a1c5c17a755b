use super::{Collider, ColliderId, Error, Filter, Hit, Result, World};
use crate::collide::OwnedBody;
use crate::query::{Cast, Rules};
use crate::shape::{Placed, Ray};
use crate::{check, error};

/// Queries take `&mut self` because they bring the world's trees up to date. `max_distance` may be infinite.
impl World {
    /// The nearest hit. A ray that starts inside a solid hits it at 0, and a tie goes to the lower id.
    pub fn raycast(
        &mut self,
        origin: [f64; 3],
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        let cast = cast(origin, direction, max_distance).map_err(Error::new)?;
        Ok(cast.and_then(|cast| Hit::unless_missed(self.0.scope_for_a_ray(filter.0).raycast(&cast))))
    }

    /// One hit for each collider, nearest first.
    pub fn raycast_all(
        &mut self,
        origin: [f64; 3],
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        let cast = cast(origin, direction, max_distance).map_err(Error::new)?;
        Ok(cast.map_or_else(Vec::new, |cast| Hit::list(self.0.scope_for_a_ray(filter.0).raycast_all(&cast))))
    }

    /// The colliders that touch a shape, ascending.
    pub fn overlap(&mut self, shape: Collider, filter: Filter) -> Result<Vec<ColliderId>> {
        let body = body(shape)?;
        Ok(self.0.scope(filter.0, 1).overlap(&body, 0.0))
    }

    /// The collider nearest to a point. One that holds the point is at 0.
    pub fn nearest(&mut self, point: [f64; 3], max_distance: f64, filter: Filter) -> Result<Option<Hit>> {
        let point = check::point(point.into(), "point").map_err(Error::new)?;
        let max_distance = check::max_distance(max_distance, "maxDistance").map_err(Error::new)?;
        Ok(self.0.scope(filter.0, 1).nearest(point, 1, max_distance).pop().and_then(Hit::unless_missed))
    }

    /// Moves a bounded convex shape; the distance is its travel. Touching while moving along or away is a miss.
    pub fn shapecast(
        &mut self,
        shape: Collider,
        direction: [f64; 3],
        max_distance: f64,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        let (body, max_distance) =
            (body(shape)?, check::max_distance(max_distance, "maxDistance").map_err(Error::new)?);
        let direction = check::heading(direction.into(), max_distance).map_err(Error::new)?;
        self.0.scope(filter.0, 1).shapecast(&body, direction, max_distance).map(Hit::unless_missed).map_err(Error::new)
    }
}

/// None if nothing can be hit.
fn cast(origin: [f64; 3], direction: [f64; 3], max_distance: f64) -> error::Result<Option<Cast>> {
    let rules = Rules { max_distance: check::max_distance(max_distance, "maxDistance")?, ..Rules::DEFAULT };
    Ok(Ray::checked(origin.into(), direction.into(), rules.max_distance)?.map(|ray| Cast { ray, rules }))
}

fn body(mut shape: Collider) -> Result<OwnedBody> {
    Placed::new(&mut shape.0.placement).map(OwnedBody::new).map_err(Error::new)
}
