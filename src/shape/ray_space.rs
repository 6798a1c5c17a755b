//! The watertight test of a ray against a triangle.

use super::{Geometry, Instance, Mesh, Ray};
use crate::math::tolerance::F64_ROUNDING;
use glam::{DMat3, DVec3, DVec4, Vec3Swizzles};

/// Transforms vertices into a space where the ray is the z axis. A shared vertex gets identical coordinates in each of
/// its triangles, so no ray passes between them (Woop, Benthin and Wald, 2013).
pub struct RaySpace<'a> {
    geometry: &'a Geometry,
    rows: [DVec4; 3],
    /// An upper bound on the rounding error of a coordinate.
    noise: f64,
    /// The sign of the area of a triangle that is seen from its front.
    front: f64,
}

/// A triangle in ray space: the x, y and z coordinates of its three corners.
pub struct ProjectedTriangle<'a> {
    space: &'a RaySpace<'a>,
    x: DVec3,
    y: DVec3,
    z: DVec3,
    /// The unnormalised barycentric coordinates of the ray.
    weights: DVec3,
    /// The sum of the weights, which is twice the signed area, and a bound on its rounding error.
    area: f64,
    slack: f64,
}

impl<'a> RaySpace<'a> {
    #[inline(always)]
    pub fn new(mesh: &Mesh<'a>, ray: &Ray) -> Self {
        let Instance { geometry, frame } = &mesh.instance;
        let (right, up) = ray.direction.any_orthonormal_pair();
        let apart = frame.translation - ray.origin;
        let row = |axis: DVec3| frame.matrix3.transpose_mul_vec3(axis).extend(apart.dot(axis));
        Self {
            geometry,
            rows: [row(right), row(up), row(ray.direction)],
            noise: F64_ROUNDING * (f64::from(mesh.max_abs.element_sum()) + apart.abs().element_sum()),
            front: if mesh.is_clockwise { 1.0 } else { -1.0 },
        }
    }

    #[inline(always)]
    pub fn project(&self, triangle: u32) -> ProjectedTriangle<'_> {
        let [a, b, c] = self.geometry.corners(triangle);
        let along = DMat3::from_cols(a, b, c).transpose();
        let coordinates = |row: &DVec4| along * row.truncate() + row.w;
        let (x, y, z) = (coordinates(&self.rows[0]), coordinates(&self.rows[1]), coordinates(&self.rows[2]));
        let (weights, perimeter) = (x.cross(y), ((x - x.yzx()).abs() + (y - y.yzx()).abs()).element_sum());
        ProjectedTriangle { space: self, x, y, z, weights, area: weights.element_sum(), slack: self.noise * perimeter }
    }
}

impl ProjectedTriangle<'_> {
    pub fn is_back(&self) -> bool {
        self.area * self.space.front < -self.slack
    }

    /// The distance along the ray to the hit. A triangle that is seen edge on is never hit.
    #[inline(always)]
    pub fn distance(&self) -> Option<f64> {
        let (DVec3 { x: a, y: b, z: c }, least) = (self.weights * 1_f64.copysign(self.area), -self.slack);
        // `&` makes this one branch, since each comparison alone is unpredictable.
        let is_within = (self.area.abs() > self.slack) & (a >= least) & (b >= least) & (c >= least);
        is_within.then(|| self.weights.dot(self.z) / self.area).filter(|&distance| distance >= 0.0)
    }

    /// A conservative test of whether the ray's origin is within `margin`, on each axis, of the triangle's plane.
    #[inline(always)]
    pub fn may_contain_origin(&self, margin: f32) -> bool {
        let across = self.y.cross(self.z).element_sum().abs() + self.z.cross(self.x).element_sum().abs();
        let noise = self.slack * self.z.abs().element_sum();
        self.weights.dot(self.z).abs() <= 2.0 * (across + self.area.abs()) * f64::from(margin) + noise
    }
}
