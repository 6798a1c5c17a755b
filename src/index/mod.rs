//! The index: all that is derived from the store to make steps and queries fast. It has a proxy and an AABB for each
//! slot, in flat arrays, and a BVH over the static colliders and another over the dynamic ones.
//!
//! The index is brought up to date only when a step or a query needs it, and is never saved. No result depends on its
//! history.

mod filter_bounds;
mod group_bvh;
mod groups;
mod search;
mod unsettled;

pub use filter_bounds::{FilterBounds, NodeFilters};
pub use group_bvh::{Demand, GroupBvh};
pub use groups::Group;
pub use search::Searcher;

use crate::collide::PlacedRef;
use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use crate::proxy::{Class, Fitted, LocalProxy, LocalProxy4, Proxy, refit};
use crate::shape::BodyKind;
use crate::store::{CHUNK, Changes, Id, Slot, SlotSet, Store, set_bits};
use groups::Groups;
use unsettled::Unsettled;

#[derive(Default)]
pub struct Index {
    /// What the store has changed since [`Self::refresh`] last ran.
    pub changes: Changes,
    pub slots: Slots,
    pub statics: GroupBvh,
    pub dynamics: GroupBvh,
    pub unsettled: Unsettled,
    /// Rises whenever a static or unbounded collider appears, goes or changes.
    pub fixed_version: u64,
    /// Rises whenever any collider appears, goes, or changes its shape.
    pub shape_version: u64,
}

/// Each array is indexed by slot.
#[derive(Default)]
pub struct Slots {
    pub tags: Vec<Tag>,
    /// Each item holds four slots.
    local_proxies: Vec<LocalProxy4>,
    pub proxies: Vec<Proxy>,
    pub aabbs: Vec<Aabb>,
    pub groups: Groups,
    /// False only if layers and owners let every two colliders pair.
    pub has_filters: bool,
    /// The swept colliders, and some that have been removed or hidden since the last step.
    swept: SlotSet,
}

/// What decides whether a collider is tested, and how. It is small, because a step reads it for every candidate.
#[derive(Clone, Copy)]
pub struct Tag {
    /// 0 in a hidden slot.
    pub id: Id,
    pub class: Class,
    pub group: Group,
    flags: u8,
    /// See [`Fitted::are_exact`].
    is_exact: bool,
}

impl Tag {
    const FREE: Self = Self { id: 0, class: Class::Sphere, group: Group::Hidden, flags: 0, is_exact: true };
    const SWEPT: u8 = 1;
    const SEEN_BY_DEFAULT: u8 = 2;

    #[inline]
    pub fn is_swept(&self) -> bool {
        self.flags & Self::SWEPT != 0
    }

    /// Whether a query with the default filter sees the collider. It saves reading the options for most queries.
    #[inline]
    pub fn is_seen_by_default(&self) -> bool {
        self.flags & Self::SEEN_BY_DEFAULT != 0
    }
}

