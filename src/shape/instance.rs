use super::{Geometry, Hull, ShearedBox};
use crate::math::Aabb;
use crate::math::tolerance::TRANSFORM_ERROR;
use glam::{DAffine3, DMat3, DVec3, Mat3A, Vec3A};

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

    /// A point inside a hull.
    pub(super) fn centre(&self) -> DVec3 {
        self.to_world(self.geometry.as_hull().map_or(DVec3::ZERO, |hull| hull.centre.as_dvec3()))
    }

    /// An upper bound on the geometry's distance from its own origin, on each world axis.
    pub(super) fn max_abs(&self, is_solid: bool) -> Vec3A {
        (self.frame.matrix3.abs() * self.geometry.bounds_if(is_solid).max_abs().as_dvec3()).as_vec3a()
    }

    /// The AABB of the vertices in the world, if they are few enough to scan.
    pub(super) fn scanned_aabb(&self) -> Option<Aabb> {
        self.geometry.as_hull().is_some_and(Hull::is_scanned).then(|| {
            let matrix = Mat3A::from(self.frame.matrix3.as_mat3());
            let rotated = self.geometry.vertices.iter().map(|&vertex| matrix * Vec3A::from(vertex));
            let aabb = rotated.fold(Aabb::EMPTY, Aabb::including).grown(self.max_abs(false) * TRANSFORM_ERROR);
            aabb.shifted(self.frame.translation.as_vec3a())
        })
    }

    /// The vertex that lies farthest in a direction.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let (geometry, local) = (self.geometry, self.frame.matrix3.transpose_mul_vec3(direction));
        self.to_world(match geometry.as_hull() {
            Some(hull) => hull.support(geometry, local),
            None => geometry.support(local),
        })
    }

    /// The geometry's AABB, as it stands in the world.
    pub(super) fn bounding_box(&self, is_solid: bool) -> ShearedBox {
        let bounds = self.geometry.bounds_if(is_solid);
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        ShearedBox::of_cube(
            &(self.frame * DAffine3::from_mat3_translation(DMat3::from_diagonal((max - min) / 2.0), min.midpoint(max))),
        )
    }
}
