//! The contact of a convex body with the whole surface of a composite.
//!
//! Each face or convex edge that the body touches gives a plane, and the contact is the shortest push that takes the
//! body to the front of them all. The planes are found one at a time, starting nearest to the body's centre. A part
//! that lies behind a known plane needs none of its own, which is true of most: so a flat floor costs one plane,
//! however many triangles the body touches, and the far side of a wall is never mistaken for a face.

use super::enclosure::planes_from_inside;
use super::surface_edge::plane_for;
use super::surface_plane::{Choice, SurfacePlane, face_plane};
use super::surface_settle::settled;
use super::{CompositeBody, ConvexBody, Piece, Point, Region, compound_exit, pieces_within};
use crate::bvh::{BvhQuery, Distance};
use crate::gjk::Separation;
use crate::math::{Constraints, tolerance, unit};
use crate::shape::PartId;
use glam::DVec3;

/// The first planes come from the parts that are nearest to the centre, since those hide the others. Later ones come
/// from the parts that most need a push, which converges sooner in a finely divided bowl.
const NEAREST_ROUNDS: usize = 8;
const MAX_ROUNDS: usize = 48;
/// Planes oppose one another if the push between them is more than this many times the deepest one's depth. Rounding
/// alone puts two parallel walls at an angle.
const MAX_PUSH_RATIO: f64 = 1000.0;
/// A solid has other ways out, which are worth trying once the push is this many times the deepest plane's depth.
const SQUEEZE_RATIO: f64 = 2.0;

/// The planes that a body must be pushed in front of. The list is empty if the two do not touch.
pub fn surface_planes(surface: &CompositeBody, body: &ConvexBody) -> Vec<SurfacePlane> {
    if surface.shape.encloses(body.shape.centre()) {
        planes_from_inside(surface, body)
    } else {
        planes_from_outside(surface, body)
    }
}

pub(super) fn planes_from_outside(surface: &CompositeBody, body: &ConvexBody) -> Vec<SurfacePlane> {
    let search = Search { surface, body, centre: body.shape.centre(), region: Region::around(body, 0.0) };
    let mut planes: Vec<SurfacePlane> = Vec::new();
    for round in 0..MAX_ROUNDS {
        let push = shortest_push(&planes).unwrap_or_default();
        // A wide body may have its centre below the hilltops that it is lifted over, and must not leave them downwards.
        let is_centre_behind = planes.iter().any(|plane| plane.height_of(search.centre) < -plane.slack);
        let viewpoint = if is_centre_behind { search.centre + push } else { search.centre };
        let Some(part) = search.next_part(&planes, push, viewpoint, round < NEAREST_ROUNDS) else { break };
        let plane = plane_for(surface, &surface.part(part), body, viewpoint, (&planes, push));
        planes.retain(|earlier| !plane.hides(&surface.part(earlier.part).shape));
        planes.push(plane);
    }
    let is_convex = |plane: &SurfacePlane| Piece::Convex(&surface.part(plane.part)).as_triangle().is_none();
    if surface.shape.has_convex() && planes.iter().any(is_convex) {
        return compound_exit::past_seams(surface, body, planes);
    }
    let planes = settled(surface, body, &planes).unwrap_or(planes);
    let has_volume = surface.shape.has_convex() || (surface.shape.may_enclose() && !surface.shape.is_terrain());
    if has_volume && !is_way_out(surface, body, &planes) {
        return compound_exit::past_seams(surface, body, planes);
    }
    planes
}

/// Whether the push of some planes frees a body, without squeezing it out from between two of them.
fn is_way_out(surface: &CompositeBody, body: &ConvexBody, planes: &[SurfacePlane]) -> bool {
    let (Some(push), Some(deepest)) = (blend(planes), deepest_of(planes.iter())) else { return true };
    push.depth() <= SQUEEZE_RATIO * deepest.depth().max(0.0)
        && compound_exit::is_free(surface, body, push.normal * push.depth())
        || push.depth() <= planes[0].slack
}

/// The separation from the surface to the body.
pub fn blend(planes: &[SurfacePlane]) -> Option<Separation> {
    let deepest = deepest_of(planes.iter())?;
    let is_enough = planes.iter().all(|plane| plane.depth_after(deepest.normal * deepest.depth()) <= 0.0);
    let Some(push) = shortest_push(planes).filter(|_| !is_enough) else { return Some(deepest) };
    // The point must be one that the push takes exactly to the surface.
    let limiting = deepest_of(planes.iter().filter(|plane| plane.limits(push)));
    let on_b = limiting.unwrap_or(deepest).on_b;
    Some(unit(push).map_or(deepest, |normal| Separation { normal, distance: -push.length(), on_b }))
}

pub(super) fn deepest_of<'a>(planes: impl Iterator<Item = &'a SurfacePlane>) -> Option<Separation> {
    planes.map(|plane| plane.separation).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// None if the planes oppose one another.
pub(super) fn shortest_push(planes: &[SurfacePlane]) -> Option<DVec3> {
    let (mut constraints, mut deepest) = (Constraints::default(), 0.0_f64);
    for SurfacePlane { separation, .. } in planes {
        constraints.add(separation.normal, -separation.distance);
        deepest = deepest.max(separation.depth());
    }
    let push = constraints.nearest(DVec3::ZERO);
    let is_satisfied = |plane: &SurfacePlane| plane.depth_after(push) <= tolerance::GRAZING_SINE * push.length();
    (push.length() <= MAX_PUSH_RATIO * deepest && planes.iter().all(is_satisfied)).then_some(push)
}

struct Search<'a> {
    surface: &'a CompositeBody<'a>,
    body: &'a ConvexBody<'a>,
    centre: DVec3,
    region: Region<'a>,
}

impl Search<'_> {
    /// A part that the body touches, and that neither the planes nor their push take care of.
    fn next_part(&self, planes: &[SurfacePlane], push: DVec3, viewpoint: DVec3, by_nearness: bool) -> Option<PartId> {
        let (slabs, centre_aabb): (Vec<_>, _) =
            (planes.iter().map(SurfacePlane::front).collect(), Point::aabb_of(self.centre));
        let distance = if by_nearness { Distance::Near(&centre_aabb) } else { Distance::Zero };
        let mut best = Choice::below(f64::INFINITY, self.body.tolerance.element_sum());
        self.surface.search(&BvhQuery { distance, slabs: &slabs, ..self.region.query() }, f64::INFINITY, &mut |part| {
            if !planes.iter().any(|plane| plane.hides(&part.shape)) {
                let depth_left = || face_plane(part, self.body, viewpoint).depth_after(push);
                let rank = if by_nearness {
                    // Parts that pass through the centre tie, however rounding has moved them.
                    let distance = part.shape.closest_point(self.centre, false).distance(self.centre);
                    if distance > (part.tolerance + self.body.tolerance).element_sum() { distance } else { 0.0 }
                } else {
                    -depth_left()
                };
                best.offer(part, rank, || {
                    (planes.is_empty() || depth_left() > 0.0)
                        && pieces_within(Piece::Convex(part), Piece::Convex(self.body), 0.0)
                });
            }
            if by_nearness { best.rank + best.tie } else { 0.0 }
        });
        best.part
    }
}