impl Index {
    /// Makes room to record changes to this many slots.
    ///
    /// While memory is plentiful, the arrays grow only at the next refresh. Growing them after every few new colliders
    /// would leave gaps between the store's chunks, and nearly double the heap. Otherwise they grow now, so that it is
    /// the new collider that is refused, and not the next query.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.changes.reserve(count)?;
        if memory::is_plentiful() { Ok(()) } else { self.grow_to(count) }
    }

    fn grow_to(&mut self, count: usize) -> Result<()> {
        let Slots { tags, local_proxies, proxies, aabbs, groups, swept, .. } = &mut self.slots;
        if count <= tags.len() {
            return Ok(());
        }
        // The refit writes four slots at a time.
        let count = count.next_multiple_of(4);
        memory::resize(local_proxies, count / 4, LocalProxy4::default(), "collider")?;
        memory::resize(proxies, count, Proxy::default(), "collider")?;
        memory::resize(aabbs, count, Aabb::EMPTY, "collider")?;
        groups.grow_to(count)?;
        swept.reserve(count)?;
        self.unsettled.slots.reserve(count)?;
        // The tags come last, since their length says how many slots every array has room for.
        memory::resize(tags, count, Tag::FREE, "collider")
    }

    /// Whether [`Self::update`] must run before some queries. See [`GroupBvh::needs_update`].
    #[inline]
    pub fn needs_update(&self, demand: Demand) -> bool {
        let needs = |bvh: &GroupBvh, group| bvh.needs_update(self.slots.groups.members(group).len(), demand);
        !self.changes.is_empty() || needs(&self.statics, Group::Static) || needs(&self.dynamics, Group::Dynamic)
    }

    /// Refreshes the proxies, and the BVHs too if the queries to come will repay that.
    pub fn update(&mut self, store: &Store, demand: Demand) -> Result<()> {
        self.refresh(store)?;
        self.update_bvhs(store, [demand; 2]);
        Ok(())
    }

    /// Takes the demands on the static and the dynamic BVH.
    pub fn update_bvhs(&mut self, store: &Store, [on_statics, on_dynamics]: [Demand; 2]) {
        self.statics.update_if_needed(store, &self.slots, Group::Static, on_statics);
        self.dynamics.update_if_needed(store, &self.slots, Group::Dynamic, on_dynamics);
    }

    /// For the static and the dynamic colliders.
    pub fn searchers<'a>(&'a self, store: &'a Store) -> [Searcher<'a>; 2] {
        let searcher = |bvh, group| Searcher { store, slots: &self.slots, bvh, group };
        [searcher(&self.statics, Group::Static), searcher(&self.dynamics, Group::Dynamic)]
    }

    /// Brings the tags, groups, proxies and AABBs up to date, and tells the BVHs which AABBs have changed.
    pub fn refresh(&mut self, store: &Store) -> Result<()> {
        self.grow_to(self.changes.slot_count())?;
        let mut changes = std::mem::take(&mut self.changes);
        for (chunk, mask) in changes.reshaped.drain() {
            self.shape_version += 1;
            for slot in set_bits(mask & store.ids().live_mask(chunk)).map(|bit| chunk * CHUNK + bit) {
                self.slots.local_proxies[slot / 4].set(slot % 4, &LocalProxy::of(store.shape(slot as Slot)));
            }
        }
        for (chunk, mask) in changes.regrouped.drain() {
            let live = store.ids().live_mask(chunk);
            self.unsettled.slots.insert_mask(chunk, mask);
            set_bits(mask).for_each(|bit| self.regroup(store, (chunk * CHUNK + bit) as Slot, live >> bit & 1 == 1));
        }
        for (chunk, mask) in changes.moved.drain() {
            self.unsettled.slots.insert_mask(chunk, mask);
            let is_fixed = |bit: usize| self.slots.tags[chunk * CHUNK + bit].group.is_fixed();
            self.fixed_version += u64::from(self.slots.groups.has_fixed() && set_bits(mask).any(is_fixed));
            self.refit_chunk(store, chunk, mask & store.ids().live_mask(chunk));
        }
        self.changes = changes;
        self.statics.end_refresh();
        self.dynamics.end_refresh();
        Ok(())
    }

    fn regroup(&mut self, store: &Store, slot: Slot, is_live: bool) {
        let (slot_count, tag) = (self.slots.tags.len(), &mut self.slots.tags[slot as usize]);
        let (before, old_id) = (std::mem::replace(&mut tag.group, Group::Hidden), std::mem::take(&mut tag.id));
        let options = (is_live && !store.is_hidden(slot)).then(|| store.options(slot));
        if let Some(options) = options {
            let bounded_group = if options.is_static { Group::Static } else { Group::Dynamic };
            let is_unbounded = store.shape(slot).shape().kind() == BodyKind::Unbounded;
            tag.group = if is_unbounded { Group::Unbounded } else { bounded_group };
            tag.id = store.ids().id(slot);
            tag.flags = (u8::from(options.swept) * Tag::SWEPT)
                | (u8::from(!options.sensor && !options.pick_only && options.layers != 0) * Tag::SEEN_BY_DEFAULT);
            self.slots.has_filters |= options.has_filter();
            self.slots.swept.insert_mask(slot as usize / CHUNK, u64::from(options.swept) << (slot as usize % CHUNK));
        }
        if old_id != 0 && old_id != tag.id {
            self.unsettled.note_gone(old_id, slot_count);
            self.shape_version += 1;
        }
        let after = tag.group;
        self.fixed_version += u64::from(before.is_fixed() || after.is_fixed());
        self.slots.groups.transfer(slot, before, after);
        for (bvh, group) in [(&mut self.statics, Group::Static), (&mut self.dynamics, Group::Dynamic)] {
            if group == after || group == before {
                bvh.note_regroup(slot, options.filter(|_| group == after));
            }
        }
    }

    /// Refits each group of four slots that has one in the mask. The others of the four get the values that they had.
    fn refit_chunk(&mut self, store: &Store, chunk: usize, mask: u64) {
        let Some((shapes, poses)) = store.chunk(chunk) else { return };
        let first_bits_of_fours = (mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111_1111_1111_1111;
        for bit in set_bits(first_bits_of_fours) {
            let (Slots { local_proxies, proxies, .. }, four) = (&mut self.slots, (chunk * CHUNK + bit) / 4);
            let proxies = &mut proxies.as_chunks_mut().0[four];
            let fitted = refit(&local_proxies[four], &poses[bit / 4], &shapes[bit..][..4], proxies);
            self.keep(four, &fitted);
        }
    }

    #[inline(always)]
    fn keep(&mut self, four: usize, fitted: &Fitted) {
        let tags: &mut [Tag; 4] = &mut self.slots.tags.as_chunks_mut().0[four];
        let aabbs: &mut [Aabb; 4] = &mut self.slots.aabbs.as_chunks_mut().0[four];
        for lane in 0..4 {
            (tags[lane].class, tags[lane].is_exact) = (fitted.classes[lane], fitted.are_exact[lane]);
            if std::mem::replace(&mut aabbs[lane], fitted.aabbs[lane]) != fitted.aabbs[lane] {
                note_change([&mut self.statics, &mut self.dynamics], tags[lane].group, (4 * four + lane) as Slot);
            }
        }
    }
}

