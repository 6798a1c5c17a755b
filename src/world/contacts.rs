use super::World;
use crate::api::{ColliderId, Contact};
use crate::collide;
use crate::error::{Problem, Result, require};
use crate::index::Demand;

impl World {
    /// How two colliders overlap. None unless they touch now, whatever their layers and owners. It fails for two
    /// unbounded shapes, or two made of triangles, which have no depth.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Option<Contact>> {
        let slot = |id, name| self.store.slot(id).map_err(|error| error.named(name));
        let mut slots = [slot(a, "a")?, slot(b, "b")?];
        if a == b || slots.iter().any(|&slot| self.store.is_hidden(slot)) {
            return Ok(None);
        }
        // The lower id goes first, as in a step, so that either order gives the same contact.
        slots.swap(0, (a > b).into());
        let index = self.updated_index(Demand::Searches(0))?;
        let [first, second] = slots.map(|slot| index.slots.placed(&self.store, slot));
        let (one, other) = (first.body(), second.body());
        require(collide::has_depth(&one, &other), Problem::NoDepth, "contact")?;
        let deepest = collide::touch(&first, &second).then(|| collide::deepest(&one, &other)).flatten();
        Ok(deepest.map(|(_, separation)| Contact::new(if a > b { separation.flipped() } else { separation })))
    }

    /// The contact of each pair, such as those of a step. It is None where the two do not touch or have no depth, or
    /// where either is gone.
    pub fn contacts(&self, pairs: &[[ColliderId; 2]]) -> Result<impl ExactSizeIterator<Item = Option<Contact>>> {
        // This can run out of memory, which must not pass for a pair with no contact.
        drop(self.updated_index(Demand::Searches(0))?);
        Ok(pairs.iter().map(|&[a, b]| self.contact(a, b).ok().flatten()))
    }
}
