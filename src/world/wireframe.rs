use super::World;
use crate::colliders::Group;
use crate::error::{Problem, Result, require};
use crate::query::Filter;

impl World {
    /// The two ends of each segment, for the colliders that a query with this filter would see.
    pub fn wireframe(&self, filter: Filter) -> Result<Vec<[[f32; 3]; 2]>> {
        let (mut segments, mut has_room) = (Vec::new(), true);
        for (slot, tag) in (0..).zip(self.colliders.tags()) {
            if has_room && tag.group != Group::Hidden && filter.admits(tag.id, self.colliders.options(slot)) {
                self.colliders.body(slot).form().outline(&mut |from, to| {
                    has_room = has_room && segments.try_reserve(1).is_ok();
                    if has_room {
                        segments.push([from.as_vec3().into(), to.as_vec3().into()]);
                    }
                });
            }
        }
        require(has_room, Problem::OutOfMemory, "lines").map(|()| segments)
    }
}
