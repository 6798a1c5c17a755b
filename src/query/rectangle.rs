//! Selection by a rectangle of the screen.

use super::{Scope, screen};
use crate::bvh::{BvhQuery, Distance};
use crate::camera::{Camera, Frustum};
use crate::collide::{self, Body, ConvexBody, Piece};
use crate::error::Result;
use crate::math::Aabb;
use crate::shape::{Convex, Line, Sides, Triangle, Unbounded};
use crate::store::Id;
use glam::{DVec3, Vec3A};

/// A distance beyond any collider.
const FARTHEST: f64 = 1e12;

/// For GJK, the frustum is cut off at this multiple of the collider's distance, which keeps all of their overlap.
const LENGTH_TO_SPARE: f64 = 256.0;

impl Scope<'_> {
    /// The colliders that touch a frustum or, if `wholly`, that lie within it. One that is made of triangles must show
    /// the camera one of them there.
    pub fn in_frustum(&self, camera: &Camera, frustum: &Frustum, wholly: bool) -> Result<Vec<Id>> {
        let predicate = |aabb: &Aabb| may_touch(frustum, aabb);
        let query = BvhQuery::new(Distance::Predicate(&predicate));
        self.gather(&query, &|slot| {
            let Some(sides) = self.filter.sides_of(self.store, slot) else { return false };
            let body = screen::body_seen_by(camera, &self.placed(slot));
            let is_contained = contains(frustum, &body);
            let mut is_picked =
                |piece: Piece| faces(frustum, piece, &sides) && (is_contained || touches(frustum, piece));
            let starts_inside = || !wholly && body.encloses(frustum.corners(0.0)[0]) && sides.are_all_both();
            (is_contained && sides.are_all_both())
                || starts_inside()
                || ((is_contained || !wholly) && body.any_piece(&query, 0.0, &mut is_picked))
        })
    }
}

/// False for a triangle whose side towards the camera is not one that a pick sees.
pub(super) fn faces(frustum: &Frustum, piece: Piece, sides: &Sides) -> bool {
    let Piece::Convex(ConvexBody { shape: Convex::Triangle(Triangle([a, b, c])), part: Some(part), .. }) = piece else {
        return true;
    };
    sides.sees(*part, (b - a).cross(c - a).dot(frustum.towards_eye(*a)) < 0.0)
}

fn may_touch(frustum: &Frustum, aabb: &Aabb) -> bool {
    frustum.sides.iter().all(|side| {
        let inmost = Vec3A::select(side.inwards.as_vec3a().cmpgt(Vec3A::ZERO), aabb.max, aabb.min);
        side.depth(inmost.as_dvec3(), DVec3::ZERO) >= 0.0
    })
}

fn contains(frustum: &Frustum, body: &Body) -> bool {
    frustum.sides.iter().all(|side| match body {
        Body::Convex(body) => side.depth(body.shape.support(-side.inwards), body.tolerance) >= body.shape.radius(),
        Body::Composite(body) => side.depth(body.shape.support(-side.inwards), body.tolerance) >= 0.0,
        Body::Unbounded(_) => false,
    })
}

fn touches(frustum: &Frustum, piece: Piece) -> bool {
    let length = match piece {
        // An infinite frustum has no far corners, and a very long one would make GJK too imprecise for the collider.
        Piece::Convex(body) => {
            LENGTH_TO_SPARE * body.aabb.union(&Aabb::of_points(&frustum.corners(0.0), Vec3A::ZERO)).size_sum()
        }
        Piece::Unbounded(body) => match &body.shape {
            Unbounded::Line(line) => return passes_through(frustum, line, body.tolerance),
            Unbounded::Plane(_) => FARTHEST,
        },
    };
    let corners = frustum.corners(length);
    let aabb = Aabb::of_points(&corners, Vec3A::ZERO);
    let view = ConvexBody { shape: Convex::Points(&corners), aabb, tolerance: DVec3::ZERO, part: None };
    collide::pieces_within(piece, Piece::Convex(&view), 0.0)
}

fn passes_through(frustum: &Frustum, line: &Line, tolerance: DVec3) -> bool {
    let (mut start, mut end) = (line.start, line.end);
    for side in &frustum.sides {
        let depth = side.depth(line.origin, tolerance);
        let rate = side.inwards.dot(line.direction) + side.inwards.abs().dot(line.direction_tolerance);
        if rate > 0.0 {
            start = start.max(-depth / rate);
        } else if rate < 0.0 {
            end = end.min(-depth / rate);
        } else if depth < 0.0 {
            return false;
        }
    }
    start <= end && start < FARTHEST
}
