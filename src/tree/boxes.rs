//! Four boxes side by side, and what a search can ask of them.

use crate::math::{Bounds, Vec3x4, tolerance};
use glam::{Affine3A, DVec3, Vec3A};
use wide::f32x4;

/// The least x, y and z of each box, then the greatest.
#[derive(Clone, Copy)]
pub struct Boxes([f32x4; 6]);

/// What a search looks for. It gives each box a distance that nothing in the box can undercut.
pub enum Probe<'a> {
    /// How far a ray travels before it enters the box.
    Ray(&'a RayLanes),
    /// How far the box is from these bounds.
    Near(&'a Bounds),
    /// The least dot product of the box with this vector.
    Lowest(Vec3A),
    /// Zero if the box passes this test, and otherwise infinite.
    Test(&'a dyn Fn(&Bounds) -> bool),
}

/// Takes a tree's boxes into the space of a probe. Going this way needs no inverse, which a zero scale lacks.
pub struct Carry {
    pub frame: Affine3A,
    /// Added to every side.
    pub margin: Vec3A,
}

impl Boxes {
    pub fn empty() -> Self {
        let (low, high) = (f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY));
        Self([low, low, low, high, high, high])
    }

    #[inline]
    pub fn set(&mut self, lane: usize, Bounds { min, max }: &Bounds) {
        for (side, value) in self.0.iter_mut().zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
            side.as_mut_array()[lane] = value;
        }
    }

    #[inline]
    pub fn lanes(&self) -> [Bounds; 4] {
        let (min, max) = self.corners();
        let (min, max) = (min.rows(), max.rows());
        std::array::from_fn(|lane| Bounds { min: min[lane], max: max[lane] })
    }

    /// A mask of the boxes that are not empty.
    #[inline]
    pub fn occupied(&self) -> f32x4 {
        self.0[0].simd_le(self.0[3])
    }

    /// A bit for each box that overlaps `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: &Bounds) -> u32 {
        let (min, max) = self.corners();
        (min.all_le(Vec3x4::splat(bounds.max)) & Vec3x4::splat(bounds.min).all_le(max)).to_bitmask()
    }

    /// The distance of an empty box means nothing.
    #[inline(never)]
    pub fn distances(&self, probe: &Probe) -> f32x4 {
        match probe {
            Probe::Ray(ray) => self.entered_by(ray),
            Probe::Near(bounds) => {
                let (min, max) = self.corners();
                let gap = (min - Vec3x4::splat(bounds.max)).max(Vec3x4::splat(bounds.min) - max);
                let gap = gap.max(Vec3x4::splat(Vec3A::ZERO));
                gap.dot(gap).sqrt()
            }
            Probe::Lowest(vector) => {
                let ((min, max), vector) = (self.corners(), Vec3x4::splat(*vector));
                let least = |min: f32x4, max: f32x4, rate: f32x4| (min * rate).fast_min(max * rate);
                least(min.x, max.x, vector.x) + least(min.y, max.y, vector.y) + least(min.z, max.z, vector.z)
            }
            Probe::Test(test) => self.passing(test),
        }
    }

    #[inline(never)]
    pub fn carried(&self, Carry { frame, margin }: &Carry) -> Self {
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
    pub fn entered_by(&self, ray: &RayLanes) -> f32x4 {
        let never = f32x4::splat(f32::INFINITY);
        let (mut enter, mut leave) = (f32x4::ZERO, f32x4::splat(f32::MAX));
        for slab in &ray.0 {
            enter = enter.fast_max((self.0[slab.near_side as usize] - slab.near_origin) * slab.inverse);
            leave = leave.fast_min((self.0[slab.far_side as usize] - slab.far_origin) * slab.inverse);
        }
        let enter = enter * (1.0 / tolerance::STRETCH);
        enter.simd_le(leave).select(enter, never)
    }

    #[inline(never)]
    fn passing(&self, test: &dyn Fn(&Bounds) -> bool) -> f32x4 {
        let mut distances = [f32::INFINITY; 4];
        for (distance, bounds) in distances.iter_mut().zip(&self.lanes()) {
            if (bounds.max - bounds.min).is_finite() && test(bounds) {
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

/// A ray in float32, thickened so that it meets every box that the exact ray does.
///
/// A NaN arises only where the thickened ray runs exactly along a side, which the exact ray then misses.
pub struct RayLanes([Slab; 3]);

/// A place in [`Boxes`]. As an enum, it needs no check of its range.
#[derive(Clone, Copy)]
enum Side {
    MinX,
    MinY,
    MinZ,
    MaxX,
    MaxY,
    MaxZ,
}

struct Slab {
    near_side: Side,
    far_side: Side,
    near_origin: f32,
    far_origin: f32,
    inverse: f32,
}

impl RayLanes {
    /// `start` holds what travels, a point or a shape, with room to spare for its rounding.
    #[inline(always)]
    pub fn new(start: &Bounds, direction: DVec3) -> Self {
        let inverse = direction.as_vec3a().recip();
        let ascends = inverse.cmpgt(Vec3A::ZERO);
        let (near, far) = (Vec3A::select(ascends, start.max, start.min), Vec3A::select(ascends, start.min, start.max));
        let slab = |axis: usize, low: Side, high: Side| {
            let (near_side, far_side) = if ascends.test(axis) { (low, high) } else { (high, low) };
            Slab { near_side, far_side, near_origin: near[axis], far_origin: far[axis], inverse: inverse[axis] }
        };
        Self([slab(0, Side::MinX, Side::MaxX), slab(1, Side::MinY, Side::MaxY), slab(2, Side::MinZ, Side::MaxZ)])
    }
}
