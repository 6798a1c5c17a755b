//! The facts about a character that stay the same throughout one move.

use super::MoveSettings;
use super::envelope::Envelope;
use super::settings::DEFAULT_SKIN;
use crate::collide::{ConvexBody, Sweep};
use crate::math::{fast_max, fast_min};
use crate::query::Scope;
use crate::store::{Id, LastMove, Slot, Stamp};
use glam::{DMat3, DVec3};
use std::ops::Deref;

/// The default skin is no more than this fraction of the least width.
const SKIN_IN_WIDTH: f64 = 1.0 / 30.0;

/// Every place that the character reaches is given as a shift: a vector from where `body` is.
pub struct Character<'a> {
    pub scope: Scope<'a>,
    pub slot: Slot,
    pub id: Id,
    pub body: &'a ConvexBody<'a>,
    settings: &'a MoveSettings,
    /// None on a first move, or if the game has put the character somewhere else since its last.
    pub last: Option<&'a LastMove>,

    pub centre: DVec3,
    /// The envelope lies along these axes, round the centre.
    pub axes: DMat3,
    pub envelope: Envelope,
    /// The least width, in any direction.
    pub width: f64,
    /// The height of the lowest point.
    pub sole: f64,

    pub skin: f64,
    pub min_step_width: f64,
    /// Heights that differ by less than this count as equal, and an overlap that is no deeper counts as touching.
    pub slack: f64,
    /// A distance that is small compared with the shape, but larger than the skin.
    pub probe_distance: f64,
}

impl Deref for Character<'_> {
    type Target = MoveSettings;

    fn deref(&self) -> &MoveSettings {
        self.settings
    }
}

impl<'a> Character<'a> {
    pub fn new(scope: Scope<'a>, slot: Slot, body: &'a ConvexBody<'a>, settings: &'a MoveSettings) -> Self {
        let (centre, axes, envelope) = Envelope::of(&body.shape, scope.placed(slot).proxy);
        let width = envelope.least_width();
        let skin = settings.skin.unwrap_or(fast_min(DEFAULT_SKIN, width * SKIN_IN_WIDTH));
        let slack = skin / 8.0 + 4.0 * settings.up.abs().dot(body.tolerance);
        Self {
            scope,
            slot,
            id: scope.store.ids().id(slot),
            body,
            settings,
            last: scope.store.unbroken_move(slot),
            centre,
            axes,
            envelope,
            width: fast_max(width, f64::MIN_POSITIVE),
            sole: body.shape.height_over(DVec3::ZERO, settings.up),
            skin,
            min_step_width: settings.min_step_width.unwrap_or(fast_min(width / 4.0, settings.step_height / 3.0)),
            slack,
            probe_distance: skin + slack + body.aabb.size_sum() / 256.0,
        }
    }

    /// What has a stamp of at least this has happened since the last move. Nothing has, without an unbroken one.
    pub fn since(&self) -> Stamp {
        self.last.map_or(Stamp::MAX, |last| last.stamp)
    }

    pub fn sweep(&self, from: DVec3, path: DVec3) -> Sweep<'a> {
        Sweep::new(self.body, from, path, self.skin)
    }

    /// How far the body reaches from its centre, along a unit vector.
    pub fn reach(&self, direction: DVec3) -> f64 {
        -self.body.shape.height_over(self.centre, -direction)
    }

    pub fn tallness(&self) -> f64 {
        self.reach(self.up) + self.reach(-self.up)
    }

    /// The height of a flat floor on which the character would rest after a shift.
    pub fn foot_height(&self, shift: DVec3) -> f64 {
        self.sole + self.height(shift) - self.skin
    }

    /// The gap between the character, after a shift, and a plane. It is negative if the character crosses the plane.
    pub fn gap_from(&self, point: DVec3, normal: DVec3, shift: DVec3) -> f64 {
        self.body.shape.height_over(point - shift, normal)
    }

    /// Whether the character stood on a collider when it last stood on anything.
    pub fn has_platform(&self, id: Id) -> bool {
        self.last.and_then(|last| last.platform.as_ref()).is_some_and(|platform| platform.id == id)
    }

    /// The slot of that collider, unless it is gone or hidden.
    pub fn platform_slot(&self) -> Option<Slot> {
        let platform = self.last?.platform.as_ref()?;
        (self.scope.id(platform.slot) == platform.id).then_some(platform.slot)
    }

    /// Whether a collider that is not hidden is solid for this character.
    pub fn is_blocked_by(&self, slot: Slot) -> bool {
        let Scope { store, index, filter } = &self.scope;
        index.slots.can_pair(store, self.slot, slot) && filter.admits(self.scope.id(slot), store.options(slot))
    }
}
