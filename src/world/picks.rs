//! Queries by a point, a rectangle or a polygon of the screen.

use super::World;
use crate::api::{Aim, Camera, ColliderId, Hit, RectMode};
use crate::error::Result;
use crate::index::Demand;
use crate::query::{Cast, Filter, Lasso};
use crate::shape::RayRules;
use crate::{camera, check, memory};

/// Screen points are in the units of the camera's viewport, from the top left. A pick runs from the near plane to the
/// far plane, or for `max_distance` if that is less, and misses if its point is outside the viewport.
impl World {
    /// The nearest hit under a screen point.
    pub fn pick(&self, point: [f64; 2], camera: &Camera, max_distance: f64, filter: Filter) -> Result<Option<Hit>> {
        let (filter, camera) = (filter.for_pick(camera.layers)?, camera.matrices());
        cast_through(point, &camera, max_distance, &filter)?.map_or(Ok(None), |cast| self.nearest_hit(&cast, filter))
    }

    /// One hit for each collider under a screen point, the nearest first.
    pub fn pick_all(&self, point: [f64; 2], camera: &Camera, max_distance: f64, filter: Filter) -> Result<Vec<Hit>> {
        let (filter, camera) = (filter.for_pick(camera.layers)?, camera.matrices());
        cast_through(point, &camera, max_distance, &filter)?.map_or(Ok(Vec::new()), |cast| self.all_hits(&cast, filter))
    }

    /// A pick with a radius. Of what is within it and not hidden, the first of these wins: a point or a line; a collider whose
    /// picture is narrower than twice the radius; the surface under the point; and anything else. Within each of those, the
    /// nearest on the screen wins. With a radius of 0, it is [`Self::pick`].
    pub fn pick_near(
        &self,
        point: [f64; 2],
        camera: &Camera,
        aim: Aim,
        max_distance: f64,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        if aim.radius == 0.0 {
            return self.pick(point, camera, max_distance, filter);
        }
        Ok(self.aimed_hits(point, camera, (aim, false), max_distance, filter)?.pop())
    }

    /// One hit for each collider that [`Self::pick_near`] can see, in its order. With a radius of 0, it is [`Self::pick_all`].
    pub fn pick_all_near(
        &self,
        point: [f64; 2],
        camera: &Camera,
        aim: Aim,
        max_distance: f64,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        if aim.radius == 0.0 {
            return self.pick_all(point, camera, max_distance, filter);
        }
        self.aimed_hits(point, camera, (aim, true), max_distance, filter)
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
        let (filter, matrices) = (filter.for_pick(camera.layers)?, camera.matrices());
        if filter.sections().next().is_some() {
            return self.pick_polygon(&[a, a.with_x(b.x), b, b.with_x(a.x)].map(Into::into), camera, mode, filter);
        }
        let Some(frustum) = matrices.frustum(a, b)? else { return Ok(Vec::new()) };
        self.query(Demand::Searches(1), filter, |scope| {
            scope.in_frustum(&matrices, &frustum, mode == RectMode::Contain)
        })?
    }

    /// Like [`Self::pick_rect`], for a lasso. It need not be convex, and where it crosses itself, the even-odd rule holds.
    pub fn pick_polygon(
        &self,
        points: &[[f64; 2]],
        camera: &Camera,
        mode: RectMode,
        filter: Filter,
    ) -> Result<Vec<ColliderId>> {
        let (filter, camera) = (filter.for_pick(camera.layers)?, camera.matrices());
        let Some(lasso) = Lasso::new(points)? else { return Ok(Vec::new()) };
        self.query(Demand::Searches(1), filter, |scope| scope.in_lasso(&camera, &lasso, mode == RectMode::Contain))?
    }

    fn aimed_hits(
        &self,
        point: [f64; 2],
        camera: &Camera,
        (aim, wants_all): (Aim, bool),
        max_distance: f64,
        filter: Filter,
    ) -> Result<Vec<Hit>> {
        let (filter, camera) = (filter.for_pick(camera.layers)?, camera.matrices());
        let (point, rules) = (check::screen_point(point, ["x", "y"])?, filter.ray_rules(max_distance, false)?);
        check::length(aim.radius as f32, "radius")?;
        self.query(Demand::Searches(1), filter, |scope| {
            let hits = scope.pick_near(&camera, point, aim, rules, wants_all)?;
            let described = |(hit, snapped)| Hit { snapped, ..Hit::as_filter_asks(hit, scope.store, &filter) };
            memory::collect(hits.into_iter().map(described), "results")
        })?
    }
}

fn cast_through<'a>(
    point: [f64; 2],
    camera: &'a camera::Camera,
    max_distance: f64,
    filter: &Filter,
) -> Result<Option<Cast<'a>>> {
    let rules = filter.ray_rules(max_distance, false)?;
    let ray = camera.pick_ray(check::screen_point(point, ["x", "y"])?)?;
    let cast = |(ray, length)| Cast::new(ray, RayRules { max_distance: max_distance.min(length), ..rules });
    Ok(ray.map(|ray| Cast { camera: Some(camera), ..cast(ray) }))
}
