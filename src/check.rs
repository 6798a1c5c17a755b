//! Validates the caller's numbers. Each comparison is written so that NaN fails it.

use crate::error::{Problem, Result, require};
use crate::math::{Vec3x4, column_lengths, tolerance, unit};
use glam::{DVec2, DVec3, Mat3, Mat4, Quat, Vec3, Vec3A};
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

/// Checks a list of coordinates. The error names the first that is out of range.
pub fn each_coordinate(numbers: &[f32], field: &'static str) -> Result<()> {
    if all_coordinates(numbers) {
        return Ok(());
    }
    let good = numbers.iter().take_while(|number| number.abs() <= MAX_COORDINATE).count();
    Err(Problem::OutOfRange.of(field).in_row(good))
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
    let (fours, rest) = quaternions.as_chunks();
    fours.iter().fold(!f32x4::ZERO, |all, &four| all & are_unit(four)).all()
        && rest.iter().all(|&quaternion| are_unit([quaternion; 4]).all())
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

pub fn screen_point([x, y]: [f64; 2], fields: [&'static str; 2]) -> Result<DVec2> {
    point(DVec3::splat(x), fields[0])?;
    point(DVec3::splat(y), fields[1])?;
    Ok(DVec2::new(x, y))
}

pub fn size(value: Vec3, field: &'static str) -> Result<()> {
    require(coordinates(value, field)?.min_element() >= 0.0, Problem::Negative, field)
}

pub fn length(value: f32, field: &'static str) -> Result<()> {
    size(Vec3::splat(value), field)
}

pub fn direction(value: Vec3, field: &'static str) -> Result<()> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    require(value != Vec3::ZERO, Problem::Zero, field)
}

/// Checks a direction of any non-zero length, and normalises it.
pub fn axis(value: DVec3, field: &'static str) -> Result<DVec3> {
    direction(value.as_vec3(), field)?;
    Ok(unit(value).unwrap_or(value))
}

/// Checks and normalises the direction of a query. None if both the direction and the distance are zero.
#[inline(always)]
pub fn query_direction(value: DVec3, max_distance: f64) -> Result<Option<DVec3>> {
    let mut scaled = value;
    if !has_ordinary_length(value) {
        let largest = largest_component(value, max_distance)?;
        if largest == 0.0 {
            return Ok(None);
        }
        scaled /= largest;
    }
    Ok(Some(scaled / scaled.length()))
}

/// A quick test that is true only if a ray would pass [`point`] and [`query_direction`].
#[inline]
pub fn is_ordinary_ray(origin: DVec3, direction: DVec3) -> bool {
    origin.abs().element_sum() <= MAX_COORDINATE.into() && has_ordinary_length(direction)
}

/// Whether a vector can be normalised with no risk of overflow or underflow.
#[inline(always)]
fn has_ordinary_length(vector: DVec3) -> bool {
    (1e-60..1e60).contains(&vector.length_squared())
}

#[cold]
fn largest_component(value: DVec3, max_distance: f64) -> Result<f64> {
    require(value.as_vec3().is_finite(), Problem::NotFinite, "direction")?;
    // A decaying velocity can be so small that its squared length underflows, so the largest component is tested.
    let largest = value.abs().max_element();
    require(largest > 0.0 || max_distance == 0.0, Problem::Zero, "direction")?;
    Ok(largest)
}

/// Normalises a quaternion. One that is already normalised keeps its bits, so that copying a collider is exact.
#[inline]
pub fn rotation(value: Quat, field: &'static str) -> Result<Quat> {
    if are_unit([value.to_array(); 4]).all() { Ok(value) } else { normalised(value, field) }
}

/// Checks a column-major transform. Its last number need not be 1, since an instanced mesh may hide an instance behind
/// sixteen zeros.
pub fn matrix(numbers: &[f32; 16], field: &'static str) -> Result<()> {
    let matrix = Mat4::from_cols_array(numbers);
    // The lengths of the columns are the scale.
    coordinates(column_lengths(&Mat3::from_mat4(matrix).as_dmat3()).as_vec3(), field)?;
    coordinates(matrix.w_axis.truncate(), field)?;
    require(matrix.row(3).is_finite(), Problem::OutOfRange, field)?;
    require(matrix.row(3).truncate().abs().max_element() <= tolerance::AFFINE, Problem::NotAffine, field)
}

/// A quick test that is true only if [`matrix`] would pass every matrix. It is false for scales near the limit too.
pub fn all_matrices(matrices: &[[f32; 16]]) -> bool {
    const HALF: f32 = MAX_COORDINATE / 2.0;
    let (axis, position) = (f32x4::from_array([HALF, HALF, HALF, tolerance::AFFINE]), f32x4::splat(MAX_COORDINATE));
    let passes = |matrix: &[f32; 16]| {
        let is_within = |column: usize, limits| f32x4::from_array(matrix.as_chunks().0[column]).abs().simd_le(limits);
        is_within(0, axis) & is_within(1, axis) & is_within(2, axis) & is_within(3, position)
    };
    matrices.iter().fold(!f32x4::ZERO, |all, matrix| all & passes(matrix)).all()
}

#[cold]
fn normalised(value: Quat, field: &'static str) -> Result<Quat> {
    require(value.is_finite(), Problem::NotFinite, field)?;
    // In float64, the squares can neither overflow nor underflow.
    let exact = value.as_dquat();
    require(exact.length_squared() > 0.0, Problem::Zero, field)?;
    Ok(exact.normalize().as_quat())
}
