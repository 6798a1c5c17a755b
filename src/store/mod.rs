//! The store: all that a world knows of its colliders, in arrays of chunks that saves share.
//!
//! It holds nothing that can be worked out again from a pose. Proxies, AABBs and BVHs are in the index, which learns of
//! each write through [`Changes`].
//!
//! A write to a shared chunk may run out of memory. So each call borrows every item that it will change before it
//! changes any, and a refused call leaves the store as it was.

mod batch;
mod changes;
mod chunked;
mod extras;
mod history;
mod ids;
mod last_move;
mod memories;
mod motion;
mod options;
mod origin;
mod past;
mod poses;

pub use batch::Transforms;
pub use changes::{Changes, SlotSet, set_bits};
pub use chunked::CHUNK;
pub use extras::{Extras, NO_EXTRAS};
pub use history::{History, MoveClock, Stamp, Stamps};
pub use ids::{Id, Slot};
pub use last_move::{Cause, LastMove, Platform, Press, Surface};
pub use memories::Memories;
pub use motion::{BeforeMove, PathStart};
pub use options::Options;

use crate::error::{Problem, Result};
use crate::math::{Pose, Pose4};
use crate::shape::LocalShape;
use chunked::Chunked;
use glam::Vec3;
use ids::IdTable;

/// With this many, the store, the index and a step's scratch space still fit in half of WebAssembly's 4 GB.
pub const MAX_COLLIDERS: u32 = 1 << 22;

/// Each array is indexed by slot.
#[derive(Clone, Default)]
pub struct Store {
    ids: IdTable,
    shapes: Chunked<LocalShape>,
    /// Each item holds four slots.
    poses: Chunked<Pose4, { CHUNK / 4 }>,
    options: Chunked<Options>,
    extras: Chunked<Extras>,
    /// Chunks with no swept collider are never allocated.
    path_starts: Chunked<PathStart>,
    /// How a character's last move ended. Chunks with no character are never allocated.
    last_moves: Chunked<Option<LastMove>>,
    pub history: History,
    /// False until a collider has had [named parts](LocalShape::has_named_parts). Until then, no hit looks its collider up.
    has_named_parts: bool,
}

/// All that describes a collider. With no `shape`, a collider that is replaced keeps the one that it has.
pub struct Description<Shape> {
    pub shape: Shape,
    pub pose: Pose,
    pub options: Options,
    pub extras: Extras,
}

