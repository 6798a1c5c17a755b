//! What each collider was like before it last changed, so that a character can tell which way it came.
//!
//! Time here is the number of character moves that the world has made. Changes with no move between them count as one.
//! Nothing is recorded before the first move, so a world with no characters pays nothing.

use super::{Chunked, Id, Slot, set_bits};
use crate::error::Result;
use crate::math::{Pose, Pose4};
use crate::memory;
use crate::shape::{BodyKind, LocalShape};

/// A count of moves. A change with a stamp of at least n came after the nth move. 0 stands for never.
pub type Stamp = u64;

/// When a collider last did each thing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamps {
    /// It was added, enabled, or scaled up from zero.
    pub appeared: Stamp,
    pub teleported: Stamp,
    /// The game changed its pose. Its own moves as a character do not count.
    pub moved: Stamp,
    /// The change of pose before that.
    pub moved_earlier: Stamp,
    pub reshaped: Stamp,
}

#[derive(Clone, Copy, Default)]
pub struct MoveClock {
    pub now: Stamp,
    /// The shapes that were replaced before this are no longer available.
    pub shapes_since: Stamp,
}

#[derive(Clone, Default)]
pub struct History {
    pub clock: MoveClock,
    /// When a mesh or a heightfield was last given another shape.
    pub surface_reshaped: Stamp,
    stamps: Chunked<Stamps>,
    poses: Chunked<Pose>,
    /// Sorted by id. A shape may own a large geometry, so it is kept for only a few frames.
    shapes: Vec<(Id, Stamp, LocalShape)>,
    /// No stamp in `shapes` is earlier than this.
    oldest_shape: Stamp,
}

impl History {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.clock.now > 0
    }

    #[inline]
    pub fn stamps(&self, slot: Slot) -> &Stamps {
        const NEVER: Stamps = Stamps { appeared: 0, teleported: 0, moved: 0, moved_earlier: 0, reshaped: 0 };
        self.stamps.get(slot).unwrap_or(&NEVER)
    }

    /// The pose that a collider had before it last moved, if that move was no earlier than `since`.
    pub fn pose_before(&self, slot: Slot, since: Stamp) -> Option<&Pose> {
        (self.stamps(slot).moved >= since).then(|| &self.poses[slot])
    }

    pub(super) fn pose_before_mut(&mut self, slot: Slot) -> Result<Option<&mut Pose>> {
        (self.stamps(slot).moved > 0).then(|| self.poses.get_mut(slot)).transpose()
    }

    /// The shape that a collider had before it last changed, if that change was no earlier than `since`.
    pub fn shape_before(&self, id: Id, since: Stamp) -> Option<&LocalShape> {
        self.stamped_shape_before(id, since).map(|(_, shape)| shape)
    }

    pub(super) fn stamped_shape_before(&self, id: Id, since: Stamp) -> Option<(Stamp, &LocalShape)> {
        let (_, stamp, shape) = &self.shapes[self.find_shape(id).ok()?];
        (*stamp >= since.max(self.clock.shapes_since)).then_some((*stamp, shape))
    }

    /// See [`Store::restore`](super::Store::restore).
    pub(super) fn restore(
        &mut self,
        (id, slot): (Id, Slot),
        stamps: Stamps,
        pose: Option<Pose>,
        shape: Option<(Stamp, LocalShape)>,
    ) -> Result<()> {
        if stamps != Stamps::default() {
            *self.stamps.get_mut(slot)? = stamps;
        }
        if let Some(pose) = pose {
            *self.poses.get_mut(slot)? = pose;
        }
        shape.map_or(Ok(()), |(stamp, shape)| memory::push(&mut self.shapes, (id, stamp, shape), "state"))
    }

    /// Drops the shapes that the clock has made unavailable.
    pub fn release_shapes(&mut self) {
        let since = self.clock.shapes_since;
        if self.oldest_shape < since {
            self.oldest_shape = Stamp::MAX;
            self.shapes.retain(|&(_, stamp, _)| {
                if stamp >= since {
                    self.oldest_shape = self.oldest_shape.min(stamp);
                }
                stamp >= since
            });
        }
    }

    pub fn bytes_to_clone(&self) -> usize {
        size_of_val(&self.shapes[..])
    }

    /// After this, no record of a pose in the slot's chunk needs memory.
    pub(super) fn reserve(&mut self, slot: Slot) -> Result<()> {
        if self.is_on() {
            self.stamps.get_mut(slot)?;
            self.poses.get_mut(slot)?;
        }
        Ok(())
    }

    /// After this, one call of [`Self::record_shape`] needs no memory.
    pub(super) fn reserve_shape(&mut self) -> Result<()> {
        let more = self.is_on().into();
        memory::reserve_more(&mut self.shapes, more, "collider")
    }

    pub(super) fn record_appearance(&mut self, slot: Slot) -> Result<()> {
        if self.is_on() {
            *self.stamps.get_mut(slot)? = Stamps { appeared: self.clock.now, ..Stamps::default() };
        }
        Ok(())
    }

    pub(super) fn record_teleport(&mut self, slot: Slot) -> Result<()> {
        if self.is_on() {
            self.stamps.get_mut(slot)?.teleported = self.clock.now;
        }
        Ok(())
    }

    /// Takes the pose that a collider had until now.
    pub(super) fn record_pose(&mut self, slot: Slot, before: &Pose) -> Result<()> {
        if self.stamps(slot).moved != self.clock.now {
            let stamps = self.stamps.get_mut(slot)?;
            (stamps.moved_earlier, stamps.moved) = (stamps.moved, self.clock.now);
            *self.poses.get_mut(slot)? = *before;
        }
        Ok(())
    }

    /// [`Self::record_pose`] for those of four slots that have a bit in `lanes`.
    pub(super) fn record_poses(&mut self, first: Slot, before: &Pose4, lanes: u32) -> Result<()> {
        set_bits(lanes.into()).try_for_each(|lane| self.record_pose(first + lane as Slot, &before.get(lane)))
    }

    /// Takes the shape that a collider had until now.
    pub(super) fn record_shape(&mut self, (id, slot): (Id, Slot), before: LocalShape) -> Result<()> {
        let now = self.clock.now;
        if self.stamps(slot).reshaped != now {
            self.stamps.get_mut(slot)?.reshaped = now;
            if before.shape().kind() == BodyKind::Composite && before.shape().skin().is_none() {
                self.surface_reshaped = now;
            }
            match self.find_shape(id) {
                Ok(at) => self.shapes[at] = (id, now, before),
                Err(at) => self.shapes.insert(at, (id, now, before)),
            }
            self.oldest_shape = self.oldest_shape.min(now);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, id: Id) {
        if let Ok(at) = self.find_shape(id) {
            self.shapes.remove(at);
        }
    }

    fn find_shape(&self, id: Id) -> std::result::Result<usize, usize> {
        self.shapes.binary_search_by_key(&id, |&(id, ..)| id)
    }
}
