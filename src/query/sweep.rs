use super::Scope;
use crate::collide::Sweep;
use crate::store::Slot;

impl Scope<'_> {
    /// Visits the colliders near the path of a sweep that are allowed to pair with `mover`.
    pub fn near_sweep(&self, mover: Slot, sweep: &Sweep, visit: &mut dyn FnMut(Slot)) {
        self.traverse_for(Some(self.store.options(mover)), &sweep.query(), sweep.length, &mut |slot, cutoff| {
            if self.index.slots.can_pair(self.store, mover, slot) {
                visit(slot);
            }
            cutoff
        });
    }
}
