//! A whole state: its geometries, its colliders, its counters and its last step.

use super::colliders::{read_colliders, write_colliders};
use super::envelope::{Kind, hash, opened, sealed};
use super::geometries::Library;
use super::shapes::check_plane;
use super::stream::{Reader, Writer};
use crate::api::Shape;
use crate::error::{Result, require_consistent};
use crate::memory;
use crate::store::{Id, Slot};
use crate::world::{Clock, IdCounter, Impact, State};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
struct CountersRecord {
    tick: u64,
    last_id: Id,
    have_ids_wrapped: bool,
    tick_rate: f64,
    /// The seconds since a tick was last due.
    elapsed: f64,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct ImpactRecord {
    pair: [Id; 2],
    time: f64,
    point: [f64; 3],
    normal: [f64; 3],
}

pub fn write_state(state: &State, omit: &[Shape]) -> Result<Vec<u8>> {
    let (store, slots) = (&state.store, state.store.ids().slots_by_id()?);
    sealed(Kind::State, |out| {
        let earlier = |slot| store.history.shape_before(store.ids().id(slot), 0);
        let mut shapes = slots
            .iter()
            .flat_map(|&slot| [Some(store.shape(slot)), earlier(slot)])
            .flatten()
            .map(|local| local.shape());
        Library::of(&mut omit.iter().map(|shape| &shape.0))?.write_table(&mut shapes, out)?;
        write_body(state, &slots, out)
    })
}

/// The body names each geometry by its identity, so the table need not be hashed.
pub fn hash_state(state: &State) -> Result<u64> {
    let mut body = Writer::default();
    write_body(state, &state.store.ids().slots_by_id()?, &mut body).map(|()| hash(&body.0))
}

fn write_body(state: &State, slots: &[Slot], out: &mut Writer) -> Result<()> {
    let State { store, id_counter, pairs, impacts, clock, tick, mark: _ } = state;
    write_colliders(store, slots, out)?;
    out.put(&CountersRecord {
        tick: *tick,
        last_id: id_counter.last,
        have_ids_wrapped: id_counter.has_wrapped,
        tick_rate: clock.rate(),
        elapsed: clock.elapsed(),
    })?;
    out.list(pairs)?;
    out.count(impacts.len())?;
    impacts.iter().try_for_each(|&Impact { pair, time, point, normal }| {
        out.put(&ImpactRecord { pair, time, point: point.into(), normal: normal.into() })
    })
}

pub fn read_state(bytes: &[u8], geometries: &[Shape]) -> Result<State> {
    let mut reader = opened(Kind::State, bytes)?;
    let mut library = Library::of(&mut geometries.iter().map(|shape| &shape.0))?;
    library.read_table(&mut reader)?;
    let store = read_colliders(&mut reader, &library)?;
    let CountersRecord { tick, last_id, have_ids_wrapped, tick_rate, elapsed } = reader.get()?;
    let was_given_out = |id: Id| id != 0 && (have_ids_wrapped || id <= last_id);
    require_consistent(store.ids().live_slots().all(|slot| was_given_out(store.ids().id(slot))), "the last id")?;
    // JavaScript counts ticks in a float64.
    require_consistent(tick < 1 << 52, "the tick")?;
    let clock = Clock::resumed(tick_rate, elapsed)?;

    let pairs: Vec<[Id; 2]> = reader.list()?;
    let are_real = pairs.iter().all(|&[a, b]| was_given_out(a) && a < b && was_given_out(b));
    require_consistent(are_real && pairs.is_sorted_by(|a, b| a < b), "the list of pairs")?;
    let impacts = read_impacts(&mut reader, &pairs)?;
    reader.end()?;
    memory::check_room_to_keep(0, "state")?;
    let id_counter = IdCounter { last: last_id, has_wrapped: have_ids_wrapped };
    Ok(State { store, id_counter, pairs, impacts, clock, tick, mark: Default::default() })
}

fn read_impacts(reader: &mut Reader, pairs: &[[Id; 2]]) -> Result<Vec<Impact>> {
    let mut impacts: Vec<Impact> = Vec::new();
    for _ in 0..reader.count(size_of::<ImpactRecord>())? {
        let ImpactRecord { pair, time, point, normal } = reader.get()?;
        let is_next = impacts.last().is_none_or(|last| last.pair < pair) && pairs.binary_search(&pair).is_ok();
        require_consistent(is_next && (0.0..=1.0).contains(&time), "an impact")?;
        check_plane(&point, &normal, "an impact")?;
        memory::push(&mut impacts, Impact { pair, time, point: point.into(), normal: normal.into() }, "state")?;
    }
    Ok(impacts)
}
