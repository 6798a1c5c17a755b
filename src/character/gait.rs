use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::SLOPE;
use glam::DVec3;
use std::f64::consts::PI;

/// How a character treats what it meets.
pub struct Gait {
    /// Of length 1.
    pub up: DVec3,
    /// The least part of a floor's normal that points up.
    pub least_rise: f64,
    pub step_height: f64,
    pub snap: f64,
    pub skin: f64,
    pub is_carried: bool,
}

impl Gait {
    pub fn new(up: DVec3, numbers: [f64; 4], is_carried: bool) -> Result<Self> {
        let [max_slope, step_height, snap, skin] = numbers;
        check::length(max_slope as f32, "maxSlope")?;
        check::length(step_height as f32, "stepHeight")?;
        check::length(snap as f32, "snapToGround")?;
        check::length(skin as f32, "skin")?;
        require(max_slope <= PI, Problem::NotRadians, "maxSlope")?;
        let up = check::axis(up, "up")?;
        // An upright wall is never a floor, whatever the limit.
        let least_rise = (cosine(max_slope) - SLOPE).max(64.0 * SLOPE);
        Ok(Self { up, least_rise, step_height, snap, skin, is_carried })
    }
}

/// Taylor's series, for angles up to π. The library's function would bring in the code for angles of any size.
fn cosine(angle: f64) -> f64 {
    (1..12).rev().fold(1.0, |sum, term| 1.0 - sum * angle * angle / f64::from(2 * term * (2 * term - 1)))
}
