//! Checks of the caller's numbers. Each comparison is written so that NaN fails it.

use crate::error::{Problem, Result, require};
use crate::math::{Vec3x4, quads, tolerance, unit};
use glam::{DVec3, Quat, Vec3, Vec3A};
use wide::f32x4;

pub const MAX_COORDINATE: f32 = 1e9;

#[inline]
pub fn coordinates(value: Vec3, field: &'static str) -> Result<Vec3> {
    require(Vec3A::from(value).abs().cmple(Vec3A::splat(MAX_COORDINATE)).all(), Problem::OutOfRange, field)?;
    Ok(value)
}

/// Whether [`coordinates`] would pass every number.
pub fn all_coordinates(numbers: &[f32]) -> bool {
    let (fours, rest) = numbers.as_chunks();
    let in_range = |four: &[f32; 4]| f32x4::from_array(*four).abs().simd_le(f32x4::splat(MAX_COORDINATE));
    fours.iter().fold(!f32x4::ZERO, |all, four| all & in_range(four)).all()
        && rest.iter().all(|&number| in_range(&[number; 4]).all())
}

/// Names the first number of a list that is out of range.
#[inline(never)]
pub fn each_coordinate(numbers: &[f32], field: &'static str) -> Result<()> {
    let good = numbers.iter().take_while(|number| number.abs() <= MAX_COORDINATE).count();
    if good == numbers.len() { Ok(()) } else { Err(Problem::OutOfRange.of(field).in_row(good)) }
}

/// A limit on a distance, which may be infinite.
#[inline(always)]
pub fn max_distance(value: f64, field: &'static str) -> Result<f64> {
    require(!value.is_nan(), Problem::NotFinite, field)?;
    require(value >= 0.0, Problem::Negative, field)?;
    Ok(value)
}

/// Whether [`rotation`] would keep every quaternion as it is.
pub fn all_unit(quaternions: &[[f32; 4]]) -> bool {
    quads(quaternions).fold(!f32x4::ZERO, |all, four| all & are_unit(four)).all()
}

#[inline(always)]
fn are_unit([a, b, c, d]: [[f32; 4]; 4]) -> f32x4 {
    let (xyz, w) = Vec3x4::split([a.into(), b.into(), c.into(), d.into()]);
    (xyz.dot(xyz) + w * w - 1.0).abs().simd_le(f32x4::splat(tolerance::UNIT_LENGTH))
}

/// A point of a query, which keeps its float64 precision.
#[inline]
pub fn point(value: DVec3, field: &'static str) -> Result<DVec3> {
    coordinates(value.as_vec3(), field)?;
    Ok(value)
}

pub fn size(value: Vec3, field: &'static str) -> Result<()> {
    require(coordinates(value, field)?.min_element() >= 0.0, Problem::Negative, field)
}

#[inline(never)]
pub fn length(value: f32, field: &'static str) -> Result<()> {
    size(Vec3::splat(value), field)
}

pub fn direction(value: Vec3, field: &'static str) -> Result<()> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    require(value != Vec3::ZERO, Problem::Zero, field)
}

/// A direction of any length, brought to length 1.
pub fn axis(value: DVec3, field: &'static str) -> Result<DVec3> {
    direction(value.as_vec3(), field)?;
    Ok(unit(value).unwrap_or(value))
}

/// The direction of a query, brought to length 1. None for a ball at rest: no direction, and no distance to go.
#[inline(always)]
pub fn heading(value: DVec3, max_distance: f64) -> Result<Option<DVec3>> {
    let mut scaled = value;
    if !(1e-60..1e60).contains(&value.length_squared()) {
        let largest = odd_size(value, max_distance)?;
        if largest == 0.0 {
            return Ok(None);
        }
        scaled /= largest;
    }
    Ok(Some(scaled / scaled.length()))
}

#[cold]
#[inline(never)]
fn odd_size(value: DVec3, max_distance: f64) -> Result<f64> {
    require(value.as_vec3().is_finite(), Problem::NotFinite, "direction")?;
    // A velocity that decays passes through lengths whose squares vanish.
    let largest = value.abs().max_element();
    require(largest > 0.0 || max_distance == 0.0, Problem::Zero, "direction")?;
    Ok(largest)
}

/// A quaternion of length 1. One that has it already keeps its bits, so that copying a collider is exact.
#[inline]
pub fn rotation(value: Quat, field: &'static str) -> Result<Quat> {
    if are_unit([value.to_array(); 4]).all() { Ok(value) } else { normalised(value, field) }
}

#[cold]
fn normalised(value: Quat, field: &'static str) -> Result<Quat> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    // In float64, where the squares can neither overflow nor vanish.
    let exact = value.as_dquat();
    require(exact.length_squared() > 0.0, Problem::Zero, field)?;
    Ok(exact.normalize().as_quat())
}
