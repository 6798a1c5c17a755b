use super::{Hit, Scope};
use crate::bvh::{BvhQuery, BvhRay};
use crate::collide::{self, Body, ConvexBody, Piece, Placed};
use crate::error::{Problem, Result};
use crate::gjk::Separation;
use crate::math::tolerance::{self, CAST_SLOP, GRAZING_SINE, TRAVERSAL_SCALE};
use crate::shape::PartId;
use glam::DVec3;

impl Scope<'_> {
    /// The first hit of a shape that moves along a unit direction. With no direction, the result is a miss.
    pub fn shapecast(&self, shape: &Placed, direction: Option<DVec3>, max_distance: f64) -> Result<Hit> {
        let moving = shape.get().moving_body().ok_or_else(|| Problem::NotBoundedConvex.of("shape"))?;
        let Some(direction) = direction.filter(|_| !shape.has_vanished()) else { return Ok(Hit::MISS) };
        let bvh_ray = BvhRay::new(&moving.aabb, direction);
        let (query, mut first, start) = (BvhQuery::Ray(&bvh_ray), Hit::MISS, shape.get().body());
        self.traverse(&query, max_distance, &mut |slot, mut cutoff| {
            let target = self.placed(slot).body();
            let overlap = matches!(target, Body::Composite(_)).then(|| collide::deepest(&target, &start)).flatten();
            target.search(&query, cutoff, &mut |piece| {
                if !overlap.is_some_and(|overlap| is_under_surface(piece, &overlap, direction, &moving))
                    && let Some((travel, separation)) =
                        collide::cast(&moving, direction, piece, cutoff * f64::from(TRAVERSAL_SCALE))
                    && let Some(distance) = tolerance::within_limit(travel, max_distance)
                {
                    let (id, point, normal) = (self.id(slot), separation.on_b, -separation.normal);
                    cutoff = first.keep_nearer(&Hit { id, distance, point, normal, part: piece.part() });
                }
                cutoff
            });
            cutoff
        });
        Ok(first)
    }
}

/// Whether to ignore a part because it lies entirely below the surface that the shape starts in, as given by the
/// deepest overlap. The edges of such parts must not stop a shape that slides along the surface. A shape that moves
/// into the surface is stopped by the deepest part.
fn is_under_surface(
    piece: Piece,
    (deepest, overlap): &(Option<PartId>, Separation),
    direction: DVec3,
    moving: &ConvexBody,
) -> bool {
    let Piece::Convex(part) = piece else { return false };
    let (surface, up, tolerance) = (overlap.on_a(), overlap.normal, part.tolerance + moving.tolerance);
    let is_deep = overlap.depth() > 2.0 * (tolerance.element_sum() + CAST_SLOP * moving.aabb.size_sum());
    (up.dot(direction) >= -GRAZING_SINE || (is_deep && part.part != *deepest))
        && part.shape.height_over(surface, -up) >= -up.abs().dot(tolerance)
}
