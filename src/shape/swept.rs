use super::Form;
use glam::DVec3;

/// All that a bounded convex form covers on a straight line.
#[derive(Clone)]
pub struct Swept<'a> {
    pub form: &'a Form<'a>,
    /// The form's own.
    pub radius: f64,
    /// Where the line starts, as a shift from where the form is.
    pub from: DVec3,
    pub path: DVec3,
}

impl Swept<'_> {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.form.support(direction) + self.from + self.path * f64::from(direction.dot(self.path) > 0.0)
    }
}
