//! Float32 filters for capsules, four pairs at a time.
//!
//! Each finds the closest points of the two cores in closed form, and then proves its verdict from them: the shapes
//! touch if those points are near, and are apart if the direction between them separates the shapes. So rounding in the
//! closest points, as between parallel capsules, can only leave a pair undecided.

use super::Verdicts;
use crate::math::{Vec3x4, clamp_lanes};
use crate::proxy::{Proxy, Proxy4};
use wide::f32x4;

pub type Kernel = fn([&Proxy; 4], [&Proxy; 4]) -> Verdicts;

/// A sphere counts as a capsule of no length.
pub fn capsules(a: [&Proxy; 4], b: [&Proxy; 4]) -> Verdicts {
    let (a, b) = (Proxy4::load(a), Proxy4::load(b));
    let (a_axis, b_axis, apart) = (a.rotation.0[1], b.rotation.0[1], b.centre - a.centre);
    let (cosine, along_a, along_b) = (a_axis.dot(b_axis), apart.dot(a_axis), apart.dot(b_axis));
    let within = |place: f32x4, half: f32x4| clamp_lanes(place, -half, half);
    // The closest points of the two lines, clamped to each segment in turn.
    let on_a = within((along_a - cosine * along_b) / (f32x4::ONE - cosine * cosine), a.half.y);
    let on_b = within(on_a * cosine - along_b, b.half.y);
    let on_a = within(on_b * cosine + along_a, a.half.y);
    let between = apart + b_axis * on_b - a_axis * on_a;
    let extents = between.dot(a_axis).abs() * a.half.y + between.dot(b_axis).abs() * b.half.y;
    judge(between, between.dot(apart) - extents, a.radius + b.radius, a.doubt(&b))
}

pub fn box_and_capsule(a: [&Proxy; 4], b: [&Proxy; 4]) -> Verdicts {
    let (a, b) = (Proxy4::load(a), Proxy4::load(b));
    let (centre, arm) =
        (a.rotation.apply_transpose(b.centre - a.centre), a.rotation.apply_transpose(b.rotation.0[1]) * b.half.y);
    let outside = |place: f32x4| {
        let point = centre + arm * place;
        point - point.clamp_to(a.half)
    };
    // Along the capsule's axis, the slope of the squared distance to the box rises, and is linear between the places
    // where the axis crosses the planes of the faces. So its zero lies between the two such places that bracket it.
    let end = |place: f32x4| (place, outside(place).dot(arm));
    let (mut low, mut high) = (end(-f32x4::ONE), end(f32x4::ONE));
    for ((centre, arm), half) in centre.to_array().into_iter().zip(arm.to_array()).zip(a.half.to_array()) {
        for face in [-half, half] {
            let (place, slope) = end(clamp_lanes((face - centre) / arm, low.0, high.0));
            let falls = slope.simd_lt(f32x4::ZERO);
            low = (falls.select(place, low.0), falls.select(slope, low.1));
            high = (falls.select(high.0, place), falls.select(high.1, slope));
        }
    }
    let between = outside(clamp_lanes(low.0 + (high.0 - low.0) * (low.1 / (low.1 - high.1)), low.0, high.0));
    let extents = between.abs().dot(a.half) + between.dot(arm).abs();
    judge(between, between.dot(centre) - extents, b.radius, a.doubt(&b))
}

/// `between` joins a point of each core, and `gap` is the cores' separation along it, times its length.
#[inline(always)]
fn judge(between: Vec3x4, gap: f32x4, radius: f32x4, doubt: f32x4) -> Verdicts {
    let length = between.length();
    let is_apart = gap.simd_gt((radius + doubt) * length) & length.simd_gt(doubt);
    Verdicts { touching: (length + doubt).simd_le(radius).to_bitmask(), apart: is_apart.to_bitmask() }
}
