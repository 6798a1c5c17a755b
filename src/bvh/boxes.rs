//! Four AABBs in SIMD lanes, and the tests that a traversal runs on them.

use crate::math::{Aabb, Vec3x4, tolerance};
use glam::{Affine3A, Vec3A, Vec4};
use wide::f32x4;

/// The minimum x, y and z of each box, then the maximum.
#[derive(Clone, Copy)]
pub struct Aabb4([f32x4; 6]);

/// An index into an [`Aabb4`] that needs no bounds check.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Side {
    MinX,
    MinY,
    MinZ,
    MaxX,
    MaxY,
    MaxZ,
}

impl Aabb4 {
    pub fn empty() -> Self {
        let (low, high) = (f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY));
        Self([low, low, low, high, high, high])
    }

    #[inline(always)]
    pub fn of([a, b, c, d]: [&Aabb; 4]) -> Self {
        Self::between(Vec3x4::from_rows([a.min, b.min, c.min, d.min]), Vec3x4::from_rows([a.max, b.max, c.max, d.max]))
    }

    #[inline(always)]
    pub fn between(min: Vec3x4, max: Vec3x4) -> Self {
        Self([min.x, min.y, min.z, max.x, max.y, max.z])
    }

    /// The boxes that are not in the mask are empty.
    #[inline(always)]
    pub fn masked(mask: f32x4, min: Vec3x4, max: Vec3x4) -> Self {
        let (low, high) = (Vec3x4::splat(Vec3A::INFINITY), Vec3x4::splat(Vec3A::NEG_INFINITY));
        Self::between(Vec3x4::select(mask, min, low), Vec3x4::select(mask, max, high))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, Aabb { min, max }: &Aabb) {
        for (side, value) in self.0.iter_mut().zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
            side.as_mut_array()[lane] = value;
        }
    }

    #[inline]
    pub fn lanes(&self) -> [Aabb; 4] {
        let (min, max) = self.corners();
        let (min, max) = (min.rows(), max.rows());
        std::array::from_fn(|lane| Aabb { min: min[lane], max: max[lane] })
    }

    /// A mask of the boxes that are not empty.
    #[inline]
    pub fn occupied(&self) -> f32x4 {
        self.0[0].simd_le(self.0[3])
    }

    #[inline]
    pub fn union(&self) -> Aabb {
        let [a, b, c, d] = self.lanes();
        a.union(&b).union(&c.union(&d))
    }

    /// Half the surface area of each box. It is 0 for an empty one.
    #[inline]
    pub fn half_areas(&self) -> f32x4 {
        let (min, max) = self.corners();
        let Vec3x4 { x, y, z } = (max - min).max(Vec3x4::splat(Vec3A::ZERO));
        x * y + y * z + z * x
    }

    /// For each box, the sum of its largest coordinates on the three axes.
    #[inline]
    pub fn magnitudes(&self) -> f32x4 {
        let (min, max) = self.corners();
        min.abs().max(max.abs()).sum()
    }

    /// A mask of the boxes that overlap `aabb`.
    #[inline]
    pub fn overlapping(&self, aabb: &Aabb) -> f32x4 {
        let (min, max) = self.corners();
        min.all_le(Vec3x4::splat(aabb.max)) & Vec3x4::splat(aabb.min).all_le(max)
    }

    /// The gap along each axis is multiplied by its scale.
    #[inline]
    pub fn distances_to(&self, aabb: &Aabb, scales: Vec3A) -> f32x4 {
        let (min, max) = self.corners();
        let gap = (min - Vec3x4::splat(aabb.max)).max(Vec3x4::splat(aabb.min) - max);
        let gap = gap.max(Vec3x4::splat(Vec3A::ZERO)).times(Vec3x4::splat(scales));
        gap.dot(gap).sqrt()
    }

    /// The least and the greatest dot product of a vector with a point of each box.
    #[inline]
    pub fn extents_along(&self, vector: Vec3x4) -> (f32x4, f32x4) {
        let (min, max) = self.corners();
        let (from, to) = (min.times(vector), max.times(vector));
        (from.min(to).sum(), from.max(to).sum())
    }

    /// The lane and the box whose area would grow least if it had to hold `aabb`, counting some of its present area, so
    /// that the smaller of two boxes wins a tie.
    pub fn least_enlarged_by(&self, aabb: &Aabb) -> (usize, Aabb) {
        let half_area = |size: Vec3x4| size.x * size.y + size.y * size.z + size.z * size.x;
        let (min, max) = self.corners();
        let joined = half_area(max.max(Vec3x4::splat(aabb.max)) - min.min(Vec3x4::splat(aabb.min)));
        let costs = self.occupied().select(joined - half_area(max - min) * 0.99, f32x4::splat(f32::INFINITY));
        let lane = Vec4::from_array(costs.to_array()).min_position();
        (lane, self.lanes()[lane])
    }

    pub fn transformed(&self, frame: &Affine3A, margin: Vec3A) -> Self {
        let (min, max) = self.corners();
        let (mut low, mut high) =
            (Vec3x4::splat(frame.translation - margin), Vec3x4::splat(frame.translation + margin));
        for (axis, (min, max)) in min.to_array().into_iter().zip(max.to_array()).enumerate() {
            let column = Vec3x4::splat(frame.matrix3.col(axis));
            let (from, to) = (column * min, column * max);
            (low, high) = (low + from.min(to), high + from.max(to));
        }
        Self([low.x, low.y, low.z, high.x, high.y, high.z])
    }

    #[inline(always)]
    pub fn entry_distances(&self, ray: &BvhRay) -> f32x4 {
        let sides = |[x, y, z]: [Side; 3]| Vec3x4::new(self.0[x as usize], self.0[y as usize], self.0[z as usize]);
        let near = (sides(ray.near_sides) - Vec3x4::splat(ray.near_origin)).times(Vec3x4::splat(ray.near_inverse));
        let far = (sides(ray.far_sides) - Vec3x4::splat(ray.far_origin)).times(Vec3x4::splat(ray.far_inverse));
        let enter = f32x4::ZERO.fast_max(near.x).fast_max(near.y).fast_max(near.z);
        let leave = f32x4::splat(f32::MAX).fast_min(far.x).fast_min(far.y).fast_min(far.z);
        enter.fast_max(leave.simd_lt(enter) & f32x4::splat(f32::INFINITY))
    }

    /// Zero for each box that passes a test, and infinity for the others.
    pub fn passing(&self, test: &dyn Fn(&Aabb) -> bool) -> f32x4 {
        let mut distances = [f32::INFINITY; 4];
        for (distance, aabb) in distances.iter_mut().zip(&self.lanes()) {
            if (aabb.max - aabb.min).is_finite() && test(aabb) {
                *distance = 0.0;
            }
        }
        distances.into()
    }

    #[inline]
    fn corners(&self) -> (Vec3x4, Vec3x4) {
        let [min_x, min_y, min_z, max_x, max_y, max_z] = self.0;
        (Vec3x4::new(min_x, min_y, min_z), Vec3x4::new(max_x, max_y, max_z))
    }
}

