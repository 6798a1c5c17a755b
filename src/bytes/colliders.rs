//! The colliders of a state. They are written in the order of their ids, so the bytes do not depend on their slots.

use super::geometries::Library;
use super::moves::{read_memories, write_memories};
use super::shapes::{LocalRecord, PoseRecord, Vector};
use super::stream::{Reader, Writer};
use crate::api::checked_ranges;
use crate::error::{Result, inconsistent, require_consistent};
use crate::shape::{PickRange, PickSide};
use crate::store::{Changes, Description, Extras, Id, MAX_COLLIDERS, NO_EXTRAS, Options, Slot, Store};
use crate::{check, memory};
use borsh::{BorshDeserialize, BorshSerialize};

/// A side is stored as its index here.
const SIDES: [PickSide; 3] = [PickSide::Both, PickSide::Front, PickSide::Back];
/// No collider takes fewer bytes.
const LEAST_SIZE: usize = 64;

#[derive(BorshSerialize, BorshDeserialize)]
struct ColliderRecord {
    id: Id,
    shape: LocalRecord,
    pose: PoseRecord,
    layers: u32,
    mask: u32,
    owner: u32,
    /// From the lowest bit: static, sensor, enabled, swept and pick only.
    flags: u8,
    /// The ranges of a pick follow the record if it has these.
    extras: Option<ExtrasRecord>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct ExtrasRecord {
    solid: Option<bool>,
    one_way: Option<Vector>,
    pick_layers: u32,
    pick_side: u8,
}

/// `slots` are in the order of their ids.
pub fn write_colliders(store: &Store, slots: &[Slot], out: &mut Writer) -> Result<()> {
    out.count(slots.len())?;
    for &slot in slots {
        let Options { layers, mask, owner, is_static, sensor, enabled, swept, pick_only } = *store.options(slot);
        let flags =
            [is_static, sensor, enabled, swept, pick_only].iter().rfold(0, |bits, &flag| bits << 1 | u8::from(flag));
        let (shape, pose) = (LocalRecord::of(store.shape(slot))?, PoseRecord::of(&store.pose(slot)));
        let given = Some(store.extras(slot)).filter(|&extras| *extras != NO_EXTRAS);
        let extras = given.map(|&Extras { solid, one_way, pick_layers, pick_side, .. }| ExtrasRecord {
            solid,
            one_way: one_way.map(Into::into),
            pick_layers,
            pick_side: index_of(pick_side),
        });
        out.put(&ColliderRecord { id: store.ids().id(slot), shape, pose, layers, mask, owner, flags, extras })?;
        if let Some(extras) = given {
            let row = |range: &PickRange| [range.start, range.count, index_of(range.side).into()];
            out.list(&memory::collect(extras.sides().ranges.iter().map(row), "bytes")?)?;
        }
    }
    write_memories(store, slots, out)
}

pub fn read_colliders(reader: &mut Reader, library: &Library) -> Result<Store> {
    let (count, mut store, mut changes) = (reader.count(LEAST_SIZE)?, Store::default(), Changes::default());
    require_consistent(count <= MAX_COLLIDERS as usize, "the count of colliders")?;
    changes.reserve(count)?;
    let mut last_id = 0;
    for slot in 0..count as Slot {
        let ColliderRecord { id, shape, pose, layers, mask, owner, flags, extras } = reader.get()?;
        require_consistent(id > std::mem::replace(&mut last_id, id) && flags < 32, "a collider")?;
        let [is_static, sensor, enabled, swept, pick_only] = std::array::from_fn(|bit| flags >> bit & 1 == 1);
        let options = Options { layers, mask, owner, is_static, sensor, enabled, swept, pick_only };
        let extras = extras.map_or(Ok(Extras::default()), |extras| open_extras(extras, reader))?;
        let shape = shape.open(library)?;
        options.check(shape.shape())?;
        require_consistent(shape.shape().is_solid_with(extras.solid, sensor)? == shape.is_solid(), "solid")?;
        memory::check_room(0, "state")?;
        store.insert((id, slot), Description { shape, pose: pose.open()?, options, extras }, &mut changes)?;
        memory::grow_ahead();
    }
    read_memories(&mut store, reader, library).map(|()| store)
}

fn open_extras(
    ExtrasRecord { solid, one_way, pick_layers, pick_side }: ExtrasRecord,
    reader: &mut Reader,
) -> Result<Extras> {
    let (one_way, rows) = (one_way.map(Into::into), reader.list::<[u32; 3]>()?);
    one_way.map(|direction| check::direction(direction, "one_way")).transpose()?;
    let mut ranges = memory::with_capacity(rows.len(), "bytes")?;
    for [start, count, side] in rows {
        ranges.push(PickRange { start, count, side: side_at(side)? });
    }
    Ok(Extras {
        solid,
        one_way,
        pick_layers,
        pick_side: side_at(pick_side.into())?,
        pick_ranges: checked_ranges(&ranges)?,
    })
}

fn index_of(side: PickSide) -> u8 {
    SIDES.iter().take_while(|&&other| other != side).count() as u8
}

fn side_at(index: u32) -> Result<PickSide> {
    SIDES.get(index as usize).copied().ok_or_else(|| inconsistent("pick_side"))
}
