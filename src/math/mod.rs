//! Arithmetic that knows nothing of colliders.

mod bounds;
mod direction;
mod lanes;
pub mod radix;
mod rotation;
pub mod tolerance;
mod transform;

pub use bounds::Bounds;
pub use direction::{perpendicular, unit};
pub use lanes::{Vec3x4, quads};
pub use rotation::{Rotation4, axes_of, turn};
pub use transform::{Transform, column_lengths};

/// Gives `b` if either is NaN. `f64::min` looks for NaN, and is slower.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// A quotient, kept between 0 and 1. NaN counts as 0.
#[inline(always)]
pub fn share(part: f64, whole: f64) -> f64 {
    let share = part / whole;
    if share > 0.0 { lesser(share, 1.0) } else { 0.0 }
}
