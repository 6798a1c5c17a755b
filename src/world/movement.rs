//! The calls that move a collider without sweeping it.

use super::World;
use crate::api::{ColliderId, Hit, Move, MoveOptions};
use crate::character::{Character, Outcome};
use crate::check;
use crate::error::{Problem, Result};
use crate::index::Demand;
use crate::query::Filter;
use crate::store::LastMove;

impl World {
    /// Moves a collider without sweeping it, and takes it off its last ground.
    pub fn teleport(&mut self, id: ColliderId, position: [f32; 3]) -> Result<()> {
        let (store, changes) = self.store_mut();
        store.put(store.slot(id)?, check::coordinates(position.into(), "position")?, None, changes)
    }

    /// JavaScript's `move`: takes a bounded convex collider as far as it can go, sliding along what it meets. Sensors
    /// never block it, whatever the filter says.
    pub fn move_and_slide(
        &mut self,
        id: ColliderId,
        displacement: [f64; 3],
        options: &MoveOptions,
        filter: Filter,
    ) -> Result<Move> {
        let displacement = check::point(displacement.into(), "displacement")?;
        let (settings, slot) = (options.settings()?, self.store.slot(id)?);
        let outcome = self.query(Demand::Searches(1), filter.sensors(false), |scope| {
            let body = scope.placed(slot).moving_body()?;
            Some(Character::move_and_slide(scope, slot, &body, displacement, &settings))
        })?;
        let Outcome { position, ground, hits } =
            outcome.ok_or_else(|| Problem::NotBoundedConvex.of("a collider to move"))?;
        check::coordinates(position, "position + displacement")?;
        let result = Move { position: position.into(), ground: Hit::unless_missed(ground), hits: Hit::list(hits)? };

        let (store, changes) = self.store_mut();
        let (ground_pose, part, point, normal) =
            (store.ground_pose(ground.id), ground.part, ground.point, ground.normal);
        store.put(
            slot,
            position,
            Some(LastMove { position, ground: ground.id, ground_pose, part, point, normal }),
            changes,
        )?;
        Ok(result)
    }
}
