use super::Scope;
use crate::collide::{self, Placed, PlacedRef};
use crate::error::Result;
use crate::store::Id;

impl Scope<'_> {
    /// A positive margin also includes colliders within that distance. A negative margin excludes those that penetrate
    /// by no more than that, and has no effect between two meshes or two unbounded shapes, which have no contact depth.
    pub fn overlap(&self, shape: &Placed, margin: f64) -> Result<Vec<Id>> {
        if shape.has_vanished() {
            return Ok(Vec::new());
        }
        let (placed, body) = (shape.get(), shape.get().body());
        let overlaps = |other: &PlacedRef| {
            let is_deep_enough =
                || margin >= 0.0 || collide::is_deeper_than(&body, &other.body(), -margin) != Some(false);
            (collide::touch(&placed, other) && is_deep_enough())
                || (margin > 0.0 && collide::within(&body, &other.body(), margin))
        };
        body.with_query(margin.max(0.0), |query| self.gather(query, &|slot| overlaps(&self.placed(slot))))
    }
}
