use crate::character::MoveSettings;
use crate::error::Result;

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
    pub(crate) fn settings(&self) -> Result<MoveSettings> {
        MoveSettings::new(self.up.into(), self.max_slope, self.step_height, self.snap_to_ground, self.skin, self.carry)
    }
}
