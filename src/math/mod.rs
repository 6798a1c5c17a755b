//! Arithmetic that knows nothing of colliders.

mod aabb;
mod decompose;
mod direction;
mod lanes;
mod pose;
mod pose4;
pub mod radix;
mod rotation;
pub mod tolerance;

pub use aabb::Aabb;
pub use decompose::column_lengths;
pub use direction::{perpendicular, unit};
pub use lanes::{Row, Vec3x4, quads, read_lane, write_lane};
pub use pose::{Linear, Pose};
pub use pose4::Pose4;
pub use rotation::{Rotation4, axes_of, rotate, rotation_tolerance};

/// Gives `b` if either is NaN. `f64::min` looks for NaN, and is slower.
#[inline(always)]
pub fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// A quotient, kept between 0 and 1. NaN counts as 0.
#[inline(always)]
pub fn clamped_ratio(part: f64, whole: f64) -> f64 {
    let ratio = part / whole;
    if ratio > 0.0 { fast_min(ratio, 1.0) } else { 0.0 }
}
