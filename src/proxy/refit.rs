//! Takes local proxies into the world, four at a time. Every collider comes through here, whatever its shape and offset,
//! and whichever call placed it.
//!
//! The refit has two stages. [`scale`] applies the pose's scale or shear to one proxy, and [`rotate_and_translate`]
//! applies the rest of the pose to four. No lane depends on another, so a result never depends on the batch.

use super::local::{Kind, LocalProxy};
use super::{Class, LocalShape, Proxy};
use crate::math::{Aabb, Linear, Pose, Rotation4, Vec3x4, tolerance};
use glam::{Mat3A, Quat, Vec3, Vec3A, Vec3Swizzles};

/// What the refit derives for a collider.
#[derive(Clone, Copy)]
pub struct Fit {
    pub proxy: Proxy,
    /// Holds the proxy with a margin of tolerances. It means nothing for an unbounded shape.
    pub aabb: Aabb,
    pub class: Class,
    /// Whether the proxy is the shape itself, with no rounded offset. The exact tests then need nothing else.
    pub is_exact: bool,
}

/// A proxy that has its scale, and has yet to be rotated and translated.
#[derive(Clone, Copy)]
struct Scaled {
    position: Vec3A,
    rotation: Quat,
    centre: Vec3A,
    half: Vec3A,
    radius: f32,
    /// See [`LocalShape::lever`].
    lever: Vec3A,
    class: Class,
    is_exact: bool,
}

#[inline(always)]
pub fn refit(colliders: [(&LocalShape, &Pose); 4]) -> [Fit; 4] {
    let [a, b, c, d] = colliders;
    let mut fits = rotate_and_translate(&[scale(a.0, a.1), scale(b.0, b.1), scale(c.0, c.1), scale(d.0, d.1)]);
    if colliders.iter().any(|(local, _)| local.offset_rotation.is_some()) {
        follow_offset_rotations(colliders, &mut fits);
    }
    fits
}

/// For each [`Kind`], 1 on the axes that share the largest of their scales.
static ROUND_AXES: [Vec3A; 5] =
    [Vec3A::ZERO, Vec3A::ZERO, Vec3A::ONE, Vec3A::new(1.0, 0.0, 1.0), Vec3A::new(1.0, 0.0, 1.0)];
/// For each [`Kind`], a factor for the x, y and z of the pose's quaternion.
static FOLLOWS_ROTATION: [f32; 5] = [1.0, 0.0, 1.0, 1.0, 1.0];

/// It has no branch on the kind, which would be mispredicted in a world of mixed shapes.
#[inline(always)]
fn scale(local: &LocalShape, pose: &Pose) -> Scaled {
    let (Linear::Orthogonal { rotation, scale }, None) = (&pose.linear, &local.offset_rotation) else {
        return stretch(local, pose);
    };
    let LocalProxy { centre, radius, half, kind, class, is_centred_primitive } = local.proxy;
    let (scale, round_axes) = (Vec3A::from(*scale), ROUND_AXES[kind as usize]);
    let size = scale.abs();
    let largest = (size * round_axes).max_element();
    let follows = FOLLOWS_ROTATION[kind as usize];
    let rotation = Quat::from_array(*rotation) * follows + Quat::IDENTITY * (1.0 - follows);
    // Without a rotation, the centre is rounded fewer times.
    let lever_share = if rotation == Quat::IDENTITY { tolerance::COORDINATE / tolerance::LEVER } else { 1.0 };
    Scaled {
        position: pose.position.into(),
        rotation,
        centre: Vec3A::from(centre) * scale,
        half: Vec3A::from(half) * size.max(round_axes * largest),
        radius: radius * largest,
        lever: local.lever() * size * lever_share,
        class,
        is_exact: is_centred_primitive,
    }
}

