//! The trees over the store, brought up to date only when something asks.
//!
//! Moved colliders are refitted, and new ones join a list that every search scans. Both slow searches down, and the
//! tree is rebuilt once that has cost as much as a rebuild would. So adding one static rebuilds nothing, a game that
//! never asks pays nothing, and "move one, ask one" stays logarithmic. When many have moved and only a ray or two
//! follows, as with one pick a frame, the rays scan the bounds and leave the tree as it is.

use crate::candidates::Candidates;
use crate::colliders::{Colliders, Group, Slot};
use crate::error::{Problem, Result, require};
use crate::math::Bounds;
use crate::memory::has_room;
use crate::tree::{Hook, Item, Measure, Scratch, Tree, Visit, scan};

/// Building costs about this many visits of a node, for each collider.
const VISITS_FOR_A_BUILD: f64 = 16.0;
/// Refitting the whole tree costs about as much as scanning the bounds for this many rays.
const SCANS_FOR_A_REFIT: u32 = 5;
/// After this many scans it is refitted anyway, in case the world has come to rest.
const MOST_SCANS: u32 = 64;
/// A node's size. Catching up takes at most this for each member, and twice this for each node, as their list doubles.
const BYTES_TO_CATCH_UP: usize = 128;

pub struct Index {
    group: Group,
    tree: Tree,
    /// For each slot. A collider that leaves keeps its hook as a tombstone, for the slot's next tenant.
    hooks: Vec<Hook>,
    /// The visits that a fresh tree would have spared.
    waste: f64,
    /// Changes whenever the tree catches up with a change.
    version: u64,
    /// How many single rays have come: since the last step, and between the two before.
    rays: [u32; 2],
    /// Since the tree last caught up.
    scans: u32,
    is_bypassed: bool,
    scratch: Scratch,
}

impl Index {
    pub fn new(group: Group) -> Self {
        Self {
            group,
            tree: Tree::default(),
            hooks: Vec::new(),
            waste: 0.0,
            version: 0,
            rays: [0; 2],
            scans: 0,
            is_bypassed: false,
            scratch: Scratch::default(),
        }
    }

    pub fn has_nodes(&self) -> bool {
        self.tree.node_count() > 0
    }

