use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::SLOPE;
use glam::DVec3;
use std::f64::consts::PI;

/// How a character treats what it meets.
pub struct MoveSettings {
    /// Of length 1.
    pub up: DVec3,
    /// The least part of a floor's normal that points up.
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
        // `f64::cos` is the platform's, and may round differently on a server and in a browser. An upright wall is never
        // a floor, whatever the limit.
        let min_ground_cos = (libm::cos(max_slope) - SLOPE).max(64.0 * SLOPE);
        Ok(Self { up, min_ground_cos, step_height, snap, skin, is_carried })
    }
}
