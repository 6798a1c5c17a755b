use super::ColliderId;
use crate::character::Gait;
use crate::{error, query};

/// Which colliders a query sees. By default, all but the sensors.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Filter<'a>(pub(super) query::Filter<'a>);

impl Default for Filter<'_> {
    fn default() -> Self {
        Self(query::Filter::DEFAULT)
    }
}

impl<'a> Filter<'a> {
    /// Only those on one of these layers.
    pub fn mask(self, mask: u32) -> Self {
        Self(query::Filter { mask, ..self.0 })
    }

    /// Not these.
    pub fn exclude(self, exclude: &'a [ColliderId]) -> Self {
        Self(query::Filter { exclude, ..self.0 })
    }

    /// Not those of this owner.
    pub fn exclude_owner(self, owner: u32) -> Self {
        Self(query::Filter { exclude_owners: [owner, 0], ..self.0 })
    }

    /// Sensors too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self(query::Filter { sensors, ..self.0 })
    }
}

/// How a character treats what it meets. Start from the default, and change its fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MoveOptions {
    /// +y by default.
    pub up: [f64; 3],
    /// The steepest slope that it stands on and walks up, in radians. π / 4 by default.
    pub max_slope: f64,
    /// The highest ledge that it climbs, 0 by default.
    pub step_height: f64,
    /// How far it drops to stay on the ground, 0 by default.
    pub snap_to_ground: f64,
    /// The gap kept from surfaces, 0.01 by default.
    pub skin: f64,
    /// Whether it first follows however its last ground has moved. True by default.
    pub carry: bool,
}

impl Default for MoveOptions {
    fn default() -> Self {
        let max_slope = std::f64::consts::FRAC_PI_4;
        Self { up: [0.0, 1.0, 0.0], max_slope, step_height: 0.0, snap_to_ground: 0.0, skin: 0.01, carry: true }
    }
}

impl MoveOptions {
    pub(super) fn gait(&self) -> error::Result<Gait> {
        let lengths = [self.max_slope, self.step_height, self.snap_to_ground, self.skin];
        Gait::new(self.up.into(), lengths, self.carry)
    }
}
