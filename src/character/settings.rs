use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::SLOPE;
use glam::DVec3;
use std::f64::consts::PI;

/// The settings of the character controller.
pub struct MoveSettings {
    /// A unit vector.
    pub up: DVec3,
    /// The cosine of the steepest walkable slope.
    pub min_ground_cos: f64,
    pub step_height: f64,
    pub snap: f64,
    pub skin: f64,
    pub is_carried: bool,
}

impl MoveSettings {
    pub fn new(up: DVec3, max_slope: f64, step_height: f64, snap: f64, skin: f64, is_carried: bool) -> Result<Self> {
        check::length(max_slope as f32, "max_slope")?;
        check::length(step_height as f32, "step_height")?;
        check::length(snap as f32, "snap_to_ground")?;
        check::length(skin as f32, "skin")?;
        require(max_slope <= PI, Problem::NotRadians, "max_slope")?;
        let up = check::axis(up, "up")?;
        // `f64::cos` depends on the platform, and may round differently on a server and in a browser. The lower bound
        // keeps a vertical wall from being walkable at any `max_slope`.
        let min_ground_cos = (libm::cos(max_slope) - SLOPE).max(64.0 * SLOPE);
        Ok(Self { up, min_ground_cos, step_height, snap, skin, is_carried })
    }
}
