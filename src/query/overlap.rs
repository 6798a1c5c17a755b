use super::Scope;
use crate::collide::{self, Body, OwnedBody, Part};
use crate::colliders::Id;
use crate::math::Bounds;
use crate::tree::Probe;

impl Scope<'_> {
    /// A positive margin adds what is that near, and a negative one leaves out what is in no deeper.
    pub fn overlap(&mut self, shape: &OwnedBody, margin: f64) -> Vec<Id> {
        if shape.placed.has_vanished() {
            return Vec::new();
        }
        let (body, part) = (shape.body(), shape.body().part());
        let test = |bounds: &Bounds| part.may_touch(bounds, margin.max(0.0));
        self.gather(&Probe::Test(&test), &|other: &Body| {
            (collide::touch(&body, other) && (margin >= 0.0 || is_deeper(&part, &other.part(), -margin)))
                || (margin > 0.0 && collide::within(&part, &other.part(), margin))
        })
    }
}

/// A pair that has no depth is kept.
fn is_deeper(a: &Part, b: &Part, depth: f64) -> bool {
    let (a, b) = if b.form.is_mesh() { (b, a) } else { (a, b) };
    !collide::has_depth(a, b)
        || a.any_near(b, 0.0, &mut |part| {
            let gap = collide::gap(part, b);
            -gap.distance > depth + gap.normal.abs().dot(part.tolerance + b.tolerance)
        })
}
