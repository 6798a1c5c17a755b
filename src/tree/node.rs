use super::Hook;
use crate::math::{Bounds, Vec3x4, tolerance};
use glam::{DVec3, Vec3A};
use wide::f32x4;

/// A node, the index of a box, or nothing.
#[derive(Clone, Copy)]
pub struct Child(u32);

impl Child {
    const LEAF: u32 = 1 << 31;
    pub const NONE: Self = Self(0);

    pub fn leaf(index: u32) -> Self {
        Self(index | Self::LEAF)
    }

    pub fn node(node: usize) -> Self {
        Self(node as u32)
    }

    pub fn as_leaf(self) -> Option<u32> {
        (self.0 >= Self::LEAF).then_some(self.0 & !Self::LEAF)
    }

    pub fn as_node(self) -> usize {
        self.0 as usize
    }
}

pub struct Node {
    /// The children's least x, y and z, then their greatest. A lane with no child has empty bounds.
    sides: [f32x4; 6],
    pub(super) children: [Child; 4],
    pub(super) parent: Hook,
    /// Zero for a node of loose boxes, which is scanned whatever its size.
    pub(super) built_area: f32,
    /// The share of visits that a fresh tree would spare: a search meets a node in proportion to its area.
    pub(super) waste: f32,
}

const _: () = assert!(size_of::<Node>() == 128);

impl Node {
    pub(super) fn new(parent: Hook) -> Self {
        let (low, high) = (f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY));
        Self {
            sides: [low, low, low, high, high, high],
            children: [Child::NONE; 4],
            parent,
            built_area: 0.0,
            waste: 0.0,
        }
    }

    pub(super) fn attach(&mut self, lane: usize, child: Child, bounds: &Bounds) {
        self.children[lane] = child;
        self.set_lane(lane, bounds);
    }

    #[inline]
    pub(super) fn set_lane(&mut self, lane: usize, Bounds { min, max }: &Bounds) {
        for (side, value) in self.sides.iter_mut().zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
            side.as_mut_array()[lane] = value;
        }
    }

    /// The bounds of all four children. Also notes how far the node has grown since it was built.
    pub(super) fn measure(&mut self) -> Bounds {
        let [a, b, c, d] = self.lanes();
        let bounds = a.union(&b).union(&c.union(&d));
        let area = bounds.half_area();
        self.waste = if area > self.built_area && self.built_area > 0.0 { 1.0 - self.built_area / area } else { 0.0 };
        bounds
    }

    /// A bit for each child that overlaps `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: &Bounds) -> u32 {
        let (min, max) = self.corners();
        (min.all_le(Vec3x4::splat(bounds.max)) & Vec3x4::splat(bounds.min).all_le(max)).to_bitmask()
    }

    /// A bit for each child whose bounds pass a test.
    pub fn passing(&self, test: impl Fn(&Bounds) -> bool) -> u32 {
        self.lanes().iter().rev().fold(0, |mask, bounds| mask << 1 | u32::from(!bounds.is_empty() && test(bounds)))
    }

    /// A bit for each child that the ray enters within `reach`, and the distances at which it does.
    #[inline]
    pub(super) fn crossed_by(&self, ray: &RayLanes, reach: f32) -> (u32, [f32; 4]) {
        let (mut enter, mut leave) = (f32x4::ZERO, f32x4::splat(reach));
        for slab in &ray.0 {
            enter = enter.fast_max((self.sides[slab.near_side] - slab.near_origin) * slab.inverse);
            leave = leave.fast_min((self.sides[slab.far_side] - slab.far_origin) * slab.inverse);
        }
        let enter = enter * (1.0 / tolerance::RAY_STRETCH);
        (enter.simd_le(leave).to_bitmask(), enter.to_array())
    }

    #[inline]
    fn corners(&self) -> (Vec3x4, Vec3x4) {
        let [min_x, min_y, min_z, max_x, max_y, max_z] = self.sides;
        (Vec3x4::new(min_x, min_y, min_z), Vec3x4::new(max_x, max_y, max_z))
    }

    #[inline]
    fn lanes(&self) -> [Bounds; 4] {
        let (min, max) = self.corners();
        let (min, max) = (min.rows(), max.rows());
        std::array::from_fn(|lane| Bounds { min: min[lane], max: max[lane] })
    }
}

/// A ray in float32, thickened so that it meets every box that the exact ray does.
///
/// A NaN arises only where the thickened ray runs exactly along a side, which the exact ray then misses.
pub struct RayLanes([Slab; 3]);

struct Slab {
    near_side: usize,
    far_side: usize,
    near_origin: f32x4,
    far_origin: f32x4,
    inverse: f32x4,
}

impl RayLanes {
    /// `start` holds the ray's origin, with room to spare for its rounding.
    pub fn new(start: &Bounds, direction: DVec3) -> Self {
        let inverse: Vec3A = direction.recip().as_vec3a();
        Self(std::array::from_fn(|axis| {
            let (low, high) = ((axis, start.max[axis]), (axis + 3, start.min[axis]));
            let ((near_side, near), (far_side, far)) = if inverse[axis] > 0.0 { (low, high) } else { (high, low) };
            Slab {
                near_side,
                far_side,
                near_origin: near.into(),
                far_origin: far.into(),
                inverse: inverse[axis].into(),
            }
        }))
    }
}
