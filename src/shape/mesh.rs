//! A triangle mesh in world space, with BVH queries, closest points and raycasts.

use super::ray_space::RaySpace;
use super::{Instance, PartHit, PartId, Ray, RayOrigin, RayRules, Source, Triangle};
use crate::bvh::{AabbTransform, BvhQuery, BvhRay, Visit};
use crate::math::tolerance::{self, LEVER, MIN_DETERMINANT, MIN_TOLERANCE, TRANSFORM_ERROR};
use crate::math::{Aabb, fast_min};
use glam::{Affine3A, DMat3, DVec3, Vec3A};

pub struct Mesh<'a> {
    pub instance: Instance<'a>,
    /// Whether the fronts of the triangles are clockwise in the world.
    pub(super) is_clockwise: bool,
    /// See [`Instance::max_abs`].
    pub(super) max_abs: Vec3A,
    /// The lengths of the transform's columns.
    scale: DVec3,
    /// The tolerance of a vertex at the mesh's own origin.
    origin_tolerance: DVec3,
}

impl<'a> Mesh<'a> {
    #[inline]
    pub(super) fn new(instance: Instance<'a>, is_mirrored: bool, scale: DVec3, origin_tolerance: DVec3) -> Self {
        let is_clockwise = is_mirrored != matches!(instance.geometry.source, Source::Mesh { clockwise: true, .. });
        Self { max_abs: instance.max_abs(), instance, is_clockwise, scale, origin_tolerance }
    }

    /// A triangle in world space, wound so that its normal faces the front, and its tolerance.
    pub fn triangle(&self, index: u32) -> (Triangle, DVec3) {
        let (mut corners, mut size) = (self.instance.geometry.corners(index), 0.0);
        for corner in &mut corners {
            size = corner.abs().element_sum().max(size);
            *corner = self.instance.to_world(*corner);
        }
        corners.swap(0, self.is_clockwise.into());
        (Triangle(corners), self.origin_tolerance + 2.0 * f64::from(LEVER) * self.scale.element_sum() * size)
    }

    /// Visits the triangles whose world AABBs, grown by `margin`, are within `cutoff` of a query.
    pub(super) fn search(&self, query: &BvhQuery, margin: Vec3A, cutoff: f64, visit: Visit) {
        let Instance { geometry, frame } = &self.instance;
        let DMat3 { x_axis, y_axis, z_axis } = frame.matrix3;
        let frame =
            Affine3A::from_cols(x_axis.as_vec3a(), y_axis.as_vec3a(), z_axis.as_vec3a(), frame.translation.as_vec3a());
        let size = self.max_abs + frame.translation.abs();
        geometry.bvh.traverse(
            &(query, Some(&AabbTransform { frame, margin: margin + size * TRANSFORM_ERROR })),
            cutoff,
            visit,
        );
    }

    pub(super) fn nearest_triangle(&self, point: DVec3, margin: Vec3A, cutoff: f64) -> Option<u32> {
        let mut best = (f64::INFINITY, u32::MAX);
        let around = Aabb::of_points(&[point], point.as_vec3a().abs() * TRANSFORM_ERROR);
        self.search(&BvhQuery::Near(&around), margin, cutoff, &mut |index, _| {
            let distance = tolerance::round_for_ties(self.triangle(index).0.closest_point(point).distance(point));
            if (distance, index) < best {
                best = (distance, index);
            }
            best.0.min(cutoff)
        });
        best.0.is_finite().then_some(best.1)
    }

    pub(super) fn cast(&self, ray: &Ray, rules: &RayRules, origin: &RayOrigin, cutoff: f64) -> Option<PartHit> {
        let (distance, index, starts_on_it) = self.first_triangle(ray, rules, origin, cutoff)?;
        let ((corner, normal), against) = (self.plane_of(index), -ray.direction);
        let (point, facing) = (ray.at(distance), normal.dot(against));
        // A triangle that a zero scale has left without area has no plane.
        let (point, normal) = if starts_on_it || facing == 0.0 {
            (self.triangle(index).0.closest_point(point), against)
        } else {
            (point - normal * normal.dot(point - corner), normal * 1_f64.copysign(facing))
        };
        Some(PartHit { part: PartId::new(index), distance, point, normal })
    }

    /// The distance and index of the first triangle that a ray hits, and whether the ray starts on that triangle.
    fn first_triangle(&self, ray: &Ray, rules: &RayRules, origin: &RayOrigin, cutoff: f64) -> Option<(f64, u32, bool)> {
        let (mut space, mut first) = (None, (f64::INFINITY, 0, false));
        self.search_along(ray, origin.margin, cutoff, &mut |index, aabb_distance| {
            let triangle = space.get_or_insert_with(|| RaySpace::new(self, ray)).project(index);
            if !rules.backfaces && triangle.is_back() {
                return fast_min(first.0, cutoff);
            }
            let starts_on_it = aabb_distance == 0.0
                && triangle.may_contain_origin(origin.margin)
                && (origin.touches)(PartId::new(index));
            let distance = if starts_on_it { rules.hit_inside.then_some(0.0) } else { triangle.distance() };
            if let Some(distance) = distance.and_then(|distance| tolerance::within_limit(distance, rules.max_distance))
                && (distance, index) < (first.0, first.1)
            {
                first = (distance, index, starts_on_it);
            }
            fast_min(first.0, cutoff)
        });
        first.0.is_finite().then_some(first)
    }

    /// Visits the triangles whose AABBs a ray enters, allowing its origin to be off by `margin` on any axis.
    #[inline(always)]
    fn search_along(&self, ray: &Ray, margin: f32, cutoff: f64, visit: Visit) {
        let bvh_ray = |origin: DVec3, direction: DVec3, margin: f32| {
            let origin = origin.as_vec3a();
            BvhRay::new(&Aabb::around(origin, origin.abs() * TRANSFORM_ERROR + (margin + MIN_TOLERANCE)), direction)
        };
        let Instance { geometry, frame } = &self.instance;
        let (origin, matrix) = (ray.origin - frame.translation, &frame.matrix3);
        // Level geometry is seldom rotated or scaled, and inverting its matrix would take a tenth of each ray's time.
        let local = if *matrix == DMat3::IDENTITY {
            Some((origin, ray.direction, margin))
        } else if matrix.determinant().abs() > MIN_DETERMINANT * self.scale.element_product()
            && self.scale.min_element() > MIN_TOLERANCE.into()
        {
            let inverse = matrix.inverse();
            Some((
                inverse * origin,
                inverse * ray.direction,
                margin * (inverse.abs() * DVec3::ONE).max_element() as f32,
            ))
        } else {
            None
        };
        if let Some((origin, direction, margin)) = local {
            geometry.bvh.traverse(&bvh_ray(origin, direction, margin), cutoff, visit);
        } else {
            // With no inverse, the ray stays in the world, and each AABB is transformed instead.
            self.search(&BvhQuery::Ray(&bvh_ray(ray.origin, ray.direction, margin)), Vec3A::ZERO, cutoff, visit);
        }
    }

    /// A corner of a triangle, and its normal, which is zero if the triangle has no area.
    fn plane_of(&self, index: u32) -> (DVec3, DVec3) {
        let Instance { geometry, frame } = &self.instance;
        let [a, b, c] = geometry.corners(index);
        let across = (frame.matrix3 * (b - a)).cross(frame.matrix3 * (c - a));
        let length = across.length();
        (frame.transform_point3(a), if length > 0.0 { across / length } else { DVec3::ZERO })
    }
}
