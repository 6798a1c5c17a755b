//! What a traversal looks for, in the world, and the same query in the space of a BVH's boxes.

use super::{Aabb4, BvhRay, DistanceMetric, Refine, Slab, Slabs};
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Aabb, Vec3x4};
use glam::{Affine3A, DAffine3, Mat3A, Vec3A, Vec4};
use wide::f32x4;

/// Gives each box a distance, which is a lower bound for everything inside it.
#[derive(Clone, Copy)]
pub enum Distance<'a> {
    Zero,
    /// How far an AABB travels along a direction before it meets the box.
    Cast(&'a Aabb, Vec3A),
    /// The distance from the box to an AABB.
    Near(&'a Aabb),
    /// The minimum dot product of a vector with a point of the box.
    MinDot(Vec3A),
    /// The distance on a screen from a point, by the rows that [`Camera::rows_about`](crate::camera::Camera::rows_about) gives.
    OnScreen(&'a [Vec4; 3]),
    /// Zero if the box passes a test, and infinite if it fails.
    Predicate(&'a dyn Fn(&Aabb) -> bool),
}

/// A distance, and the limits outside which a box counts as infinitely far.
#[derive(Clone, Copy)]
pub struct BvhQuery<'a> {
    pub distance: Distance<'a>,
    pub within: Option<&'a Aabb>,
    pub slabs: &'a [Slab],
    pub shape: Option<&'a dyn Refine>,
}

impl<'a> BvhQuery<'a> {
    pub fn new(distance: Distance<'a>) -> Self {
        Self { distance, within: None, slabs: &[], shape: None }
    }

    /// The largest coordinates of the query's AABBs.
    pub(super) fn magnitude(&self) -> Vec3A {
        let start = match self.distance {
            Distance::Cast(aabb, _) | Distance::Near(aabb) => aabb.max_abs(),
            Distance::Zero | Distance::MinDot(_) | Distance::OnScreen(_) | Distance::Predicate(_) => Vec3A::ZERO,
        };
        self.within.map_or(start, |aabb| aabb.max_abs().max(start))
    }
}

/// Where a BVH stands in the world.
pub struct Placement {
    pub to_world: Affine3A,
    /// The inverse of the linear part. A zero scale leaves none, and the boxes are then transformed into the world.
    pub to_local: Option<Mat3A>,
    /// Added to every side of a box, in the world. It covers the error of transforming the box.
    pub margin: Vec3A,
}

impl Placement {
    /// For boxes that are in the world already.
    pub const IDENTITY: Self =
        Self { to_world: Affine3A::IDENTITY, to_local: Some(Mat3A::IDENTITY), margin: Vec3A::ZERO };

    pub(super) fn margin_along(&self, normal: Vec3A) -> f32 {
        2.0 * normal.abs().dot(self.margin)
    }

    /// Bounds on the dot product of a vector of the world with a point of each box.
    #[inline(always)]
    pub(super) fn extents_along(&self, vector: Vec3A, boxes: &Aabb4) -> (f32x4, f32x4) {
        let local = self.to_world.matrix3.transpose_mul_vec3a(vector);
        let (base, (low, high)) = (vector.dot(self.to_world.translation), boxes.extents_along(Vec3x4::splat(local)));
        let margin: f32x4 =
            boxes.magnitudes() * (2.0 * TRANSFORM_ERROR * local.abs().max_element()) + self.margin_along(vector);
        (low + base - margin, high + base + margin)
    }

    /// The transform that takes the cube from −1 to 1 to a box in the world.
    pub(super) fn cube_of(&self, aabb: &Aabb) -> DAffine3 {
        let cube = Affine3A { matrix3: Mat3A::from_diagonal((aabb.size() / 2.0).into()), translation: aabb.centre() };
        let Affine3A { matrix3, translation } = self.to_world * cube;
        DAffine3 { matrix3: matrix3.as_dmat3(), translation: translation.as_dvec3() }
    }

    /// The local AABB of an AABB in the world, grown by the margin.
    #[inline]
    fn local_aabb(&self, to_local: &Mat3A, aabb: &Aabb) -> Aabb {
        let margin = self.margin + aabb.max_abs() * TRANSFORM_ERROR;
        Aabb::around(
            *to_local * (aabb.centre() - self.to_world.translation),
            to_local.abs() * (aabb.size() / 2.0 + margin),
        )
    }
}

/// A query that has been prepared for one BVH. Testing in the BVH's own space keeps a rotated BVH's boxes tight.
pub struct Metric<'a> {
    query: &'a BvhQuery<'a>,
    placement: &'a Placement,
    local: LocalDistance,
    within: Option<Aabb>,
}

enum LocalDistance {
    Zero,
    Cast(BvhRay),
    /// The second field converts a gap along each local axis into a lower bound in the world.
    Near(Aabb, Vec3A),
    MinDot(Vec3A, f32),
    /// The boxes must be transformed into the world.
    InWorld,
}

impl<'a> Metric<'a> {
    #[inline]
    pub fn new(query: &'a BvhQuery<'a>, placement: &'a Placement) -> Self {
        let Some(to_local) = &placement.to_local else {
            return Self { query, placement, local: LocalDistance::InWorld, within: None };
        };
        let local = match query.distance {
            Distance::Zero => LocalDistance::Zero,
            Distance::Cast(start, direction) => {
                LocalDistance::Cast(BvhRay::new(&placement.local_aabb(to_local, start), *to_local * direction))
            }
            Distance::Near(aabb) => LocalDistance::Near(placement.local_aabb(to_local, aabb), gap_scales(to_local)),
            Distance::MinDot(vector) => LocalDistance::MinDot(
                placement.to_world.matrix3.transpose_mul_vec3a(vector),
                vector.dot(placement.to_world.translation) - placement.margin_along(vector),
            ),
            Distance::OnScreen(_) | Distance::Predicate(_) => LocalDistance::InWorld,
        };
        Self { query, placement, local, within: query.within.map(|aabb| placement.local_aabb(to_local, aabb)) }
    }

    pub fn as_dyn(&self) -> &dyn DistanceMetric {
        self
    }

    #[inline(never)]
    fn distances_in_world(&self, own: &Aabb4) -> f32x4 {
        if let Distance::OnScreen(rows) = self.query.distance {
            return distances_on_screen(rows, own, self.placement);
        }
        let boxes = own.transformed(&self.placement.to_world, self.placement.margin);
        let distances = match self.query.distance {
            Distance::Zero | Distance::OnScreen(_) => f32x4::ZERO,
            Distance::Cast(start, direction) => boxes.entry_distances(&BvhRay::new(start, direction)),
            Distance::Near(aabb) => boxes.distances_to(aabb, Vec3A::ONE),
            Distance::MinDot(vector) => {
                boxes.extents_along(Vec3x4::splat(vector)).0 - self.placement.margin_along(vector)
            }
            Distance::Predicate(test) => boxes.passing(test),
        };
        self.query.within.map_or(distances, |aabb| unless_masked(boxes.overlapping(aabb), distances))
    }
}

impl DistanceMetric for Metric<'_> {
    fn distances(&self, boxes: &Aabb4, _: usize) -> f32x4 {
        let distances = match &self.local {
            LocalDistance::Zero => f32x4::ZERO,
            LocalDistance::Cast(ray) => boxes.entry_distances(ray),
            LocalDistance::Near(aabb, scales) => boxes.distances_to(aabb, *scales),
            LocalDistance::MinDot(vector, base) => boxes.extents_along(Vec3x4::splat(*vector)).0 + *base,
            LocalDistance::InWorld => self.distances_in_world(boxes),
        };
        let is_near = self.within.as_ref().map_or(boxes.occupied(), |aabb| boxes.overlapping(aabb));
        let mut distances = unless_masked(is_near, distances);
        for slab in self.query.slabs {
            distances = slab.cull(boxes, self.placement, distances);
        }
        self.query.shape.map_or(distances, |shape| Slabs::cull(shape, boxes, self.placement, distances))
    }
}

