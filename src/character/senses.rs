//! What a character asks of the world. Each answer is the same whatever order the trees are searched in.

use super::Character;
use crate::collide::{ConvexBody, Piece, Sweep};
use crate::gjk::Separation;
use crate::math::tolerance::GLANCING;
use crate::query::Hit;
use crate::shape::Triangle;
use glam::DVec3;

/// May change a hit. Returns its rank, of which the least wins, or infinity to pass it over.
pub(super) type Rank<'a> = &'a mut dyn FnMut(&mut Hit, Piece, &Separation) -> f64;

impl Character<'_> {
    /// Goes along a path until something that it heeds stops it. Returns that, and the share of the path that it made.
    pub(super) fn advance(&mut self, path: DVec3, heeds: &dyn Fn(&Hit, &Separation) -> bool) -> (Hit, f64) {
        let length = path.length();
        if length == 0.0 {
            return (Hit::MISS, 1.0);
        }
        let hit = self.best(self.body, self.shift, path, &mut |hit, _, gap| {
            if hit.normal.dot(path) < -GLANCING * length && heeds(hit, gap) { hit.distance } else { f64::INFINITY }
        });
        let share = (hit.distance / length).clamp(0.0, 1.0);
        self.shift += path * share;
        self.travelled += length * share;
        (hit, share)
    }

    /// What it would come down on. If it stands on a floor and against the foot of a cliff, that is the floor.
    pub(super) fn below(&mut self, reach: f64) -> Hit {
        let (up, slack, mut flattest) = (self.settings.up, self.slack, Hit::MISS);
        let first = self.best(self.body, self.shift, up * -(reach + self.probe_distance / 8.0), &mut |hit, _, _| {
            let rise = hit.normal.dot(up);
            if hit.distance <= slack {
                flattest.keep_nearer(&Hit { distance: 2.0 - rise, ..*hit });
            }
            if rise > GLANCING && hit.distance <= reach { hit.distance } else { f64::INFINITY }
        });
        // An edge within one surface may seem flatter than the surface is.
        let is_apart = first.id != 0 && flattest.id != 0 && first.normal.dot(flattest.point - first.point) > slack;
        Hit { distance: first.distance.max(0.0), ..if is_apart { flattest } else { first } }
    }

    /// What a grain as large as the skin falls on, between two heights over a point. Unlike a ray, it cannot slip past
    /// an edge. A miss if it starts in something, or lands on a steep triangle that rises past its start.
    pub(super) fn surface_over(&mut self, point: DVec3, top: f64, bottom: f64) -> Hit {
        let start = point + self.settings.up * (top - self.height(point) + 2.0 * self.probe_distance);
        let grain = ConvexBody::ball(start, self.slack);
        let path = self.settings.up * (bottom - top - 3.0 * self.probe_distance);
        let settings = self.settings;
        let hit = self.best(&grain, DVec3::ZERO, path, &mut |hit, piece, _| {
            let rank = hit.distance;
            let is_steep = hit.normal.dot(settings.up) < settings.min_ground_cos;
            let rises_past_start =
                |Triangle(corners): &Triangle| corners.iter().any(|&corner| (corner - start).dot(settings.up) > 0.0);
            if is_steep && piece.as_triangle().is_some_and(rises_past_start) {
                hit.distance = 0.0;
            }
            rank
        });
        if hit.distance > 0.0 { hit } else { Hit::MISS }
    }

    /// Of all that a shape comes too near to on a path. A hit's distance is the travel that [`Sweep::time_of_impact`] gives.
    pub(super) fn best(&mut self, body: &ConvexBody, from: DVec3, path: DVec3, rank: Rank) -> Hit {
        let (mut best, mut least) = (Hit::MISS, f64::INFINITY);
        let sweep = Sweep::new(body, from, path, self.settings.skin);
        let (scope, is_riding) = (&self.scope, self.is_riding);
        scope.near_sweep(self.slot, &sweep, &mut |slot| {
            // A fellow rider is not where it seems until its own move has carried it.
            if is_riding && scope.store.has_ground_moved(slot) {
                return;
            }
            let id = scope.id(slot);
            sweep.time_of_impact(&scope.placed(slot).body(), &mut |piece, distance, gap| {
                let mut hit = Hit { id, distance, point: gap.on_a(), normal: gap.normal, part: piece.part() };
                let rank = rank(&mut hit, piece, gap);
                if rank < least || (rank == least && (id, hit.part) < (best.id, best.part)) {
                    (best, least) = (hit, rank);
                }
            });
        });
        self.has_overlapped |= sweep.starts_too_near.get() && std::ptr::eq(body, self.body);
        best
    }
}
