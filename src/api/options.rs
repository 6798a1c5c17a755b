use crate::character::DEFAULT_SKIN;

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
    /// Whether a `skin` that is left at 0.01 shrinks to a thirtieth of the least width, for a character narrower than 0.3.
    /// True by default.
    pub fit_skin: bool,
    /// A ledge with less room on top than this is a wall, not a step. None, the default, stands for the lesser of a quarter
    /// of the character's least width and a third of `step_height`.
    pub min_step_width: Option<f64>,
    /// Whether it first follows however its last ground has moved. True by default.
    pub carry: bool,
    /// Layers, 0 by default. What is on them, convex and not static, is moved ahead of the character, as far as it can go.
    pub push: u32,
    /// Whether it only works the move out, and leaves the world as it was. False by default.
    pub dry_run: bool,
}

impl Default for MoveOptions {
    fn default() -> Self {
        let max_slope = std::f64::consts::FRAC_PI_4;
        Self {
            up: [0.0, 1.0, 0.0],
            max_slope,
            step_height: 0.0,
            snap_to_ground: 0.0,
            skin: DEFAULT_SKIN,
            fit_skin: true,
            min_step_width: None,
            carry: true,
            push: 0,
            dry_run: false,
        }
    }
}
