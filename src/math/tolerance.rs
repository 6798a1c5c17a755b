//! Every tolerance in the crate.
//!
//! A collider's tolerance is a small box, with a size for each world axis, that covers the error of rounding its
//! numbers to float32. Two shapes touch if they overlap when grown by their boxes. A separate size for each axis lets a
//! floor a million units wide still resolve a gap of 0.01 above it.

/// The largest relative distance between adjacent float32 values.
const ULP: f32 = f32::EPSILON;

/// The relative tolerance of a position, which is rounded once, or twice if the shape has an offset.
pub const POSITION: f32 = ULP;

/// The relative tolerance of a shape's local coordinates, which are also scaled.
pub const COORDINATE: f32 = 2.0 * ULP;

/// The relative tolerance of a lever arm: a local vector that is scaled and rotated, and so rounded several times.
pub const LEVER: f32 = 4.0 * ULP;

/// The smallest tolerance. It gives some thickness to the AABB of a flat shape at the origin.
pub const MIN_TOLERANCE: f32 = 1e-12;

/// AABBs grow by this many tolerances, so that rounding never makes them reject a pair that an exact test accepts.
pub const AABB_MARGIN: f32 = 2.0;

/// An upper bound on the underflow error in the product of a length and a tiny sine.
pub const UNDERFLOW: f32 = 1e-24;

/// A quaternion is not renormalised if its squared length is this close to 1.
pub const UNIT_LENGTH: f32 = 4.0 * ULP;

/// A matrix is sheared when the cosine between two of its columns exceeds this.
pub const SHEAR: f64 = 8.0 * ULP as f64;

/// The error allowed in the zeros of a matrix's last row, which inverting or multiplying the matrix may disturb.
pub const AFFINE: f32 = 1e-4;

/// The largest relative error of storing one number as float32.
pub const F32_ROUNDING: f64 = ULP as f64 / 2.0;

/// An upper bound on the relative error of a short float64 calculation.
pub const F64_ROUNDING: f64 = 64.0 * f64::EPSILON;

/// An upper bound on the relative error of the distance of a hit, once it has been rounded for ties.
pub const HIT_ERROR: f64 = 1e-11;

/// The smallest separation, relative to the coordinates, that has a reliable normal. It is far below float32 precision.
pub const MIN_SEPARATION: f64 = 1e-9;

/// A cast counts as parallel to a surface, and misses it, if the sine of the angle between them is at most this.
pub const GRAZING_SINE: f64 = 8.0 * ULP as f64;

/// Two faces count as flat, and the edge between them as an inner edge, if the sine of their angle is at most this.
pub const FLAT_SINE: f64 = 1e-4;

/// Two float64 lengths count as the same if they differ by less than this fraction of the shapes' float32 tolerance.
pub const TIE: f64 = 1e-3;

/// A cast ignores penetration up to this fraction of the shape's width, which rounding can leave after a long fall.
pub const CAST_SLOP: f64 = 1e-5;

/// A surface blocks a character only when it is deeper in the skin than this fraction of the skin's width.
pub const SKIN_SLOP: f64 = 1.0 / 128.0;

/// The slack on the cosine of the slope limit, so that a ramp built at the limit is still walkable after rounding.
pub const SLOPE: f64 = 1e-4;

/// A matrix is not inverted if its determinant is below this fraction of the product of its column lengths.
pub const MIN_DETERMINANT: f64 = 1e-6;

/// An upper bound on the relative error of transforming an AABB by a float32 matrix.
pub const TRANSFORM_ERROR: f32 = 8.0 * ULP;

/// An upper bound on the relative error of the float32 tests that cull rays and paths.
pub const CULL_ERROR: f32 = 32.0 * ULP;

/// An upper bound on the error of the narrow phase's float32 filters, relative to the sizes of the two shapes.
pub const FILTER_ERROR: f32 = 128.0 * ULP;

/// BVH traversal scales distances by this factor, so that its float32 tests never miss a hit (Ize, 2013).
pub const TRAVERSAL_SCALE: f32 = 1.0 + 4.0 * ULP;

/// A tick is due when the clock is within this fraction of a tick from it.
pub const TICK: f64 = 1e-6;

/// Rounds a hit's distance for reporting. Returns None if it exceeds `max_distance`.
#[inline]
pub fn within_limit(distance: f64, max_distance: f64) -> Option<f64> {
    let distance = round_for_ties(distance);
    // Compared as float32, so that a face stored as 0.3 is within a limit of 0.3.
    (distance as f32 <= max_distance as f32).then(|| super::fast_min(distance, max_distance) + 0.0)
}

/// Rounds off the last 12 of a distance's 53 bits, so that two ways of computing the same distance compare equal.
pub fn round_for_ties(distance: f64) -> f64 {
    const DROPPED: u64 = 1 << 12;
    f64::from_bits((distance.to_bits() + DROPPED / 2) & !(DROPPED - 1))
}
