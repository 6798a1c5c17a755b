use super::Convex;
use glam::DVec3;

/// All that a convex shape covers on a straight line.
#[derive(Clone)]
pub struct Swept<'a> {
    pub shape: &'a Convex<'a>,
    /// Where the line starts, as a shift from where the shape is.
    pub from: DVec3,
    pub path: DVec3,
}

impl Swept<'_> {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.shape.support(direction) + self.from + self.path * f64::from(direction.dot(self.path) > 0.0)
    }
}
