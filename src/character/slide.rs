//! Collide and slide for one substep: along floors, round walls and up steps.

use super::ground::is_floor;
use super::step::step_up;
use super::surroundings::Surroundings;
use super::sweeps::Blockers;
use super::walk::{Journey, is_rising};
use super::{Character, Stance};
use crate::math::tolerance::GRAZING_SINE;
use crate::math::{Constraints, fast_max, unit};
use glam::DVec3;

const MAX_SLIDES: usize = 10;

/// Takes the horizontal part of a substep and its rise. Returns the part of the fall that it held back: how much higher
/// floors and steps have left the character than the substep asked for.
///
/// Only walls deflect the horizontal motion, so a walkable slope costs no speed and a steep one adds no height.
pub fn slide(
    around: &mut Surroundings,
    stance: &mut Stance,
    (across, rise): (DVec3, f64),
    blockers: Blockers,
    journey: &mut Journey,
) -> f64 {
    let me = around.me;
    let (mut planes, mut left, mut held_back) = (Planes::on_ground(stance), 1.0, 0.0);
    for _ in 0..MAX_SLIDES {
        let along = if planes.obstacles.is_empty() { across } else { planes.walls(me, stance).nearest(across) };
        let lifted = planes.floors(me).map(|normal| -normal.dot(along) / me.height(normal)).fold(rise, fast_max);
        let path = planes.all.nearest(along + me.up * lifted) * left;
        let length = path.length();
        if length <= GRAZING_SINE * (across.length() + rise.abs()) {
            return held_back + (lifted - rise) * left;
        }
        let stop = around.advance(&mut stance.shift, path, blockers);
        let fraction = stop.as_ref().map_or(1.0, |stop| stop.travel / length);
        journey.travelled += length * fraction;
        held_back += (lifted - rise) * left * fraction;
        left *= 1.0 - fraction;
        let Some(hit) = stop.map(|stop| stop.surface) else { break };

        if is_floor(around, stance, &hit, blockers) {
            stance.ground = Some(hit).filter(|_| !is_rising(me, me.up * rise));
        } else if let Some(climbed) = step_up(around, stance, &hit, blockers, journey) {
            held_back += climbed;
            planes = Planes::on_ground(stance);
            continue;
        } else {
            planes.obstacles.add(hit.normal, 0.0);
        }
        planes.all.add(hit.normal, 0.0);
        journey.report(&hit);
    }
    held_back
}

/// The planes that a slide has met.
#[derive(Default)]
struct Planes {
    all: Constraints,
    /// Those that are neither floors nor steps.
    obstacles: Constraints,
}

impl Planes {
    fn on_ground(stance: &Stance) -> Self {
        let mut planes = Self::default();
        stance.ground.as_ref().inspect(|ground| planes.all.add(ground.normal, 0.0));
        planes
    }

    fn floors(&self, me: &Character) -> impl Iterator<Item = DVec3> {
        self.all.normals().filter(|&normal| me.is_walkable(normal))
    }

    /// The vertical planes that deflect the horizontal motion. Each contains the line where an obstacle meets a floor.
    fn walls(&self, me: &Character, stance: &Stance) -> Constraints {
        let mut walls = Constraints::default();
        let mut add = |normal: DVec3, floor: DVec3| {
            let facing = unit(normal - floor * (me.height(normal) / me.height(floor)));
            facing.inspect(|&facing| walls.add(facing, 0.0));
        };
        for normal in self.obstacles.normals() {
            match &stance.ground {
                // In the air, a ceiling is not a wall, so the character slides along under it.
                None if me.is_ceiling(normal) => {}
                None => add(normal, me.up),
                Some(ground) if me.height(normal) > 0.0 => add(normal, ground.normal),
                Some(_) => self.floors(me).for_each(|floor| add(normal, floor)),
            }
        }
        walls
    }
}
