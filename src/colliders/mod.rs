//! The store of colliders: parallel arrays, with what the caller wrote apart from what a step reads.

mod batch;
mod collider;
mod groups;
mod ids;
mod tracks;
mod written;

pub use batch::{Move, Transforms};
pub use collider::{Collider, Descriptor, Options};
pub use groups::Group;
pub use ids::{Id, Slot};
pub use tracks::Footing;

use crate::collide::{Body, Class, OwnedBody, Proxy};
use crate::error::{Problem, Result, require};
use crate::math::{Bounds, radix};
use crate::memory::{afford_to_keep, copy, make_room};
use crate::shape::{Placement, Shape};
use glam::Vec3;
use groups::Groups;
use ids::IdTable;
use tracks::Track;
use written::Written;

/// With this many, the store and a step's scratch space still fit in half of the module's 4 GB.
pub const MAX_COLLIDERS: u32 = 1 << 22;
/// In all the arrays together.
const BYTES_FOR_A_SLOT: usize = 192;

#[derive(Default)]
pub struct Colliders {
    table: IdTable,
    pub groups: Groups,
    written: Vec<Written>,
    options: Vec<Options>,
    tags: Vec<Tag>,
    proxies: Vec<Proxy>,
    bounds: Vec<Bounds>,
    /// It ends after the last slot that has had one.
    tracks: Vec<Option<Box<Track>>>,
    has_filters: bool,
    may_have_bullets: bool,
}

/// What decides whether a collider is tested, and how. It is small, because a frame reads it again and again.
#[derive(Clone, Copy)]
pub struct Tag {
    pub id: Id,
    pub class: Class,
    pub group: Group,
    is_plain: bool,
}

impl Colliders {
    pub fn len(&self) -> usize {
        self.table.len()
    }

    #[inline(never)]
    pub fn find(&self, id: Id) -> Option<Slot> {
        self.table.slot(id)
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Result<Slot> {
        self.table.slot(id).ok_or_else(|| Problem::UnknownCollider(id).of("id"))
    }

    pub fn sorted_ids(&self) -> Vec<Id> {
        let mut ids = self.table.ids().collect();
        radix::sort_words(&mut ids, &mut Vec::new());
        ids
    }

    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    pub fn options(&self, slot: Slot) -> &Options {
        &self.options[slot as usize]
    }

    #[inline(never)]
    pub fn options_of(&self, id: Id) -> &Options {
        self.find(id).map_or(&Options::DEFAULT, |slot| self.options(slot))
    }

    /// False only if layers and owners let every two colliders pair.
    pub fn has_filters(&self) -> bool {
        self.has_filters
    }

    /// The second is not hidden.
    #[inline(never)]
    pub fn can_pair(&self, a: Slot, b: Slot) -> bool {
        let (one, other) = (self.options(a), self.options(b));
        let is_seen = a != b && self.tags[a as usize].group != Group::Hidden;
        is_seen && one.admit(other) && !(one.is_static && other.is_static)
    }

    pub fn proxies(&self) -> &[Proxy] {
        &self.proxies
    }

    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    #[inline(always)]
    pub fn body(&self, slot: Slot) -> Body<'_> {
        let (at, tag) = (slot as usize, &self.tags[slot as usize]);
        let placed = if tag.is_plain { None } else { self.written[at].general() };
        Body { class: tag.class, proxy: &self.proxies[at], bounds: &self.bounds[at], placed }
    }

    /// None for a plain sphere or box.
    #[inline(never)]
    pub fn shape(&self, slot: Slot) -> Option<&Shape> {
        self.written[slot as usize].general().map(|placed| &placed.shape)
    }

    pub fn get(&self, slot: Slot) -> Collider {
        let at = slot as usize;
        Collider { placed: self.written[at].clone().into_placed(&self.proxies[at]), options: self.options[at] }
    }

    #[inline(never)]
    pub fn position(&self, slot: Slot) -> Vec3 {
        let body = self.body(slot);
        body.placed.map_or(body.proxy.centre(), |placed| placed.transform.position)
    }

