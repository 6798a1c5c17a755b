//! What bullets and characters remember from one step or move to the next. Other colliders have no track.

use super::{Colliders, Group, Id, Slot};
use glam::{DVec3, Quat, Vec3};

#[derive(Clone, Default)]
pub struct Track {
    /// Where a swept collider's line began.
    start: Vec3,
    /// None unless it has made a move since it was put in its place.
    pub footing: Option<Footing>,
}

/// How a move ended.
#[derive(Clone)]
pub struct Footing {
    pub position: Vec3,
    /// The pose that the ground had, or None in the air.
    pub pose: Option<Pose>,
    pub ground: Id,
    pub triangle: i32,
    pub point: DVec3,
    pub normal: DVec3,
}

pub type Pose = (Vec3, Quat);

impl Colliders {
    pub fn footing(&self, slot: Slot) -> Option<&Footing> {
        self.track(slot)?.footing.as_ref()
    }

    /// Whether a collider's ground has moved since its last move.
    pub fn is_left_behind(&self, slot: Slot) -> bool {
        self.footing(slot).is_some_and(|footing| footing.pose != self.pose(footing.ground))
    }

    /// How far a swept collider has come since its line began. Zero for any other.
    #[inline(never)]
    pub fn path(&self, slot: Slot) -> DVec3 {
        let track = self.track(slot).filter(|_| self.options(slot).swept);
        track.map_or(DVec3::ZERO, |track| self.position(slot).as_dvec3() - track.start.as_dvec3())
    }

    /// Begins a collider's line where it now is, and gives it a track if it has none.
    #[inline(never)]
    pub fn restart(&mut self, slot: Slot) -> &mut Track {
        let start = self.position(slot);
        while self.tracks.len() <= slot as usize {
            self.tracks.push(None);
        }
        let track = self.tracks[slot as usize].get_or_insert_default();
        track.start = start;
        track
    }

    /// For a collider that has been put in its place, and did not travel there.
    #[inline(never)]
    pub fn forget_past(&mut self, slot: Slot) {
        if self.options(slot).swept || self.track(slot).is_some() {
            self.restart(slot).footing = None;
        }
    }

    /// The swept colliders that a step sees.
    pub fn bullets(&mut self) -> Vec<Slot> {
        let mut bullets = Vec::new();
        if self.may_have_bullets {
            bullets.extend(self.groups.members(Group::Dynamic).iter().filter(|&&slot| self.options(slot).swept));
            self.may_have_bullets = !bullets.is_empty();
        }
        bullets
    }

    /// None if the collider is gone or hidden.
    #[inline(never)]
    pub fn pose(&self, id: Id) -> Option<Pose> {
        let slot = self.find(id).filter(|&slot| self.tags[slot as usize].group != Group::Hidden)?;
        let body = self.body(slot);
        Some((self.position(slot), body.placed.map_or(body.proxy.rotation, |placed| placed.rotation())))
    }

    fn track(&self, slot: Slot) -> Option<&Track> {
        self.tracks.get(slot as usize)?.as_deref()
    }
}
