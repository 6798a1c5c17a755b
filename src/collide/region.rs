//! The space that a convex body takes up or passes through, as a query for a BVH.

use super::ConvexBody;
use crate::bvh::{BvhQuery, Distance, Refine, Slab, Slabs};
use crate::gjk::ConvexPair;
use crate::math::{Aabb, fast_min};
use crate::shape::{Convex, ShearedBox, Swept};
use glam::{DAffine3, DVec3, Vec3A};

/// A pair that touches by a closed-form test may be up to this many tolerances apart by the general test.
pub const CLOSED_FORM_LEEWAY: f64 = 8.0;

/// A search for it costs what the shape is near, however little of its AABB the shape fills.
pub struct Region<'a> {
    body: &'a ConvexBody<'a>,
    /// The start of the path, relative to the body's position.
    from: DVec3,
    /// A unit vector and a length, which may be infinite. None for a body that stays where it is.
    path: Option<(DVec3, f64)>,
    margin: f64,
    /// Holds the body at the start of the path, and its margin.
    aabb: Aabb,
    slabs: Slabs,
}

impl<'a> Region<'a> {
    /// All that is within `margin` of a body. Every box that the search finds has the distance 0.
    pub fn around(body: &'a ConvexBody<'a>, margin: f64) -> Self {
        let aabb = body.tight_aabb().grown(Vec3A::splat(margin as f32));
        Self { body, from: DVec3::ZERO, path: None, margin, aabb, slabs: Slabs::default() }
    }

    /// The same along a path. A box's distance is how far the body travels before it may meet the box. `start` holds
    /// the body at `from`, and the margin.
    pub fn along(body: &'a ConvexBody<'a>, (from, start): (DVec3, Aabb), path: (DVec3, f64), margin: f64) -> Self {
        Self { body, from, path: Some(path), margin, aabb: start, slabs: Slabs::default() }
    }

    pub fn query(&self) -> BvhQuery<'_> {
        let (distance, within) = match self.path {
            Some((direction, _)) => (Distance::Cast(&self.aabb, direction.as_vec3a()), None),
            None => (Distance::Zero, Some(&self.aabb)),
        };
        BvhQuery { distance, within, slabs: &[], shape: Some(self) }
    }
}

impl Refine for Region<'_> {
    fn slabs(&self) -> &Slabs {
        &self.slabs
    }

    fn slab_against(&self, cube: &DAffine3) -> Option<Slab> {
        // A box that is larger than the shape's AABB would mostly be let through by the shape too.
        let (size, box_size) = (self.aabb.size_sum(), 2.0 * (cube.matrix3.abs() * DVec3::ONE).element_sum());
        if box_size > size {
            return None;
        }
        let (shape, obstacle) = (&self.body.shape, Convex::ShearedBox(ShearedBox::of_cube(cube)));
        let (direction, length) = self.path.unwrap_or_default();
        let axis_after = |travel: f64| {
            let swept = Swept { shape, from: self.from, path: direction * travel };
            let (a, b) = (|towards| swept.support(towards), |towards| obstacle.support(towards));
            ConvexPair::new(&a, &b, [shape.radius(), self.margin]).separating_axis()
        };
        // An axis beside the whole path culls boxes for good. Failing that, one in front of the body puts them off.
        let past_it = fast_min(length, cube.translation.distance(self.aabb.centre().as_dvec3()) + 2.0 * size);
        let axis = axis_after(past_it).or_else(|| if past_it > 0.0 { axis_after(0.0) } else { None })?;
        let rounding = self.body.tolerance.element_sum() + (self.from.abs() * f64::from(f32::EPSILON)).element_sum();
        let margin = self.margin + 2.0 * CLOSED_FORM_LEEWAY * rounding;
        let extent = |normal: DVec3| {
            (shape.support(normal) + self.from).dot(normal) + (shape.radius() + margin) * normal.length()
        };
        Some(Slab::new(axis, direction, &extent))
    }
}
