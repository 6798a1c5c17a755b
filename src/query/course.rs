use super::Scope;
use crate::collide::Course;
use crate::colliders::Slot;

impl Scope<'_> {
    /// Visits the colliders that one on a course could pair with, and may come near.
    #[inline(never)]
    pub fn near_course(&mut self, mover: Slot, course: &Course, visit: &mut dyn FnMut(Slot)) {
        let colliders = self.colliders;
        self.walk(&course.probe(), course.length, &mut |id, _, reach| {
            if let Some(slot) = colliders.find(id).filter(|&slot| colliders.can_pair(mover, slot)) {
                visit(slot);
            }
            reach
        });
    }
}
