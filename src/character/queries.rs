//! What a character asks of the world. Each answer is the same whatever order the trees are searched in.

use super::Character;
use crate::collide::{ConvexBody, Piece, Sweep};
use crate::gjk::Separation;
use crate::math::tolerance::GRAZING_SINE;
use crate::query::Hit;
use crate::shape::Triangle;
use glam::DVec3;

/// May change a hit. Returns its rank, of which the least wins, or infinity to pass it over.
pub(super) type Score<'a> = &'a mut dyn FnMut(&mut Hit, Piece, &Separation) -> f64;

impl Character<'_> {
    /// Goes along a path until something that it heeds stops it. Returns that, and the share of the path that it made.
    pub(super) fn advance(&mut self, path: DVec3, blocks: &dyn Fn(&Hit, &Separation) -> bool) -> (Hit, f64) {
        let length = path.length();
        if length == 0.0 {
            return (Hit::MISS, 1.0);
        }
        let hit = self.best_hit(self.body, self.shift, path, &mut |hit, _, separation| {
            if hit.normal.dot(path) < -GRAZING_SINE * length && blocks(hit, separation) {
                hit.distance
            } else {
                f64::INFINITY
            }
        });
        let fraction = (hit.distance / length).clamp(0.0, 1.0);
        self.shift += path * fraction;
        self.travelled += length * fraction;
        (hit, fraction)
    }

    /// What it would come down on. If it stands on a floor and against the foot of a cliff, that is the floor.
    pub(super) fn sweep_down(&mut self, cutoff: f64) -> Hit {
        let (up, slack, mut flattest) = (self.settings.up, self.slack, Hit::MISS);
        let first =
            self.best_hit(self.body, self.shift, up * -(cutoff + self.probe_distance / 8.0), &mut |hit, _, _| {
                let rise = hit.normal.dot(up);
                if hit.distance <= slack {
                    flattest.keep_nearer(&Hit { distance: 2.0 - rise, ..*hit });
                }
                if rise > GRAZING_SINE && hit.distance <= cutoff { hit.distance } else { f64::INFINITY }
            });
        // An edge within one surface may seem flatter than the surface is.
        let is_apart = first.id != 0 && flattest.id != 0 && first.normal.dot(flattest.point - first.point) > slack;
        Hit { distance: first.distance.max(0.0), ..if is_apart { flattest } else { first } }
    }

    /// What a grain as large as the skin falls on, between two heights over a point. Unlike a ray, it cannot slip past
    /// an edge. A miss if it starts in something, or lands on a steep triangle that rises past its start.
    pub(super) fn probe_surface(&mut self, point: DVec3, top: f64, bottom: f64) -> Hit {
        let start = point + self.settings.up * (top - self.height(point) + 2.0 * self.probe_distance);
        let sphere = ConvexBody::ball(start, self.slack);
        let path = self.settings.up * (bottom - top - 3.0 * self.probe_distance);
        let settings = self.settings;
        let hit = self.best_hit(&sphere, DVec3::ZERO, path, &mut |hit, piece, _| {
            let score = hit.distance;
            let is_steep = hit.normal.dot(settings.up) < settings.min_ground_cos;
            let rises_past_start =
                |Triangle(corners): &Triangle| corners.iter().any(|&corner| (corner - start).dot(settings.up) > 0.0);
            if is_steep && piece.as_triangle().is_some_and(rises_past_start) {
                hit.distance = 0.0;
            }
            score
        });
        if hit.distance > 0.0 { hit } else { Hit::MISS }
    }

    /// Of all that a shape comes too near to on a path. A hit's distance is the travel that [`Sweep::time_of_impact`] gives.
    pub(super) fn best_hit(&mut self, body: &ConvexBody, from: DVec3, path: DVec3, score: Score) -> Hit {
        let (mut best, mut least) = (Hit::MISS, f64::INFINITY);
        let sweep = Sweep::new(body, from, path, self.settings.skin);
        let (scope, is_riding) = (&self.scope, self.is_riding);
        scope.near_sweep(self.slot, &sweep, &mut |slot| {
            // A fellow rider is not where it seems until its own move has carried it.
            if is_riding && scope.store.has_ground_moved(slot) {
                return;
            }
            let id = scope.id(slot);
            sweep.time_of_impact(&scope.placed(slot).body(), &mut |piece, distance, separation| {
                let mut hit =
                    Hit { id, distance, point: separation.on_a(), normal: separation.normal, part: piece.part() };
                let score = score(&mut hit, piece, separation);
                if score < least || (score == least && (id, hit.part) < (best.id, best.part)) {
                    (best, least) = (hit, score);
                }
            });
        });
        self.has_overlapped |= sweep.starts_within_skin.get() && std::ptr::eq(body, self.body);
        best
    }
}
