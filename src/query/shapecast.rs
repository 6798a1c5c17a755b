use super::hit::limited;
use super::{Hit, Scope};
use crate::collide::{self, OwnedBody};
use crate::error::{Problem, Result, require};
use crate::math::tolerance::STRETCH;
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
            body.part().search(&probe, reach, &mut |part| {
                if let Some((travel, gap)) = collide::cast(&moving, direction, part, reach * f64::from(STRETCH))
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
