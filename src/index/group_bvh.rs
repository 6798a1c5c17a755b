//! The BVH over one group of colliders, and the policy that decides when to update it.
//!
//! A collider that moves a little is refitted in place. One that is new, or has moved far, is inserted where it fits
//! best. Both slow searches down, and the BVH is rebuilt once that has cost as much as a rebuild would. So adding or
//! moving one static rebuilds nothing, a game that never queries pays nothing, and moving one collider before each
//! query stays logarithmic.
//!
//! When many colliders have moved and only a ray or two follows, as with one pick in each frame, the rays scan the
//! AABBs and the BVH is left out of date.

use super::filter_bounds::{FilterBounds, NodeFilters, OptionsOf};
use super::{Group, Slots};
use crate::bvh::{Bvh, DistanceMetric, Item, NodeFilter, NodeLane, SearchRules, Visit, scan};
use crate::candidates::Candidates;
use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use crate::store::{Options, Slot, Store};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// A rebuild costs about this many visits to a node, for each collider.
const VISITS_FOR_A_REBUILD: f64 = 16.0;
/// Refitting the whole BVH costs about as much as scanning the AABBs for this many rays.
const SCANS_FOR_A_REFIT: u32 = 5;
/// An insertion that descends farther than this has found the tree out of balance.
const MAX_DEPTH: usize = 48;
/// Wasted visits are counted in fixed point, with this many units to a visit.
const UNITS_IN_A_VISIT: f64 = 256.0;

/// The searches that are about to be made.
#[derive(Clone, Copy)]
pub enum Demand {
    OneRay,
    Searches(usize),
}

/// Its counters are atomic because queries add to them through a shared reference, from any thread.
#[derive(Default)]
pub struct GroupBvh {
    bvh: Bvh,
    /// For each slot.
    leaves: Vec<NodeLane>,
    leaf_count: usize,
    filters: NodeFilters,
    /// False until a member has had other layers, another mask or another owner than the default.
    has_filters: bool,
    /// Whether any collider has joined, left or changed its options since the last update.
    has_regrouped: bool,
    /// The slots that have joined the group, left it or moved since the last update.
    changed: Vec<Slot>,
    /// Whether so many have changed that the list was given up, and the whole BVH must be refitted.
    needs_full_refit: bool,
    changes_in_refresh: usize,
    /// Changes whenever an update follows a change.
    version: u64,
    /// The visits to nodes that a fresh BVH would have saved.
    waste: AtomicU64,
    /// How many single rays have come since many colliders last moved at once, and between the two times before.
    rays: AtomicU32,
    earlier_rays: u32,
}

impl GroupBvh {
    pub fn has_nodes(&self) -> bool {
        self.bvh.node_count() > 0
    }

