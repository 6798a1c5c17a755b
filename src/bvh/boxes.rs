//! Four AABBs in SIMD lanes, and the tests that a traversal runs on them.

use crate::math::{Aabb, Vec3x4, tolerance};
use glam::{Affine3A, DVec3, Vec3A};
use wide::f32x4;

/// The minimum x, y and z of each box, then the maximum.
#[derive(Clone, Copy)]
pub struct Aabb4([f32x4; 6]);

/// What a traversal looks for. A query gives each AABB a distance, which is a lower bound for everything inside it.
pub enum BvhQuery<'a> {
    /// How far a ray travels before it enters the box.
    Ray(&'a BvhRay),
    /// The distance from the box to this AABB.
    Near(&'a Aabb),
    /// The minimum dot product of this vector with a point of the box.
    MinDot(Vec3A),
    /// Zero if the box passes this test, and infinite if it fails.
    Predicate(&'a dyn Fn(&Aabb) -> bool),
}

/// Transforms a BVH's AABBs into the space of a query. The other direction needs an inverse, which a zero scale lacks.
pub struct AabbTransform {
    pub frame: Affine3A,
    /// Added to every side.
    pub margin: Vec3A,
}

impl Aabb4 {
    pub fn empty() -> Self {
        let (low, high) = (f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY));
        Self([low, low, low, high, high, high])
    }

    #[inline(always)]
    pub fn of([a, b, c, d]: [&Aabb; 4]) -> Self {
        let min = Vec3x4::from_rows([a.min, b.min, c.min, d.min]);
        let max = Vec3x4::from_rows([a.max, b.max, c.max, d.max]);
        Self([min.x, min.y, min.z, max.x, max.y, max.z])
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

    /// A bit for each box that overlaps `aabb`.
    #[inline]
    pub fn overlapping(&self, aabb: &Aabb) -> u32 {
        let (min, max) = self.corners();
        (min.all_le(Vec3x4::splat(aabb.max)) & Vec3x4::splat(aabb.min).all_le(max)).to_bitmask()
    }

    /// The result for an empty box is meaningless.
    #[inline(never)]
    pub fn distances(&self, query: &BvhQuery) -> f32x4 {
        match query {
            BvhQuery::Ray(ray) => self.entry_distances(ray),
            BvhQuery::Near(aabb) => {
                let (min, max) = self.corners();
                let gap = (min - Vec3x4::splat(aabb.max)).max(Vec3x4::splat(aabb.min) - max);
                let gap = gap.max(Vec3x4::splat(Vec3A::ZERO));
                gap.dot(gap).sqrt()
            }
            BvhQuery::MinDot(vector) => {
                let ((min, max), vector) = (self.corners(), Vec3x4::splat(*vector));
                let least = |min: f32x4, max: f32x4, rate: f32x4| (min * rate).fast_min(max * rate);
                least(min.x, max.x, vector.x) + least(min.y, max.y, vector.y) + least(min.z, max.z, vector.z)
            }
            BvhQuery::Predicate(test) => self.passing(test),
        }
    }

    #[inline(never)]
    pub fn transformed(&self, AabbTransform { frame, margin }: &AabbTransform) -> Self {
        let (min, max) = self.corners();
        let (mut low, mut high) =
            (Vec3x4::splat(frame.translation - *margin), Vec3x4::splat(frame.translation + *margin));
        for (axis, (min, max)) in min.to_array().into_iter().zip(max.to_array()).enumerate() {
            let column = Vec3x4::splat(frame.matrix3.col(axis));
            let (from, to) = (column * min, column * max);
            (low, high) = (low + from.min(to), high + from.max(to));
        }
        Self([low.x, low.y, low.z, high.x, high.y, high.z])
    }

    #[inline(always)]
    pub fn entry_distances(&self, ray: &BvhRay) -> f32x4 {
        let sides = |flip: usize| {
            let side = |axis: usize| self.0[axis + 3 * ((ray.is_negative[axis] ^ flip) & 1)];
            Vec3x4::new(side(0), side(1), side(2))
        };
        let near = (sides(0) - Vec3x4::splat(ray.near_origin)).times(Vec3x4::splat(ray.near_inverse));
        let far = (sides(1) - Vec3x4::splat(ray.far_origin)).times(Vec3x4::splat(ray.far_inverse));
        let enter = f32x4::ZERO.fast_max(near.x).fast_max(near.y).fast_max(near.z);
        let leave = f32x4::splat(f32::MAX).fast_min(far.x).fast_min(far.y).fast_min(far.z);
        enter.fast_max(leave.simd_lt(enter) & f32x4::splat(f32::INFINITY))
    }

    #[inline(never)]
    fn passing(&self, test: &dyn Fn(&Aabb) -> bool) -> f32x4 {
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
    /// 1 for each axis on which the direction is negative, so that the ray enters at the maximum.
    is_negative: [usize; 3],
    near_origin: Vec3A,
    far_origin: Vec3A,
    /// The reciprocal of the direction. The near one is scaled down, so that entry distances are never too large.
    near_inverse: Vec3A,
    far_inverse: Vec3A,
}

impl BvhRay {
    /// `start` must contain the moving point or shape, with a margin for rounding.
    #[inline(always)]
    pub fn new(start: &Aabb, direction: DVec3) -> Self {
        let direction = direction.as_vec3a();
        let signs = direction.is_negative_bitmask() as usize;
        let inverse = direction.recip();
        let ascends = inverse.cmpgt(Vec3A::ZERO);
        Self {
            is_negative: [signs & 1, (signs >> 1) & 1, signs >> 2],
            near_origin: Vec3A::select(ascends, start.max, start.min),
            far_origin: Vec3A::select(ascends, start.min, start.max),
            near_inverse: inverse * (1.0 / tolerance::TRAVERSAL_SCALE),
            far_inverse: inverse,
        }
    }
}
