use super::World;
use crate::api::{ColliderId, Contact};
use crate::collide;
use crate::error::{Problem, Result, require};
use crate::index::{Demand, Group, Index};
use crate::memory;
use crate::store::Slot;

impl World {
    /// How two colliders overlap. None unless they touch now, whatever their layers and owners. It fails for two
    /// unbounded shapes, or two made of triangles, which have no depth.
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

    #[inline]
    fn contact_of(&self, index: &Index, [a, b]: [Slot; 2]) -> Result<Option<Contact>> {
        let (a_tag, b_tag) = (&index.slots.tags[a as usize], &index.slots.tags[b as usize]);
        if a == b || a_tag.group == Group::Hidden || b_tag.group == Group::Hidden {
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
