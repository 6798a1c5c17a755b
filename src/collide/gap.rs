//! The shortest distance between two bounded bodies.
//!
//! It descends the tree of one, and enters a node only if a descent of the other's finds something nearer to that than the
//! best pair so far. The direction of that pair culls as well, which boxes cannot do on two surfaces that face one another.

use super::contact::convex_separation;
use super::enclosure::enclosed_point;
use super::{Body, CLOSED_FORM_LEEWAY, CompositeBody, ConvexBody, Piece, PlacedRef, touch};
use crate::bvh::{BvhQuery, Distance, STOP, Slab};
use crate::gjk::{ConvexPair, Separation};
use crate::math::Aabb;
use crate::math::tolerance::{TIE, within_limit};
use crate::shape::PartId;
use glam::{DVec3, Vec3A};
use std::cell::Cell;

/// How often the first guess goes from one body to the nearest part of the other, and back.
const GUESSES: usize = 4;

/// The distance, and the nearest point of each. None if it is more than `max_distance`.
pub fn gap(a: &PlacedRef, b: &PlacedRef, max_distance: f64) -> Option<(f64, [DVec3; 2])> {
    let boxes_apart = (a.aabb.min - b.aabb.max).max(b.aabb.min - a.aabb.max).max_element();
    if boxes_apart > max_distance as f32 {
        return None;
    }
    let (is_touching, a, b) = (touch(a, b), a.body(), b.body());
    if let Some(point) = is_touching.then(|| enclosed_point(&a, &b)).flatten() {
        return Some((0.0, [point; 2]));
    }
    // The outer body is the convex one, or else the smaller.
    let size = |body: &Body| if let Body::Composite(body) = body { body.aabb.half_area() } else { -1.0 };
    let is_swapped = size(&b) < size(&a);
    let (outer, inner) = if is_swapped { (&b, &a) } else { (&a, &b) };
    let tolerance = (a.tolerance() + b.tolerance()).element_sum();
    let limit = CLOSED_FORM_LEEWAY * tolerance + if is_touching { 0.0 } else { max_distance };
    let search = Search { outer, inner, tie: TIE * tolerance, limit, best: Cell::new(None), floor: Cell::new(None) };
    let Pair { separation, parts } = search.run(!is_touching)?;
    if is_touching {
        let point = outer.with_piece(parts[0], |one| inner.with_piece(parts[1], |other| common_point(one, other)))?;
        return Some((0.0, [point; 2]));
    }
    let separation = if is_swapped { separation.flipped() } else { separation };
    Some((within_limit(separation.distance.max(0.0), max_distance)?, [separation.on_a(), separation.on_b]))
}

fn common_point(one: Piece, other: Piece) -> Option<DVec3> {
    let (Piece::Convex(ConvexBody { shape: a, .. }), Piece::Convex(ConvexBody { shape: b, .. })) = (one, other) else {
        return None;
    };
    Some(ConvexPair::new(&|way| a.support(way), &|way| b.support(way), [a.radius(), b.radius()]).common_point())
}

#[derive(Clone, Copy)]
struct Pair {
    /// From the outer body to the inner one.
    separation: Separation,
    parts: [Option<PartId>; 2],
}

struct Search<'a> {
    outer: &'a Body<'a>,
    inner: &'a Body<'a>,
    /// A pair must be nearer than the best by more than this.
    tie: f64,
    limit: f64,
    best: Cell<Option<Pair>>,
    /// A direction, and the least height of the inner body along it.
    floor: Cell<Option<(DVec3, f64)>>,
}