    /// False after a change that no update has followed, because no search needed one or memory ran out.
    #[inline]
    pub fn is_current(&self) -> bool {
        !self.needs_full_refit && self.changed.is_empty()
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn filter_bounds(&self, node: usize) -> FilterBounds {
        self.filters.get(node)
    }

    /// A collider has joined the group or changed its options. With no options, it has left.
    pub(super) fn note_regroup(&mut self, slot: Slot, options: Option<&Options>) {
        self.has_filters |=
            options.is_some_and(|options| FilterBounds::of(options) != FilterBounds::of(&Options::default()));
        self.has_regrouped = true;
        self.note_change(slot);
    }

    #[inline(always)]
    pub(super) fn note_change(&mut self, slot: Slot) {
        self.changes_in_refresh += 1;
        if !self.needs_full_refit {
            self.list_change(slot);
        }
    }

    #[inline(never)]
    fn list_change(&mut self, slot: Slot) {
        self.needs_full_refit =
            self.changed.len() >= self.most_listed() || memory::push(&mut self.changed, slot, "step").is_err();
    }

    /// Past this many changes, refitting the whole BVH is cheaper than climbing it from each leaf.
    fn most_listed(&self) -> usize {
        self.bvh.node_count() / 8 + 16
    }

    pub(super) fn end_refresh(&mut self) {
        if std::mem::take(&mut self.changes_in_refresh) > self.most_listed() {
            self.earlier_rays = std::mem::take(self.rays.get_mut());
        }
    }

    /// Whether an update would pay for itself. It counts the demand towards later decisions.
    #[inline]
    pub(super) fn needs_update(&self, members: usize, demand: Demand) -> bool {
        match demand {
            Demand::Searches(0) => false,
            Demand::OneRay if self.are_rays_few() && self.needs_full_refit => false,
            Demand::Searches(_) | Demand::OneRay => !self.is_current() || self.is_rebuild_due(members),
        }
    }

    /// Counts one more ray.
    #[inline]
    fn are_rays_few(&self) -> bool {
        self.rays.load(Relaxed) < SCANS_FOR_A_REFIT
            && (self.rays.fetch_add(1, Relaxed) + 1).max(self.earlier_rays) < SCANS_FOR_A_REFIT
    }

    #[inline]
    fn is_rebuild_due(&self, members: usize) -> bool {
        self.waste.load(Relaxed) > (VISITS_FOR_A_REBUILD * UNITS_IN_A_VISIT) as u64 * members as u64
    }

    #[inline]
    fn add_waste(&self, visits: f64) {
        if visits > 0.0 {
            self.waste.fetch_add((visits * UNITS_IN_A_VISIT) as u64, Relaxed);
        }
    }

    /// With no memory for the update, the BVH stays out of date: queries then scan, and a step is refused.
    pub(super) fn update_if_needed(&mut self, store: &Store, slots: &Slots, group: Group, demand: Demand) {
        if self.needs_update(slots.groups.members(group).len(), demand) {
            self.version += u64::from(!self.is_current());
            let outcome = self.update(store, slots, group);
            self.changed.clear();
            (self.needs_full_refit, self.has_regrouped) = (outcome.is_err(), outcome.is_err());
        }
    }

    fn update(&mut self, store: &Store, slots: &Slots, group: Group) -> Result<()> {
        let (members, options_of) = (slots.groups.members(group), |slot| store.options(slot));
        if !members.is_empty() {
            memory::resize(&mut self.leaves, slots.tags.len(), NodeLane::NONE, "step")?;
        }
        let (was_filtered, mut is_sound) = (self.filters.is_in_use(), true);
        if !self.needs_full_refit {
            let (changed, is_member) =
                (std::mem::take(&mut self.changed), |slot: Slot| slots.tags[slot as usize].group == group);
            // Those that have left go first, since their options can no longer be read.
            changed.iter().filter(|&&slot| !is_member(slot)).for_each(|&slot| self.remove(slot));
            for &slot in changed.iter().filter(|&&slot| is_member(slot)) {
                is_sound = is_sound && self.follow_member(slot, &slots.aabbs, &options_of)?;
            }
            self.changed = changed;
        } else {
            is_sound = !self.has_regrouped || self.follow_members(slots, group)?;
            self.bvh.refit(&slots.aabbs);
        }
        // A fresh BVH has fewer nodes than members, so any more are free or nearly empty.
        let must_rebuild =
            !is_sound || self.is_rebuild_due(members.len()) || self.bvh.node_count() > members.len() + 16;
        if must_rebuild {
            self.rebuild(&slots.aabbs, members)?;
        }
        if self.has_filters && (must_rebuild || !was_filtered || (self.needs_full_refit && self.has_regrouped)) {
            self.filters.rebuild(&self.bvh, &options_of)?;
        }
        Ok(())
    }

    /// Follows one member that is new or has changed. Returns false if the tree is out of balance.
    fn follow_member(&mut self, slot: Slot, aabbs: &[Aabb], options_of: OptionsOf) -> Result<bool> {
        let leaf = self.leaves[slot as usize];
        let stays = leaf != NodeLane::NONE && self.bvh.move_leaf(leaf, &aabbs[slot as usize]);
        if !stays {
            self.remove(slot);
        }
        let is_sound = stays || self.insert(slot, aabbs)?;
        if self.filters.is_in_use() && (self.has_regrouped || !stays) {
            self.filters.update_above(&self.bvh, self.leaves[slot as usize], options_of)?;
        }
        Ok(is_sound)
    }

    /// Removes and inserts leaves until they are the group's members. Returns false if a rebuild would be better.
    fn follow_members(&mut self, slots: &Slots, group: Group) -> Result<bool> {
        let members = slots.groups.members(group);
        let staying = members.iter().filter(|&&slot| self.leaves[slot as usize] != NodeLane::NONE).count();
        if 2 * (members.len() + self.leaf_count - 2 * staying) > members.len() {
            return Ok(false);
        }
        if staying < self.leaf_count {
            let mut gone = memory::with_capacity(self.leaf_count - staying, "step")?;
            self.bvh
                .for_each_leaf(0, &mut |slot| gone.extend((slots.tags[slot as usize].group != group).then_some(slot)));
            gone.into_iter().for_each(|slot| self.remove(slot));
        }
        for &slot in members {
            if self.leaves[slot as usize] == NodeLane::NONE && !self.insert(slot, &slots.aabbs)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns false if the tree is out of balance.
    fn insert(&mut self, slot: Slot, aabbs: &[Aabb]) -> Result<bool> {
        let depth =
            self.bvh.insert(slot, &aabbs[slot as usize], &mut |slot, leaf| self.leaves[slot as usize] = leaf)?;
        self.leaf_count += 1;
        // Each insertion leaves the tree a little worse than a rebuild would.
        self.add_waste(depth as f64);
        Ok(depth <= MAX_DEPTH)
    }

    /// Does nothing if the slot has no leaf.
    fn remove(&mut self, slot: Slot) {
        let leaf = self.leaves.get_mut(slot as usize).map(|leaf| std::mem::replace(leaf, NodeLane::NONE));
        if let Some(leaf) = leaf.filter(|&leaf| leaf != NodeLane::NONE) {
            self.bvh.remove(leaf, &mut |slot, leaf| self.leaves[slot as usize] = leaf);
            self.leaf_count -= 1;
        }
    }

    fn rebuild(&mut self, aabbs: &[Aabb], members: &[Slot]) -> Result<()> {
        // The old nodes go first, so that their memory can be used again.
        let old = std::mem::take(&mut self.bvh);
        if old.node_count() > 0 {
            old.for_each_leaf(0, &mut |slot| self.leaves[slot as usize] = NodeLane::NONE);
        }
        drop(old);
        (*self.waste.get_mut(), self.leaf_count) = (0, 0);
        let items = memory::collect(members.iter().map(|&slot| Item::new(&aabbs[slot as usize], slot)), "step")?;
        self.bvh = Bvh::build(items, &mut |slot, leaf| self.leaves[slot as usize] = leaf)?;
        self.leaf_count = members.len();
        Ok(())
    }

    /// See [`Bvh::search`].
    pub(super) fn search(&self, queries: (&[Slot], &[Aabb]), rules: &SearchRules, out: &mut Candidates) -> Result<()> {
        self.bvh.search(queries, rules, out).map(|waste| self.add_waste(waste))
    }

    /// See [`Bvh::traverse`]. If the BVH is out of date, it scans the AABBs of the group's `members` instead.
    #[inline(always)]
    pub fn traverse(
        &self,
        (aabbs, members): (&[Aabb], &[Slot]),
        metric: &impl DistanceMetric,
        enters: NodeFilter,
        cutoff: f64,
        visit: Visit,
    ) {
        if self.is_current() {
            self.add_waste(self.bvh.traverse(metric, enters, cutoff, visit).into());
        } else {
            scan(aabbs, members, metric, cutoff, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Collider, Filter, Shape, World};

    fn add_in_a_row(world: &mut World, xs: std::ops::Range<u32>) {
        xs.for_each(|x| _ = world.add(Collider::new(Shape::sphere(0.0)).position([x as f32, 0.0, 0.0])).unwrap());
    }

    fn updated(world: &mut World, demand: Demand) -> &GroupBvh {
        let (store, index) = world.parts_mut();
        index.update(store, demand).unwrap();
        &index.dynamics
    }

    fn built() -> World {
        let mut world = World::new();
        add_in_a_row(&mut world, 1..5000);
        assert_eq!(updated(&mut world, Demand::Searches(1000)).leaf_count, 4999);
        world
    }

    /// A rebuild clears the waste, and an insertion adds to it.
    fn has_been_rebuilt(world: &mut World) -> bool {
        updated(world, Demand::Searches(1)).waste.load(Relaxed) == 0
    }

    #[test]
    fn a_collider_that_is_new_or_has_moved_far_rebuilds_nothing() {
        let mut world = built();
        add_in_a_row(&mut world, 5000..5001);
        assert!(!has_been_rebuilt(&mut world));
        for round in 0..1000 {
            world.set_position(1 + round * 7 % 5000, [(round * 1237 % 5000) as f32, 0.0, 0.0]).unwrap();
            assert!(!has_been_rebuilt(&mut world));
        }
    }

    #[test]
    fn adding_in_a_row_keeps_the_tree_shallow() {
        let mut world = World::new();
        for x in 0..3000 {
            add_in_a_row(&mut world, x..x + 1);
            let GroupBvh { bvh, leaves, .. } = updated(&mut world, Demand::Searches(1));
            assert!(bvh.ancestors(leaves[x as usize]).count() <= MAX_DEPTH + 1);
        }
    }

    #[test]
    fn one_ray_in_each_frame_scans_until_the_world_comes_to_rest() {
        let mut world = built();
        let ids = world.ids().unwrap();
        let mut scans_in_frame = |height: Option<f32>| {
            if let Some(y) = height {
                let positions: Vec<_> = ids.iter().map(|&id| [id as f32, y, 0.0]).collect();
                world.set_transforms(&ids, &positions, None, None).unwrap();
            }
            world.raycast([0.0; 3], [0.0, 1.0, 0.0], 9.0, Filter::default()).unwrap();
            !updated(&mut world, Demand::Searches(0)).is_current()
        };
        assert!((1..100).all(|frame| scans_in_frame(Some(frame as f32))));
        assert_eq!((0..100).filter(|_| scans_in_frame(None)).count(), SCANS_FOR_A_REFIT as usize - 2);
    }

    #[test]
    fn a_load_follows_only_what_differs() {
        let mut world = built();
        let (state, version) = (world.save().unwrap(), updated(&mut world, Demand::Searches(1)).version());
        world.load(&state).unwrap();
        assert_eq!(updated(&mut world, Demand::Searches(1000)).version(), version);

        add_in_a_row(&mut world, 5000..5002);
        updated(&mut world, Demand::Searches(1));
        world.load(&state).unwrap();
        assert!(updated(&mut world, Demand::Searches(0)).changed.iter().copied().eq(4992..=5000), "one chunk differs");
        assert!(!has_been_rebuilt(&mut world));
    }

    #[test]
    fn a_bvh_shrinks_with_its_group() {
        let mut world = built();
        assert!((41..5000).all(|id| world.remove(id)));
        assert!(updated(&mut world, Demand::Searches(1)).bvh.node_count() < 40);
    }
}
