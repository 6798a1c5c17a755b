use super::{Hit, Scope};
use crate::bvh::STOP;
use crate::collide::{self, Body, ConvexBody, Piece, Placed, Region, SurfacePlane};
use crate::error::{Problem, Result};
use crate::math::tolerance::{self, CAST_SLOP, GRAZING_SINE, TRAVERSAL_SCALE};
use glam::DVec3;

impl Scope<'_> {
    /// The first hit of a shape that moves along a unit direction. With no direction, the result is a miss.
    pub fn shapecast(&self, shape: &Placed, direction: Option<DVec3>, max_distance: f64) -> Result<Hit> {
        let moving = shape.get().moving_body().ok_or_else(|| Problem::NotBoundedConvex.of("shape"))?;
        let Some(direction) = direction.filter(|_| !shape.has_vanished()) else { return Ok(Hit::MISS) };
        let region = Region::along(&moving, (DVec3::ZERO, moving.aabb), (direction, max_distance), 0.0);
        let (query, mut first) = (region.query(), Hit::MISS);
        self.traverse(&query, max_distance, &mut |slot, mut cutoff| {
            let (id, target) = (self.id(slot), self.placed(slot).body());
            let mut planes = if let Body::Composite(surface) = &target {
                collide::surface_planes(surface, &moving)
            } else {
                Vec::new()
            };
            let is_entered = |plane: &SurfacePlane| plane.separation.normal.dot(direction) < -GRAZING_SINE;
            if let Some(plane) = planes.iter().find(|plane| is_entered(plane) && is_deep(plane, &moving)) {
                if !self.filter.approves(id) {
                    return cutoff;
                }
                let (point, normal) = (plane.separation.on_a(), plane.separation.normal);
                return first.keep_nearer(&Hit { id, distance: 0.0, point, normal, part: Some(plane.part) });
            }
            // The edges of parts under a surface that the shape starts in must not stop it sliding along that surface.
            planes.retain(|plane| !is_entered(plane));
            target.search(&query, cutoff, &mut |piece| {
                if !matches!(piece, Piece::Convex(part) if planes.iter().any(|plane| plane.hides(&part.shape)))
                    && let Some((travel, separation)) =
                        collide::cast(&moving, direction, piece, cutoff * f64::from(TRAVERSAL_SCALE))
                    && let Some(distance) = tolerance::within_limit(travel, max_distance)
                {
                    if !self.filter.approves(id) {
                        return STOP;
                    }
                    let (point, normal) = (separation.on_b, -separation.normal);
                    cutoff = first.keep_nearer(&Hit { id, distance, point, normal, part: piece.part() });
                }
                cutoff
            });
            cutoff
        });
        Ok(first)
    }
}

/// Whether a shape starts deeper in a surface than rounding could have left it.
fn is_deep(plane: &SurfacePlane, moving: &ConvexBody) -> bool {
    plane.separation.depth() > 2.0 * (plane.slack + moving.tolerance.element_sum() + CAST_SLOP * moving.aabb.size_sum())
}
