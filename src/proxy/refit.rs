//! Transforms local proxies into world space, four at a time. Every collider comes through here, whatever its shape and
//! offset, and whichever call placed it.
//!
//! One kernel, [`transform`], applies a scale, a rotation and a translation. A shear or an offset rotation is first
//! baked into a copy of the local proxy. No lane depends on another, so a collider's result never depends on its
//! neighbours.

use super::bake::{align_with_shape, bake};
use super::local::{Kind, LocalProxy, LocalProxy4};
use super::{Class, Proxy};
use crate::math::{Aabb, Pose4, Rotation4, Vec3x4, tolerance};
use crate::shape::LocalShape;
use glam::{Quat, Vec3A};
use wide::{f32x4, i32x4};

/// Without a rotation, a centre is rounded fewer times, and needs only this share of a lever's tolerance.
pub(super) const UNROTATED_SHARE: f32 = tolerance::COORDINATE / tolerance::LEVER;

/// What a refit finds out about four colliders, besides their proxies.
pub struct Fitted {
    /// Each holds its shape with a margin of tolerances. It means nothing for an unbounded shape.
    pub aabbs: [Aabb; 4],
    pub classes: [Class; 4],
    /// Whether a proxy is the shape itself, with no rounded offset. The exact tests then need nothing else.
    pub are_exact: [bool; 4],
}

/// Overwrites four proxies. `shapes` are read only for solid terrain, and the lanes that have an offset rotation or a shear.
#[inline]
pub fn refit(local: &LocalProxy4, poses: &Pose4, shapes: &[LocalShape], proxies: &mut [Proxy; 4]) -> Fitted {
    if kinds_of(local).simd_gt(i32x4::splat(Kind::RoundedCylinder as i32)).any() {
        refit_irregular(local, poses, shapes, proxies)
    } else {
        refit_regular(local, poses, shapes, proxies)
    }
}

#[inline(always)]
fn kinds_of(local: &LocalProxy4) -> i32x4 {
    let [a, b, c, d] = local.kind;
    i32x4::from_array([a as i32, b as i32, c as i32, d as i32])
}

/// For lanes among which there is a compound or solid terrain.
#[inline(never)]
fn refit_irregular(local: &LocalProxy4, poses: &Pose4, shapes: &[LocalShape], proxies: &mut [Proxy; 4]) -> Fitted {
    let mut local = *local;
    for lane in 0..4 {
        if local.kind[lane] == Kind::Compound {
            local.radius[lane] *= poses.get(lane).swelling();
        }
    }
    let fitted = refit_regular(&local, poses, shapes, proxies);
    if !local.kind.contains(&Kind::SolidTerrain) {
        return fitted;
    }
    // The depth of terrain must not add to the tolerance of its surface. Its own rounding goes into the box instead.
    let tolerances = proxies.map(|proxy| proxy.tolerance);
    for (lane, shape) in shapes.iter().enumerate() {
        if let Some(proxy) = LocalProxy::with_underground(shape).filter(|_| local.kind[lane] == Kind::SolidTerrain) {
            local.set(lane, &proxy);
        }
    }
    let fitted = refit_regular(&local, poses, shapes, proxies);
    for (proxy, tolerance) in proxies.iter_mut().zip(tolerances) {
        proxy.half += (proxy.tolerance - tolerance).max(Vec3A::ZERO).element_sum() * tolerance::AABB_MARGIN;
        proxy.tolerance = tolerance;
    }
    fitted
}

#[inline(always)]
fn refit_regular(local: &LocalProxy4, poses: &Pose4, shapes: &[LocalShape], proxies: &mut [Proxy; 4]) -> Fitted {
    if poses.has_shear() || local.has_offset_rotation != [false; 4] {
        bake_and_transform(local, poses, shapes, proxies)
    } else {
        transform(local, poses, proxies)
    }
}

