//! Snapping a pick to a vertex or an edge.

use super::Aimed;
use super::sight::{Nearest, Sight};
use crate::api::{Feature, Snap};
use crate::bvh::{BvhQuery, Distance};
use crate::collide::{Body, CompositeBody, ConvexBody, Piece};
use crate::math::tolerance::FLAT_SINE;
use crate::math::{Aabb, unit};
use crate::query::rectangle::faces;
use crate::shape::Convex;
use crate::store::{Id, Slot};
use glam::{DVec2, DVec3, Vec3A};
use std::f64::consts::TAU;

/// A round edge is searched as a polygon of this many sides, and the point that is found is then put on the curve.
const RIM_SIDES: u32 = 128;
/// How many hidden vertices are remembered. Each belongs to several triangles, and would cost a ray for each.
const REMEMBERED: usize = 8;

impl Sight<'_> {
    /// The nearest vertex, or else edge, of any of these colliders.
    pub(super) fn snapped(&self, slots: &[Slot], snap: Snap) -> Option<Aimed> {
        let nearest = |feature| {
            let mut nearest = self.nothing_yet();
            slots.iter().for_each(|&slot| self.offer_features(slot, feature, &mut nearest));
            nearest.best.map(|best| (best.hit, Some(feature)))
        };
        let vertex = (snap != Snap::Edge).then(|| nearest(Feature::Vertex)).flatten();
        vertex.or_else(|| (snap != Snap::Vertex).then(|| nearest(Feature::Edge))?)
    }

    fn offer_features(&self, slot: Slot, feature: Feature, nearest: &mut Nearest) {
        let (scope, mut hidden) = (&self.scope, Vec::new());
        let (id, Some(sides)) = (scope.id(slot), scope.filter.sides_of(scope.store, slot)) else { return };
        let mut body = self.screen.body_of(&scope.placed(slot));
        // The walls of solid terrain are not drawn.
        if let Body::Composite(composite) = &mut body
            && let Some(hollow) = composite.shape.hollow()
        {
            composite.shape = hollow;
        }
        let surface = if let Body::Composite(composite) = &body { Some(composite) } else { None };
        body.search(&self.query(), nearest.cutoff(), &mut |piece| {
            if let Piece::Convex(part) = piece
                && faces(&self.screen.frustum, piece, &sides)
            {
                match feature {
                    Feature::Vertex => self.offer_vertices(id, part, &mut hidden, nearest),
                    Feature::Edge => self.offer_edges(id, part, surface, nearest),
                }
            }
            nearest.cutoff()
        });
    }

    fn offer_vertices(&self, id: Id, piece: &ConvexBody, hidden: &mut Vec<DVec3>, nearest: &mut Nearest) {
        let mut offer = |point: DVec3| {
            let spot = self.screen.spot(point);
            let is_drawn = || self.screen.planes.iter().all(|side| side.depth(point, piece.tolerance) >= 0.0);
            let is_new = || !hidden.iter().rev().take(REMEMBERED).any(|&other| other == point);
            if spot.offset.length() <= nearest.cutoff()
                && is_drawn()
                && is_new()
                && !self.offer_spot(id, piece, &spot, nearest)
            {
                hidden.push(point);
            }
        };
        if let Convex::Triangle(triangle) = &piece.shape {
            triangle.0.into_iter().for_each(offer);
        } else {
            piece.shape.edges(&mut |from, to| [from, to].into_iter().for_each(&mut offer), &mut |_, _| ());
        }
    }

    fn offer_edges(&self, id: Id, piece: &ConvexBody, surface: Option<&CompositeBody>, nearest: &mut Nearest) {
        let mut rims = Vec::new();
        let straight = &mut |from: DVec3, to: DVec3| {
            let if_sharp =
                |point| (!surface.is_some_and(|surface| is_flush(surface, piece, [from, to], point))).then_some(point);
            if from != to {
                self.offer_segment(id, piece, [from, to], &if_sharp, nearest);
            }
        };
        piece.shape.edges(straight, &mut |centre, radii| rims.push((centre, radii)));
        for (centre, [u, v]) in rims {
            let on_rim = |way: DVec2| centre + u * way.x + v * way.y;
            let way_at = |side: u32| DVec2::from(libm::sincos(TAU * f64::from(side) / f64::from(RIM_SIDES)));
            for [from, to] in (0..RIM_SIDES).map(|side| [way_at(side), way_at(side + 1)]) {
                let ends @ [start, end] = [on_rim(from), on_rim(to)];
                let onto = |point: DVec3| {
                    Some(on_rim(from.lerp(to, point.distance(start) / end.distance(start)).try_normalize()?))
                };
                self.offer_segment(id, piece, ends, &onto, nearest);
            }
        }
    }
}

/// Whether a triangle's plane goes on beyond a point of one of its edges. It asks the triangles that are there, rather than
/// those that share the edge's vertices, so it holds for a mesh that is not welded.
fn is_flush(surface: &CompositeBody, piece: &ConvexBody, [from, to]: [DVec3; 2], point: DVec3) -> bool {
    let (Some(normal), Some(along)) =
        (Piece::Convex(piece).as_triangle().and_then(|triangle| triangle.normal()), unit(to - from))
    else {
        return false;
    };
    let (tolerance, length) = (piece.tolerance.element_sum(), from.distance(to));
    // The probe keeps clear of the edge's ends, where other edges meet it.
    let (reach, inset) = (2.0 * tolerance, length / 64.0);
    let probe = from + along * along.dot(point - from).max(inset).min(length - inset) + along.cross(normal) * reach;
    let within = Aabb::of_points(&[probe], Vec3A::splat(reach as f32));
    surface.any_part(&BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) }, 0.0, &mut |other| {
        let Some(triangle) = Piece::Convex(other).as_triangle() else { return false };
        let is_in_plane =
            |corner: &DVec3| normal.dot(*corner - probe).abs() <= tolerance + FLAT_SINE * corner.distance(probe);
        triangle.0.iter().all(is_in_plane)
            && (triangle.closest_point(probe) - probe).reject_from_normalized(normal).length() < tolerance
    })
}
