//! Queries by a point or a rectangle of the screen.

use super::World;
use crate::api::{Camera, ColliderId, Hit, RectMode};
use crate::check;
use crate::error::Result;
use crate::index::Demand;
use crate::query::{Cast, Filter};
use crate::shape::RayRules;

/// Screen points are in the units of the camera's viewport, from the top left. A pick runs from the near plane to the
/// far plane, or for `max_distance` if that is less, and misses if its point is outside the viewport.
impl World {
    /// The nearest hit under a screen point.
    pub fn pick(&self, point: [f64; 2], camera: &Camera, max_distance: f64, filter: Filter) -> Result<Option<Hit>> {
        let filter = filter.for_pick(camera.layers);
        cast_through(point, camera, max_distance, &filter)?.map_or(Ok(None), |cast| self.nearest_hit(&cast, filter))
    }

    /// One hit for each collider under a screen point, the nearest first.
    pub fn pick_all(&self, point: [f64; 2], camera: &Camera, max_distance: f64, filter: Filter) -> Result<Vec<Hit>> {
        let filter = filter.for_pick(camera.layers);
        cast_through(point, camera, max_distance, &filter)?.map_or(Ok(Vec::new()), |cast| self.all_hits(&cast, filter))
    }

    /// The colliders behind a rectangle, ascending, by their exact shapes and whether or not others hide them. The two
    /// opposite corners may come in either order. To cull by the frustum, pass the whole viewport.
    pub fn pick_rect(
        &self,
        corners: [[f64; 2]; 2],
        camera: &Camera,
        mode: RectMode,
        filter: Filter,
    ) -> Result<Vec<ColliderId>> {
        let (a, b) = (check::screen_point(corners[0], ["x0", "y0"])?, check::screen_point(corners[1], ["x1", "y1"])?);
        let Some(frustum) = camera.matrices().frustum(a, b)? else { return Ok(Vec::new()) };
        let filter = filter.for_pick(camera.layers);
        self.query(Demand::Searches(1), filter, |scope| scope.in_frustum(&frustum, mode == RectMode::Contain))?
    }
}

fn cast_through(point: [f64; 2], camera: &Camera, max_distance: f64, filter: &Filter) -> Result<Option<Cast>> {
    let rules = filter.ray_rules(max_distance, false)?;
    let ray = camera.matrices().pick_ray(check::screen_point(point, ["x", "y"])?)?;
    Ok(ray.map(|(ray, length)| Cast { ray, rules: RayRules { max_distance: max_distance.min(length), ..rules } }))
}
