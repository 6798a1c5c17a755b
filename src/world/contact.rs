use super::World;
use crate::collide;
use crate::colliders::{Group, Id};
use crate::error::{Problem, Result, require};
use crate::gjk::Gap;

impl World {
    /// None unless the two shapes touch. Layers and owners play no part, but nothing touches a hidden collider.
    #[inline(never)]
    pub fn contact(&self, a: Id, b: Id) -> Result<Option<Gap>> {
        let slot = |id: Id, name| self.colliders.slot(id).map_err(|error| error.named(name));
        let mut slots = [slot(a, "a")?, slot(b, "b")?];
        // The lower id goes first, as in a step, so that either order gives the same contact.
        if a > b {
            slots.reverse();
        }
        if a == b || slots.iter().any(|&slot| self.colliders.tags()[slot as usize].group == Group::Hidden) {
            return Ok(None);
        }
        let (first, second) = (self.colliders.body(slots[0]), self.colliders.body(slots[1]));
        let parts = (first.part(), second.part());
        require(collide::has_depth(&parts.0, &parts.1), Problem::NoDepth, "contact")?;
        let is_swapped = parts.1.form.is_mesh();
        let (one, other) = if is_swapped { (&parts.1, &parts.0) } else { (&parts.0, &parts.1) };
        let found = collide::touch(&first, &second).then(|| collide::deepest(one, other)).flatten();
        Ok(found.map(|(_, gap)| if (a > b) != is_swapped { gap.flipped() } else { gap }))
    }
}
