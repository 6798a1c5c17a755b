//! Collide and slide for one substep: along floors, round walls and up steps.

use super::Character;
use crate::math::Constraints;
use crate::math::tolerance::GRAZING_SINE;
use crate::math::unit;
use crate::query::Hit;
use glam::DVec3;

const MAX_SLIDES: usize = 10;

impl Character<'_> {
    /// Returns the pending fall: how much higher floors and steps have left the character than the move asked for.
    ///
    /// Only walls deflect the horizontal motion, so a walkable slope costs no speed and a steep one adds no height.
    pub(super) fn slide(&mut self, across: DVec3, rise: f64) -> f64 {
        let (mut obstacles, mut left, mut pending_fall) = (Constraints::default(), 1.0, 0.0);
        self.reset_planes();
        for _ in 0..MAX_SLIDES {
            let along = self.walls(&obstacles).nearest(across);
            let lifted =
                self.floors().fold(rise, |lifted, normal| lifted.max(-normal.dot(along) / self.height(normal)));
            let path = self.surfaces.nearest(along + self.settings.up * lifted) * left;
            let is_stuck = path.length() <= GRAZING_SINE * (across.length() + rise.abs());
            let (hit, fraction) = self.advance(if is_stuck { DVec3::ZERO } else { path }, &|_, _| true);
            pending_fall += (lifted - rise) * left * fraction;
            left *= 1.0 - fraction;
            if hit.id == 0 {
                break;
            }
            if self.is_floor(&hit) {
                self.ground = hit;
            } else if let Some(climbed) = self.step_up(&hit) {
                pending_fall += climbed;
                obstacles.clear();
                continue;
            } else {
                obstacles.add(hit.normal, 0.0);
            }
            self.surfaces.add(hit.normal, 0.0);
            self.report(&hit);
        }
        pending_fall
    }

    /// The vertical planes that deflect the horizontal motion. Each contains the line where an obstacle meets a floor.
    fn walls(&self, obstacles: &Constraints) -> Constraints {
        let mut walls = Constraints::default();
        let mut add = |normal: DVec3, floor: DVec3| {
            let facing = unit(normal - floor * (self.height(normal) / self.height(floor)));
            facing.inspect(|&facing| walls.add(facing, 0.0));
        };
        for normal in obstacles.normals() {
            if !self.is_grounded() {
                // In the air, a ceiling is not a wall, so the character slides along under it.
                if !self.is_walkable(-normal) {
                    add(normal, self.settings.up);
                }
            } else if self.height(normal) > 0.0 {
                add(normal, self.ground.normal);
            } else {
                self.floors().for_each(|floor| add(normal, floor));
            }
        }
        walls
    }

    fn floors(&self) -> impl Iterator<Item = DVec3> {
        self.surfaces.normals().filter(|&normal| self.is_walkable(normal))
    }

    /// Discards every plane except the ground's.
    fn reset_planes(&mut self) {
        self.surfaces.clear();
        if self.is_grounded() {
            self.surfaces.add(self.ground.normal, 0.0);
        }
    }

    /// If the obstacle is a step, raises the character to its top and returns the height gained.
    fn step_up(&mut self, obstacle: &Hit) -> Option<f64> {
        let step_hit = if self.is_grounded() { self.step_top(obstacle) } else { return None };
        let needed = self.height(step_hit.point) - self.foot_height();
        if step_hit.id == 0 || needed <= self.slack / 64.0 {
            return None;
        }
        // With a skin of zero, a character exactly level with the top would still hit the step's side.
        let needed = needed + self.probe_distance / 8.0;
        let (_, fraction) = self.advance(self.settings.up * needed, &|_, _| true);
        self.ground = Hit { normal: self.settings.up, ..step_hit };
        self.reset_planes();
        Some(needed * fraction)
    }

    /// Adds a hit to the results, unless one with the same collider and normal is already there.
    pub(super) fn report(&mut self, hit: &Hit) {
        if !self.hits.iter().any(|known| known.id == hit.id && known.normal.dot(hit.normal) > 1.0 - GRAZING_SINE) {
            self.hits.push(Hit { distance: self.travelled, ..*hit });
        }
    }
}
