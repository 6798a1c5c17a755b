//! The stores of past ticks, which hold only what a query reads.

use super::{CHUNK, Slot, Store, lane, set_bits};
use crate::error::Result;
use crate::math::Pose;
use crate::shape::LocalShape;
use glam::DVec3;

impl Store {
    /// A copy that remembers no moves or paths, so that it does not make the world copy their chunks.
    pub fn for_queries(&self) -> Self {
        let Self { ids, shapes, poses, options, extras, has_named_parts, .. } = self;
        let (ids, shapes, poses, options, extras) =
            (ids.clone(), shapes.clone(), poses.clone(), options.clone(), extras.clone());
        Self { ids, shapes, poses, options, extras, has_named_parts: *has_named_parts, ..Self::default() }
    }

    /// A copy with `origin` subtracted from every position. `sibling` is another store and its own such copy, which the
    /// result shares with as this one did before.
    pub fn shifted_like(&self, origin: DVec3, sibling: Option<[&Self; 2]>) -> Result<Self> {
        let mut poses = sibling.map_or_else(Default::default, |[_, shifted]| shifted.poses.clone());
        let none = Default::default();
        for chunk in self.poses.chunks_unlike(sibling.map_or(&none, |[other, _]| &other.poses))? {
            let Some(old) = self.poses.chunk(chunk) else { continue };
            for (new, old) in poses.chunk_mut(chunk)?.iter_mut().zip(old) {
                *new = *old;
                (0..4).for_each(|lane| _ = new.set_position(lane, (old.position(lane).as_dvec3() - origin).as_vec3()));
            }
        }
        Ok(Self { poses, ..self.clone() })
    }

    /// The colliders that are in the same slots of both stores, and whose poses may differ.
    pub fn slots_moved_in(&self, other: &Self) -> Result<impl Iterator<Item = Slot>> {
        Ok(self.common_slots(other, self.poses.chunks_unlike(&other.poses)?))
    }

    /// The same, for shapes.
    pub fn slots_reshaped_in(&self, other: &Self) -> Result<impl Iterator<Item = Slot>> {
        Ok(self.common_slots(other, self.shapes.chunks_unlike(&other.shapes)?))
    }

    /// Whether a slot of this store holds the same collider in another.
    pub fn shares_slot(&self, other: &Self, slot: Slot) -> bool {
        other.ids.live_mask(slot as usize / CHUNK) >> (slot as usize % CHUNK) & 1 == 1
            && other.ids.id(slot) == self.ids.id(slot)
    }

    /// Records nothing, so an index must find the change by [`Self::record_differences`].
    pub fn overwrite_pose(&mut self, slot: Slot, pose: &Pose) -> Result<()> {
        self.poses_around_mut(slot).map(|poses| _ = poses.set(lane(slot), pose))
    }

    /// See [`Self::overwrite_pose`].
    pub fn overwrite_shape(&mut self, slot: Slot, shape: LocalShape) -> Result<()> {
        self.shapes.get_mut(slot).map(|stored| *stored = shape)
    }

    fn common_slots(&self, other: &Self, chunks: Vec<usize>) -> impl Iterator<Item = Slot> {
        let slots_of = |chunk: usize| set_bits(self.ids.live_mask(chunk)).map(move |bit| (chunk * CHUNK + bit) as Slot);
        chunks.into_iter().flat_map(slots_of).filter(|&slot| self.shares_slot(other, slot))
    }
}
