use super::World;
use crate::api::{ColliderId, Contact, Gap};
use crate::error::{Problem, Result, require};
use crate::index::{Demand, Group, Index};
use crate::memory;
use crate::shape::BodyKind;
use crate::store::Slot;
use crate::{check, collide};

impl World {
    /// How two colliders overlap. None unless they touch now, whatever their layers and owners. It fails for two
    /// unbounded shapes, or two made only of triangles or voxels, which have no depth.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Option<Contact>> {
        let slot = |id, name| self.store.slot(id).map_err(|error| error.named(name));
        let slots = [slot(a, "a")?, slot(b, "b")?];
        self.contact_of(&*self.updated_index(Demand::Searches(0))?, slots)
    }

    /// The contact of each pair, such as those of a step. It is None where the two do not touch or have no depth, or
    /// where either is gone.
    pub fn contacts(&self, pairs: &[[ColliderId; 2]]) -> Result<impl ExactSizeIterator<Item = Option<Contact>>> {
        let index = self.updated_index(Demand::Searches(0))?;
        let contact = |&[a, b]: &[ColliderId; 2]| {
            self.contact_of(&index, [self.store.ids().slot(a)?, self.store.ids().slot(b)?]).ok()?
        };
        Ok(memory::collect(pairs.iter().map(contact), "results")?.into_iter())
    }

    /// The gap between two bounded colliders, whatever their layers and owners. None if it is more than `max_distance`, which
    /// may be infinite, or if either is disabled or only for picks.
    pub fn distance(&self, a: ColliderId, b: ColliderId, max_distance: f64) -> Result<Option<Gap>> {
        let slot = |id, name| {
            let slot = self.store.slot(id).map_err(|error| error.named(name))?;
            require(self.store.shape(slot).shape().kind() != BodyKind::Unbounded, Problem::NotBounded, name)
                .map(|()| slot)
        };
        let (slots, max_distance) =
            ([slot(a, "a")?, slot(b, "b")?], check::max_distance(max_distance, "max_distance")?);
        if slots.iter().any(|&slot| self.store.is_hidden(slot) || self.store.options(slot).pick_only) {
            return Ok(None);
        }
        // The lower id goes first, so that either order gives the same points.
        let (index, first, second) =
            (self.updated_index(Demand::Searches(0))?, usize::from(a > b), usize::from(a <= b));
        let placed = |at: usize| index.slots.placed(&self.store, slots[at]);
        let gap = collide::gap(&placed(first), &placed(second), max_distance);
        Ok(gap.map(|(distance, points)| Gap {
            distance,
            point_a: points[first].into(),
            point_b: points[second].into(),
        }))
    }

    #[inline]
    fn contact_of(&self, index: &Index, [a, b]: [Slot; 2]) -> Result<Option<Contact>> {
        let (a_tag, b_tag) = (&index.slots.tags[a as usize], &index.slots.tags[b as usize]);
        if a == b || a_tag.group == Group::Hidden || b_tag.group == Group::Hidden {
            return Ok(None);
        }
        if index.slots.has_filters && (self.store.options(a).pick_only || self.store.options(b).pick_only) {
            return Ok(None);
        }
        // The lower id goes first, as in a step, so that either order gives the same contact.
        let is_swapped = a_tag.id > b_tag.id;
        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
        let (first, second) = (index.slots.placed(&self.store, a), index.slots.placed(&self.store, b));
        let (one, other) = (first.body(), second.body());
        require(collide::has_depth(&one, &other), Problem::NoDepth, "contact")?;
        let separation = collide::contact_if_touching([&first, &second], &one, &other);
        Ok(separation.map(|separation| Contact::new(if is_swapped { separation.flipped() } else { separation })))
    }
}
