//! Maths that does not depend on colliders.

mod aabb;
mod constraints;
mod decompose;
mod direction;
mod lanes;
pub mod morton;
mod pose;
mod pose4;
pub mod radix;
mod rotation;
pub mod tolerance;

pub use aabb::Aabb;
pub use constraints::Constraints;
pub use decompose::column_lengths;
pub use direction::{perpendicular, unit};
pub use lanes::{Row, Vec3x4, clamp_lanes, quads, read_lane, write_lane};
pub use pose::{Linear, Pose};
pub use pose4::{Changed, Pose4};
pub use rotation::{Rotation4, axes_of, rotate, rotation_tolerance};

use glam::DVec3;

/// The minimum, or `b` if either is NaN. `f64::min` is slower because it checks for NaN.
#[inline(always)]
pub fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The maximum, or `b` if either is NaN.
#[inline(always)]
pub fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `part / whole`, clamped to the range 0 to 1. NaN gives 0.
#[inline(always)]
pub fn clamped_ratio(part: f64, whole: f64) -> f64 {
    let ratio = part / whole;
    if ratio > 0.0 { fast_min(ratio, 1.0) } else { 0.0 }
}

/// Where two segments come closest, as a fraction along each. `apart` is the first one's start minus the second's.
///
/// It solves for the two lines, and then clamps to each segment in turn (Ericson, 2005).
#[inline(always)]
pub fn closest_fractions(apart: DVec3, first: DVec3, second: DVec3) -> (f64, f64) {
    let (ff, fs, ss) = (first.length_squared(), first.dot(second), second.length_squared());
    let (af, a_s) = (apart.dot(first), apart.dot(second));
    let on_second = clamped_ratio(fs * clamped_ratio(fs * a_s - af * ss, ff * ss - fs * fs) + a_s, ss);
    (clamped_ratio(fs * on_second - af, ff), on_second)
}
