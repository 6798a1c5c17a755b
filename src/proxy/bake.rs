//! Turns a collider with a shear or an offset rotation into a local proxy and a pose that the refit's kernel can take.

use super::local::{Kind, LocalProxy};
use super::refit::UNROTATED_SHARE;
use super::{Class, Proxy};
use crate::math::{Linear, Pose};
use crate::shape::LocalShape;
use glam::{Mat3A, Quat, Vec3, Vec3A, Vec3Swizzles};

/// Applies the offset rotation, and the pose's scale or shear. The box bounds the shape along the collider's axes.
/// None if the collider has neither an offset rotation nor a shear.
pub fn bake(proxy: &LocalProxy, pose: &Pose, shape: &LocalShape) -> Option<(LocalProxy, Pose)> {
    if !proxy.has_offset_rotation && matches!(pose.linear, Linear::Orthogonal { .. }) {
        return None;
    }
    let LocalProxy { centre, radius, half, lever, kind, class, .. } = *proxy;
    let (rotation, stretch) = match kind {
        Kind::AxisAligned => (Quat::IDENTITY, Mat3A::from_diagonal(pose.scale())),
        Kind::Oriented
        | Kind::Trimmed
        | Kind::Sphere
        | Kind::Capsule
        | Kind::Cylinder
        | Kind::Rounded
        | Kind::RoundedCylinder
        | Kind::Compound
        | Kind::SolidTerrain => {
            let (rotation, stretch) = pose.rotation_and_stretch();
            (rotation, stretch.into())
        }
    };
    let axes = if proxy.has_offset_rotation { stretch * *shape.offset_axes() } else { stretch };
    let across = || length(axes.x_axis).max(length(axes.z_axis));
    let rounding = radius * pose.scale().abs().max_element();
    let (half, radius) = match kind {
        Kind::Oriented | Kind::Trimmed | Kind::AxisAligned | Kind::SolidTerrain => {
            (axes.abs() * Vec3A::from(half), 0.0)
        }
        Kind::Sphere | Kind::Rounded | Kind::Compound => (axes.abs() * Vec3A::from(half), rounding),
        Kind::Capsule => (axes.y_axis.abs() * half.y, radius * across()),
        Kind::Cylinder | Kind::RoundedCylinder => {
            (axes.y_axis.abs() * half.y + disc_extent(axes.y_axis) * (half.x * across()), rounding)
        }
    };
    let keeps_class = matches!(kind, Kind::Sphere | Kind::AxisAligned) || class == Class::Unbounded;
    let class = if keeps_class { class } else { Class::General };
    // The kernel shortens the lever of a lane with no rotation, but `stretch` rounds as often as a rotation does.
    let gain = if rotation.xyz() == Vec3::ZERO { 1.0 / UNROTATED_SHARE } else { 1.0 };
    let proxy = LocalProxy {
        lever: stretch.abs() * lever * gain,
        ..LocalProxy::oriented(stretch * centre, half.into(), radius, class)
    };
    Some((proxy, unscaled(pose.position, rotation)))
}

/// Where a pose and an offset rotation make one rotation, the proxy can take that instead of the pose's own. The proxy
/// of a box or a capsule is then exact again, and that of any other shape is tighter. `fitted` gives the centre and the
/// radius.
pub fn align_with_shape(
    proxy: &LocalProxy,
    pose: &Pose,
    shape: &LocalShape,
    fitted: &Proxy,
) -> Option<(LocalProxy, Pose)> {
    let (rotation, half) = (pose.combined_rotation(shape.offset_rotation())?, proxy.half * pose.scale().abs());
    let proxy = LocalProxy::oriented(Vec3::ZERO, half, fitted.centre_and_radius.w, proxy.class);
    Some((proxy, unscaled(fitted.centre(), rotation)))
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

fn unscaled(position: Vec3, rotation: Quat) -> Pose {
    Pose { position, linear: Linear::Orthogonal { rotation: rotation.into(), scale: Vec3::ONE } }
}
