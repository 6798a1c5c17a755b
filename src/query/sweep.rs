use super::Scope;
use crate::bvh::BvhQuery;
use crate::store::Slot;

impl Scope<'_> {
    /// Visits the colliders that are within `cutoff` of a query, and are allowed to pair with `mover`.
    pub fn near_mover(&self, mover: Slot, query: &BvhQuery, cutoff: f64, visit: &mut dyn FnMut(Slot)) {
        self.traverse_for(Some(self.store.options(mover)), query, cutoff, &mut |slot, cutoff| {
            if self.index.slots.can_pair(self.store, mover, slot) && self.filter.approves(self.id(slot)) {
                visit(slot);
            }
            cutoff
        });
    }
}
