//! The character's sweeps and probes. No result depends on the order of BVH traversal.

use super::Character;
use crate::collide::{ConvexBody, Piece, Sweep};
use crate::gjk::Separation;
use crate::math::tolerance::GRAZING_SINE;
use crate::query::Hit;
use crate::shape::Triangle;
use glam::DVec3;

/// Scores a hit, and may modify it. The lowest score wins, and infinity ignores the hit.
pub(super) type Score<'a> = &'a mut dyn FnMut(&mut Hit, Piece, &Separation) -> f64;

impl Character<'_> {
    /// Moves along a path up to the first hit that `blocks` accepts. Returns that hit and the fraction
    /// of the path moved.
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

    /// Sweeps the character downwards. If it rests on a floor and also touches the foot of a cliff, the floor wins.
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
        // An edge inside a surface can have a flatter normal than the surface, so the flattest hit must
        // be off its plane.
        let is_apart = first.id != 0 && flattest.id != 0 && first.normal.dot(flattest.point - first.point) > slack;
        Hit { distance: first.distance.max(0.0), ..if is_apart { flattest } else { first } }
    }

    /// Casts a small sphere down through a point, from height `top` to `bottom`. Unlike a ray, it cannot slip past an
    /// edge. Returns a miss if it starts in overlap, or lands on a steep triangle that extends above its start.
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

    /// Sweeps a body along a path and returns the hit with the lowest score. Distances are from
    /// [`Sweep::time_of_impact`].
    pub(super) fn best_hit(&mut self, body: &ConvexBody, from: DVec3, path: DVec3, score: Score) -> Hit {
        let (mut best, mut least) = (Hit::MISS, f64::INFINITY);
        let sweep = Sweep::new(body, from, path, self.settings.skin);
        let (scope, is_riding) = (&self.scope, self.is_riding);
        scope.near_sweep(self.slot, &sweep, &mut |slot| {
            // Another character on a moving ground has a stale position until its own move has carried it.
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
