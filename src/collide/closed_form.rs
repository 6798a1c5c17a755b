//! Exact tests of spheres and boxes, four pairs at a time. Each returns a bit for each pair that touches.
//!
//! The tolerance has a size for each world axis, and is projected on to each axis that is tested. Tests of oriented
//! boxes also try the world axes, so that a large tolerance on one axis cannot leak into another. It also means that
//! every touching pair has overlapping AABBs, so extra candidates from the broad phase cannot change the result.

use crate::math::{Rotation4, Vec3x4, tolerance};
use crate::proxy::{Proxy, Proxy4};
use glam::Vec3A;
use wide::f32x4;

pub type Kernel = fn([&Proxy; 4], [&Proxy; 4]) -> u32;

pub fn spheres(a: [&Proxy; 4], b: [&Proxy; 4]) -> u32 {
    let (a, b) = (Proxy4::load(a), Proxy4::load(b));
    within((b.centre - a.centre).abs() - (a.tolerance + b.tolerance), a.radius + b.radius).to_bitmask()
}

pub fn box_and_sphere(a: [&Proxy; 4], b: [&Proxy; 4]) -> u32 {
    let (a, b) = (Proxy4::load(a), Proxy4::load(b));
    let (apart, tolerance) = (b.centre - a.centre, a.tolerance + b.tolerance);
    let spread = a.rotation.abs();
    let gap = a.rotation.apply_transpose(apart).abs() - (a.half + spread.apply_transpose(tolerance));
    let on_world_axes = apart.abs().all_le(spread.apply(a.half) + b.radius + tolerance);
    (within(gap, b.radius) & on_world_axes).to_bitmask()
}

pub fn boxes(a: [&Proxy; 4], b: [&Proxy; 4]) -> u32 {
    boxes_overlap(Proxy4::load(a), Proxy4::load(b))
}

/// A conservative test for bounded shapes of any class, which rejects most pairs before GJK runs.
pub fn proxies(a: [&Proxy; 4], b: [&Proxy; 4]) -> u32 {
    let as_boxes = |proxies: Proxy4| Proxy4 {
        half: proxies.half + proxies.radius,
        tolerance: proxies.tolerance * f32x4::splat(tolerance::AABB_MARGIN),
        ..proxies
    };
    boxes_overlap(as_boxes(Proxy4::load(a)), as_boxes(Proxy4::load(b)))
}

/// The separating axis test of Gottschalk, Lin and Manocha (1996).
#[inline(always)]
fn boxes_overlap(a: Proxy4, b: Proxy4) -> u32 {
    let (apart, tolerance) = (b.centre - a.centre, a.tolerance + b.tolerance);
    let (a_spread, b_spread) = (a.rotation.abs(), b.rotation.abs());
    let [x, y, z] = b.rotation.0;
    let b_in_a =
        Rotation4([a.rotation.apply_transpose(x), a.rotation.apply_transpose(y), a.rotation.apply_transpose(z)]);
    let (cosines, apart_in_a) = (b_in_a.abs(), a.rotation.apply_transpose(apart));
    let (a_grown, b_grown) =
        (a.half + a_spread.apply_transpose(tolerance), b.half + b_spread.apply_transpose(tolerance));

    let on_world_axes = apart.abs().all_le(a_spread.apply(a.half) + b_spread.apply(b.half) + tolerance);
    let on_a_faces = apart_in_a.abs().all_le(a_grown + cosines.apply(b.half));
    let on_b_faces = b.rotation.apply_transpose(apart).abs().all_le(b_grown + cosines.apply_transpose(a.half));
    (on_world_axes & on_a_faces & on_b_faces & overlap_across_edges(&apart_in_a, &b_in_a, &a_grown, &b.half))
        .to_bitmask()
}

/// Tests the nine cross products of an edge of each box, in the first box's frame.
///
/// The cross product of parallel edges is rounding noise. The usual shortcut reads the second box's projected radius
/// from the matrix, and needs an epsilon that blurs nearly parallel edges. Projecting in full is valid for any axis.
#[inline(never)]
fn overlap_across_edges(apart: &Vec3x4, b_in_a: &Rotation4, a_half: &Vec3x4, b_half: &Vec3x4) -> f32x4 {
    let Rotation4([x, y, z]) = *b_in_a;
    let (xy, yz, zx) = (x.cross(y).abs(), y.cross(z).abs(), z.cross(x).abs());
    // One edge of b against all three of a.
    let across = |edge: Vec3x4, b_radius: Vec3x4| {
        let size = edge.abs();
        let a_radius = Vec3x4::new(
            a_half.y * size.z + a_half.z * size.y,
            a_half.z * size.x + a_half.x * size.z,
            a_half.x * size.y + a_half.y * size.x,
        );
        apart.cross(edge).abs().all_le(a_radius + b_radius + f32x4::splat(tolerance::UNDERFLOW))
    };
    across(x, xy * b_half.y + zx * b_half.z)
        & across(y, yz * b_half.z + xy * b_half.x)
        & across(z, zx * b_half.x + yz * b_half.y)
}

/// Whether a vector of gaps along three perpendicular axes is no longer than `radius`. Negative gaps count as zero.
#[inline(always)]
fn within(gap: Vec3x4, radius: f32x4) -> f32x4 {
    let gap = gap.max(Vec3x4::splat(Vec3A::ZERO));
    gap.dot(gap).simd_le(radius * radius)
}
