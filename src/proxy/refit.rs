//! Transforms local proxies into world space, four at a time. Every collider comes through here, whatever its shape and
//! offset, and whichever call placed it.
//!
//! One kernel, [`transform`], applies a scale, a rotation and a translation. A collider with a shear or an offset
//! rotation first has that baked into its local proxy. No lane depends on another, so a result never depends on the batch.

use super::local::{Kind, LocalProxy};
use super::{Class, Proxy};
use crate::shape::LocalShape;
use crate::math::{Aabb, Linear, Pose, Rotation4, Vec3x4, tolerance};
use glam::{Mat3A, Quat, Vec3, Vec3A, Vec3Swizzles};
use std::hint::select_unpredictable;
use wide::{f32x4, i32x4};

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

/// What the refit reads of a collider.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub proxy: &'a LocalProxy,
    pub pose: &'a Pose,
    /// Read only if the collider has an offset rotation or a shear.
    pub shape: &'a LocalShape,
}

/// One lane of the kernel's input.
#[derive(Clone, Copy)]
struct Lane<'a> {
    proxy: &'a LocalProxy,
    position: &'a Vec3,
    rotation: &'a [f32; 4],
    scale: &'a Vec3,
}

/// A local proxy that already has its scale, and the rest of its pose.
#[derive(Clone, Copy)]
struct Baked {
    proxy: LocalProxy,
    position: Vec3,
    rotation: [f32; 4],
}

/// Without a rotation, a centre is rounded fewer times, and needs only this share of a lever's tolerance.
const UNROTATED_SHARE: f32 = tolerance::COORDINATE / tolerance::LEVER;
static NO_ROTATION: [f32; 4] = Quat::IDENTITY.to_array();

#[inline(always)]
pub fn refit(colliders: [Source; 4]) -> [Fit; 4] {
    let [a, b, c, d] = colliders;
    match [Lane::of(a), Lane::of(b), Lane::of(c), Lane::of(d)] {
        [Some(a), Some(b), Some(c), Some(d)] => transform(&[a, b, c, d]),
        _ => bake_and_transform(colliders),
    }
}

impl<'a> Lane<'a> {
    /// None if the collider must be baked first.
    #[inline(always)]
    fn of(Source { proxy, pose, .. }: Source<'a>) -> Option<Self> {
        let (Linear::Orthogonal { rotation, scale }, false) = (&pose.linear, proxy.has_offset_rotation) else {
            return None;
        };
        let rotation = select_unpredictable(proxy.kind == Kind::AxisAligned, &NO_ROTATION, rotation);
        Some(Self { proxy, position: &pose.position, rotation, scale })
    }
}

impl Baked {
    fn lane(&self) -> Lane<'_> {
        Lane { proxy: &self.proxy, position: &self.position, rotation: &self.rotation, scale: &Vec3::ONE }
    }
}

/// The kernel. It has no branch on the kind, which would be mispredicted in a world of mixed shapes.
#[inline(never)]
fn transform(lanes: &[Lane; 4]) -> [Fit; 4] {
    let [a, b, c, d] = lanes;
    let vectors = |field: fn(&Lane) -> Vec3| Vec3x4::gather([field(a), field(b), field(c), field(d)]);
    let numbers = |field: fn(&Lane) -> f32| f32x4::from_array([field(a), field(b), field(c), field(d)]);

    let kinds = i32x4::from_array([a, b, c, d].map(|lane| lane.proxy.kind as i32));
    let is = |kind: Kind| bytemuck::cast::<_, f32x4>(kinds.simd_eq(i32x4::splat(kind as i32)));

    let scale = vectors(|lane| *lane.scale);
    let size = scale.abs();
    let across = size.x.fast_max(size.z);
    let radius = numbers(|lane| lane.proxy.radius) * across.fast_max(size.y & is(Kind::Sphere));
    let round = across & is(Kind::Cylinder);
    let half = vectors(|lane| lane.proxy.half).times(Vec3x4::new(size.x.fast_max(round), size.y, size.z.fast_max(round)));

    let quaternions = [(*a.rotation).into(), (*b.rotation).into(), (*c.rotation).into(), (*d.rotation).into()];
    let (rotation, position) = (Rotation4::new(quaternions), vectors(|lane| *lane.position));
    let centre = position + rotation.apply(vectors(|lane| lane.proxy.centre).times(scale));

    let is_unrotated = Vec3x4::split(quaternions).0.abs().all_le(Vec3x4::splat(Vec3A::ZERO));
    let lever_share = is_unrotated.select(f32x4::splat(UNROTATED_SHARE), f32x4::ONE);
    let lever = vectors(|lane| lane.proxy.lever).times(size) * lever_share;
    let error = rotation.lever_tolerance(half + lever) + radius * tolerance::LEVER;
    let tolerance = position.abs() * f32x4::splat(tolerance::POSITION) + error + f32x4::splat(tolerance::LEAST);
    let extent = rotation.abs().apply(half) + radius + tolerance * f32x4::splat(tolerance::AABB_MARGIN);

    let (centres, halves, tolerances, extents) = (centre.join(radius), half.rows(), tolerance.rows(), extent.rows());
    let fit = |lane: usize| Fit {
        proxy: Proxy {
            centre_and_radius: centres[lane],
            rotation: Quat::from_vec4(quaternions[lane]),
            half: halves[lane],
            tolerance: tolerances[lane],
        },
        aabb: Aabb::around(Vec3A::from_vec4(centres[lane]), extents[lane]),
        class: lanes[lane].proxy.class,
        is_exact: lanes[lane].proxy.is_exact,
    };
    [fit(0), fit(1), fit(2), fit(3)]
}

