use super::{Hit, Scope};
use crate::collide::{Course, Part};
use crate::colliders::Slot;
use crate::gjk::Gap;
use crate::tree::Probe;

impl Scope<'_> {
    /// Visits the colliders that one on a course could pair with, and may come near.
    #[inline(never)]
    pub fn near_course(&mut self, mover: Slot, course: &Course, visit: &mut dyn FnMut(Slot, &Probe)) {
        let colliders = self.colliders;
        course.probe(&mut |probe| {
            self.walk(probe, course.length, &mut |id, _, reach| {
                if let Some(slot) = colliders.find(id).filter(|&slot| colliders.can_pair(mover, slot)) {
                    visit(slot, probe);
                }
                reach
            });
        });
    }

    /// Visits all that it comes too near to, in no order. A hit's distance is the travel that [`Course::meet`] gives.
    pub fn on_course(&mut self, mover: Slot, course: &Course, visit: &mut dyn FnMut(&mut Hit, &Part, &Gap)) {
        let colliders = self.colliders;
        self.near_course(mover, course, &mut |slot, probe| {
            let id = colliders.tags()[slot as usize].id;
            course.meet(&colliders.body(slot).part(), probe, &mut |part, distance, gap| {
                let (point, normal) = (gap.on_a(), gap.normal);
                visit(&mut Hit { id, distance, point, normal, triangle: part.triangle }, part, gap);
            });
        });
    }
}
