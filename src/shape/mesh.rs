//! The triangles of an instance: those near a probe, the nearest to a point, and those that a ray crosses.

use super::geometry::Source;
use super::{Instance, Ray, Triangle};
use crate::math::Bounds;
use crate::math::tolerance::{self, CARRIED, LEAST, NOISE};
use crate::tree::{Carry, Probe, RayLanes, Visit};
use glam::{Affine3A, DMat3, DVec3, Vec3A};

/// A frame whose volume is less than this share of its columns' product is not inverted.
const FLATTEST: f64 = 1e-6;

impl Instance<'_> {
    #[inline(never)]
    pub fn triangle(&self, index: u32) -> Triangle {
        let [a, b, c] = self.geometry.corners(index);
        Triangle([self.to_world(a), self.to_world(b), self.to_world(c)])
    }

    /// Visits the triangles whose boxes, in the world and grown by `margin`, are within `reach` of a probe.
    #[inline(never)]
    pub fn search(&self, probe: &Probe, margin: Vec3A, reach: f64, visit: Visit) {
        let DMat3 { x_axis, y_axis, z_axis } = self.frame.matrix3;
        let frame = Affine3A::from_cols(
            x_axis.as_vec3a(),
            y_axis.as_vec3a(),
            z_axis.as_vec3a(),
            self.frame.translation.as_vec3a(),
        );
        let size = frame.matrix3.abs() * self.geometry.bounds.reach() + frame.translation.abs();
        self.geometry.tree.descend(probe, Some(&Carry { frame, margin: margin + size * CARRIED }), reach, visit);
    }

    /// A tie goes to the lower number. Triangles beyond `reach` may be left out.
    pub fn nearest_triangle(&self, point: DVec3, margin: Vec3A, reach: f64) -> Option<u32> {
        let mut best = (f64::INFINITY, u32::MAX);
        let around = Bounds::of_points(&[point], point.as_vec3a().abs() * CARRIED);
        self.search(&Probe::Near(&around), margin, reach, &mut |index, _| {
            let distance = tolerance::denoised(self.triangle(index).closest_point(point).distance(point));
            if (distance, index) < best {
                best = (distance, index);
            }
            best.0.min(reach)
        });
        best.0.is_finite().then_some(best.1)
    }

    /// Visits the triangles whose boxes a ray enters, if its origin may be off by `margin`.
    pub fn search_along(&self, ray: &Ray, margin: Vec3A, reach: f64, visit: Visit) {
        let matrix = &self.frame.matrix3;
        let fullest = matrix.x_axis.length_squared() * matrix.y_axis.length_squared() * matrix.z_axis.length_squared();
        if matrix.determinant().powi(2) <= FLATTEST * FLATTEST * fullest {
            let lanes = RayLanes::new(&Bounds::of_points(&[ray.origin], margin), ray.direction);
            return self.search(&Probe::Ray(&lanes), Vec3A::ZERO, reach, visit);
        }
        let inverse = matrix.inverse();
        let origin = inverse * (ray.origin - self.frame.translation);
        let margin = (inverse.abs() * margin.as_dvec3()).as_vec3a() + origin.as_vec3a().abs() * CARRIED + LEAST;
        let lanes = RayLanes::new(&Bounds::around(origin.as_vec3a(), margin), inverse * ray.direction);
        self.geometry.tree.descend(&Probe::Ray(&lanes), None, reach, visit);
    }

    /// The mesh as seen along a ray.
    pub fn sighted(&self, ray: &Ray) -> Sight<'_> {
        let ahead = ray.direction.abs().max_position();
        let slope = ray.direction / ray.direction[ahead];
        let (forward, apart) = (DVec3::AXES[ahead], self.frame.translation - ray.origin);
        let across = |axis: usize| DVec3::AXES[axis % 3] - forward * slope[axis % 3];
        let row = |row: DVec3| (self.frame.matrix3.transpose_mul_vec3(row), row.dot(apart));
        let size = self.frame.matrix3.abs() * self.geometry.bounds.reach().as_dvec3() + apart.abs();
        let clockwise = matches!(self.geometry.source, Source::Mesh { clockwise: true, .. });
        Sight {
            mesh: self,
            rows: [row(across(ahead + 1)), row(across(ahead + 2)), row(forward / ray.direction[ahead])],
            noise: NOISE * size.element_sum(),
            front: if (ray.direction[ahead] < 0.0) ^ clockwise ^ self.is_mirrored { 1.0 } else { -1.0 },
        }
    }
}

/// Takes vertices to where the ray is the z axis. Triangles that share a vertex then share its bits, so that no ray
/// passes between them (Woop, Benthin and Wald, 2013).
pub struct Sight<'a> {
    mesh: &'a Instance<'a>,
    rows: [(DVec3, f64); 3],
    /// What rounding may have cost a coordinate.
    noise: f64,
    /// The sign of the area of a triangle that is seen from its front.
    front: f64,
}

impl Sight<'_> {
    /// Where the ray's line meets a triangle, if it does, and whether it sees the back. Edge on, it meets none.
    #[inline]
    pub fn meet(&self, triangle: u32) -> (Option<f64>, bool) {
        let corners = self.mesh.geometry.corners(triangle);
        let [x, y, z] = self
            .rows
            .map(|(row, shift)| DVec3::new(row.dot(corners[0]), row.dot(corners[1]), row.dot(corners[2])) + shift);
        // Each corner weighs the area that the origin makes with the opposite edge.
        let weights = x.cross(y);
        let area = weights.element_sum();
        let slack = self.noise * (x.max_element() - x.min_element() + y.max_element() - y.min_element());
        let is_within = area.abs() > slack && (weights * area.signum()).min_element() >= -slack;
        (is_within.then(|| weights.dot(z) / area), area * self.front < -slack)
    }
}
