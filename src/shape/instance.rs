use super::Geometry;
use super::geometry::widened;
use crate::bvh::BvhQuery;
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Aabb, radix, unit};
use glam::{DAffine3, DVec3, Mat3A, Vec3A};
use std::hint::select_unpredictable;

/// A shared geometry, and the transform that takes it into the world.
#[derive(Clone)]
pub struct Instance<'a> {
    pub geometry: &'a Geometry,
    pub frame: DAffine3,
}

impl Instance<'_> {
    pub(super) fn to_world(&self, local: DVec3) -> DVec3 {
        self.frame.transform_point3(local)
    }

    /// An upper bound on the geometry's distance from its own origin, on each world axis.
    pub(super) fn max_abs(&self) -> Vec3A {
        (self.frame.matrix3.abs() * self.geometry.bounds.max_abs().as_dvec3()).as_vec3a()
    }

    /// The AABB of the vertices in the world, if they are few enough to scan.
    pub(super) fn scanned_aabb(&self) -> Option<Aabb> {
        self.geometry.is_scanned().then(|| {
            let matrix = Mat3A::from(self.frame.matrix3.as_mat3());
            let rotated = self.geometry.vertices.iter().map(|&vertex| matrix * Vec3A::from(vertex));
            let aabb = rotated.fold(Aabb::EMPTY, Aabb::including).grown(self.max_abs() * TRANSFORM_ERROR);
            aabb.shifted(self.frame.translation.as_vec3a())
        })
    }

    /// The vertex that lies farthest in a direction.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.frame.matrix3.transpose_mul_vec3(direction);
        if !self.geometry.is_scanned() {
            return self.to_world(self.support_by_bvh(unit(local).unwrap_or(DVec3::X)));
        }
        let (mut farthest, mut most) = (&[0.0; 3], i64::MIN);
        for vertex in &self.geometry.vertices {
            // Compared as integers, because V8 chooses between floats with a branch. Adding zero makes −0 tie with 0.
            let height = radix::double_to_integer(widened(vertex).dot(local) + 0.0);
            (farthest, most) = select_unpredictable(height > most, (vertex, height), (farthest, most));
        }
        self.to_world(widened(farthest))
    }

    fn support_by_bvh(&self, direction: DVec3) -> DVec3 {
        let slack = f64::from(TRANSFORM_ERROR * direction.as_vec3a().abs().dot(self.geometry.bounds.max_abs()));
        let (mut farthest, mut most) = (DVec3::ZERO, f64::NEG_INFINITY);
        let query = BvhQuery::MinDot(Vec3A::ZERO - direction.as_vec3a());
        self.geometry.bvh.traverse(&(&query, None), f64::INFINITY, &mut |triangle, _| {
            for corner in self.geometry.corners(triangle) {
                if corner.dot(direction) > most {
                    (farthest, most) = (corner, corner.dot(direction));
                }
            }
            2.0 * slack - most
        });
        farthest
    }
}
