use super::Convex;
use glam::DVec3;

/// The volume that a convex shape sweeps along a straight path.
#[derive(Clone)]
pub struct Swept<'a> {
    pub shape: &'a Convex<'a>,
    /// The start of the path, relative to the shape's position.
    pub from: DVec3,
    pub path: DVec3,
}

impl Swept<'_> {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.shape.support(direction) + self.from + self.path * f64::from(direction.dot(self.path) > 0.0)
    }
}
