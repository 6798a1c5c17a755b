//! The calls that move a collider and restart its line.

use super::World;
use crate::character::{Character, Gait, Outcome};
use crate::colliders::{Footing, Id};
use crate::error::{Problem, Result, require};
use crate::query::{Filter, Hit};
use crate::shape::Shape;
use glam::{DVec3, Vec3};

impl World {
    pub fn teleport(&mut self, id: Id, position: Vec3) -> Result<()> {
        let slot = self.colliders.slot(id)?;
        self.colliders.put(slot, position, "position")?;
        self.colliders.forget_past(slot);
        Ok(())
    }

    pub fn walk(&mut self, id: Id, displacement: DVec3, gait: &Gait, filter: Filter) -> Result<Outcome> {
        let slot = self.colliders.slot(id)?;
        let can_walk = self.colliders.shape(slot).is_none_or(Shape::is_bounded_convex);
        require(can_walk, Problem::NotBoundedConvex, "a collider to move")?;
        let outcome = Character::walk(self.scope(Filter { sensors: false, ..filter }, 1), slot, displacement, gait);
        let (position, Hit { id, point, normal, triangle, .. }) = (outcome.position, outcome.ground);
        self.colliders.put(slot, position, "position + displacement")?;
        let footing = Footing { position, pose: self.colliders.pose(id), ground: id, triangle, point, normal };
        self.colliders.restart(slot).footing = Some(footing);
        Ok(outcome)
    }
}
