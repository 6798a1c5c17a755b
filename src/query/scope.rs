use super::Filter;
use crate::bvh::{BvhQuery, DistanceMetric, Metric, Placement, STOP, Visit};
use crate::collide::PlacedRef;
use crate::error::Result;
use crate::index::{Group, Index};
use crate::math::fast_min;
use crate::memory;
use crate::proxy::Proxy;
use crate::store::{Id, Options, Slot, Store};
use std::cell::Cell;

/// The colliders that a query considers. The index must have been refreshed.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub store: &'a Store,
    pub index: &'a Index,
    pub filter: Filter<'a>,
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub fn id(&self, slot: Slot) -> Id {
        self.index.slots.tags[slot as usize].id
    }

    #[inline(always)]
    pub fn placed(&self, slot: Slot) -> PlacedRef<'a> {
        self.index.slots.placed(self.store, slot)
    }

    /// Visits every unbounded collider, and the others that are within `cutoff` of a query. The visitor takes the slot
    /// and the current cutoff, and may return a shorter one.
    pub(super) fn traverse(&self, query: &BvhQuery, cutoff: f64, visit: &mut dyn FnMut(Slot, f64) -> f64) {
        self.traverse_for(None, query, cutoff, visit);
    }

    /// Like [`Self::traverse`], but it may leave out the colliders that cannot pair with one that has these options.
    pub(super) fn traverse_for(
        &self,
        mover: Option<&Options>,
        query: &BvhQuery,
        cutoff: f64,
        visit: &mut dyn FnMut(Slot, f64) -> f64,
    ) {
        let metric = Metric::new(query, &Placement::IDENTITY);
        self.traverse_with(mover, || (metric.as_dyn(), |_: &Proxy, _| false), cutoff, visit);
    }

    /// A generic [`Self::traverse_for`]. `prepare` is called only if a BVH must be searched. It returns the metric for
    /// the BVH's nodes, and a test that culls a proxy given the cutoff.
    #[inline(always)]
    pub(super) fn traverse_with<M: DistanceMetric, C: Fn(&Proxy, f64) -> bool>(
        &self,
        mover: Option<&Options>,
        prepare: impl Fn() -> (M, C),
        cutoff: f64,
        mut visit: impl FnMut(Slot, f64) -> f64,
    ) {
        let (Index { slots, statics, dynamics, .. }, cutoff) = (self.index, Cell::new(cutoff));
        let is_unfiltered = self.filter.excludes_nothing();
        let admit: Visit = &mut |slot, _| {
            let tag = &slots.tags[slot as usize];
            if (is_unfiltered && tag.is_seen_by_default()) || self.filter.admits(tag.id, self.store.options(slot)) {
                cutoff.set(fast_min(visit(slot, cutoff.get()), cutoff.get()));
            }
            cutoff.get()
        };
        for &slot in slots.groups.members(Group::Unbounded) {
            admit(slot, 0.0);
        }
        for (group, bvh) in [(Group::Static, statics), (Group::Dynamic, dynamics)] {
            match slots.groups.members(group) {
                [] => {}
                _ if group == Group::Dynamic && self.filter.skips_dynamics() => {}
                // A lone collider is often a level mesh, which has its own BVH.
                &[only] => _ = admit(only, 0.0),
                members => {
                    let (metric, is_culled) = prepare();
                    let enters = |node| {
                        let bounds = bvh.filter_bounds(node);
                        self.filter.may_match(&bounds) && mover.is_none_or(|options| bounds.may_pair(options))
                    };
                    let is_filtered = self.filter.has_layers_or_owner() || (slots.has_filters && mover.is_some());
                    bvh.traverse(
                        (&slots.aabbs, members),
                        &metric,
                        is_filtered.then_some(&enters),
                        cutoff.get(),
                        &mut |slot, distance| {
                            let proxy = &slots.proxies[slot as usize];
                            if is_culled(proxy, cutoff.get()) { cutoff.get() } else { admit(slot, distance) }
                        },
                    );
                }
            }
        }
    }

    /// The sorted ids of the colliders that match a BVH query and pass a test.
    pub(super) fn gather(&self, query: &BvhQuery, test: &dyn Fn(Slot) -> bool) -> Result<Vec<Id>> {
        let (mut ids, mut outcome) = (Vec::new(), Ok(()));
        self.traverse(query, 0.0, &mut |slot, cutoff| {
            if outcome.is_ok() && test(slot) && self.filter.approves(self.id(slot)) {
                outcome = memory::push(&mut ids, self.id(slot), "results");
            }
            if outcome.is_ok() { cutoff } else { STOP }
        });
        ids.sort_unstable();
        outcome.map(|()| ids)
    }
}
