//! A kinematic character: any bounded convex shape that slides along what it meets, climbs steps and keeps to the ground.
//!
//! Once it is in the clear, it advances only along lines that it has found clear too.

mod constraints;
mod depenetration;
mod ground;
mod queries;
mod settings;
mod slide;

pub use settings::MoveSettings;

use crate::collide::ConvexBody;
use crate::query::{Hit, Scope};
use crate::store::Slot;
use constraints::Constraints;
use glam::{DVec3, Vec3};

const MAX_SUBSTEPS: f64 = 8.0;

pub struct Outcome {
    pub position: Vec3,
    /// A miss if the character is in the air. Otherwise its distance is the skin.
    pub ground: Hit,
    /// What stopped or turned it, in order. Their distances are how far it had come.
    pub hits: Vec<Hit>,
}

pub struct Character<'a> {
    scope: Scope<'a>,
    slot: Slot,
    body: &'a ConvexBody<'a>,
    settings: &'a MoveSettings,
    /// Heights that differ by less count as the same.
    slack: f64,
    /// Short beside the shape, but longer than its skin.
    probe_distance: f64,
    /// The height of its lowest point, before any shift.
    lowest_height: f64,

    shift: DVec3,
    travelled: f64,
    ground: Hit,
    hits: Vec<Hit>,
    /// The planes that the present slide has met.
    surfaces: Constraints,
    has_overlapped: bool,
    /// Whether its ground has carried it in this move.
    is_riding: bool,
}

impl Character<'_> {
    pub fn move_and_slide(
        scope: Scope,
        slot: Slot,
        body: &ConvexBody,
        displacement: DVec3,
        settings: &MoveSettings,
    ) -> Outcome {
        let (start, last_move) = (scope.store.position(slot), scope.store.last_move(slot));
        let slack = settings.skin / 8.0 + 4.0 * settings.up.abs().dot(body.tolerance);
        let mut character = Character {
            scope,
            slot,
            body,
            settings,
            slack,
            probe_distance: settings.skin + slack + body.aabb.size_sum() / 256.0,
            lowest_height: body.shape.height_over(DVec3::ZERO, settings.up),
            shift: DVec3::ZERO,
            travelled: 0.0,
            ground: Hit::MISS,
            hits: Vec::new(),
            surfaces: Constraints::default(),
            has_overlapped: false,
            is_riding: false,
        };
        // It is seldom in anything, and would notice on its way. So it looks only on a second try.
        for should_depenetrate in [false, true] {
            (character.shift, character.ground.id) = (DVec3::ZERO, 0);
            character.hits.clear();
            character.surfaces.clear();
            let is_unchanged = last_move.is_some_and(|last_move| character.restore_ground(last_move, start));
            if should_depenetrate {
                character.depenetrate();
            }
            character.travelled = 0.0;
            character.move_in_substeps(
                displacement,
                is_unchanged && !should_depenetrate,
                last_move.is_none_or(|last_move| last_move.ground != 0),
            );
            if !character.has_overlapped {
                break;
            }
        }
        let Character { shift, ground, hits, .. } = character;
        let ground = if ground.id == 0 { Hit::MISS } else { Hit { distance: settings.skin, ..ground } };
        Outcome { position: (start.as_dvec3() + shift).as_vec3(), ground, hits }
    }

    /// A fast move goes in strides and finds the ground after each, so that it meets stairs as a slow one does.
    fn move_in_substeps(&mut self, displacement: DVec3, knows_ground: bool, mut may_snap: bool) {
        let substeps = (self.horizontal(displacement).length() * 3.0 / self.width()).ceil().clamp(1.0, MAX_SUBSTEPS);
        let substep = displacement / substeps;
        let (across, rise) = (self.horizontal(substep), self.height(substep));
        let is_rising = rise > self.slack / 1024.0;
        if !is_rising && !knows_ground {
            self.snap_to_ground(0.0, 0.0);
        }
        for _ in 0..substeps as u32 {
            if is_rising {
                self.leave_ground();
            }
            let snap = if !is_rising && (may_snap || self.is_grounded()) { self.settings.snap } else { 0.0 };
            let (start, ground) = (self.shift, self.ground);
            let pending_fall = self.slide(across, rise);
            if pending_fall > 0.0 || !is_rising {
                self.apply_fall(pending_fall, snap);
            }
            if ground.id != 0 && self.should_undo(self.shift - start, across) {
                (self.shift, self.ground) = (start, ground);
            }
            may_snap = false;
        }
    }

    /// Whether a stride from the ground is better not made, as the next would undo it. Where two floors meet a wall,
    /// each may turn it back towards the other; and a step may leave it on a slope that it will slide down.
    fn should_undo(&self, moved: DVec3, across: DVec3) -> bool {
        if self.is_grounded() { moved.dot(across) < 0.0 } else { self.height(moved) > self.slack }
    }

    fn width(&self) -> f64 {
        self.body.aabb.size().min_element().into()
    }

    fn leave_ground(&mut self) {
        self.ground.id = 0;
    }

    fn is_grounded(&self) -> bool {
        self.ground.id != 0
    }

    fn is_walkable(&self, normal: DVec3) -> bool {
        self.height(normal) >= self.settings.min_ground_cos
    }

    fn height(&self, vector: DVec3) -> f64 {
        vector.dot(self.settings.up)
    }

    /// A vector without its height.
    fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.settings.up)
    }

    /// The height of the level ground that it would now be standing on.
    fn foot_height(&self) -> f64 {
        self.lowest_height + self.height(self.shift) - self.settings.skin
    }
}
