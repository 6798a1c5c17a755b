//! The calls that move a collider without sweeping it.

use super::World;
use super::mover::Mover;
use crate::api::{ColliderId, Hit, Move, MoveOptions, Moves};
use crate::character::MoveSettings;
use crate::check;
use crate::error::{Problem, Result, require};
use crate::memory;
use crate::query::Filter;
use glam::DVec3;

impl World {
    /// Moves a collider without sweeping it, and takes it off its last ground.
    pub fn teleport(&mut self, id: ColliderId, position: [f32; 3]) -> Result<()> {
        let (slot, position) = (self.store.slot(id)?, check::coordinates(position.into(), "position")?);
        self.past.note_jump(id)?;
        let (store, changes) = self.store_mut();
        store.teleport(slot, position, changes)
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
        let (settings, slot) = (MoveSettings::new(options)?, self.store.slot(id)?);
        Mover::run(self, filter, options.dry_run, |mover| {
            let (carried, hits) = mover.move_character(slot, displacement, &settings)?;
            let last = mover.last_move(slot);
            Ok(Move {
                position: last.position.into(),
                ground: last.ground.as_ref().map(|ground| Hit::on_surface(ground, last.skin, mover.store)),
                hits: Hit::list(hits, mover.store)?,
                carried: carried.into(),
                crushed: !last.presses.is_empty(),
            })
        })
    }

    /// [`Self::move_and_slide`] for each id in turn, with the same results to the bit. `displacements` may be longer than
    /// `ids`, and an id of 0 skips its row. If any row is refused, nothing moves. `moves` is overwritten, and its memory
    /// is reused.
    pub fn move_many(
        &mut self,
        ids: &[ColliderId],
        displacements: &[[f64; 3]],
        options: &MoveOptions,
        filter: Filter,
        moves: &mut Moves,
    ) -> Result<()> {
        let settings = MoveSettings::new(options)?;
        require(displacements.len() >= ids.len(), Problem::TooShort(ids.len()), "displacements")?;
        moves.clear_for(ids.len())?;
        Mover::run(self, filter, options.dry_run, |mover| {
            let mut move_row = |id: ColliderId, displacement: DVec3| {
                let slot = mover.store.slot(id).map_err(|error| error.named("ids"))?;
                let (carried, hits) =
                    mover.move_character(slot, check::point(displacement, "displacements")?, &settings)?;
                let last = mover.last_move(slot);
                let flag = |is_set: bool, flag: u8| u8::from(is_set) * flag;
                let flags = flag(hits.iter().any(|hit| settings.is_wall(hit.normal)), Moves::WALL)
                    | flag(hits.iter().any(|hit| settings.is_ceiling(hit.normal)), Moves::CEILING)
                    | flag(!last.presses.is_empty(), Moves::CRUSHED);
                Ok((last.position, carried.as_vec3(), last.ground.as_ref().map_or(0, |ground| ground.id), flags))
            };
            for (row, (&id, &displacement)) in ids.iter().zip(displacements).enumerate() {
                let moved: Result<_> = if id == 0 { Ok(Default::default()) } else { move_row(id, displacement.into()) };
                moves.push(moved.map_err(|error| error.in_row(row))?);
            }
            Ok(())
        })
    }

    /// Subtracts `origin` from every position, which keeps float32 precise in a large world. Nothing counts as having moved,
    /// so nothing is swept, carried or pushed.
    pub fn shift_origin(&mut self, origin: [f64; 3]) -> Result<()> {
        let origin = check::point(origin.into(), "origin")?;
        memory::check_room(self.store.bytes_to_clone(), "origin")?;
        let shifted = self.store.with_origin(origin)?;
        self.past.shift_origin(origin)?;
        let (store, changes) = self.store_mut();
        store.record_differences(&shifted, changes);
        *store = shifted;
        self.impacts.iter_mut().for_each(|impact| impact.point -= origin);
        self.finder.broad.reset();
        Ok(())
    }
}
