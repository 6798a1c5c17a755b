//! What bullets and characters remember from one step or move to the next. Other colliders have no track.

use super::{Colliders, Group, Id, Slot};
use crate::error::{Problem, Result, require};
use crate::math::axes_of;
use glam::{DMat3, DVec3, Vec3};

#[derive(Clone, Copy)]
pub struct Track {
    /// Where a swept collider's line began.
    start: Vec3,
    footing: Footing,
}

/// How a collider's last move ended.
#[derive(Clone, Copy)]
pub enum Footing {
    /// It has not moved since it was put in its place.
    Unknown,
    Air,
    /// A spot of the ground, in the ground's own frame and where that was in the world.
    Ground {
        id: Id,
        local: DVec3,
        world: DVec3,
    },
}

impl Colliders {
    pub fn footing(&self, slot: Slot) -> Footing {
        self.track(slot).map_or(Footing::Unknown, |track| track.footing)
    }

    /// How far a swept collider has come since its line began. Zero for any other.
    #[inline(never)]
    pub fn path(&self, slot: Slot) -> DVec3 {
        let track = self.track(slot).filter(|_| self.options(slot).swept);
        track.map_or(DVec3::ZERO, |track| self.position(slot).as_dvec3() - track.start.as_dvec3())
    }

    /// Begins a collider's line where it now is.
    #[inline(never)]
    pub fn restart(&mut self, slot: Slot, footing: Footing) {
        let (at, start) = (slot as usize, self.position(slot));
        if self.options[at].swept || !matches!(footing, Footing::Unknown) || self.track(slot).is_some() {
            self.tracks.resize_with(self.tracks.len().max(at + 1), || None);
            let track = Track { start, footing };
            **self.tracks[at].get_or_insert_with(|| Box::new(track)) = track;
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

    /// The footing of one who stands at a spot of a collider.
    pub fn footing_on(&self, id: Id, spot: DVec3) -> Footing {
        let Some((position, axes)) = self.pose(id) else { return Footing::Air };
        let local = axes.transpose_mul_vec3(spot - position);
        Footing::Ground { id, local, world: self.spot(id, local).unwrap_or(spot) }
    }

    /// Where a spot of a collider is now. None if the collider is gone or hidden.
    #[inline(never)]
    pub fn spot(&self, id: Id, local: DVec3) -> Option<DVec3> {
        self.pose(id).map(|(position, axes)| position + axes * local)
    }

    pub fn require_bounded_convex(&self, slot: Slot) -> Result<()> {
        let is_fit = self.body(slot).placed.is_none_or(|placed| placed.shape.is_bounded_convex());
        require(is_fit, Problem::NotBoundedConvex, "a collider to move")
    }

    #[inline(never)]
    fn pose(&self, id: Id) -> Option<(DVec3, DMat3)> {
        let slot = self.table.slot(id).filter(|&slot| self.tags[slot as usize].group != Group::Hidden)?;
        let body = self.body(slot);
        let rotation = body.placed.map_or(body.proxy.rotation, |placed| placed.rotation());
        Some((self.position(slot).as_dvec3(), axes_of(rotation.as_dquat())))
    }

    fn track(&self, slot: Slot) -> Option<&Track> {
        self.tracks.get(slot as usize)?.as_deref()
    }
}
