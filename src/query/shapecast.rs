use super::hit::limited;
use super::{Hit, Scope};
use crate::collide::{self, OwnedBody, Part};
use crate::error::{Problem, Result, require};
use crate::gjk::Gap;
use crate::math::tolerance::{GLANCING, SCRAPE, STRETCH};
use crate::tree::{Probe, RayLanes};
use glam::DVec3;

impl Scope<'_> {
    /// What first stops a shape that moves in a direction of length 1. With no direction, it is at rest.
    pub fn shapecast(&mut self, shape: &OwnedBody, direction: Option<DVec3>, max_distance: f64) -> Result<Hit> {
        let moving = shape.body().part();
        require(moving.form.is_bounded() && !moving.form.is_mesh(), Problem::NotBoundedConvex, "shape")?;
        let Some(direction) = direction.filter(|_| !shape.placed.has_vanished()) else { return Ok(Hit::MISS) };
        let lanes = RayLanes::new(&moving.bounds, direction);
        let (probe, mut first) = (Probe::Ray(&lanes), Hit::MISS);
        self.walk(&probe, max_distance, &mut |id, body, mut reach| {
            let whole = body.part();
            let footing = whole.form.is_mesh().then(|| collide::deepest(&whole, &moving)).flatten();
            whole.search(&probe, reach, &mut |part| {
                if !footing.is_some_and(|footing| is_underfoot(part, &footing, direction, &moving))
                    && let Some((travel, gap)) = collide::cast(&moving, direction, part, reach * f64::from(STRETCH))
                    && let Some(distance) = limited(travel, max_distance)
                {
                    let (point, normal) = (gap.on_b, -gap.normal);
                    reach = first.keep_nearer(&Hit { id, distance, point, normal, triangle: part.triangle });
                }
                reach
            });
            reach
        });
        Ok(first)
    }
}

/// Whether a triangle lies wholly under the surface that a shape starts in. Its edges must not stop a shape that slides,
/// and one that heads into the surface is stopped by the deepest triangle.
fn is_underfoot(part: &Part, (deepest, footing): &(i32, Gap), direction: DVec3, moving: &Part) -> bool {
    let (surface, up, tolerance) = (footing.on_a(), footing.normal, part.tolerance + moving.tolerance);
    let is_deep = footing.depth() > 2.0 * (tolerance.element_sum() + SCRAPE * moving.bounds.span());
    (up.dot(direction) >= -GLANCING || (is_deep && part.triangle != *deepest))
        && part.form.height_over(surface, -up) >= -up.abs().dot(tolerance)
}
