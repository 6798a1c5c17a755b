//! Every tolerance in the crate.
//!
//! A collider's tolerance is a small box, with a size for each world axis, that covers what rounding its numbers to
//! float32 may have cost. Two shapes touch when they meet after growing by their boxes. Keeping the axes apart is what
//! lets a floor a million units wide tell a gap of 0.01 above it.

/// The distance between neighbouring float32 values, as a share of their size, at its largest.
const ULP: f32 = f32::EPSILON;

/// The tolerance for each unit of a position, which is rounded once, or twice with an offset.
pub const POSITION: f32 = ULP;

/// The tolerance for each unit of a shape's own coordinates, which are scaled as well.
pub const COORDINATE: f32 = 2.0 * ULP;

/// The tolerance for each unit of a length that is scaled and turned, which rounds several times more.
pub const LEVER: f32 = 4.0 * ULP;

/// The least tolerance. It keeps the bounds of a flat shape at the origin from having no thickness.
pub const MIN_TOLERANCE: f32 = 1e-12;

/// Aabb grow by this many tolerances, so that no rounding makes them reject what an exact test accepts.
pub const AABB_MARGIN: f32 = 2.0;

/// More than underflow can cost the product of a length and a vanishing sine.
pub const UNDERFLOW: f32 = 1e-24;

/// A quaternion whose squared length is this near to 1 is taken as it is.
pub const UNIT_LENGTH: f32 = 4.0 * ULP;

/// A matrix is sheared when the cosine between two of its columns exceeds this.
pub const SHEAR: f64 = 8.0 * ULP as f64;

/// What an inverted or multiplied matrix may have in place of the zeros of its last row.
pub const AFFINE: f32 = 1e-4;

/// The most that storing one number as float32 changes it, as a share of its size.
pub const F32_ROUNDING: f64 = ULP as f64 / 2.0;

/// What a short run of float64 arithmetic may lose, as a share of the sizes involved.
pub const F64_ROUNDING: f64 = 64.0 * f64::EPSILON;

/// A gap this wide, as a share of the coordinates, is far below float32's steps and still has a true direction.
pub const MIN_SEPARATION: f64 = 1e-9;

/// A shape that is cast runs along a surface, and misses it, if the sine between them is no more than this.
pub const GRAZING_SINE: f64 = 8.0 * ULP as f64;

/// A cast misses what it dips into by no more than this share of its width, as it may after a long fall is rounded.
pub const CAST_SLOP: f64 = 1e-5;

/// The share of its skin that a character gives up before a surface is in its way.
pub const SKIN_SLOP: f64 = 1.0 / 128.0;

/// A slope is within a limit if its cosine falls short by no more than this, as that of a rounded ramp may.
pub const SLOPE: f64 = 1e-4;

/// A matrix whose volume is less than this share of its columns' product is not inverted.
pub const MIN_DETERMINANT: f64 = 1e-6;

/// What a float32 matrix may lose in carrying a tree's box, as a share of the sizes involved.
pub const TRANSFORM_ERROR: f32 = 8.0 * ULP;

/// More than a ray's quick test in float32 may lose, as a share of the sizes involved.
pub const CULL_ERROR: f32 = 32.0 * ULP;

/// A tree's float32 tests stretch distances by this factor, so that they never miss (Ize, 2013).
pub const TRAVERSAL_SCALE: f32 = 1.0 + 4.0 * ULP;

/// A tick is due when the clock is within this share of it.
pub const TICK: f64 = 1e-6;

/// A hit's distance as it is reported, or None if it is beyond an inclusive limit.
#[inline]
pub fn within_limit(distance: f64, max_distance: f64) -> Option<f64> {
    let distance = round_for_ties(distance);
    // Compared as float32, so that a face stored as 0.3 is within a limit of 0.3.
    (distance as f32 <= max_distance as f32).then(|| super::fast_min(distance, max_distance) + 0.0)
}

/// Drops the last 12 of a distance's 53 bits, so that two ways of reaching one distance tie.
pub fn round_for_ties(distance: f64) -> f64 {
    const DROPPED: u64 = 1 << 12;
    f64::from_bits((distance.to_bits() + DROPPED / 2) & !(DROPPED - 1))
}
