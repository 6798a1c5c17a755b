//! One of the planes that a convex body must be pushed in front of, to leave a surface.

use super::contact::convex_separation;
use super::{ConvexBody, Piece};
use crate::bvh::Slab;
use crate::gjk::Separation;
use crate::math::tolerance::{CAST_SLOP, TIE};
use crate::shape::{Convex, PartId};
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct SurfacePlane {
    /// The part that it was found from.
    pub part: PartId,
    /// From the plane to the body.
    pub separation: Separation,
    /// Heights that differ by less than this count as equal.
    pub slack: f64,
}

impl SurfacePlane {
    /// The plane with this normal that has a part just behind it.
    pub(super) fn along(normal: DVec3, part: &ConvexBody, body: &ConvexBody) -> Self {
        let on_b = body.shape.support(-normal) - normal * body.shape.radius();
        let distance = normal.dot(on_b - part.shape.support(normal)) - part.shape.radius();
        let slack = normal.abs().dot(part.tolerance + body.tolerance) + CAST_SLOP * distance.abs();
        Self { part: part.part.unwrap_or(PartId::new(0)), separation: Separation { normal, distance, on_b }, slack }
    }

    /// Whether a shape lies wholly behind the plane, so that a body in front of the plane is clear of it.
    pub fn hides(&self, shape: &Convex) -> bool {
        self.rise_of(shape) <= self.slack
    }

    /// How far the body is still behind the plane after a push, beyond the slack.
    pub(super) fn depth_after(&self, push: DVec3) -> f64 {
        -self.separation.distance - self.separation.normal.dot(push) - self.slack
    }

    /// Whether a push takes the body no farther than the plane.
    pub(super) fn limits(&self, push: DVec3) -> bool {
        self.depth_after(push) >= -2.0 * self.slack
    }

    /// A plane that was found for the body after a push, measured from where the body was before it.
    pub(super) fn before_push(self, push: DVec3) -> Self {
        let Separation { normal, distance, on_b } = self.separation;
        Self { separation: Separation { normal, distance: distance - normal.dot(push), on_b: on_b - push }, ..self }
    }

    /// Holds all that the plane does not hide.
    pub(super) fn front(&self) -> Slab {
        let Separation { normal, .. } = self.separation;
        Slab::above(normal, normal.dot(self.separation.on_a()) + self.slack)
    }

    pub(super) fn height_of(&self, point: DVec3) -> f64 {
        self.separation.normal.dot(point - self.separation.on_a())
    }

    pub(super) fn rise_of(&self, shape: &Convex) -> f64 {
        -shape.height_over(self.separation.on_a(), -self.separation.normal)
    }
}

/// A part that passes this near to a point of the body counts as meeting it.
pub(super) fn reach_of(part: &ConvexBody, body: &ConvexBody) -> f64 {
    2.0 * (part.tolerance + body.tolerance).element_sum() + CAST_SLOP * body.aabb.size_sum()
}

/// The plane of a part's face, on the side of `viewpoint`. A point that lies in the plane counts as in front.
pub(super) fn face_plane(part: &ConvexBody, body: &ConvexBody, viewpoint: DVec3) -> SurfacePlane {
    let tolerance = part.tolerance + body.tolerance;
    let normal = match Piece::Convex(part).as_triangle().and_then(|triangle| Some((triangle.normal()?, triangle.0[0])))
    {
        Some((front, corner)) => front * (front.dot(viewpoint - corner) + front.abs().dot(tolerance)).signum(),
        None => convex_separation(&part.shape, &body.shape).normal,
    };
    SurfacePlane::along(normal, part, body)
}

/// The part of the least rank among those offered.
///
/// Parts that share an edge or a corner often tie, and the choice between them must not depend on rounding, or the
/// contact would change as the pair is turned. So ranks that differ by no more than rounding go to the lower index.
pub(super) struct Choice {
    pub rank: f64,
    pub part: Option<PartId>,
    /// Ranks that differ by at most this are equal.
    pub tie: f64,
}

impl Choice {
    /// Only a part that ranks below `limit` can be chosen. `tolerance` is that of the pair's float32 numbers.
    pub fn below(limit: f64, tolerance: f64) -> Self {
        Self { rank: limit, part: None, tie: TIE * tolerance }
    }

    /// `is_eligible` is asked only of a part that would win.
    pub fn offer(&mut self, part: &ConvexBody, rank: f64, is_eligible: impl FnOnce() -> bool) {
        if (rank < self.rank - self.tie || rank <= self.rank + self.tie && part.part < self.part) && is_eligible() {
            (self.rank, self.part) = (rank, part.part);
        }
    }
}
