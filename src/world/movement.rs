//! The calls that move a collider and restart its line.

use super::World;
use crate::character::{Character, Gait, Outcome};
use crate::check;
use crate::colliders::{Footing, Id, Move, Slot};
use crate::error::Result;
use crate::query::Filter;
use glam::{DVec3, Vec3};

impl World {
    pub fn teleport(&mut self, id: Id, position: Vec3) -> Result<()> {
        self.put(self.colliders.slot(id)?, position, Footing::Unknown)
    }

    pub fn walk(&mut self, id: Id, displacement: DVec3, gait: &Gait, filter: Filter) -> Result<Outcome> {
        let slot = self.colliders.slot(id)?;
        self.colliders.require_bounded_convex(slot)?;
        let outcome = Character::walk(self.scope(Filter { sensors: false, ..filter }, 1), slot, displacement, gait);
        let position = self.colliders.position(slot).as_dvec3() + outcome.shift;
        let footing = outcome.ground.found().map_or(Footing::Air, |ground| {
            // The spot under its middle, since a corner of its sole would swing it round on a turntable.
            self.colliders.footing_on(ground.id, position + gait.up * gait.up.dot(ground.point - position))
        });
        self.put(slot, check::coordinates(position.as_vec3(), "position + displacement")?, footing)?;
        Ok(outcome)
    }

    #[inline(never)]
    fn put(&mut self, slot: Slot, position: Vec3, footing: Footing) -> Result<()> {
        self.colliders.set_transform(slot, Move { position, rotation: None, scale: None })?;
        self.colliders.restart(slot, footing);
        Ok(())
    }
}
