//! Slabs that tighten a query whose shape fills little of its AABB, such as a diagonal beam or a huge sphere.
//!
//! A query starts with none, so an ordinary one pays nothing for them. Once it has visited many nodes, it asks its
//! shape for an axis that separates it from a box that the AABB let through. The shape's extent along that axis then
//! culls that box's neighbours as well.

use super::{Aabb4, Placement};
use glam::{DAffine3, DVec3, Vec3A};
use std::cell::{Cell, RefCell};
use wide::f32x4;

/// The nodes that a query visits before it first asks for a slab.
const FREE_VISITS: u32 = 24;
/// After an attempt that culls nothing, the wait for the next doubles, up to this many visits.
const MAX_WAIT: u32 = 16;
/// A traversal is spatially coherent, so beyond this many, the oldest slab makes way for the newest.
const MAX_SLABS: usize = 6;

/// The points whose dot product with `normal` lies between `min` and `max`, in the world.
#[derive(Clone, Copy)]
pub struct Slab {
    normal: Vec3A,
    min: f32,
    max: f32,
    /// How far the query travels for each unit by which `max` advances. It is infinite for a query that does not move.
    travel: f32,
}

impl Slab {
    /// `extent` gives how far the query's shape reaches in a direction, with a margin for rounding.
    pub fn new(normal: DVec3, direction: DVec3, extent: &dyn Fn(DVec3) -> f64) -> Self {
        // The extents are measured along the rounded normal, so that its rounding needs no margin.
        let normal = normal.as_vec3a().as_dvec3();
        let normal = if normal.dot(direction) < 0.0 { -normal } else { normal };
        Self {
            normal: normal.as_vec3a(),
            min: (-extent(-normal) as f32).next_down(),
            max: (extent(normal) as f32).next_up(),
            travel: (normal.dot(direction).abs() as f32).recip(),
        }
    }

    /// All that lies more than `height` along a normal.
    pub fn above(normal: DVec3, height: f64) -> Self {
        Self { normal: normal.as_vec3a(), min: (height as f32).next_down(), max: f32::INFINITY, travel: f32::INFINITY }
    }

    /// Raises the distances of the boxes that lie outside the slab.
    pub(super) fn cull(&self, boxes: &Aabb4, placement: &Placement, distances: f32x4) -> f32x4 {
        let (low, high) = placement.extents_along(self.normal, boxes);
        let (ahead, is_behind): (f32x4, f32x4) = (low - self.max, high.simd_lt(self.min));
        let distances = ahead.simd_gt(f32x4::ZERO).select((ahead * self.travel).fast_max(distances), distances);
        (is_behind | !boxes.occupied()).select(f32x4::splat(f32::INFINITY), distances)
    }
}

/// The shape of a query that can be tightened.
pub trait Refine {
    fn slabs(&self) -> &Slabs;
    /// A slab that holds the shape and leaves out a box, if there is one. The box is a transformed cube from −1 to 1.
    fn slab_against(&self, cube: &DAffine3) -> Option<Slab>;
}

/// The slabs that a shape has gained so far. They hold for any BVH, so one query may use them in several.
#[derive(Default)]
pub struct Slabs {
    list: RefCell<Vec<Slab>>,
    visits: Cell<u32>,
    /// When to ask for the next slab, counted from the end of the free visits, and the wait before that.
    schedule: Cell<(u32, u32)>,
}

impl Slabs {
    #[inline]
    pub(super) fn cull(shape: &dyn Refine, boxes: &Aabb4, placement: &Placement, distances: f32x4) -> f32x4 {
        let slabs = shape.slabs();
        let visits = slabs.visits.get().saturating_add(1);
        slabs.visits.set(visits);
        if visits <= FREE_VISITS { distances } else { slabs.cull_and_refine(shape, boxes, placement, distances) }
    }

    #[inline(never)]
    fn cull_and_refine(&self, shape: &dyn Refine, boxes: &Aabb4, placement: &Placement, distances: f32x4) -> f32x4 {
        let mut list = self.list.borrow_mut();
        let distances = list.iter().fold(distances, |distances, slab| slab.cull(boxes, placement, distances));
        let passing = distances.simd_lt(f32x4::splat(f32::INFINITY)).to_bitmask();
        let (now, (due, wait)) = (self.visits.get() - FREE_VISITS, self.schedule.get());
        if now < due || passing == 0 {
            return distances;
        }
        // The traversal takes the first of equally near lanes, so the last is the one that it would not look into next.
        let lane = passing.ilog2() as usize;
        let slab = shape.slab_against(&placement.cube_of(&boxes.lanes()[lane]));
        let distances = slab.map_or(distances, |slab| slab.cull(boxes, placement, distances));
        let wait = if distances.as_array()[lane] == f32::INFINITY { 1 } else { (2 * wait + 1).min(MAX_WAIT) };
        self.schedule.set((now + wait, wait));
        if slab.is_some() && list.len() == MAX_SLABS {
            list.remove(0);
        }
        list.extend(slab);
        distances
    }
}