    pub fn insert(&mut self, id: Id, collider: Collider) -> Result<()> {
        require(self.len() < MAX_COLLIDERS as usize, Problem::TooManyColliders(MAX_COLLIDERS), "collider")?;
        if self.len() == self.tags.len() {
            require(self.reserve_one(), Problem::OutOfMemory, "collider")?;
            afford_to_keep(0, "collider")?;
        }
        let slot = self.table.insert(id);
        let group = self.write(slot, id, collider);
        self.groups.join(group, slot);
        self.forget_past(slot);
        Ok(())
    }

    /// The changes must have been checked.
    #[inline(never)]
    pub fn change(&mut self, slot: Slot, changes: &Placement, options: Options) {
        let (at, Tag { id, group: before, .. }) = (slot as usize, self.tags[slot as usize]);
        let mut placed = std::mem::replace(&mut self.written[at], Written::NOTHING).into_placed(&self.proxies[at]);
        placed.edit().apply(changes);
        let is_new = before == Group::Hidden || (options.swept && !self.options[at].swept);
        let after = self.write(slot, id, Collider { placed, options });
        if after == before {
            self.groups.note_change(after, slot);
        } else {
            self.groups.leave(before, slot);
            self.groups.join(after, slot);
        }
        if is_new {
            self.forget_past(slot);
        }
    }

    pub fn remove(&mut self, id: Id) -> bool {
        let Some(slot) = self.table.remove(id) else { return false };
        let group = std::mem::replace(&mut self.tags[slot as usize].group, Group::Hidden);
        self.groups.leave(group, slot);
        self.written[slot as usize] = Written::NOTHING;
        true
    }

    /// About how much new memory it takes to copy another store into this one.
    pub fn bytes_to_copy(&self, other: &Self) -> usize {
        let slots = if other.tags.len() > self.tags.capacity() { other.tags.len() } else { 0 };
        BYTES_FOR_A_SLOT * slots + size_of::<Track>() * other.tracks.len()
    }

    /// Comes before a copy, so that a tree has only the differences to follow.
    pub fn note_differences(&mut self, other: &Self) {
        for at in 0..self.tags.len().max(other.tags.len()) {
            let (before, after) = (self.group_at(at), other.group_at(at));
            if before != after || (before != Group::Hidden && self.bounds[at] != other.bounds[at]) {
                self.groups.note_change(before, at as Slot);
                self.groups.note_change(after, at as Slot);
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.table.copy_from(&other.table);
        self.groups.copy_members_from(&other.groups);
        copy(&mut self.written, &other.written);
        copy(&mut self.options, &other.options);
        copy(&mut self.tags, &other.tags);
        copy(&mut self.proxies, &other.proxies);
        copy(&mut self.bounds, &other.bounds);
        copy(&mut self.tracks, &other.tracks);
        (self.has_filters, self.may_have_bullets) = (other.has_filters, other.may_have_bullets);
    }

    /// After a load, a tree may still know of slots past the last.
    pub fn group_at(&self, slot: usize) -> Group {
        self.tags.get(slot).map_or(Group::Hidden, |tag| tag.group)
    }

    fn reserve_one(&mut self) -> bool {
        let length = self.len() + 1;
        make_room(&mut self.proxies, length)
            && make_room(&mut self.bounds, length)
            && make_room(&mut self.written, length)
            && make_room(&mut self.options, length)
            && make_room(&mut self.tags, length)
    }

    /// Derives all that a step reads from what the caller wrote, and returns the group that the collider belongs in.
    fn write(&mut self, slot: Slot, id: Id, Collider { placed, options }: Collider) -> Group {
        let OwnedBody { placed, is_plain, class, proxy, bounds } = OwnedBody::new(placed);
        let group = match class {
            _ if !options.enabled || placed.has_vanished() => Group::Hidden,
            Class::Unbounded => Group::Unbounded,
            _ if options.is_static => Group::Static,
            _ => Group::Dynamic,
        };
        put(&mut self.written, slot, Written::new(placed, is_plain));
        put(&mut self.options, slot, options);
        put(&mut self.tags, slot, Tag { id, class, group, is_plain });
        self.has_filters |= options.is_choosy();
        self.may_have_bullets |= options.swept;
        put(&mut self.proxies, slot, proxy);
        put(&mut self.bounds, slot, bounds);
        group
    }
}

fn put<T>(array: &mut Vec<T>, slot: Slot, value: T) {
    match array.get_mut(slot as usize) {
        Some(existing) => *existing = value,
        None => array.push(value),
    }
}
