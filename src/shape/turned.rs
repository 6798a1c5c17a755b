use super::Convex;
use glam::{DAffine3, DVec3};

/// A convex shape after a rotation and a translation.
#[derive(Clone)]
pub struct Turned<'a> {
    pub shape: &'a Convex<'a>,
    pub motion: DAffine3,
}

impl Turned<'_> {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.motion.transform_point3(self.shape.support(self.motion.matrix3.transpose_mul_vec3(direction)))
    }
}
