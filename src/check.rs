//! Checks of the caller's numbers. Each comparison is written so that NaN fails it.

use crate::error::{Problem, Result, require};
use crate::math::tolerance;
use glam::{DVec3, Quat, Vec3, Vec3A};

pub const MAX_COORDINATE: f32 = 1e9;

#[inline]
pub fn coordinates(value: Vec3, field: &'static str) -> Result<Vec3> {
    require(Vec3A::from(value).abs().cmple(Vec3A::splat(MAX_COORDINATE)).all(), Problem::OutOfRange, field)?;
    Ok(value)
}

/// A point of a query, which keeps its float64 precision.
pub fn point(value: DVec3, field: &'static str) -> Result<DVec3> {
    coordinates(value.as_vec3(), field)?;
    Ok(value)
}

pub fn size(value: Vec3, field: &'static str) -> Result<()> {
    require(coordinates(value, field)?.min_element() >= 0.0, Problem::Negative, field)
}

pub fn direction(value: Vec3, field: &'static str) -> Result<()> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    require(value != Vec3::ZERO, Problem::Zero, field)
}

/// A quaternion of length 1. One that has it already keeps its bits, so that copying a collider is exact.
#[inline]
pub fn rotation(value: Quat, field: &'static str) -> Result<Quat> {
    if (value.length_squared() - 1.0).abs() <= tolerance::UNIT_LENGTH { Ok(value) } else { normalised(value, field) }
}

#[cold]
fn normalised(value: Quat, field: &'static str) -> Result<Quat> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    // In float64, where the squares can neither overflow nor vanish.
    let exact = value.as_dquat();
    require(exact.length_squared() > 0.0, Problem::Zero, field)?;
    Ok(exact.normalize().as_quat())
}