impl Store {
    pub fn ids(&self) -> &IdTable {
        &self.ids
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Result<Slot> {
        self.ids.slot(id).ok_or_else(|| Problem::UnknownCollider(id).of("id"))
    }

    #[inline]
    pub fn shape(&self, slot: Slot) -> &LocalShape {
        &self.shapes[slot]
    }

    pub fn pose(&self, slot: Slot) -> Pose {
        self.poses_around(slot).get(lane(slot))
    }

    pub fn position(&self, slot: Slot) -> Vec3 {
        self.poses_around(slot).position(lane(slot))
    }

    /// The four poses that a slot's is stored with.
    #[inline]
    pub fn poses_around(&self, slot: Slot) -> &Pose4 {
        &self.poses[slot / 4]
    }

    #[inline]
    fn poses_around_mut(&mut self, slot: Slot) -> Result<&mut Pose4> {
        self.poses.get_mut(slot / 4)
    }

    #[inline]
    pub fn options(&self, slot: Slot) -> &Options {
        &self.options[slot]
    }

    #[inline]
    pub fn one_way(&self, slot: Slot) -> Option<Vec3> {
        self.extras.get(slot)?.one_way
    }

    #[inline]
    pub fn extras(&self, slot: Slot) -> &Extras {
        self.extras.get(slot).unwrap_or(&NO_EXTRAS)
    }

    /// The memory that a clone takes. The rest is shared.
    pub fn bytes_to_clone(&self) -> usize {
        self.ids.bytes_to_clone() + self.history.bytes_to_clone()
    }

    /// The shapes and poses of a chunk, if it has ever held a collider.
    pub fn chunk(&self, chunk: usize) -> Option<(&[LocalShape; CHUNK], &[Pose4; CHUNK / 4])> {
        self.shapes.chunk(chunk).zip(self.poses.chunk(chunk))
    }

    /// Whether a collider is disabled or has vanished, so that no step or query sees it.
    pub fn is_hidden(&self, slot: Slot) -> bool {
        !self.options(slot).enabled || self.shape(slot).vanishes_at(&self.pose(slot))
    }

    /// `slot` is the id table's free slot, and `changes` has room for it.
    pub fn insert(
        &mut self,
        (id, slot): (Id, Slot),
        Description { shape, pose, options, extras }: Description<LocalShape>,
        changes: &mut Changes,
    ) -> Result<()> {
        // The slot is still free, so these writes show only once the id has been given it.
        self.poses_around_mut(slot)?.set(lane(slot), &pose);
        *self.options.get_mut(slot)? = options;
        self.set_extras(slot, extras)?;
        self.appear(slot, pose.position, options.swept)?;
        let stored_shape = self.shapes.get_mut(slot)?;
        self.ids.insert(id, slot)?;
        self.has_named_parts |= shape.has_named_parts();
        *stored_shape = shape;
        changes.reshaped.insert(slot);
        changes.moved.insert(slot);
        changes.regrouped.insert(slot);
        Ok(())
    }

    /// Never fails, even with no memory left.
    pub fn remove(&mut self, id: Id, changes: &mut Changes) -> bool {
        let Some(slot) = self.ids.remove(id) else { return false };
        // With no memory to copy a shared chunk, its geometry is released when the slot is reused.
        if self.shape(slot).owns_memory()
            && let Ok(shape) = self.shapes.get_mut(slot)
        {
            *shape = LocalShape::default();
        }
        self.history.forget(id);
        changes.regrouped.insert(slot);
        true
    }

    pub fn replace(
        &mut self,
        slot: Slot,
        Description { shape, pose, options, extras }: Description<Option<LocalShape>>,
        changes: &mut Changes,
    ) -> Result<()> {
        self.poses_around_mut(slot)?;
        self.options.get_mut(slot)?;
        if shape.is_some() {
            self.shapes.get_mut(slot)?;
            self.history.reserve_shape()?;
        }
        if extras != *self.extras(slot) {
            self.extras.get_mut(slot)?;
        }
        self.history.reserve(slot)?;
        if self.is_hidden(slot) {
            self.appear(slot, pose.position, options.swept)?;
        } else if options.swept && !self.options(slot).swept {
            self.restart_path(slot, pose.position)?;
        }
        self.write_pose(slot, &pose, changes)?;
        self.set_extras(slot, extras)?;
        *self.options.get_mut(slot)? = options;
        if let Some(shape) = shape {
            self.reshape(slot, shape, changes)?;
        }
        changes.moved.insert(slot);
        changes.regrouped.insert(slot);
        Ok(())
    }

    /// Gives a collider a shape that has the same kind of body, and vanishes no more and no less than the old one.
    pub fn reshape(&mut self, slot: Slot, shape: LocalShape, changes: &mut Changes) -> Result<()> {
        self.history.reserve(slot)?;
        self.history.reserve_shape()?;
        let stored = self.shapes.get_mut(slot)?;
        self.has_named_parts |= shape.has_named_parts();
        self.history.record_shape((self.ids.id(slot), slot), std::mem::replace(stored, shape))?;
        changes.reshaped.insert(slot);
        changes.moved.insert(slot);
        Ok(())
    }

    /// The slot of a collider, if it has [named parts](LocalShape::has_named_parts).
    #[inline]
    pub fn slot_with_named_parts(&self, id: Id) -> Option<Slot> {
        self.has_named_parts.then(|| self.ids.slot(id))?.filter(|&slot| self.shape(slot).has_named_parts())
    }

    fn set_extras(&mut self, slot: Slot, extras: Extras) -> Result<()> {
        if extras != *self.extras(slot) {
            *self.extras.get_mut(slot)? = extras;
        }
        Ok(())
    }

    /// Records every slot that may differ in another store, so that the index can follow a load chunk by chunk.
    pub fn record_differences(&self, other: &Self, changes: &mut Changes) {
        let mut record = |chunk: usize, is_reshaped: bool| {
            let live = self.ids.live_mask(chunk) | other.ids.live_mask(chunk);
            if live != 0 {
                changes.moved.insert_mask(chunk, live);
                changes.regrouped.insert_mask(chunk, live);
                changes.reshaped.insert_mask(chunk, if is_reshaped { live } else { 0 });
            }
        };
        self.ids.differences(&other.ids, &mut |chunk| record(chunk, true));
        self.shapes.differences(&other.shapes, &mut |chunk| record(chunk, true));
        self.poses.differences(&other.poses, &mut |chunk| record(chunk, false));
        self.options.differences(&other.options, &mut |chunk| record(chunk, false));
    }
}

/// A slot's lane in its [`Pose4`].
#[inline]
fn lane(slot: Slot) -> usize {
    slot as usize % 4
}
