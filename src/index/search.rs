//! The searches of the BVHs that give a step its candidates.

use super::{Group, GroupBvh, Slots};
use crate::bvh::{Metric, Placement, STOP, SearchRules};
use crate::candidates::{Candidate, Candidates};
use crate::error::{Problem, Result, require};
use crate::math::Aabb;
use crate::store::{Slot, Store};

/// One group's BVH, which must be up to date.
#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    pub store: &'a Store,
    pub slots: &'a Slots,
    pub bvh: &'a GroupBvh,
    pub group: Group,
}

/// Whether to report the pair of a query and a member of the group.
pub type Reports<'a> = &'a dyn Fn(Candidate) -> bool;

impl Searcher<'_> {
    /// Pairs each of some bounded colliders with the members that are near it. It may report a pair twice.
    pub fn pair_with(&self, queries: &[Slot], reports: Reports, out: &mut Candidates) -> Result<()> {
        let by_shape = |slot, out: &mut Candidates| self.pair_with_shape(slot, reports, out);
        self.search(
            (queries, &self.slots.aabbs),
            SearchRules { enters: None, reports, search_by_shape: Some(&by_shape) },
            out,
        )
    }

    /// Pairs each collider with the members that overlap another AABB than its own, whatever its layers.
    pub fn pair_with_aabbs(&self, queries: &[Slot], aabbs: &[Aabb], out: &mut Candidates) -> Result<()> {
        self.search((queries, aabbs), SearchRules { enters: None, reports: &|_| true, search_by_shape: None }, out)
    }

    /// Pairs a collider, which may be unbounded, with the members that its shape comes near.
    pub fn pair_with_shape(&self, slot: Slot, reports: Reports, out: &mut Candidates) -> Result<()> {
        let (options, mut outcome) = (self.store.options(slot), Ok(()));
        let enters = |node| self.bvh.filter_bounds(node).may_pair(options);
        self.slots.placed(self.store, slot).body().with_query(0.0, |query| {
            let (leaves, metric) = (
                (&self.slots.aabbs[..], self.slots.groups.members(self.group)),
                Metric::new(query, &Placement::IDENTITY),
            );
            self.bvh.traverse(leaves, &metric.as_dyn(), Some(&enters), 0.0, &mut |other, _| {
                outcome = out.push_if([slot, other], reports([slot, other]));
                if outcome.is_ok() { 0.0 } else { STOP }
            });
        });
        outcome
    }

    fn search(&self, (queries, aabbs): (&[Slot], &[Aabb]), rules: SearchRules, out: &mut Candidates) -> Result<()> {
        require(queries.is_empty() || self.bvh.is_current(), Problem::OutOfMemory, "step")?;
        let enters = |slot, node| self.bvh.filter_bounds(node).may_pair(self.store.options(slot));
        // Neighbours outlive a change of options, so only a search for this step's candidates may heed them.
        let is_filtered = self.slots.has_filters && rules.search_by_shape.is_some();
        self.bvh.search((queries, aabbs), &SearchRules { enters: is_filtered.then_some(&enters), ..rules }, out)
    }
}