fn distances_on_screen(rows: &[Vec4; 3], boxes: &Aabb4, placement: &Placement) -> f32x4 {
    let range = |row: Vec4| {
        let ((low, high), error) =
            (placement.extents_along(Vec3A::from_vec4(row), boxes), row.w.abs() * TRANSFORM_ERROR);
        (low + (row.w - error), high + (row.w + error))
    };
    let gap = |(low, high): (f32x4, f32x4)| low.fast_max(-high).fast_max(f32x4::ZERO);
    let (x, y, w) = (gap(range(rows[0])), gap(range(rows[1])), range(rows[2]).1);
    unless_masked(w.simd_gt(f32x4::ZERO), (x * x + y * y).sqrt() / w)
}

#[inline(always)]
fn unless_masked(mask: f32x4, distances: f32x4) -> f32x4 {
    mask.select(distances, f32x4::splat(f32::INFINITY))
}

/// A gap along a local axis is a gap between two planes in the world, whose normal is that row of the inverse. Under
/// shear the three normals are not perpendicular, and Gershgorin's theorem bounds how much of the gaps they share.
fn gap_scales(to_local: &Mat3A) -> Vec3A {
    if *to_local == Mat3A::IDENTITY {
        return Vec3A::ONE;
    }
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = to_local.transpose();
    let lengths = Vec3A::new(x.length(), y.length(), z.length());
    let (x, y, z) = (x / lengths.x, y / lengths.y, z / lengths.z);
    let shared = x.dot(y).abs() + y.dot(z).abs() + z.dot(x).abs();
    (lengths * (1.0 + shared + 4.0 * TRANSFORM_ERROR).sqrt()).recip()
}
