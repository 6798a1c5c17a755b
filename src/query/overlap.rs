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
    !collide::has_depth(a, b)
        || collide::deepest(a, b)
            .is_some_and(|gap| -gap.distance > depth + gap.normal.abs().dot(a.tolerance + b.tolerance))
}
