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
        let gap = collide::touch(&first, &second).then(|| collide::deepest(&parts.0, &parts.1)).flatten();
        Ok(gap.map(|gap| if a > b { gap.flipped() } else { gap }))
    }
}
