//! What a character asks of the world. Each answer is the same whatever order the trees are searched in.

use super::Character;
use crate::collide::{Course, NO_TRIANGLE, Part};
use crate::gjk::Gap;
use crate::math::tolerance::GLANCING;
use crate::query::Hit;
use glam::DVec3;

/// May change a hit. Returns its rank, of which the least wins, or infinity to pass it over.
pub(super) type Rank<'a> = &'a mut dyn FnMut(&mut Hit, &Part, &Gap) -> f64;

impl Character<'_> {
    /// Goes along a path until something that it heeds stops it. Returns that, and the share of the path that it made.
    #[inline(never)]
    pub(super) fn advance(&mut self, path: DVec3, heeds: &dyn Fn(&Hit, &Gap) -> bool) -> (Hit, f64) {
        let length = path.length();
        if length == 0.0 {
            return (Hit::MISS, 1.0);
        }
        let hit = self.best(self.shape, self.shift, path, &mut |hit, _, gap| {
            if hit.normal.dot(path) < -GLANCING * length && heeds(hit, gap) { hit.distance } else { f64::INFINITY }
        });
        let share = (hit.distance / length).clamp(0.0, 1.0);
        self.shift += path * share;
        self.travelled += length * share;
        (hit, share)
    }

    /// What it would come down on. If it stands on a floor and against the foot of a cliff, that is the floor.
    #[inline(never)]
    pub(super) fn below(&mut self, reach: f64) -> Hit {
        let (up, slack, mut flattest) = (self.gait.up, self.slack, Hit::MISS);
        let first = self.best(self.shape, self.shift, up * -(reach + self.hair / 8.0), &mut |hit, _, _| {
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
    #[inline(never)]
    pub(super) fn surface_over(&mut self, point: DVec3, top: f64, bottom: f64) -> Hit {
        let start = point + self.gait.up * (top - self.height(point) + 2.0 * self.hair);
        let grain = Part::ball(start, self.slack);
        let path = self.gait.up * (bottom - top - 3.0 * self.hair);
        let gait = self.gait;
        let hit = self.best(&grain, DVec3::ZERO, path, &mut |hit, part, _| {
            let rank = hit.distance;
            let is_cliff = hit.triangle != NO_TRIANGLE && hit.normal.dot(gait.up) < gait.least_rise;
            if is_cliff && part.form.height_over(start, -gait.up) < 0.0 {
                hit.distance = 0.0;
            }
            rank
        });
        if hit.distance > 0.0 { hit } else { Hit::MISS }
    }

    /// Of all that a shape comes too near to on a path. A hit's distance is the travel that [`Course::meet`] gives.
    #[inline(never)]
    pub(super) fn best(&mut self, shape: &Part, from: DVec3, path: DVec3, rank: Rank) -> Hit {
        let (mut best, mut least) = (Hit::MISS, f64::INFINITY);
        let course = Course::new(shape, from, path, self.gait.skin);
        let (colliders, is_riding) = (self.scope.colliders, self.is_riding);
        self.scope.near_course(self.slot, &course, &mut |slot| {
            // A fellow rider is not where it seems until its own move has carried it.
            if is_riding && colliders.is_left_behind(slot) {
                return;
            }
            let id = colliders.tags()[slot as usize].id;
            course.meet(&colliders.body(slot).part(), &mut |part, distance, gap| {
                let mut hit = Hit { id, distance, point: gap.on_a(), normal: gap.normal, triangle: part.triangle };
                let rank = rank(&mut hit, part, gap);
                if rank < least || (rank == least && (id, hit.triangle) < (best.id, best.triangle)) {
                    (best, least) = (hit, rank);
                }
            });
        });
        self.has_overlapped |= course.starts_too_near.get() && std::ptr::eq(shape, self.shape);
        best
    }
}
