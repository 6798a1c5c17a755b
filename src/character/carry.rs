//! The first stage of a move: the character follows its platform.
//!
//! On the ground, that is the carry. In the air, the same motion is taken out of the displacement again, so it changes
//! only the frame of reference: a jump inside a fast train meets the train's walls as if the train stood still.

use super::push_out::slide_towards;
use super::surroundings::{Obstacle, Surroundings};
use super::sweeps::Blockers;
use super::{Character, Stance};
use crate::store::{Platform, Slot};
use glam::DVec3;

/// The platform that a character stands on, or last stood on.
#[derive(Clone, Copy)]
pub struct Ride {
    slot: Slot,
    /// How far it has moved under the character since the last move. It is zero if the character does not follow it.
    pub motion: DVec3,
    is_followed: bool,
    /// Whether it is just as it was.
    pub is_still: bool,
}

impl Ride {
    /// None if the character has no platform, or that is no longer solid.
    pub fn of(me: &Character, displacement: DVec3) -> Option<Self> {
        let (store, last) = (me.scope.store, me.last?);
        let platform = last.platform.as_ref()?;
        let slot = me.platform_slot().filter(|&slot| me.is_blocked_by(slot) && !me.has_appeared(slot))?;
        let is_plain = store.last_move(slot).is_none() && store.one_way(slot).is_none();
        if is_plain && !me.is_changed(slot) && store.position(slot) == platform.pose.position {
            return Some(Self { slot, motion: DVec3::ZERO, is_followed: me.is_carried, is_still: true });
        }
        let anchor = last.position.as_dvec3() + platform.anchor.as_dvec3();
        let motion = store.shape(slot).motion_of(anchor, &platform.pose, &me.due_pose(slot));
        // A character in the air leaves the frame of a fast platform that it is not keeping up with.
        let keeps_up = || motion.length() <= me.width / 2.0 || (displacement - motion).length() < displacement.length();
        let is_followed = me.is_carried && (last.ground.is_some() || keeps_up());
        Some(Self { slot, motion: motion * f64::from(is_followed), is_followed, is_still: false })
    }

    /// Where the platform takes a character that is at `from`. What has moved along with the platform does not block it.
    pub fn follow(&self, around: &mut Surroundings, from: DVec3) -> DVec3 {
        let (me, store) = (around.me, around.me.scope.store);
        let vehicle = store.options(self.slot).owner;
        let is_left_behind = |obstacle: &Obstacle| {
            let is_vehicle =
                obstacle.slot == self.slot || (vehicle != 0 && store.options(obstacle.slot).owner == vehicle);
            let motion = || me.motion_of(obstacle.slot, me.centre, |other| other.followed);
            !is_vehicle && 2.0 * motion().dot(self.motion) < self.motion.length_squared()
        };
        // What the character already overlaps is for the next stage to deal with.
        let blockers =
            Blockers { obstacle: &is_left_behind, impact: &|_, _, impact| impact.separation.distance > -me.slack };
        slide_towards(around, from, from + self.motion, blockers)
    }
}

/// What the next move needs to know of the platform. `to_position` is the shift of the position that is stored.
pub fn platform_after(me: &Character, stance: &Stance, ride: Option<Ride>, to_position: DVec3) -> Option<Platform> {
    let (store, centre) = (me.scope.store, me.centre + stance.shift);
    let (slot, anchor, is_followed) = match &stance.ground {
        // The anchor is under the centre. An off-centre contact would swing the character round on a turntable.
        Some(ground) => {
            let same = ride.map(|ride| ride.slot).filter(|&slot| me.scope.id(slot) == ground.id);
            (
                same.or_else(|| store.ids().slot(ground.id))?,
                centre + me.up * me.height(ground.point - centre),
                me.is_carried,
            )
        }
        None => (ride?.slot, centre, ride?.is_followed),
    };
    let anchor = (anchor - store.position(me.slot).as_dvec3() - to_position).as_vec3();
    Some(Platform { id: me.scope.id(slot), slot, pose: me.due_pose(slot), anchor, is_followed })
}
