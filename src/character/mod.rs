//! A kinematic character controller. It slides any bounded convex shape along obstacles, climbs steps and snaps to the
//! ground.
//!
//! A character moves only along paths that a sweep has found clear of all that it did not already overlap.

mod body;
mod bounds;
mod carry;
mod changes;
mod clearance;
mod crossings;
mod crowd;
mod depenetration;
mod envelope;
mod ground;
mod growth;
mod intruders;
mod one_way;
mod push_out;
mod settings;
mod slide;
mod step;
mod surroundings;
mod sweeps;
#[cfg(test)]
mod tests;
mod walk;

pub use body::Character;
pub use settings::{DEFAULT_SKIN, MoveSettings};
pub use surroundings::Scratch;

use crate::error::Result;
use crate::math::{fast_max, fast_min, unit};
use crate::query::Hit;
use crate::store::{LastMove, Surface};
use carry::{Ride, platform_after};
use clearance::{Clearance, get_clear};
use glam::DVec3;
use ground::snap_down;
use surroundings::Surroundings;
use sweeps::Blockers;
use walk::{Journey, is_rising, walk};

/// Where a character is, part of the way through a move.
#[derive(Clone, Copy)]
struct Stance {
    shift: DVec3,
    /// None in the air.
    ground: Option<Surface>,
    /// Whether it may snap down although it has no ground, because its last move did not end in the air.
    may_snap: bool,
}

pub struct Outcome {
    /// The position, the ground, and all else that the next move needs.
    pub last: LastMove,
    /// How far its ground carried the character.
    pub carried: DVec3,
    /// The surfaces that stopped or deflected the character, in order. Each distance is how far it had travelled.
    pub hits: Vec<Hit>,
}

impl Character<'_> {
    pub fn move_and_slide(&self, displacement: DVec3, scratch: &mut Scratch) -> Result<Outcome> {
        let ride = Ride::of(self, displacement);
        let motion = ride.map_or(DVec3::ZERO, |ride| ride.motion);
        let (around, mut journey) = (&mut Surroundings::new(self, motion, scratch), Journey::default());
        let mut stance = self.last_stance(ride.is_some());
        let (start, was_grounded) = (stance.shift, stance.ground.is_some());

        if let Some(ride) = ride.filter(|_| motion != DVec3::ZERO) {
            stance.shift = ride.follow(around, start);
        }
        let followed = stance.shift - start;
        stance.ground.iter_mut().for_each(|ground| ground.point += followed);
        let carried = followed * f64::from(was_grounded);
        let displacement = displacement + carried - followed;

        around.settle_at(stance.shift, displacement);
        let clearance = get_clear(around, start, &mut stance, &mut journey);
        let displacement = less_push(displacement, clearance.pushed);

        let knows_ground = !clearance.is_disturbed && self.is_ground_as_it_was(&stance, ride);
        if !knows_ground && !is_rising(self, displacement) {
            snap_down(around, &mut stance, (0.0, 0.0), Blockers::ALL);
        }
        walk(around, &mut stance, displacement, Blockers::ALL, &mut journey);

        around.outcome()?;
        let last = self.last_move(&stance, ride, (start, followed), clearance);
        Ok(Outcome { last, carried, hits: journey.hits })
    }

    fn last_stance(&self, has_platform: bool) -> Stance {
        Stance {
            shift: self.last.map_or(DVec3::ZERO, |last| last.remainder.as_dvec3()),
            ground: self.last.and_then(|last| last.ground).filter(|_| has_platform),
            may_snap: self.scope.store.last_move(self.slot).is_none_or(|last| last.ground.is_some()),
        }
    }

    /// Whether the stance's ground needs no sweep to confirm it. That is also true of no ground, after a move in the air.
    fn is_ground_as_it_was(&self, stance: &Stance, ride: Option<Ride>) -> bool {
        match &stance.ground {
            Some(ground) => {
                let is_same = !self.is_reshaped(self.slot) && ride.is_some_and(|ride| ride.is_still);
                is_same && !ground.is_wedge && self.is_walkable(ground.normal)
            }
            None => !stance.may_snap,
        }
    }

    fn last_move(
        &self,
        stance: &Stance,
        ride: Option<Ride>,
        (start, followed): (DVec3, DVec3),
        clearance: Clearance,
    ) -> LastMove {
        let store = self.scope.store;
        let before = store.position(self.slot).as_dvec3();
        let exact = before + stance.shift;
        // The remainder that it came with may round either way, and must not move a character that has stayed still.
        let position = (before + stance.shift * f64::from(stance.shift != start)).as_vec3();
        LastMove {
            position,
            remainder: (exact - position.as_dvec3()).as_vec3(),
            stamp: store.history.clock.now + 1,
            earlier_stamp: store.last_move(self.slot).map_or(0, |last| last.stamp),
            motion: (stance.shift - start).as_vec3(),
            followed: followed.as_vec3(),
            skin: self.skin,
            ground: stance.ground,
            platform: platform_after(self, stance, ride, position.as_dvec3() - before),
            presses: clearance.presses,
            is_parting: clearance.is_parting,
        }
    }
}

/// A push and a displacement happen in the same frame, so a character that runs from what pushes it gains nothing by the push.
fn less_push(displacement: DVec3, pushed: DVec3) -> DVec3 {
    let direction = unit(pushed).unwrap_or_default();
    displacement - direction * fast_min(fast_max(displacement.dot(direction), 0.0), pushed.length())
}
