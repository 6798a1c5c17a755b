//! What a character asks of the world. Each answer is the same whatever order the trees are searched in.

use super::Character;
use crate::collide::{Course, Part, Point};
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
        let mut hit = self.best(self.shape, self.shift, path, &mut |hit, _, gap| {
            if hit.normal.dot(path) < -GLANCING * length && heeds(hit, gap) { hit.distance } else { f64::INFINITY }
        });
        let share = (hit.distance / length).clamp(0.0, 1.0);
        self.shift += path * share;
        self.travelled += length * share;
        hit.distance = self.travelled;
        (hit, share)
    }

    /// What it would come down on. Of things as near, such as a floor and the foot of a cliff, it takes the flattest.
    #[inline(never)]
    pub(super) fn below(&mut self, reach: f64) -> Hit {
        let (gait, hair, mut travel) = (self.gait, self.hair, f64::INFINITY);
        let hit = self.best(self.shape, self.shift, gait.up * -(reach + hair), &mut |hit, _, _| {
            let rise = hit.normal.dot(gait.up);
            if rise <= GLANCING {
                return f64::INFINITY;
            }
            travel = travel.min(hit.distance.max(0.0));
            hit.distance.max(0.0) + hair * (1.0 - rise)
        });
        if travel <= reach { Hit { distance: travel, ..hit } } else { Hit::MISS }
    }

    /// The surface that a grain as large as the skin falls on, between two heights over a point. Unlike a ray, it
    /// cannot slip past an edge. A miss if it starts in something, or lands on what is too steep.
    #[inline(never)]
    pub(super) fn floor_over(&mut self, point: DVec3, top: f64, bottom: f64) -> Hit {
        let start = point + self.gait.up * (top - self.height(point) + 2.0 * self.hair);
        let (grain, path) = (Point::new(start), self.gait.up * (bottom - top - 3.0 * self.hair));
        let mut grain = grain.body().part();
        grain.form = crate::shape::Form::Sphere(crate::shape::Sphere { centre: start, radius: self.slack });
        let hit = self.best(&grain, DVec3::ZERO, path, &mut |hit, _, _| hit.distance);
        if hit.distance > 0.0 && self.is_walkable(hit.normal) { hit } else { Hit::MISS }
    }

    #[inline(never)]
    pub(super) fn best(&mut self, shape: &Part, from: DVec3, path: DVec3, rank: Rank) -> Hit {
        let (mut best, mut least) = (Hit::MISS, f64::INFINITY);
        self.scope.on_course(self.slot, &Course::new(shape, from, path, self.gait.skin), &mut |hit, part, gap| {
            let rank = rank(hit, part, gap);
            if rank < least || (rank == least && (hit.id, hit.triangle) < (best.id, best.triangle)) {
                (best, least) = (*hit, rank);
            }
        });
        best
    }
}
