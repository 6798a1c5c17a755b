//! Moves a character to the front of some planes, without taking it through anything.

use super::Character;
use super::surroundings::Surroundings;
use super::sweeps::Blockers;
use crate::math::tolerance::GRAZING_SINE;
use crate::math::{Constraints, fast_max, unit};
use crate::store::{Cause, Press, Surface};
use glam::DVec3;

const MAX_SLIDES: usize = 4;
/// Two planes that oppose one another at a slight angle would shoot a character out sideways. It is crushed instead, if the
/// way out is more than this many times as long as the deepest overlap.
const MAX_PUSH_RATIO: f64 = 4.0;

/// How far a character must still go along the normal of a surface, to be one skin in front of it.
pub fn depth_in(me: &Character, surface: &Surface, shift: DVec3) -> f64 {
    me.skin - me.gap_from(surface.point, surface.normal, shift)
}

/// The direction in which a surface pushes a character that keeps its footing. A floor lifts it, and a slope that is too
/// steep to walk up pushes it sideways, so that it is never squeezed upwards.
fn upright(me: &Character, normal: DVec3) -> DVec3 {
    if me.is_walkable(normal) { me.up } else { as_wall(me, normal) }
}

fn as_wall(me: &Character, normal: DVec3) -> DVec3 {
    let is_steep = me.height(normal) > 0.0 && !me.is_walkable(normal);
    unit(normal - me.up * (me.height(normal) * f64::from(is_steep))).unwrap_or(normal)
}

/// The shifts that are in front of some presses.
pub struct Room {
    planes: Constraints,
    start: DVec3,
    /// The farthest that the character may be pushed from the start.
    reach: f64,
    slack: f64,
}

impl Room {
    pub fn new(me: &Character, start: DVec3, presses: &[Press]) -> Self {
        let mut room = Self { planes: Constraints::default(), start, reach: 0.0, slack: me.slack };
        for Press { surface, cause } in presses {
            let normal = if *cause == Cause::Unknown { surface.normal } else { upright(me, surface.normal) };
            let depth = depth_in(me, surface, start) / normal.dot(surface.normal);
            room.planes.add(normal, depth);
            room.reach = fast_max(room.reach, MAX_PUSH_RATIO * depth);
        }
        room
    }

    /// The nearest to the start. None if the planes oppose one another.
    pub fn nearest(&self) -> Option<DVec3> {
        let push = self.planes.nearest(DVec3::ZERO);
        (push.length() <= self.reach && self.contains(self.start + push)).then_some(self.start + push)
    }

    pub fn contains(&self, shift: DVec3) -> bool {
        let push = shift - self.start;
        self.planes.violation(push) <= self.slack / 1024.0 + GRAZING_SINE * push.length()
    }

    /// Slides into the room, and returns whether it got there. If not, it stops at the wall that was in the way.
    pub fn enter(mut self, around: &mut Surroundings, shift: &mut DVec3, blockers: Blockers) -> bool {
        for _ in 0..MAX_SLIDES {
            let Some(goal) = self.nearest() else { break };
            let Some(stop) = around.advance_outwards(shift, goal - *shift, blockers) else { return true };
            let normal = as_wall(around.me, stop.surface.normal);
            self.planes.add(normal, normal.dot(*shift - self.start));
        }
        false
    }
}

/// Slides as near to a goal as walls allow, and returns the shift that was reached.
pub fn slide_towards(around: &mut Surroundings, mut shift: DVec3, goal: DVec3, blockers: Blockers) -> DVec3 {
    let mut walls = Constraints::default();
    for _ in 0..MAX_SLIDES {
        let path = walls.nearest(goal - shift);
        let Some(stop) = around.advance(&mut shift, path, blockers) else { break };
        walls.add(as_wall(around.me, stop.surface.normal), 0.0);
    }
    shift
}
