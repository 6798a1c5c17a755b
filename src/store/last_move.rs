//! What a character remembers from one move to the next.

use super::{Id, Slot, Stamp};
use crate::math::Pose;
use crate::shape::PartId;
use glam::{DVec3, Vec3};

/// How a character's move ended.
#[derive(Clone)]
pub struct LastMove {
    pub position: Vec3,
    /// What rounding to float32 took from the position. Far from the origin, that can be all of a short move.
    pub remainder: Vec3,
    /// When the move was made.
    pub stamp: Stamp,
    /// When the move before it was made, or 0.
    pub earlier_stamp: Stamp,
    /// How far the character went in all.
    pub motion: Vec3,
    /// The part of `motion` by which it followed its platform.
    pub followed: Vec3,
    pub skin: f64,
    /// None in the air.
    pub ground: Option<Surface>,
    pub platform: Option<Platform>,
    /// What the character was left overlapping.
    pub presses: Vec<Press>,
    /// Whether it overlapped other characters.
    pub is_parting: bool,
}

/// A point on a collider, and the normal there.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub id: Id,
    pub part: Option<PartId>,
    pub point: DVec3,
    pub normal: DVec3,
    /// Whether the normal blends steep slopes that hold a character between them.
    pub is_wedge: bool,
}

/// The collider that a character stands on, or stood on last, as it was at the character's move.
#[derive(Clone, Copy)]
pub struct Platform {
    pub id: Id,
    /// The slot that it had. Another collider may have that now.
    pub slot: Slot,
    pub pose: Pose,
    /// The point whose motion the character follows, relative to the character's position.
    pub anchor: Vec3,
    /// False if the character is not expected to follow it in its next move.
    pub is_followed: bool,
}

/// The plane of a collider that a character should be in front of.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub surface: Surface,
    pub cause: Cause,
}

/// Why a character overlaps a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The collider has moved or changed its shape.
    Obstacle,
    /// The character has grown or turned, or has only come within its skin of the collider.
    Character,
    /// One of the two has appeared there.
    Unknown,
}

impl Surface {
    /// How far a point is in front of the surface's plane.
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.point)
    }
}

impl LastMove {
    /// Whether a character at this position is still where the move left it. The position may have been written back
    /// through the matrices of a scene graph, which round it.
    pub fn ended_at(&self, position: Vec3) -> bool {
        let rounding = 2.0 * f32::EPSILON * position.abs().max_element() + self.skin as f32 / 1024.0;
        position.abs_diff_eq(self.position, rounding)
    }

    pub(super) fn shift_origin(&mut self, origin: DVec3) {
        let exact = self.position.as_dvec3() - origin;
        self.position = exact.as_vec3();
        self.remainder = (exact - self.position.as_dvec3() + self.remainder.as_dvec3()).as_vec3();
        for surface in self.ground.iter_mut().chain(self.presses.iter_mut().map(|press| &mut press.surface)) {
            surface.point -= origin;
        }
        if let Some(Platform { pose, .. }) = &mut self.platform {
            pose.position = (pose.position.as_dvec3() - origin).as_vec3();
        }
    }
}
