//! Where a ray crosses a surface. A surface has no inside, so this is how a character tells that one has engulfed it.

use crate::collide::{CompositeBody, Piece};
use crate::math::fast_max;
use crate::shape::{PartRules, Ray, RayRules};
use glam::DVec3;

const MAX_CROSSINGS: usize = 32;

pub struct Crossing {
    pub distance: f64,
    /// Whether the ray goes from the back of the surface to its front.
    pub is_exit: bool,
}

/// The crossings of one ray, nearest first.
pub struct Crossings<'a> {
    surface: &'a CompositeBody<'a>,
    ray: Ray,
    travelled: f64,
    length: f64,
    /// Crossings that are closer together than this count as one.
    spacing: f64,
}

impl<'a> Crossings<'a> {
    /// `direction` is a unit vector.
    pub fn new(surface: &'a CompositeBody<'a>, origin: DVec3, direction: DVec3, length: f64, spacing: f64) -> Self {
        let spacing = fast_max(spacing, 2.0 * surface.tolerance.element_sum());
        Self { surface, ray: Ray { origin, direction }, travelled: 0.0, length, spacing }
    }

    /// The exits less the entries. It is zero if the ray passes wholly through a closed surface, or misses it.
    pub fn net(self) -> i32 {
        self.take(MAX_CROSSINGS).map(|crossing| if crossing.is_exit { 1 } else { -1 }).sum()
    }
}

impl Iterator for Crossings<'_> {
    type Item = Crossing;

    fn next(&mut self) -> Option<Crossing> {
        let (ray, left) = (Ray { origin: self.ray.at(self.travelled), ..self.ray }, self.length - self.travelled);
        let rules = (left >= 0.0).then_some(RayRules { max_distance: left, hit_inside: false, backfaces: true })?;
        let parts = PartRules::from_outside(self.spacing as f32);
        let hit = self.surface.shape.cast(&ray, &rules, &parts, left)?;
        let front = Piece::Convex(&self.surface.part(hit.part?)).as_triangle().and_then(|triangle| triangle.normal());
        let distance = self.travelled + hit.distance;
        self.travelled = distance + self.spacing;
        Some(Crossing { distance, is_exit: front.is_some_and(|front| front.dot(ray.direction) > 0.0) })
    }
}
