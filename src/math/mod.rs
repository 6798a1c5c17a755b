//! Maths that does not depend on colliders.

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

/// The minimum, or `b` if either is NaN. `f64::min` is slower because it checks for NaN.
#[inline(always)]
pub fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `part / whole`, clamped to the range 0 to 1. NaN gives 0.
#[inline(always)]
pub fn clamped_ratio(part: f64, whole: f64) -> f64 {
    let ratio = part / whole;
    if ratio > 0.0 { fast_min(ratio, 1.0) } else { 0.0 }
}