    pub fn is_bypassed(&self) -> bool {
        self.is_bypassed
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn begin_step(&mut self) {
        self.rays = [0, self.rays[0]];
    }

    /// Like [`Self::prepare`], for one ray. It may leave the tree behind, so only [`Self::descend`] may follow.
    #[inline(always)]
    pub fn prepare_for_a_ray(&mut self, colliders: &mut Colliders) {
        self.rays[0] = self.rays[0].saturating_add(1);
        let are_few = self.rays[0].max(self.rays[1]) < SCANS_FOR_A_REFIT && self.scans < MOST_SCANS;
        if are_few && colliders.groups.changes(self.group).is_none() {
            (self.is_bypassed, self.scans) = (true, self.scans + 1);
        } else {
            self.prepare(colliders, 1);
        }
    }

    /// Must be called between a change and a search, with how many searches are to come.
    #[inline]
    pub fn prepare(&mut self, colliders: &mut Colliders, searches: usize) {
        self.is_bypassed = false;
        let is_fresh = self.waste == 0.0 && self.tree.loose_nodes() == 0;
        if searches > 0 && !(is_fresh && colliders.groups.changes(self.group).is_some_and(<[Slot]>::is_empty)) {
            self.catch_up(colliders, searches);
        }
    }

    /// With no memory for that, queries scan the bounds, and a step's search is refused.
    #[inline(never)]
    fn catch_up(&mut self, colliders: &mut Colliders, searches: usize) {
        if !has_room(BYTES_TO_CATCH_UP * (2 * self.tree.node_count() + colliders.groups.members(self.group).len())) {
            self.is_bypassed = true;
            return;
        }
        self.follow_changes(colliders);
        self.scans = 0;
        colliders.groups.forget_changes(self.group);
        let members = colliders.groups.members(self.group);
        self.waste += searches as f64 * self.tree.loose_nodes() as f64;
        if self.waste > VISITS_FOR_A_BUILD * members.len() as f64 {
            self.tree.indices().for_each(|slot| self.hooks[slot as usize] = Hook::NONE);
            let items = members.iter().map(|&index| Item::new(&colliders.bounds()[index as usize], index));
            self.tree.build(items.collect(), &mut |slot, hook| self.hooks[slot as usize] = hook);
            self.waste = 0.0;
        }
    }

    /// See [`Tree::search`].
    pub fn search(&mut self, probes: &[Slot], bounds: &[Bounds], out: &mut Candidates) -> Result<()> {
        require(!self.is_bypassed, Problem::OutOfMemory, "step")?;
        self.waste += self.tree.search(&mut self.scratch, probes, bounds, out)?;
        Ok(())
    }

    /// See [`Tree::descend`].
    #[inline(always)]
    pub fn descend(&mut self, colliders: &Colliders, measure: &impl Measure, reach: f64, visit: Visit) {
        if self.is_bypassed {
            scan(colliders.bounds(), colliders.groups.members(self.group), measure, reach, visit);
        } else {
            self.waste += f64::from(self.tree.descend(measure, reach, visit));
        }
    }

    fn follow_changes(&mut self, colliders: &Colliders) {
        let (group, bounds) = (self.group, colliders.bounds());
        let bounds_of =
            |slot: Slot| if colliders.group_at(slot as usize) == group { bounds[slot as usize] } else { Bounds::EMPTY };
        let changes = colliders.groups.changes(group);
        self.version += u64::from(changes.is_none_or(|changes| !changes.is_empty()));
        for &slot in changes.unwrap_or(colliders.groups.members(group)) {
            if self.hooks.len() <= slot as usize {
                self.hooks.resize(bounds.len().max(slot as usize + 1), Hook::NONE);
            }
            let hook = &mut self.hooks[slot as usize];
            if *hook == Hook::NONE {
                *hook = self.tree.add_loose(slot, &bounds_of(slot));
            } else if changes.is_some() {
                self.tree.set_box(*hook, bounds_of(slot));
            }
        }
        if changes.is_none() {
            self.tree.refit(bounds_of);
            // A fresh tree has fewer nodes than members, so the rest are there for tombstones.
            self.waste += self.tree.node_count().saturating_sub(colliders.groups.members(group).len() + 1) as f64;
        }
    }
}

pub struct Indexes {
    pub statics: Index,
    pub dynamics: Index,
}

impl Default for Indexes {
    fn default() -> Self {
        Self { statics: Index::new(Group::Static), dynamics: Index::new(Group::Dynamic) }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::colliders::{Collider, Options};
    use crate::shape::Placed;

    fn add_in_a_row(colliders: &mut Colliders, ids: std::ops::Range<u32>) {
        for id in ids {
            let mut collider = Collider { placed: Placed::origin(), options: Options::DEFAULT };
            collider.placed.edit().transform.position.x = id as f32;
            colliders.insert(id, collider).unwrap();
        }
    }

    fn built() -> (Colliders, Index) {
        let (mut colliders, mut index) = (Colliders::default(), Index::new(Group::Dynamic));
        add_in_a_row(&mut colliders, 1..5000);
        index.prepare(&mut colliders, 1000);
        assert_eq!(index.tree.loose_nodes(), 0);
        (colliders, index)
    }

    #[test]
    fn one_more_collider_rebuilds_nothing_until_searches_have_paid_for_it() {
        let (mut colliders, mut index) = built();
        add_in_a_row(&mut colliders, 5000..5001);
        index.prepare(&mut colliders, 1000);
        assert_eq!(index.tree.loose_nodes(), 1);
        index.prepare(&mut colliders, 100_000);
        assert_eq!(index.tree.loose_nodes(), 0);
    }

    #[test]
    fn one_ray_a_step_scans_until_a_world_at_rest_gets_its_tree() {
        let (mut colliders, mut index) = built();
        add_in_a_row(&mut colliders, 5000..6000);
        let bypassed = (0..200).filter(|_| {
            index.begin_step();
            index.prepare_for_a_ray(&mut colliders);
            index.is_bypassed
        });
        assert_eq!(bypassed.count(), MOST_SCANS as usize);
    }

    #[test]
    fn a_load_follows_only_what_differs() {
        let ((mut colliders, mut index), mut saved) = (built(), Colliders::default());
        saved.copy_from(&colliders);
        let version = index.version();
        colliders.note_differences(&saved);
        colliders.copy_from(&saved);
        index.prepare(&mut colliders, 1000);
        assert_eq!(index.version(), version);

        add_in_a_row(&mut colliders, 5000..5002);
        index.prepare(&mut colliders, 1);
        colliders.note_differences(&saved);
        colliders.copy_from(&saved);
        assert_eq!(colliders.groups.changes(Group::Dynamic), Some(&[4999, 5000][..]));
        index.prepare(&mut colliders, 1);
        assert_eq!(index.tree.loose_nodes(), 1, "a rebuild would have dropped the tombstones");
    }

    #[test]
    fn a_tree_of_tombstones_shrinks() {
        let (mut colliders, mut index) = built();
        assert!((41..5000).all(|id| colliders.remove(id)));
        index.prepare(&mut colliders, 1);
        assert_eq!(index.tree.indices().count(), 40);
    }
}
