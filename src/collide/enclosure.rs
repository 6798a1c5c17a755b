//! Bodies that are inside a solid composite, and so may touch none of its parts.

use super::surface::planes_from_outside;
use super::surface_plane::SurfacePlane;
use super::{Body, CompositeBody, ConvexBody, Piece, pieces_within};
use crate::bvh::{BvhQuery, Distance};
use crate::math::{Aabb, unit};
use crate::shape::Unbounded;
use glam::DVec3;

/// A point of one body that the other encloses. There is one if they overlap but no two of their pieces touch.
#[inline]
pub(super) fn enclosed_point(a: &Body, b: &Body) -> Option<DVec3> {
    let one_way = |outer: &Body, inner| match outer {
        Body::Composite(solid) if solid.shape.may_enclose() => point_within(solid, inner),
        Body::Composite(_) | Body::Convex(_) | Body::Unbounded(_) => None,
    };
    one_way(a, b).or_else(|| one_way(b, a))
}

#[inline(never)]
fn point_within(solid: &CompositeBody, inner: &Body) -> Option<DVec3> {
    let if_enclosed = |point: DVec3| solid.shape.encloses(point).then_some(point);
    match inner {
        Body::Convex(body) => if_enclosed(body.shape.centre()),
        Body::Unbounded(body) => if_enclosed(match &body.shape {
            Unbounded::Line(line) => line.origin,
            Unbounded::Plane(plane) => plane.anchor,
        }),
        Body::Composite(body) => {
            // It may have separate pieces, so each must be tried. A box that is clear of the surface is all on one side of it.
            let may_be_inside = |aabb: &Aabb| {
                solid.aabb.overlaps(aabb)
                    && (solid.may_touch(aabb, 0.0) || solid.shape.encloses(aabb.centre().as_dvec3()))
            };
            let mut found = None;
            body.any_part(&BvhQuery::new(Distance::Predicate(&may_be_inside)), 0.0, &mut |part| {
                found = if_enclosed(part.shape.centre());
                found.is_some()
            });
            found
        }
    }
}

/// The planes of a body whose centre is enclosed. They are those that it would have with its centre just outside.
pub(super) fn planes_from_inside(solid: &CompositeBody, body: &ConvexBody) -> Vec<SurfacePlane> {
    let centre = body.shape.centre();
    let Some(nearest) = solid.nearest_part(centre, f64::INFINITY) else { return Vec::new() };
    // What is buried in terrain comes up, even if the terrain's side is nearer.
    let is_buried = solid.shape.is_terrain() && !pieces_within(Piece::Convex(&nearest), Piece::Convex(body), 0.0);
    let top = solid.shape.hollow().filter(|_| is_buried).map(|shape| CompositeBody { shape, ..*solid });
    let surface = top.as_ref().unwrap_or(solid);
    let nearest = top.as_ref().and_then(|top| top.nearest_part(centre, f64::INFINITY)).unwrap_or(nearest);

    let way = nearest.shape.closest_point(centre, false) - centre;
    let tolerance = (nearest.tolerance + body.tolerance).element_sum();
    // A centre that is within rounding of the surface counts as outside already.
    let normal = unit(way).unwrap_or(DVec3::Y);
    let push = if way.length() > tolerance { way + normal * 2.0 * tolerance } else { DVec3::ZERO };
    let mut planes = planes_from_outside(surface, &body.pushed(push));
    planes.iter_mut().for_each(|plane| *plane = plane.before_push(push));
    if planes.is_empty() {
        planes.push(SurfacePlane::along(normal, &nearest, body));
    }
    planes
}
