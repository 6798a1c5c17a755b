//! What bullets and characters remember, and what a state knows of how each collider last changed.

use super::geometries::Library;
use super::shapes::{LocalRecord, PoseRecord, Vector, check_numbers, check_plane, plausible, unit_rotation};
use super::stream::{Reader, Writer};
use crate::check::MAX_COORDINATE;
use crate::error::{Result, require_consistent};
use crate::memory;
use crate::shape::PartId;
use crate::store::{
    Cause, Id, LastMove, Memories, MoveClock, PathStart, Platform, Press, Slot, Stamp, Stamps, Store, Surface,
};
use borsh::{BorshDeserialize, BorshSerialize};

/// A cause is stored as its index here.
const CAUSES: [Cause; 3] = [Cause::Obstacle, Cause::Character, Cause::Unknown];

/// If it has a last move, the presses of that follow it.
#[derive(BorshSerialize, BorshDeserialize)]
struct MemoriesRecord {
    /// The position, and the rotation if the path may swing.
    path_start: Option<(Vector, Option<[f32; 4]>)>,
    /// When it appeared, was teleported, moved, moved before that, and was reshaped.
    stamps: Option<[Stamp; 5]>,
    pose_before: Option<PoseRecord>,
    shape_before: Option<(Stamp, LocalRecord)>,
    last_move: Option<MoveRecord>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct MoveRecord {
    position: Vector,
    remainder: Vector,
    stamp: Stamp,
    earlier_stamp: Stamp,
    motion: Vector,
    followed: Vector,
    skin: f64,
    ground: Option<SurfaceRecord>,
    /// Its id, its pose, the anchor, and whether it is followed.
    platform: Option<(Id, PoseRecord, Vector, bool)>,
    is_parting: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct SurfaceRecord {
    id: Id,
    part: Option<u32>,
    point: [f64; 3],
    normal: [f64; 3],
    is_wedge: bool,
}

pub fn write_memories(store: &Store, slots: &[Slot], out: &mut Writer) -> Result<()> {
    let MoveClock { now, shapes_since } = store.history.clock;
    out.put(&[now, shapes_since, store.history.surface_reshaped])?;
    for &slot in slots {
        let Memories { path_start, stamps, pose_before, shape_before, last_move } = store.memories(slot);
        let Stamps { appeared, teleported, moved, moved_earlier, reshaped } = stamps;
        out.put(&MemoriesRecord {
            path_start: path_start.map(|start| (start.position.into(), start.may_swing.then_some(start.rotation))),
            stamps: Some([appeared, teleported, moved, moved_earlier, reshaped]).filter(|&stamps| stamps != [0; 5]),
            pose_before: pose_before.as_ref().map(PoseRecord::of),
            shape_before: shape_before
                .map(|(stamp, shape)| LocalRecord::of(&shape).map(|shape| (stamp, shape)))
                .transpose()?,
            last_move: last_move.as_ref().map(|last| MoveRecord::of(last, store)),
        })?;
        if let Some(LastMove { presses, .. }) = last_move {
            out.count(presses.len())?;
            for Press { surface, cause } in presses {
                let index = CAUSES.iter().take_while(|&&other| other != cause).count() as u8;
                out.put(&(SurfaceRecord::of(&surface, store), index))?;
            }
        }
    }
    Ok(())
}

/// The store has all its colliders, in the slots from 0 up.
pub fn read_memories(store: &mut Store, reader: &mut Reader, library: &Library) -> Result<()> {
    let [now, shapes_since, surface_reshaped]: [Stamp; 3] = reader.get()?;
    require_consistent(now < 1 << 62 && shapes_since.max(surface_reshaped) <= now, "the count of moves")?;
    (store.history.clock, store.history.surface_reshaped) = (MoveClock { now, shapes_since }, surface_reshaped);
    for slot in 0..store.ids().len() as Slot {
        let MemoriesRecord { path_start, stamps, pose_before, shape_before, last_move } = reader.get()?;
        let all @ [appeared, teleported, moved, moved_earlier, reshaped] = stamps.unwrap_or_default();
        let are_in_order = all.iter().all(|&stamp| stamp <= now) && moved_earlier < moved.max(1);
        let is_complete = pose_before.is_some() == (moved > 0) && path_start.is_some() == store.options(slot).swept;
        require_consistent(are_in_order && is_complete, "what a collider remembers")?;
        let open_path = |(position, rotation): (Vector, Option<[f32; 4]>)| {
            let (may_swing, rotation) = (rotation.is_some(), rotation.map_or(Ok([0.0; 4]), unit_rotation)?);
            plausible(position, "the start of a path").map(|position| PathStart { position, rotation, may_swing })
        };
        let memories = Memories {
            path_start: path_start.map(open_path).transpose()?,
            stamps: Stamps { appeared, teleported, moved, moved_earlier, reshaped },
            pose_before: pose_before.map(PoseRecord::open_past).transpose()?,
            shape_before: shape_before
                .map(|(stamp, shape)| shape.open(library).map(|shape| (stamp, shape)))
                .transpose()?,
            last_move: last_move.map(|last| last.open(store, slot, reader)).transpose()?,
        };
        store.restore(slot, memories)?;
    }
    Ok(())
}

impl MoveRecord {
    fn of(last: &LastMove, store: &Store) -> Self {
        let platform = |it: &Platform| (it.id, PoseRecord::of(&it.pose), it.anchor.into(), it.is_followed);
        Self {
            position: last.position.into(),
            remainder: last.remainder.into(),
            stamp: last.stamp,
            earlier_stamp: last.earlier_stamp,
            motion: last.motion.into(),
            followed: last.followed.into(),
            skin: last.skin,
            ground: last.ground.as_ref().map(|ground| SurfaceRecord::of(ground, store)),
            platform: last.platform.as_ref().map(platform),
            is_parting: last.is_parting,
        }
    }

    fn open(self, store: &Store, slot: Slot, reader: &mut Reader) -> Result<LastMove> {
        const FIELD: &str = "a character's last move";
        let Self { stamp, earlier_stamp, skin, is_parting, .. } = self;
        let is_in_range = (0.0..=f64::from(MAX_COORDINATE)).contains(&skin);
        require_consistent(is_in_range && earlier_stamp < stamp && stamp <= store.history.clock.now, FIELD)?;
        check_numbers(&self.remainder, MAX_COORDINATE.into(), FIELD)?;
        let open_platform = |(id, pose, anchor, is_followed): (Id, PoseRecord, Vector, bool)| {
            require_consistent(id != 0 && id != store.ids().id(slot), FIELD)?;
            // A slot that holds another id says that the platform is gone.
            let slot = store.ids().slot(id).unwrap_or(slot);
            Ok(Platform { id, slot, pose: pose.open_past()?, anchor: plausible(anchor, FIELD)?, is_followed })
        };
        let mut presses = Vec::new();
        for _ in 0..reader.count(size_of::<[f64; 6]>())? {
            let (surface, cause): (SurfaceRecord, u8) = reader.get()?;
            require_consistent(usize::from(cause) < CAUSES.len(), FIELD)?;
            memory::push(
                &mut presses,
                Press { surface: surface.open(store)?, cause: CAUSES[usize::from(cause)] },
                "bytes",
            )?;
        }
        Ok(LastMove {
            position: plausible(self.position, FIELD)?,
            remainder: self.remainder.into(),
            stamp,
            earlier_stamp,
            motion: plausible(self.motion, FIELD)?,
            followed: plausible(self.followed, FIELD)?,
            skin,
            ground: self.ground.map(|ground| ground.open(store)).transpose()?,
            platform: self.platform.map(open_platform).transpose()?,
            presses,
            is_parting,
        })
    }
}

impl SurfaceRecord {
    /// A part that its collider no longer has is never used again, and is left out.
    fn of(&Surface { id, part, point, normal, is_wedge }: &Surface, store: &Store) -> Self {
        let part = part.map(PartId::index).filter(|&part| has_part(store, id, part));
        Self { id, part, point: point.into(), normal: normal.into(), is_wedge }
    }

    fn open(self, store: &Store) -> Result<Surface> {
        let Self { id, part, point, normal, is_wedge } = self;
        check_plane(&point, &normal, "a surface that a character touches")?;
        require_consistent(id != 0 && part.is_none_or(|part| has_part(store, id, part)), "the index of a part")?;
        Ok(Surface { id, part: part.map(PartId::new), point: point.into(), normal: normal.into(), is_wedge })
    }
}

fn has_part(store: &Store, id: Id, part: u32) -> bool {
    let geometry = store.ids().slot(id).and_then(|slot| store.shape(slot).shape().geometry());
    geometry.is_some_and(|geometry| part < geometry.part_limit())
}
