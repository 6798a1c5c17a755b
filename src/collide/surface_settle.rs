//! Shortens a push that would leave a body clear of a surface, until the body rests on it.
//!
//! A plane extends beyond the face that gave it. On a bumpy surface, a body that only clips a face can therefore be far
//! behind that face's plane. Where the push has taken the body, however, each part has a plane that separates it from the
//! body. The shortest push in front of those planes is no longer than the last, and the body is still free there, so
//! repeating this converges on a place where it touches (the convex-concave procedure).

use super::contact::convex_separation;
use super::surface::{deepest_of, shortest_push};
use super::surface_edge::{is_near, is_on_surface};
use super::surface_plane::{Choice, SurfacePlane, reach_of};
use super::{CompositeBody, ConvexBody, Piece, Point, Region, pieces_within};
use crate::bvh::{BvhQuery, Distance};
use crate::shape::PartId;
use glam::DVec3;

pub(super) const MAX_PASSES: usize = 16;
pub(super) const MAX_PLANES: usize = 16;
/// Planes are found this much farther along the push, since a corner that exactly touches an edge has no one normal.
pub(super) const LIFT: f64 = 1e-3;

/// Planes that ask for a shorter push than `planes` do. None if the body already rests on the surface after theirs.
pub(super) fn settled(
    surface: &CompositeBody,
    body: &ConvexBody,
    planes: &[SurfacePlane],
) -> Option<Vec<SurfacePlane>> {
    let reach = reach_of(&surface.part(planes.first()?.part), body);
    let deepest = deepest_of(planes.iter())?;
    let mut free = shortest_push(planes).unwrap_or_else(|| deepest.normal * deepest.depth());
    let is_beyond_its_face = |plane: &SurfacePlane| {
        let point = plane.separation.on_a();
        plane.limits(free) && !is_near(&surface.part(plane.part), point, reach) && !is_on_surface(surface, point, reach)
    };
    if free.length() <= reach || !planes.iter().any(is_beyond_its_face) {
        return None;
    }
    let (first_length, mut best) = (free.length(), None);
    for _ in 0..MAX_PASSES {
        let Some((planes, push)) = separating_planes(surface, body, free * (1.0 + LIFT), reach) else { break };
        let has_converged = push.distance(free) <= body.tolerance.min_element();
        (best, free) = (Some(planes), push);
        if has_converged {
            break;
        }
    }
    best.filter(|_| free.length() < first_length - reach)
}

/// Planes that separate the surface from the body after the push `free`, and the shortest push in front of them all.
/// None if that push does not free the body, or if too many parts need a plane.
fn separating_planes(
    surface: &CompositeBody,
    body: &ConvexBody,
    free: DVec3,
    reach: f64,
) -> Option<(Vec<SurfacePlane>, DVec3)> {
    let (freed, mut planes, mut push) = (body.pushed(free), Vec::new(), DVec3::ZERO);
    for _ in 0..MAX_PLANES {
        let Some(id) = nearest_touched(surface, &body.pushed(push), &planes) else {
            return (!planes.is_empty()).then_some((planes, push));
        };
        let part = surface.part(id);
        let plane_from = |body: &ConvexBody| {
            let (separation, slack) = (convex_separation(&part.shape, &body.shape), part.tolerance + body.tolerance);
            (separation.depth() <= reach).then_some(SurfacePlane { part: id, separation, slack: slack.element_sum() })
        };
        // The first push may have run into a part that the body did not touch.
        planes.push(plane_from(&freed).map(|plane| plane.before_push(free)).or_else(|| plane_from(body))?);
        push = shortest_push(&planes)?;
    }
    None
}

/// Of the parts that the body touches and no plane hides, the nearest to its centre.
fn nearest_touched(surface: &CompositeBody, body: &ConvexBody, planes: &[SurfacePlane]) -> Option<PartId> {
    let (centre, region) = (body.shape.centre(), Region::around(body, 0.0));
    let (slabs, centre_aabb): (Vec<_>, _) = (planes.iter().map(SurfacePlane::front).collect(), Point::aabb_of(centre));
    let query = BvhQuery { distance: Distance::Near(&centre_aabb), slabs: &slabs, ..region.query() };
    let mut best = Choice::below(f64::INFINITY, body.tolerance.element_sum());
    surface.search(&query, f64::INFINITY, &mut |part| {
        best.offer(part, part.shape.closest_point(centre, false).distance(centre), || {
            !planes.iter().any(|plane| plane.hides(&part.shape))
                && pieces_within(Piece::Convex(part), Piece::Convex(body), 0.0)
        });
        best.rank + best.tie
    });
    best.part
}