/// A float32 ray for the slab test, thickened so that it hits every AABB that the exact ray hits.
///
/// A NaN arises only where the thickened ray runs exactly along a face, which the exact ray then misses.
pub struct BvhRay {
    /// The sides by which the ray enters and leaves a box, on each axis.
    near_sides: [Side; 3],
    far_sides: [Side; 3],
    near_origin: Vec3A,
    far_origin: Vec3A,
    /// The reciprocal of the direction. The near one is scaled down, so that entry distances are never too large.
    near_inverse: Vec3A,
    far_inverse: Vec3A,
}

impl BvhRay {
    /// `start` must contain the moving point or shape, with a margin for rounding.
    #[inline(always)]
    pub fn new(start: &Aabb, direction: Vec3A) -> Self {
        let signs = direction.is_negative_bitmask() as usize;
        let sides = |signs: usize| {
            [
                [Side::MinX, Side::MaxX][signs & 1],
                [Side::MinY, Side::MaxY][signs >> 1 & 1],
                [Side::MinZ, Side::MaxZ][signs >> 2 & 1],
            ]
        };
        let inverse = direction.recip();
        let ascends = inverse.cmpgt(Vec3A::ZERO);
        Self {
            near_sides: sides(signs),
            far_sides: sides(!signs),
            near_origin: Vec3A::select(ascends, start.max, start.min),
            far_origin: Vec3A::select(ascends, start.min, start.max),
            near_inverse: inverse * (1.0 / tolerance::TRAVERSAL_SCALE),
            far_inverse: inverse,
        }
    }
}
