use super::World;
use crate::colliders::Group;
use crate::error::Result;
use crate::memory::{afford, reserve};
use crate::query::Filter;

impl World {
    /// The two ends of each segment, for the colliders that a query with this filter would see.
    pub fn wireframe(&self, filter: Filter) -> Result<Vec<[[f32; 3]; 2]>> {
        let mut segments = Vec::new();
        for (slot, tag) in (0..).zip(self.colliders.tags()) {
            if tag.group != Group::Hidden && filter.admits(tag.id, self.colliders.options(slot)) {
                // A hull keeps its edges once they are found.
                afford(0, "lines")?;
                let mut outcome = Ok(());
                self.colliders.body(slot).form().outline(&mut |from, to| {
                    if outcome.is_ok() {
                        let segment = [from.as_vec3().into(), to.as_vec3().into()];
                        outcome = reserve(&mut segments, 1, "lines").map(|()| segments.push(segment));
                    }
                });
                outcome?;
            }
        }
        Ok(segments)
    }
}
