//! A kinematic character controller. It slides any bounded convex shape along obstacles, climbs steps
//! and snaps to the ground.
//!
//! After depenetration, the character moves only along paths that a sweep has found clear.

mod depenetration;
mod ground;
mod queries;
mod settings;
mod slide;

pub use settings::MoveSettings;

use crate::collide::ConvexBody;
use crate::math::Constraints;
use crate::query::{Hit, Scope};
use crate::store::Slot;
use glam::{DVec3, Vec3};

const MAX_SUBSTEPS: f64 = 8.0;

pub struct Outcome {
    pub position: Vec3,
    /// A miss if the character is in the air. Otherwise its distance is the skin width.
    pub ground: Hit,
    /// The surfaces that stopped or deflected the character, in order. Each distance is how far it had travelled.
    pub hits: Vec<Hit>,
}

pub struct Character<'a> {
    scope: Scope<'a>,
    slot: Slot,
    body: &'a ConvexBody<'a>,
    settings: &'a MoveSettings,
    /// Heights that differ by less than this count as equal.
    slack: f64,
    /// A distance that is small compared with the shape, but larger than the skin.
    probe_distance: f64,
    /// The height of the shape's lowest point before `shift` is applied.
    lowest_height: f64,

    shift: DVec3,
    travelled: f64,
    ground: Hit,
    hits: Vec<Hit>,
    /// The planes that the current slide has hit.
    surfaces: Constraints,
    has_overlapped: bool,
    /// Whether a moving ground has carried the character in this move.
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
        // A character seldom starts in overlap, and its sweeps detect that. So only a second attempt depenetrates.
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

    /// Splits a fast move into substeps and finds the ground after each, so that stairs work the same at any speed.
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

    /// Whether to undo a substep that started on the ground, because the next would reverse it. Where two floors meet a
    /// wall, each may deflect the character towards the other, and a step up may end on a slope that it slides down.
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

    /// The part of a vector that is perpendicular to `up`.
    fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.settings.up)
    }

    /// The height of a flat floor on which the character would rest at its current position.
    fn foot_height(&self) -> f64 {
        self.lowest_height + self.height(self.shift) - self.settings.skin
    }
}