/// The kernel. It has no branch on the kind, which would be mispredicted in a world of mixed shapes.
#[inline(never)]
fn transform(local: &LocalProxy4, poses: &Pose4, proxies: &mut [Proxy; 4]) -> Fitted {
    let kinds = kinds_of(local);
    let is = |kind: Kind| bytemuck::cast::<_, f32x4>(kinds.simd_eq(i32x4::splat(kind as i32)));
    let takes_largest_scale: f32x4 = bytemuck::cast(kinds.simd_gt(i32x4::splat(Kind::Cylinder as i32)));

    let (scale, size) = (poses.scales(), poses.scales().abs());
    let across = size.x.fast_max(size.z);
    let radius = f32x4::from(local.radius) * across.fast_max(size.y & takes_largest_scale);
    let (bounding_radius, radius) = (is(Kind::Trimmed).select(radius, f32x4::INFINITY), radius & !is(Kind::Trimmed));
    let round = across & (is(Kind::Cylinder) | is(Kind::RoundedCylinder));
    let half = Vec3x4::load(&local.half).times(Vec3x4::new(size.x.fast_max(round), size.y, size.z.fast_max(round)));
    let halves = half.rows();
    (0..4).for_each(|lane| proxies[lane].half = halves[lane]);

    let ((Vec3x4 { x, y, z }, w), rotates) = (poses.rotations(), !is(Kind::AxisAligned));
    let (xyz, w) = (Vec3x4::new(x & rotates, y & rotates, z & rotates), rotates.select(w, f32x4::ONE));
    let quaternions = xyz.join(w);
    (0..4).for_each(|lane| proxies[lane].rotation = Quat::from_vec4(quaternions[lane]));

    let (rotation, position) = (Rotation4::from_components((xyz, w)), poses.positions());
    let centres = (position + rotation.apply(Vec3x4::load(&local.centre).times(scale))).join(radius);
    (0..4).for_each(|lane| proxies[lane].centre_and_radius = centres[lane]);

    let lever_share = xyz.is_zero().select(f32x4::splat(UNROTATED_SHARE), f32x4::ONE);
    let lever = Vec3x4::load(&local.lever).times(size) * lever_share;
    let error = rotation.lever_tolerance(half + lever) + (radius * tolerance::LEVER + tolerance::MIN_TOLERANCE);
    let tolerance = position.abs() * f32x4::splat(tolerance::POSITION) + error;
    let tolerances = tolerance.rows();
    (0..4).for_each(|lane| proxies[lane].tolerance = tolerances[lane]);

    let extents =
        ((rotation.abs().apply(half) + radius).min(Vec3x4::new(bounding_radius, bounding_radius, bounding_radius))
            + tolerance * f32x4::splat(tolerance::AABB_MARGIN))
        .rows();
    let aabb = |lane: usize| Aabb::around(Vec3A::from_vec4(centres[lane]), extents[lane]);
    Fitted { aabbs: [aabb(0), aabb(1), aabb(2), aabb(3)], classes: local.class, are_exact: local.is_exact }
}

#[inline(never)]
fn bake_and_transform(local: &LocalProxy4, poses: &Pose4, shapes: &[LocalShape], proxies: &mut [Proxy; 4]) -> Fitted {
    let (mut baked_local, mut baked_poses) = (*local, *poses);
    for (lane, shape) in shapes.iter().enumerate() {
        if let Some((proxy, pose)) = bake(&local.get(lane), &poses.get(lane), shape) {
            baked_local.set(lane, &proxy);
            baked_poses.set(lane, &pose);
        }
    }
    let fitted = transform(&baked_local, &baked_poses, proxies);

    let mut first_tolerances = [Vec3A::ZERO; 4];
    for (lane, shape) in shapes.iter().enumerate().filter(|&(lane, _)| local.has_offset_rotation[lane]) {
        if let Some((proxy, pose)) = align_with_shape(&local.get(lane), &poses.get(lane), shape, &proxies[lane]) {
            baked_local.set(lane, &proxy);
            baked_poses.set(lane, &pose);
            first_tolerances[lane] = proxies[lane].tolerance;
        }
    }
    if first_tolerances == [Vec3A::ZERO; 4] {
        return fitted;
    }
    let mut fitted = transform(&baked_local, &baked_poses, proxies);
    for (lane, first) in first_tolerances.into_iter().enumerate() {
        // The first tolerance covers the offset and both rotations, and the second covers their product.
        let extra = (first - proxies[lane].tolerance).max(Vec3A::ZERO);
        proxies[lane].tolerance += extra;
        fitted.aabbs[lane] = fitted.aabbs[lane].grown(extra * tolerance::AABB_MARGIN);
    }
    fitted
}
