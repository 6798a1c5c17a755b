//! The BVH over one group of colliders, and the policy that decides when to update it.
//!
//! A collider that moves is refitted in place, and a new one joins a list that every search scans. Both slow searches
//! down, and the BVH is rebuilt once that has cost as much as a rebuild would. So adding one static rebuilds nothing, a
//! game that never queries pays nothing, and moving one collider before each query stays logarithmic.
//!
//! When many colliders have moved and only a ray or two follows, as with one pick in each frame, the rays scan the
//! AABBs and the BVH is left out of date.

use super::{Group, Slots};
use crate::bvh::{Bvh, DistanceMetric, Item, NodeLane, Scratch, Visit, scan};
use crate::candidates::Candidates;
use crate::error::{Problem, Result, require};
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// A rebuild costs about this many visits to a node, for each collider.
const VISITS_FOR_A_REBUILD: f64 = 16.0;
/// Refitting the whole BVH costs about as much as scanning the AABBs for this many rays.
const SCANS_FOR_A_REFIT: u32 = 5;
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
    /// For each slot. A collider that leaves the group keeps its leaf as a tombstone, for the next one in that slot.
    leaves: Vec<NodeLane>,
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
    scratch: Scratch,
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
        let searches = match demand {
            Demand::Searches(0) => return false,
            Demand::Searches(count) => count,
            Demand::OneRay if self.are_rays_few() && self.needs_full_refit => return false,
            Demand::OneRay => 1,
        };
        !self.is_current() || self.is_rebuild_due(members, searches)
    }

    /// Counts one more ray.
    #[inline]
    fn are_rays_few(&self) -> bool {
        self.rays.load(Relaxed) < SCANS_FOR_A_REFIT
            && (self.rays.fetch_add(1, Relaxed) + 1).max(self.earlier_rays) < SCANS_FOR_A_REFIT
    }

    /// Counts what some searches will spend on scanning the new colliders.
    #[inline]
    fn is_rebuild_due(&self, members: usize, searches: usize) -> bool {
        self.add_waste(searches as f64 * self.bvh.overflow_nodes() as f64);
        self.waste.load(Relaxed) > (VISITS_FOR_A_REBUILD * UNITS_IN_A_VISIT) as u64 * members as u64
    }

    #[inline]
    fn add_waste(&self, visits: f64) {
        if visits > 0.0 {
            self.waste.fetch_add((visits * UNITS_IN_A_VISIT) as u64, Relaxed);
        }
    }

    /// With no memory for the update, the BVH stays out of date: queries then scan, and a step is refused.
    pub fn update_if_needed(&mut self, slots: &Slots, group: Group, demand: Demand) {
        let members = slots.groups.members(group);
        if !self.needs_update(members.len(), demand) {
            return;
        }
        let searches = if let Demand::Searches(count) = demand { count } else { 1 };
        let outcome = self.follow_changes(slots, group).and_then(|()| {
            if self.is_rebuild_due(members.len(), searches) { self.rebuild(&slots.aabbs, members) } else { Ok(()) }
        });
        self.changed.clear();
        self.needs_full_refit = outcome.is_err();
    }

    fn follow_changes(&mut self, slots: &Slots, group: Group) -> Result<()> {
        let aabb_of = |slot: Slot| {
            if slots.tags[slot as usize].group == group { slots.aabbs[slot as usize] } else { Aabb::EMPTY }
        };
        let members = slots.groups.members(group);
        self.version += u64::from(!self.is_current());
        for &slot in if self.needs_full_refit { members } else { &self.changed } {
            if self.leaves.len() <= slot as usize {
                memory::resize(&mut self.leaves, slots.tags.len(), NodeLane::NONE, "step")?;
            }
            let leaf = &mut self.leaves[slot as usize];
            if *leaf == NodeLane::NONE {
                *leaf = self.bvh.append_leaf(slot, &aabb_of(slot))?;
            } else if !self.needs_full_refit {
                self.bvh.set_leaf_aabb(*leaf, aabb_of(slot));
            }
        }
        if self.needs_full_refit {
            self.bvh.refit(aabb_of);
            // A fresh BVH has fewer nodes than members, so any more are there for tombstones.
            self.add_waste(self.bvh.node_count().saturating_sub(members.len() + 1) as f64);
        }
        Ok(())
    }

    fn rebuild(&mut self, aabbs: &[Aabb], members: &[Slot]) -> Result<()> {
        // The old nodes go first, so that their memory can be used again.
        std::mem::take(&mut self.bvh).indices().for_each(|slot| self.leaves[slot as usize] = NodeLane::NONE);
        *self.waste.get_mut() = 0;
        let items = memory::collect(members.iter().map(|&slot| Item::new(&aabbs[slot as usize], slot)), "step")?;
        self.bvh = Bvh::build(items, &mut |slot, leaf| self.leaves[slot as usize] = leaf)?;
        Ok(())
    }

    /// See [`Bvh::search`].
    pub fn search(&mut self, queries: &[Slot], aabbs: &[Aabb], out: &mut Candidates) -> Result<()> {
        require(queries.is_empty() || self.is_current(), Problem::OutOfMemory, "step")?;
        let waste = self.bvh.search(&mut self.scratch, queries, aabbs, out)?;
        self.add_waste(waste);
        Ok(())
    }

    /// See [`Bvh::traverse`]. If the BVH is out of date, it scans the AABBs of the group's `members` instead.
    #[inline(always)]
    pub fn traverse(
        &self,
        (aabbs, members): (&[Aabb], &[Slot]),
        metric: &impl DistanceMetric,
        cutoff: f64,
        visit: Visit,
    ) {
        if self.is_current() {
            self.add_waste(self.bvh.traverse(metric, cutoff, visit).into());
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
        assert_eq!(updated(&mut world, Demand::Searches(1000)).bvh.overflow_nodes(), 0);
        world
    }

    #[test]
    fn one_more_collider_rebuilds_nothing_until_searches_have_paid_for_it() {
        let mut world = built();
        add_in_a_row(&mut world, 5000..5001);
        assert_eq!(updated(&mut world, Demand::Searches(1000)).bvh.overflow_nodes(), 1);
        assert_eq!(updated(&mut world, Demand::Searches(100_000)).bvh.overflow_nodes(), 0);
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
        assert_eq!(updated(&mut world, Demand::Searches(0)).changed, [4999, 5000]);
        let overflow_nodes = updated(&mut world, Demand::Searches(1)).bvh.overflow_nodes();
        assert_eq!(overflow_nodes, 1, "a rebuild would have dropped the tombstones");
    }

    #[test]
    fn a_bvh_of_tombstones_shrinks() {
        let mut world = built();
        assert!((41..5000).all(|id| world.remove(id)));
        assert_eq!(updated(&mut world, Demand::Searches(1)).bvh.indices().count(), 40);
    }
}
