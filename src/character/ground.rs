//! Ground detection for a character.
//!
//! The contact normal at an edge depends on where a round shape touches it, and does not give the slopes of the faces
//! that meet there. Those are found by casting a small sphere down beside the edge.

use super::Character;
use crate::math::tolerance::GRAZING_SINE;
use crate::math::unit;
use crate::query::Hit;
use glam::DVec3;

const MAX_PROBES: usize = 3;

impl Character<'_> {
    /// Applies `pending_fall`, which the slide held back, and descends up to `snap` more if that reaches the ground.
    pub(super) fn apply_fall(&mut self, pending_fall: f64, snap: f64) {
        self.snap_to_ground(pending_fall, snap);
        if !self.is_grounded() && pending_fall > 0.0 {
            self.slide(DVec3::ZERO, -pending_fall);
            if !self.is_grounded() {
                self.snap_to_ground(0.0, 0.0);
            }
        }
        if self.is_grounded() && pending_fall > 0.0 {
            self.report(&{ self.ground });
        }
    }

    /// Moves down on to the ground if it is within `pending_fall + snap`. Otherwise the character is left in the air.
    pub(super) fn snap_to_ground(&mut self, pending_fall: f64, snap: f64) {
        // A round shape that has slid over an edge is already below its ground, which counts against the snap distance.
        let sunk = if self.is_grounded() { self.depth_under_ground() } else { 0.0 };
        // A short cast tests far fewer triangles, and usually finds the ground.
        let mut landing = self.sweep_down(pending_fall + self.slack);
        if landing.id == 0 && snap > sunk {
            landing = self.sweep_down(pending_fall + self.slack + snap - sunk);
        }
        if landing.id == 0 {
            return self.leave_ground();
        }
        let before = self.shift;
        self.shift -= self.settings.up * landing.distance;
        let mut ground = if self.is_floor(&landing) { landing } else { self.step_top(&landing) };
        if ground.id == 0 && landing.distance <= self.slack {
            ground = self.wedged_ground(&landing);
        }
        if ground.id == 0 {
            self.shift = before;
        }
        self.ground = ground;
    }

    /// Whether a hit is walkable ground. The edge of a ledge is not, even if a large sphere meets it
    /// with a flat normal.
    pub(super) fn is_floor(&mut self, hit: &Hit) -> bool {
        if !self.is_walkable(hit.normal) {
            return false;
        }
        if !self.is_grounded() || self.height_over_ground(hit.point) <= self.settings.skin + self.slack {
            return true;
        }
        let Some(outwards) = unit(self.horizontal(hit.normal)).filter(|_| self.height(hit.normal) < 1.0 - GRAZING_SINE)
        else {
            return true;
        };
        let height = self.height(hit.point);
        let lowest = height - self.probe_distance / self.settings.min_ground_cos;
        let near = self.probe_surface(hit.point + outwards * self.probe_distance, height + self.probe_distance, lowest);
        self.is_walkable(near.normal) && self.height(near.point) >= lowest
    }

    /// The top surface of the obstacle that was hit, if it is walkable and within the step height. Otherwise a miss.
    pub(super) fn step_top(&mut self, hit: &Hit) -> Hit {
        let (height, step) = (self.height(hit.point), self.settings.step_height + self.slack);
        let highest = step + if self.is_grounded() { self.height(self.ground.point) } else { self.foot_height() };
        let is_low = height <= highest || (self.is_grounded() && self.height_over_ground(hit.point) <= step);
        if !is_low || height - self.foot_height() > 2.0 * self.settings.step_height.max(self.settings.snap) + self.slack
        {
            return Hit::MISS;
        }
        let (top, mut point) = (highest.max(height), hit.point);
        for _ in 0..MAX_PROBES {
            let step_hit = self.probe_surface(point, top, height);
            let level = self.height(step_hit.point);
            if step_hit.id == 0 || level < height - self.slack {
                break;
            }
            if self.is_walkable(step_hit.normal) {
                return if level <= highest || self.is_step_up(&step_hit) { step_hit } else { Hit::MISS };
            }
            // The top of a bevel or a rock is farther in. The next probe goes where this slope would be
            // halfway up to `top`.
            let outwards = self.horizontal(step_hit.normal);
            point = step_hit.point
                - outwards * ((top - level) / 2.0 * self.height(step_hit.normal) / outwards.length_squared());
        }
        Hit::MISS
    }

    /// Whether the top of a step is within the step height of the slope that the character stands on.
    fn is_step_up(&mut self, step_hit: &Hit) -> bool {
        let (point, height) = (self.ground.point, self.height(self.ground.point));
        let slope = if self.is_grounded() { self.probe_surface(point, height, height) } else { Hit::MISS };
        let most = (self.settings.step_height + self.slack) * self.height(slope.normal);
        self.is_walkable(slope.normal) && slope.normal.dot(step_hit.point - slope.point) <= most
    }

    /// A character wedged between slopes that are each too steep cannot fall, so it gets a ground with a
    /// combined normal.
    fn wedged_ground(&self, hit: &Hit) -> Hit {
        let support = self.settings.up + self.surfaces.nearest(-self.settings.up);
        let is_held = self.surfaces.normals().all(|normal| !self.is_walkable(normal));
        let normal = unit(support).filter(|&normal| is_held && self.is_walkable(normal));
        normal.map_or(Hit::MISS, |normal| Hit { normal, ..*hit })
    }

    fn height_over_ground(&self, point: DVec3) -> f64 {
        self.ground.normal.dot(point - self.ground.point)
    }

    fn depth_under_ground(&self) -> f64 {
        (-self.body.shape.height_over(self.ground.point - self.shift, self.ground.normal)).max(0.0)
    }
}
