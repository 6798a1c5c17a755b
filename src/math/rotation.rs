//! Converts quaternions to rotation matrices.
//!
//! Both conversions write the diagonal as a difference of two sums of squares and divide by the squared length. A
//! quarter turn then has exact zeros where the usual `1 - 2(y² + z²)` leaves 1e-7, which would tilt a huge floor.

use super::{Vec3x4, tolerance};
use glam::{DMat3, DQuat, DVec3, Quat, Vec3A, Vec4};
use wide::f32x4;

pub fn axes_of(rotation: DQuat) -> DMat3 {
    let [x, y, z, w] = rotation.to_array();
    let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
    DMat3::from_cols(
        DVec3::new((ww + xx) - (yy + zz), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)),
        DVec3::new(2.0 * (x * y - w * z), (ww + yy) - (xx + zz), 2.0 * (y * z + w * x)),
        DVec3::new(2.0 * (x * z + w * y), 2.0 * (y * z - w * x), (ww + zz) - (xx + yy)),
    ) / ((ww + xx) + (yy + zz))
}

pub fn rotate(rotation: Quat, vector: DVec3) -> DVec3 {
    if rotation == Quat::IDENTITY { vector } else { axes_of(rotation.as_dquat()) * vector }
}

/// Four rotation matrices, by columns.
#[derive(Clone, Copy)]
pub struct Rotation4(pub [Vec3x4; 3]);

impl Rotation4 {
    #[inline(always)]
    pub fn new(quaternions: [Vec4; 4]) -> Self {
        Self::from_components(Vec3x4::split(quaternions))
    }

    #[inline(always)]
    pub fn from_components((Vec3x4 { x, y, z }, w): (Vec3x4, f32x4)) -> Self {
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let once = f32x4::ONE / ((ww + xx) + (yy + zz));
        let twice = once + once;
        Self([
            Vec3x4::new(((ww + xx) - (yy + zz)) * once, (x * y + w * z) * twice, (x * z - w * y) * twice),
            Vec3x4::new((x * y - w * z) * twice, ((ww + yy) - (xx + zz)) * once, (y * z + w * x) * twice),
            Vec3x4::new((x * z + w * y) * twice, (y * z - w * x) * twice, ((ww + zz) - (xx + yy)) * once),
        ])
    }

    #[inline(always)]
    pub fn abs(&self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    #[inline(always)]
    pub fn apply(&self, local: Vec3x4) -> Vec3x4 {
        self.0[0] * local.x + self.0[1] * local.y + self.0[2] * local.z
    }

    #[inline(always)]
    pub fn apply_transpose(&self, world: Vec3x4) -> Vec3x4 {
        Vec3x4::new(self.0[0].dot(world), self.0[1].dot(world), self.0[2].dot(world))
    }

    /// An upper bound, on each world axis, on the error of rotating a local vector with the absolute
    /// components `extent`.
    #[inline(always)]
    pub fn lever_tolerance(&self, extent: Vec3x4) -> Vec3x4 {
        let Self([x, y, z]) = self.abs();
        let lever = f32x4::splat(tolerance::LEVER);
        // An entry's error is proportional to the terms that were summed to make it. Entries (i, j) and (j, i) are the
        // sum and the difference of the same two terms, so the larger of them gives the size of those terms.
        let (xy, xz, yz) = (x.y.fast_max(y.x) * lever, x.z.fast_max(z.x) * lever, y.z.fast_max(z.y) * lever);
        // If a local axis almost lies along a world axis, the two small entries of that row are treated as rounded
        // zeros, whose error is at most their own size. That keeps a level floor exact, however wide it is.
        let second_largest = x.min(y).max(x.max(y).min(z));
        let error = |column: Vec3x4, limit: Vec3x4| (column + second_largest + second_largest).min(limit);
        let errors = [
            error(x, Vec3x4::new(lever, xy, xz)),
            error(y, Vec3x4::new(xy, lever, yz)),
            error(z, Vec3x4::new(xz, yz, lever)),
        ];
        Self(errors).apply(extent)
    }
}

/// [`Rotation4::lever_tolerance`] for one rotation.
pub fn rotation_tolerance(rotation: Quat, extent: Vec3A) -> Vec3A {
    Rotation4::new([rotation.into(); 4]).lever_tolerance(Vec3x4::splat(extent)).rows()[0]
}
