//! The triangles of an instance: those near a probe, the nearest to a point, and those that a ray crosses.

use super::{Geometry, Instance, Ray, Triangle};
use crate::math::Bounds;
use crate::math::tolerance::{self, CARRIED, LEAST, NOISE};
use crate::tree::{Carry, Probe, RayLanes, Visit};
use glam::{Affine3A, DMat3, DVec3, DVec4, Vec3A, Vec3Swizzles};

impl Instance {
    /// With its normal to the front. Also gives a tolerance that is enough for it, however large the rest of the mesh.
    #[inline(never)]
    pub fn triangle(&self, index: u32) -> (Triangle, DVec3) {
        let (mut corners, mut reach) = (self.geometry.corners(index), 0.0);
        for corner in &mut corners {
            reach = corner.abs().element_sum().max(reach);
            *corner = self.to_world(*corner);
        }
        corners.swap(0, self.is_clockwise.into());
        (Triangle(corners), self.tolerance.0 + self.tolerance.1 * reach)
    }

    /// A corner of a triangle and its normal, which is zero if it has no area.
    #[inline(always)]
    pub fn plane_of(&self, index: u32) -> (DVec3, DVec3) {
        let ([a, b, c], matrix) = (self.geometry.corners(index), &self.frame.matrix3);
        let across = (matrix * (b - a)).cross(matrix * (c - a));
        let length = across.length();
        (self.frame.transform_point3(a), if length > 0.0 { across / length } else { DVec3::ZERO })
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
        let size = self.reach + frame.translation.abs();
        self.geometry.tree.descend(&(probe, Some(&Carry { frame, margin: margin + size * CARRIED })), reach, visit);
    }

    /// A tie goes to the lower number. Triangles beyond `reach` may be left out.
    pub fn nearest_triangle(&self, point: DVec3, margin: Vec3A, reach: f64) -> Option<u32> {
        let mut best = (f64::INFINITY, u32::MAX);
        let around = Bounds::of_points(&[point], point.as_vec3a().abs() * CARRIED);
        self.search(&Probe::Near(&around), margin, reach, &mut |index, _| {
            let distance = tolerance::denoised(self.triangle(index).0.closest_point(point).distance(point));
            if (distance, index) < best {
                best = (distance, index);
            }
            best.0.min(reach)
        });
        best.0.is_finite().then_some(best.1)
    }

    /// Visits the triangles whose boxes a ray enters, if its origin may be off by `margin` on any axis.
    #[inline(always)]
    pub fn search_along(&self, ray: &Ray, margin: f32, reach: f64, visit: Visit) {
        // Without an inverse the ray stays in the world, and the boxes come to it.
        let (origin, direction, margin) = match &self.inverse {
            Some((inverse, gain)) => {
                (*inverse * (ray.origin - self.frame.translation), *inverse * ray.direction, margin * gain)
            }
            None => (ray.origin, ray.direction, margin),
        };
        let origin = origin.as_vec3a();
        let lanes = RayLanes::new(&Bounds::around(origin, origin.abs() * CARRIED + (margin + LEAST)), direction);
        if self.inverse.is_some() {
            self.geometry.tree.descend(&lanes, reach, visit);
        } else {
            self.search(&Probe::Ray(&lanes), Vec3A::ZERO, reach, visit);
        }
    }

    /// The mesh as seen along a ray.
    #[inline(always)]
    pub fn sighted(&self, ray: &Ray) -> Sight<'_> {
        let (right, up) = ray.direction.any_orthonormal_pair();
        let (matrix, apart) = (&self.frame.matrix3, self.frame.translation - ray.origin);
        let row = |axis: DVec3| matrix.transpose_mul_vec3(axis).extend(apart.dot(axis));
        Sight {
            geometry: &self.geometry,
            rows: [row(right), row(up), row(ray.direction)],
            noise: NOISE * (f64::from(self.reach.element_sum()) + apart.abs().element_sum()),
            front: if self.is_clockwise { 1.0 } else { -1.0 },
        }
    }
}

/// Turns vertices to where the ray is the z axis. Triangles that share a vertex then share its bits, so that no ray
/// passes between them (Woop, Benthin and Wald, 2013).
pub struct Sight<'a> {
    geometry: &'a Geometry,
    rows: [DVec4; 3],
    /// What rounding may have cost a coordinate.
    noise: f64,
    /// The sign of the area of a triangle that is seen from its front.
    front: f64,
}

/// A triangle as seen along a ray: the x, the y and the z of its corners.
pub struct Seen<'a> {
    sight: &'a Sight<'a>,
    x: DVec3,
    y: DVec3,
    z: DVec3,
    /// Each corner weighs the area that the ray makes with the opposite edge.
    weights: DVec3,
    /// Of the whole, and what rounding may have cost it.
    area: f64,
    slack: f64,
}

impl Sight<'_> {
    #[inline(always)]
    pub fn see(&self, triangle: u32) -> Seen<'_> {
        let [a, b, c] = self.geometry.corners(triangle);
        let along = DMat3::from_cols(a, b, c).transpose();
        let coordinates = |row: &DVec4| along * row.truncate() + row.w;
        let (x, y, z) = (coordinates(&self.rows[0]), coordinates(&self.rows[1]), coordinates(&self.rows[2]));
        let (weights, perimeter) = (x.cross(y), ((x - x.yzx()).abs() + (y - y.yzx()).abs()).element_sum());
        Seen { sight: self, x, y, z, weights, area: weights.element_sum(), slack: self.noise * perimeter }
    }
}

impl Seen<'_> {
    pub fn is_back(&self) -> bool {
        self.area * self.sight.front < -self.slack
    }

    /// Where the ray meets it. Edge on, it meets none.
    #[inline(always)]
    pub fn distance(&self) -> Option<f64> {
        let (DVec3 { x: a, y: b, z: c }, least) = (self.weights * 1_f64.copysign(self.area), -self.slack);
        // One branch, since each of its parts is a toss-up.
        let is_within = (self.area.abs() > self.slack) & (a >= least) & (b >= least) & (c >= least);
        is_within.then(|| self.weights.dot(self.z) / self.area).filter(|&distance| distance >= 0.0)
    }

    /// False only if the ray's origin is farther than `margin` from its plane, on every axis.
    #[inline(always)]
    pub fn may_hold_origin(&self, margin: f32) -> bool {
        let across = self.y.cross(self.z).element_sum().abs() + self.z.cross(self.x).element_sum().abs();
        let noise = self.slack * self.z.abs().element_sum();
        self.weights.dot(self.z).abs() <= 2.0 * (across + self.area.abs()) * f64::from(margin) + noise
    }
}
