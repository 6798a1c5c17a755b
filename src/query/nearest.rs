use super::{Hit, Scope};
use crate::bvh::{BvhQuery, Distance};
use crate::collide::{self, Body, CompositeBody, Piece, PlacedRef, Point};
use crate::error::Result;
use crate::math::{tolerance, unit};
use crate::memory;
use crate::shape::PartId;
use crate::store::Id;
use glam::DVec3;
use std::collections::BinaryHeap;

impl Scope<'_> {
    /// The `count` colliders nearest to a point, the nearest first.
    pub fn nearest(&self, point: DVec3, count: usize, max_distance: f64) -> Result<Vec<Hit>> {
        let count = count.min(self.store.ids().len());
        if count == 0 {
            return Ok(Vec::new());
        }
        // The top of the heap is the farthest hit so far.
        let mut nearest = BinaryHeap::from(memory::with_capacity(count + 1, "results")?);
        let query_point = Point::new(point);
        self.traverse(&BvhQuery::new(Distance::Near(&query_point.aabb)), max_distance, &mut |slot, cutoff| {
            let Some(hit) = closest_hit(self.id(slot), &self.placed(slot), point, &query_point, cutoff) else {
                return cutoff;
            };
            let Some(distance) = tolerance::within_limit(hit.distance, max_distance) else { return cutoff };
            if distance > cutoff || !self.filter.approves(hit.id) {
                return cutoff;
            }
            nearest.push(Hit { distance, ..hit });
            if nearest.len() > count {
                nearest.pop();
            }
            nearest.peek().filter(|_| nearest.len() == count).map_or(cutoff, |farthest| farthest.distance)
        });
        Ok(nearest.into_sorted_vec())
    }
}

/// The closest point of a collider. One that touches the point has distance 0 and the depenetration
/// direction as normal.
fn closest_hit(id: Id, collider: &PlacedRef, from: DVec3, query_point: &Point, cutoff: f64) -> Option<Hit> {
    let hit_on_piece = |piece: Piece| {
        let point = piece.closest_point(from);
        let (distance, normal) = match unit(from - point) {
            Some(away) if !collide::touch(collider, &query_point.get()) => (from.distance(point), away),
            _ => (0.0, collide::separation(piece, &query_point.body()).normal),
        };
        Hit { id, distance, point, normal, part: piece.part() }
    };
    Some(match collider.body() {
        Body::Composite(body) if let Some((part, normal)) = way_out(&body, query_point) => {
            let part = body.shape.part_around(from).or((!body.shape.encloses(from)).then_some(part));
            Hit { id, distance: 0.0, point: from, normal, part }
        }
        Body::Convex(body) => hit_on_piece(Piece::Convex(&body)),
        Body::Composite(body) => hit_on_piece(Piece::Convex(&body.nearest_part(from, cutoff)?)),
        Body::Unbounded(body) => hit_on_piece(Piece::Unbounded(&body)),
    })
}

/// For a point that is in a composite's volume: the part that it is at, and the shortest way out of the whole shape.
fn way_out(body: &CompositeBody, point: &Point) -> Option<(PartId, DVec3)> {
    let planes =
        (body.shape.may_enclose() || body.shape.has_convex()).then(|| collide::surface_planes(body, &point.body()))?;
    let part = body.nearest_part(point.aabb.centre().as_dvec3(), 0.0).and_then(|part| part.part);
    Some((part.unwrap_or(planes.first()?.part), collide::blend(&planes)?.normal))
}