/// The general form of [`scale`], for a shear or an offset rotation. Its box bounds the shape along the collider's axes.
#[inline(never)]
fn stretch(local: &LocalShape, pose: &Pose) -> Scaled {
    let LocalProxy { centre, radius, half, kind, class, .. } = local.proxy;
    let (rotation, stretch) = match kind {
        Kind::AxisAligned => (Quat::IDENTITY, Mat3A::from_diagonal(pose.scale())),
        Kind::Oriented | Kind::Sphere | Kind::Capsule | Kind::Cylinder => {
            let (rotation, stretch) = pose.rotation_and_stretch();
            (rotation, stretch.into())
        }
    };
    let (axes, lever) = match &local.offset_rotation {
        Some(offset) => (stretch * offset.axes, offset.lever),
        None => (stretch, local.lever()),
    };
    let across = || length(axes.x_axis).max(length(axes.z_axis));
    let (half, radius) = match kind {
        Kind::Oriented | Kind::AxisAligned => (axes.abs() * Vec3A::from(half), 0.0),
        Kind::Sphere => (Vec3A::ZERO, radius * pose.scale().abs().max_element()),
        Kind::Capsule => (axes.y_axis.abs() * half.y, radius * across()),
        Kind::Cylinder => (axes.y_axis.abs() * half.y + disc_extent(axes.y_axis) * (half.x * across()), 0.0),
    };
    Scaled {
        position: pose.position.into(),
        rotation,
        centre: stretch * Vec3A::from(centre),
        half,
        radius,
        lever: stretch.abs() * lever,
        class: if kind == Kind::Oriented && class == Class::Box { Class::General } else { class },
        is_exact: false,
    }
}

/// In float64, where the square of a tiny scale does not underflow.
fn length(vector: Vec3A) -> f32 {
    vector.as_dvec3().length() as f32
}

/// The half extents of a unit disc with this normal. With no normal, the disc may face any way.
fn disc_extent(normal: Vec3A) -> Vec3A {
    let Some(normal) = normal.as_dvec3().try_normalize() else { return Vec3A::ONE };
    let squares = normal * normal;
    (squares.yzx() + squares.zxy()).map(f64::sqrt).as_vec3a()
}

#[inline(always)]
fn rotate_and_translate(scaled: &[Scaled; 4]) -> [Fit; 4] {
    let [a, b, c, d] = scaled;
    let rotation = Rotation4::new([a.rotation.into(), b.rotation.into(), c.rotation.into(), d.rotation.into()]);
    let half = Vec3x4::from_rows([a.half, b.half, c.half, d.half]);
    let centres = rotation.apply(Vec3x4::from_rows([a.centre, b.centre, c.centre, d.centre])).rows();
    let extents = rotation.abs().apply(half).rows();
    let errors = rotation.lever_tolerance(half + Vec3x4::from_rows([a.lever, b.lever, c.lever, d.lever])).rows();
    let fit = |lane: usize| {
        let Scaled { position, rotation, half, radius, class, is_exact, .. } = scaled[lane];
        let error = errors[lane] + radius * tolerance::LEVER;
        let tolerance = position.abs() * tolerance::POSITION + error + tolerance::LEAST;
        let centre = position + centres[lane];
        let aabb = Aabb::around(centre, extents[lane] + radius + tolerance * tolerance::AABB_MARGIN);
        Fit {
            proxy: Proxy { centre_and_radius: centre.extend(radius), rotation, half, tolerance },
            aabb,
            class,
            is_exact,
        }
    };
    [fit(0), fit(1), fit(2), fit(3)]
}

/// Where a pose and an offset rotation make one rotation, it turns the proxy to that. The proxy of a box is then exact
/// again, and that of any other shape is tighter.
#[inline(never)]
fn follow_offset_rotations(colliders: [(&LocalShape, &Pose); 4], fits: &mut [Fit; 4]) {
    let turned: [Option<Scaled>; 4] = std::array::from_fn(|lane| {
        let ((local, pose), Proxy { centre_and_radius, .. }) = (colliders[lane], fits[lane].proxy);
        let is_oriented = !matches!(local.proxy.kind, Kind::AxisAligned | Kind::Sphere);
        let offset = local.offset_rotation.as_ref().filter(|_| is_oriented)?;
        Some(Scaled {
            position: Vec3A::from_vec4(centre_and_radius),
            rotation: pose.combined_rotation(offset.rotation)?,
            centre: Vec3A::ZERO,
            half: Vec3A::from(local.proxy.half * Vec3::abs(pose.scale())),
            radius: centre_and_radius.w,
            lever: Vec3A::ZERO,
            class: local.proxy.class,
            is_exact: false,
        })
    });
    let Some(filler) = turned.iter().flatten().next() else { return };
    let refits = rotate_and_translate(&turned.map(|scaled| scaled.unwrap_or(*filler)));
    for lane in (0..4).filter(|&lane| turned[lane].is_some()) {
        // The first fit's tolerance covers the offset and both rotations, and the second's covers their product.
        let (mut fit, first) = (refits[lane], fits[lane].proxy.tolerance);
        let extra = (first - fit.proxy.tolerance).max(Vec3A::ZERO);
        (fit.proxy.tolerance, fit.aabb) = (fit.proxy.tolerance + extra, fit.aabb.grown(extra * tolerance::AABB_MARGIN));
        fits[lane] = fit;
    }
}