impl Search<'_> {
    fn run(&self, guesses: bool) -> Option<Pair> {
        if let Body::Composite(inner) = self.inner
            && guesses
        {
            self.guess(inner);
        }
        let may_be_nearer = |aabb: &Aabb| self.may_be_nearer(aabb);
        self.outer.search(&BvhQuery::new(Distance::Predicate(&may_be_nearer)), 0.0, &mut |piece| {
            if let Piece::Convex(part) = piece {
                self.try_part(part);
            }
            if self.cutoff() < 0.0 { STOP } else { 0.0 }
        });
        self.best.get()
    }

    /// Finds a pair that is near, so that the search can cull from its start.
    fn guess(&self, inner: &CompositeBody) -> Option<()> {
        let mut point = inner.aabb.centre().as_dvec3();
        for _ in 0..GUESSES {
            let one = match self.outer {
                Body::Composite(outer) => &outer.nearest_part(point, f64::INFINITY)?,
                Body::Convex(outer) => outer,
                Body::Unbounded(_) => return None,
            };
            let from = one.shape.closest_point(point, false);
            let other = inner.nearest_part(from, f64::INFINITY)?;
            self.offer(one, &other);
            point = other.shape.closest_point(from, false);
        }
        Some(())
    }

    fn cutoff(&self) -> f64 {
        self.best.get().map_or(self.limit, |best| best.separation.distance - self.tie)
    }

    fn may_be_nearer(&self, aabb: &Aabb) -> bool {
        let top = |normal: DVec3| {
            normal.dot(Vec3A::select(normal.as_vec3a().cmpgt(Vec3A::ZERO), aabb.max, aabb.min).as_dvec3())
        };
        let mut is_found = false;
        self.search_inner(aabb, &top, &mut |_| {
            is_found = true;
            STOP
        });
        is_found
    }

    fn try_part(&self, part: &ConvexBody) {
        let top = |normal: DVec3| Piece::Convex(part).rise_over(DVec3::ZERO, normal);
        self.search_inner(&part.tight_aabb(), &top, &mut |id| {
            self.inner.with_piece(id, |other| {
                if let Piece::Convex(other) = other {
                    self.offer(part, other);
                }
            });
            self.cutoff()
        });
    }

    /// Visits the pieces of the inner body that may be within the cutoff of something. That is within `aabb`, and `top`
    /// gives its greatest height along a direction.
    fn search_inner(&self, aabb: &Aabb, top: &dyn Fn(DVec3) -> f64, visit: &mut dyn FnMut(Option<PartId>) -> f64) {
        let Body::Composite(inner) = self.inner else {
            visit(None);
            return;
        };
        let (cutoff, normal) = (self.cutoff(), self.best.get().map(|best| best.separation.normal));
        let ceiling = normal.map(|normal| (normal, top(normal) + cutoff));
        if ceiling.is_some_and(|(normal, ceiling)| self.floor_along(inner, normal) >= ceiling) {
            return;
        }
        // A slab rounds its normal, which moves its plane by this much.
        let rounding = f64::from(f32::EPSILON * inner.aabb.max_abs().element_sum());
        let slab = ceiling.map(|(normal, ceiling)| Slab::above(-normal, -ceiling - rounding));
        let query = BvhQuery { slabs: slab.as_slice(), ..BvhQuery::new(Distance::Near(aabb)) };
        inner.shape.search(&query, inner.margin(), cutoff, |part| visit(Some(part)));
    }

    fn floor_along(&self, inner: &CompositeBody, normal: DVec3) -> f64 {
        // The support point of solid terrain leaves out its walls.
        if inner.shape.is_terrain() && inner.shape.may_enclose() {
            return f64::NEG_INFINITY;
        }
        let known = self.floor.get().filter(|&(direction, _)| direction == normal);
        let floor = known.map_or_else(|| inner.shape.support(-normal).dot(normal), |(_, floor)| floor);
        self.floor.set(Some((normal, floor)));
        floor
    }

    fn offer(&self, one: &ConvexBody, other: &ConvexBody) {
        let gap_along = |normal: DVec3| other.shape.height_over(one.shape.support(normal), normal) - one.shape.radius();
        if self.best.get().is_some_and(|best| gap_along(best.separation.normal) >= self.cutoff()) {
            return;
        }
        let separation = convex_separation(&one.shape, &other.shape);
        if separation.distance <= self.cutoff() {
            self.best.set(Some(Pair { separation, parts: [one.part, other.part] }));
        }
    }
}
