//! The last stage of a move: the character's own displacement, in substeps that each slide and then find the ground.

use super::ground::{come_down, step_off_narrow_ledge};
use super::slide::slide;
use super::surroundings::Surroundings;
use super::sweeps::Blockers;
use super::{Character, Stance};
use crate::math::tolerance::GRAZING_SINE;
use crate::query::Hit;
use crate::store::Surface;
use glam::DVec3;

const MAX_SUBSTEPS: f64 = 8.0;

/// What a character has met on its way.
#[derive(Default)]
pub struct Journey {
    pub travelled: f64,
    /// Each distance is how far it had travelled.
    pub hits: Vec<Hit>,
    /// Where it was when it last stepped up, and the height of the ground that it stepped from.
    pub last_step: Option<(DVec3, f64)>,
}

impl Journey {
    /// Adds a hit, unless one with the same collider and normal is already there.
    pub fn report(&mut self, &Surface { id, part, point, normal, .. }: &Surface) {
        if !self.hits.iter().any(|known| known.id == id && known.normal.dot(normal) > 1.0 - GRAZING_SINE) {
            self.hits.push(Hit { id, distance: self.travelled, point, normal, part });
        }
    }
}

pub fn is_rising(me: &Character, displacement: DVec3) -> bool {
    me.height(displacement) > me.slack / 1024.0
}

/// A fast move is split into substeps, so that stairs work the same at any speed.
pub fn walk(
    around: &mut Surroundings,
    stance: &mut Stance,
    displacement: DVec3,
    blockers: Blockers,
    journey: &mut Journey,
) {
    let me = around.me;
    let is_rising = is_rising(me, displacement);
    let distance = me.horizontal(displacement).length();
    if let Some(ground) =
        stance.ground.as_ref().filter(|_| !is_rising && distance <= GRAZING_SINE * displacement.length())
    {
        if displacement != DVec3::ZERO {
            journey.report(ground);
        }
        return;
    }
    let substeps = (distance * 3.0 / me.width).ceil().clamp(1.0, MAX_SUBSTEPS);
    let (across, rise) = (me.horizontal(displacement / substeps), me.height(displacement / substeps));
    for _ in 0..substeps as u32 {
        if is_rising {
            stance.ground = None;
            let held_back = slide(around, stance, (across, rise), blockers, journey);
            if held_back > 0.0 {
                come_down(around, stance, (held_back, 0.0), blockers, journey);
            }
            stance.ground = None;
        } else {
            descend(around, stance, (across, rise), blockers, journey);
        }
        stance.may_snap = false;
    }
}

/// One substep that does not rise.
fn descend(
    around: &mut Surroundings,
    stance: &mut Stance,
    step: (DVec3, f64),
    blockers: Blockers,
    journey: &mut Journey,
) {
    let (me, before) = (around.me, *stance);
    let snap = if before.may_snap || before.ground.is_some() { me.snap } else { 0.0 };
    let held_back = slide(around, stance, step, blockers, journey);
    come_down(around, stance, (held_back, snap), blockers, journey);
    if before.ground.is_none() {
        step_off_narrow_ledge(around, stance, blockers);
    } else if would_be_reversed(me, stance, stance.shift - before.shift, step.0) {
        *stance = before;
    }
}

/// Whether the next substep would reverse one that started on the ground. Where two floors meet a wall, each may deflect the
/// character towards the other, and a step up may end on a slope that it slides down.
fn would_be_reversed(me: &Character, stance: &Stance, moved: DVec3, across: DVec3) -> bool {
    if stance.ground.is_some() { moved.dot(across) < 0.0 } else { me.height(moved) > me.slack }
}
