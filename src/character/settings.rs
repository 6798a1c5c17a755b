use crate::api::MoveOptions;
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::tolerance::SLOPE;
use glam::DVec3;
use std::f64::consts::PI;

pub const DEFAULT_SKIN: f64 = 0.01;

/// The options of a move, once they have been checked.
#[derive(Clone, Copy)]
pub struct MoveSettings {
    /// A unit vector.
    pub up: DVec3,
    /// The cosine of the steepest walkable slope.
    pub min_ground_cos: f64,
    pub step_height: f64,
    pub snap: f64,
    /// None for the default, which depends on the character's width, as does that of `min_step_width`.
    pub skin: Option<f64>,
    pub min_step_width: Option<f64>,
    pub is_carried: bool,
    /// The layers that the character pushes.
    pub push: u32,
}

impl MoveSettings {
    pub fn new(options: &MoveOptions) -> Result<Self> {
        let &MoveOptions {
            up,
            max_slope,
            step_height,
            snap_to_ground,
            skin,
            fit_skin,
            min_step_width,
            carry,
            push,
            dry_run: _,
        } = options;
        check::length(max_slope as f32, "max_slope")?;
        check::length(step_height as f32, "step_height")?;
        check::length(snap_to_ground as f32, "snap_to_ground")?;
        check::length(skin as f32, "skin")?;
        check::length(min_step_width.unwrap_or_default() as f32, "min_step_width")?;
        require(max_slope <= PI, Problem::NotRadians, "max_slope")?;
        let up = check::axis(up.into(), "up")?;
        // `f64::cos` depends on the platform, and may round differently on a server and in a browser. The lower bound
        // keeps a vertical wall from being walkable at any `max_slope`.
        let min_ground_cos = (libm::cos(max_slope) - SLOPE).max(64.0 * SLOPE);
        let skin = (!fit_skin || skin != DEFAULT_SKIN).then_some(skin);
        Ok(Self {
            up,
            min_ground_cos,
            step_height,
            snap: snap_to_ground,
            skin,
            min_step_width,
            is_carried: carry,
            push,
        })
    }

    pub fn height(&self, vector: DVec3) -> f64 {
        vector.dot(self.up)
    }

    /// The part of a vector that is perpendicular to `up`.
    pub fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up)
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.height(normal) >= self.min_ground_cos
    }

    /// How far the steepest walkable slope rises for each unit along.
    pub fn max_gradient(&self) -> f64 {
        (1.0 - self.min_ground_cos * self.min_ground_cos).sqrt() / self.min_ground_cos
    }

    pub fn is_ceiling(&self, normal: DVec3) -> bool {
        self.is_walkable(-normal)
    }

    pub fn is_wall(&self, normal: DVec3) -> bool {
        self.height(normal).abs() < self.min_ground_cos
    }
}