#[inline(never)]
fn bake_and_transform(colliders: [Source; 4]) -> [Fit; 4] {
    let baked = colliders.map(|collider| Lane::of(collider).ok_or_else(|| bake(collider)));
    let mut fits = transform(&baked.each_ref().map(|lane| lane.as_ref().map_or_else(Baked::lane, |lane| *lane)));

    let aligned: [_; 4] = std::array::from_fn(|lane| align_with_shape(colliders[lane], &fits[lane].proxy));
    let Some(filler) = aligned.iter().flatten().next() else { return fits };
    let refits = transform(&aligned.each_ref().map(|baked| baked.as_ref().unwrap_or(filler).lane()));
    for lane in (0..4).filter(|&lane| aligned[lane].is_some()) {
        // The first fit's tolerance covers the offset and both rotations, and the second's covers their product.
        let (mut fit, first) = (refits[lane], fits[lane].proxy.tolerance);
        let extra = (first - fit.proxy.tolerance).max(Vec3A::ZERO);
        (fit.proxy.tolerance, fit.aabb) = (fit.proxy.tolerance + extra, fit.aabb.grown(extra * tolerance::AABB_MARGIN));
        fits[lane] = fit;
    }
    fits
}

/// Applies the offset rotation, and the pose's scale or shear. The box bounds the shape along the collider's axes.
fn bake(Source { proxy, pose, shape }: Source) -> Baked {
    let LocalProxy { centre, radius, half, lever, kind, class, .. } = *proxy;
    let (rotation, stretch) = match kind {
        Kind::AxisAligned => (Quat::IDENTITY, Mat3A::from_diagonal(pose.scale())),
        Kind::Oriented | Kind::Sphere | Kind::Capsule | Kind::Cylinder => {
            let (rotation, stretch) = pose.rotation_and_stretch();
            (rotation, stretch.into())
        }
    };
    let axes = stretch * *shape.offset_axes();
    let across = || length(axes.x_axis).max(length(axes.z_axis));
    let (half, radius) = match kind {
        Kind::Oriented | Kind::AxisAligned => (axes.abs() * Vec3A::from(half), 0.0),
        Kind::Sphere => (Vec3A::ZERO, radius * pose.scale().abs().max_element()),
        Kind::Capsule => (axes.y_axis.abs() * half.y, radius * across()),
        Kind::Cylinder => (axes.y_axis.abs() * half.y + disc_extent(axes.y_axis) * (half.x * across()), 0.0),
    };
    let class = if kind == Kind::Oriented && class == Class::Box { Class::General } else { class };
    // The kernel shortens the lever of a lane with no rotation, but `stretch` rounds as often as a rotation does.
    let gain = if rotation.xyz() == Vec3::ZERO { 1.0 / UNROTATED_SHARE } else { 1.0 };
    let proxy = LocalProxy { lever: stretch.abs() * lever * gain, ..LocalProxy::oriented(stretch * centre, half.into(), radius, class) };
    Baked { proxy, position: pose.position, rotation: rotation.into() }
}

/// Where a pose and an offset rotation make one rotation, the proxy can take that instead of the pose's own. The proxy of
/// a box is then exact again, and that of any other shape is tighter. `fitted` gives the centre and the radius.
fn align_with_shape(Source { proxy, pose, shape }: Source, fitted: &Proxy) -> Option<Baked> {
    if !proxy.has_offset_rotation || matches!(proxy.kind, Kind::AxisAligned | Kind::Sphere) {
        return None;
    }
    let (rotation, half) = (pose.combined_rotation(shape.offset_rotation())?.into(), proxy.half * pose.scale().abs());
    let proxy = LocalProxy::oriented(Vec3::ZERO, half, fitted.centre_and_radius.w, proxy.class);
    Some(Baked { proxy, position: fitted.centre(), rotation })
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
