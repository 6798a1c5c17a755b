//! Four vectors side by side, for kernels that treat four colliders at once.

use glam::{Vec3A, Vec4};
use std::ops::{Add, Mul, Neg, Sub};
use wide::f32x4;

/// A list in fours. The last four repeats its final item where the list falls short.
#[inline(always)]
pub fn quads<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 4]> {
    (0..items.len().div_ceil(4)).map(
        #[inline(always)]
        |quad| {
            let place = |lane: usize| (4 * quad + lane).min(items.len() - 1);
            [items[place(0)], items[place(1)], items[place(2)], items[place(3)]]
        },
    )
}

/// Limits four numbers to the range from `low` to `high`. NaN gives `low`, on every platform.
#[inline(always)]
pub fn clamp_lanes(numbers: f32x4, low: f32x4, high: f32x4) -> f32x4 {
    numbers.simd_gt(low).select(numbers.fast_min(high), low)
}

/// One number of each of four items, as it is stored. The alignment of an `f32x4` would pad the structs that hold it.
pub type Row = [f32; 4];

/// One lane of the first `N` rows.
#[inline(always)]
pub fn read_lane<const N: usize>(rows: &[Row], lane: usize) -> [f32; N] {
    let mut numbers = [0.0; N];
    (0..N).for_each(|row| numbers[row] = rows[row][lane]);
    numbers
}

/// Returns whether any bit has changed.
#[inline(always)]
pub fn write_lane<const N: usize>(rows: &mut [Row], lane: usize, numbers: [f32; N]) -> bool {
    let write = |row: usize| std::mem::replace(&mut rows[row][lane], numbers[row]).to_bits() ^ numbers[row].to_bits();
    (0..N).map(write).fold(0, |all, bits| all | bits) != 0
}

/// Several vectors in structure-of-arrays form. `T` is a SIMD type with one lane for each vector.
#[derive(Clone, Copy)]
pub struct WideVec3<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

pub type Vec3x4 = WideVec3<f32x4>;

impl<T> WideVec3<T> {
    #[inline(always)]
    pub fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> WideVec3<T> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl Vec3x4 {
    #[inline(always)]
    pub fn splat(vector: Vec3A) -> Self {
        Self::new(f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z))
    }

    /// The x, y and z of four rows, and their w.
    #[inline(always)]
    pub fn split([a, b, c, d]: [Vec4; 4]) -> (Self, f32x4) {
        let row = |vector: Vec4| f32x4::from_array(vector.to_array());
        let [x, y, z, w] = f32x4::transpose([row(a), row(b), row(c), row(d)]);
        (Self::new(x, y, z), w)
    }

    #[inline(always)]
    pub fn from_rows([a, b, c, d]: [Vec3A; 4]) -> Self {
        Self::split([a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)]).0
    }

    /// Like [`Self::from_rows`], for vectors that are not padded to 16 bytes.
    #[inline(always)]
    pub fn gather([a, b, c, d]: &[[f32; 3]; 4]) -> Self {
        let axis = |axis: usize| f32x4::from_array([a[axis], b[axis], c[axis], d[axis]]);
        Self::new(axis(0), axis(1), axis(2))
    }

    /// Reads the first three rows.
    #[inline(always)]
    pub fn load(rows: &[Row]) -> Self {
        Self::new(rows[0].into(), rows[1].into(), rows[2].into())
    }

    /// A mask of the lanes that are zero on every axis.
    #[inline(always)]
    pub fn is_zero(self) -> f32x4 {
        (self.x | self.y | self.z).simd_eq(f32x4::ZERO)
    }

    /// The inverse of [`Self::split`].
    #[inline(always)]
    pub fn join(self, w: f32x4) -> [Vec4; 4] {
        let row = |lanes: f32x4| Vec4::from_array(lanes.to_array());
        let [a, b, c, d] = f32x4::transpose([self.x, self.y, self.z, w]);
        [row(a), row(b), row(c), row(d)]
    }

    #[inline(always)]
    pub fn rows(self) -> [Vec3A; 4] {
        let [a, b, c, d] = self.join(self.z);
        [Vec3A::from_vec4(a), Vec3A::from_vec4(b), Vec3A::from_vec4(c), Vec3A::from_vec4(d)]
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32x4; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.fast_min(other.x), self.y.fast_min(other.y), self.z.fast_min(other.z))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.fast_max(other.x), self.y.fast_max(other.y), self.z.fast_max(other.z))
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    #[inline(always)]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    /// Takes `yes` in the lanes of the mask, and `no` in the others.
    #[inline(always)]
    pub fn select(mask: f32x4, yes: Self, no: Self) -> Self {
        Self::new(mask.select(yes.x, no.x), mask.select(yes.y, no.y), mask.select(yes.z, no.z))
    }

    /// Limits each component to the range from `-limit` to `limit`.
    #[inline(always)]
    pub fn clamp_to(self, limit: Self) -> Self {
        self.min(limit).max(-limit)
    }

    #[inline(always)]
    pub fn sum(self) -> f32x4 {
        self.x + self.y + self.z
    }

    /// A mask of the lanes in which no component exceeds `other`'s.
    #[inline(always)]
    pub fn all_le(self, other: Self) -> f32x4 {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Neg for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl Add<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, amount: f32x4) -> Self {
        self + Self::new(amount, amount, amount)
    }
}

impl<T: Sub<Output = T>> Sub for WideVec3<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Copy + Mul<Output = T>> Mul<T> for WideVec3<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