#[inline(always)]
fn note_change([statics, dynamics]: [&mut GroupBvh; 2], group: Group, slot: Slot) {
    match group {
        Group::Static => statics.note_change(slot),
        Group::Dynamic => dynamics.note_change(slot),
        Group::Unbounded | Group::Hidden => {}
    }
}

impl Slots {
    #[inline(always)]
    pub fn placed<'a>(&'a self, store: &'a Store, slot: Slot) -> PlacedRef<'a> {
        let (at, tag) = (slot as usize, &self.tags[slot as usize]);
        let source = (!tag.is_exact).then(|| (store.shape(slot), store.poses_around(slot), at % 4));
        PlacedRef { class: tag.class, proxy: &self.proxies[at], aabb: &self.aabbs[at], source }
    }

    /// Whether a step would pair two colliders that touch. The second is not hidden.
    pub fn can_pair(&self, store: &Store, a: Slot, b: Slot) -> bool {
        let (one, other) = (store.options(a), store.options(b));
        let is_seen = a != b && self.tags[a as usize].group != Group::Hidden;
        is_seen && one.admit(other) && !(one.is_static && other.is_static)
    }

    /// The swept colliders that a step sees.
    pub fn swept(&mut self) -> Result<Vec<Slot>> {
        let is_swept =
            |&slot: &Slot| self.tags[slot as usize].is_swept() && self.tags[slot as usize].group == Group::Dynamic;
        let mut swept = memory::with_capacity(self.swept.len(), "step")?;
        swept.extend(self.swept.iter().filter(is_swept));
        self.swept.drain().for_each(drop);
        swept.iter().for_each(|&slot| self.swept.insert(slot));
        Ok(swept)
    }
}
