//! The world as it was at its last few steps, for queries that are asked `at` a tick.
//!
//! Each step keeps a copy of the store, which shares all that has not changed. A query is answered in a [`View`], which is a
//! second index that follows whichever moment was last asked for. A plain ray has a shorter way, in `movers.rs`.

mod blend;
mod movers;
mod view;

pub use view::View;

use crate::error::{Problem, Result, require};
use crate::index::Index;
use crate::memory;
use crate::store::{Id, Store};
use glam::DVec3;
use movers::Movers;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub const MAX_TICKS: u32 = 1 << 16;

#[derive(Default)]
pub struct Past {
    /// The most frames that are kept.
    length: usize,
    /// The oldest comes first, and their ticks are consecutive.
    frames: VecDeque<Frame>,
    /// The shifts of the origin since the oldest frame, each after its serial.
    shifts: Vec<(u64, DVec3)>,
    mark: Mark,
}

/// How far a history had got, which a state remembers.
#[derive(Clone, Default)]
pub struct Mark {
    /// That of the last step or shift, or 0.
    serial: u64,
    /// The colliders that have been teleported or enabled since the last step, ascending.
    jumped: Arc<Vec<Id>>,
}

struct Frame {
    tick: u64,
    serial: u64,
    /// As the step saw it. A load may undo a shift, which subtracting again would not do exactly.
    original: Store,
    /// None unless the origin has shifted since.
    shifted: Option<Store>,
    /// The colliders that came to this frame by a jump, ascending.
    jumped: Arc<Vec<Id>>,
    /// None once the world has been shifted, cleared or loaded in a way that they cannot follow.
    movers: Option<Movers>,
}

/// A tick of the history, or a time between two.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    from: &'a Frame,
    /// None at a whole tick.
    to: Option<&'a Frame>,
    fraction: f64,
}

/// A number that no other step or shift of any world has. Later ones are greater.
fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Frame {
    fn store(&self) -> &Store {
        self.shifted.as_ref().unwrap_or(&self.original)
    }
}

impl Past {
    pub fn length(&self) -> u32 {
        self.length as u32
    }

    pub fn set_length(&mut self, ticks: u32) -> Result<()> {
        require(ticks <= MAX_TICKS, Problem::TooManyTicks(MAX_TICKS), "history")?;
        let more = (ticks as usize + 1).saturating_sub(self.frames.len()) * usize::from(ticks > 0);
        self.frames.try_reserve_exact(more).map_err(|_| Problem::OutOfMemory.of("history"))?;
        self.length = ticks as usize;
        self.trim();
        Ok(())
    }

    pub fn oldest_tick(&self) -> Option<u64> {
        self.frames.front().map(|frame| frame.tick)
    }

    pub fn mark(&self) -> &Mark {
        &self.mark
    }

    pub fn moment(&self, at: f64) -> Result<Moment<'_>> {
        let (first, last) = self.frames.front().zip(self.frames.back()).ok_or_else(|| Problem::NoHistory.of("at"))?;
        require(
            (first.tick as f64..=last.tick as f64).contains(&at),
            Problem::NotInHistory(first.tick, last.tick),
            "at",
        )?;
        let (index, fraction) = ((at as u64 - first.tick) as usize, at - at.floor());
        Ok(Moment { from: &self.frames[index], to: self.frames.get(index + 1).filter(|_| fraction > 0.0), fraction })
    }

    /// Comes just before a collider jumps, once the call has been checked.
    pub fn note_jump(&mut self, id: Id) -> Result<()> {
        if let (true, Err(at)) = (self.length > 0, self.mark.jumped.binary_search(&id)) {
            memory::check_room(size_of_val(&self.mark.jumped[..]), "history")?;
            let jumped = Arc::make_mut(&mut self.mark.jumped);
            memory::reserve_more(jumped, 1, "history")?;
            jumped.insert(at, id);
        }
        Ok(())
    }

    /// Runs `commit`, which is the last part of a step that can fail, and keeps the tick if that succeeds. The index is fresh.
    pub fn record(
        &mut self,
        tick: u64,
        store: &Store,
        index: &Index,
        commit: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if self.length == 0 {
            return commit();
        }
        memory::check_room(store.bytes_to_clone(), "history")?;
        let movers = Some(Movers::of(index)?);
        commit()?;
        let (serial, jumped) = (next_serial(), std::mem::take(&mut self.mark.jumped));
        self.frames.push_back(Frame { tick, serial, original: store.for_queries(), shifted: None, jumped, movers });
        self.mark.serial = serial;
        self.trim();
        Ok(())
    }

    pub fn shift_origin(&mut self, origin: DVec3) -> Result<()> {
        if self.frames.is_empty() {
            return Ok(());
        }
        let shifted = shifted_stores(self.frames.iter().map(Frame::store), origin)?;
        memory::push(&mut self.shifts, (next_serial(), origin), "history")?;
        self.mark.serial = self.shifts[self.shifts.len() - 1].0;
        for (frame, store) in self.frames.iter_mut().zip(shifted) {
            (frame.shifted, frame.movers) = (Some(store), None);
        }
        Ok(())
    }

    /// The world's index has been made afresh, so its versions mean nothing to the frames.
    pub fn forget_index(&mut self) {
        self.frames.iter_mut().for_each(|frame| frame.movers = None);
    }

    /// Goes back to a mark, or empties the history if it never had that one. If it fails, it has changed nothing.
    pub fn rewind(&mut self, mark: &Mark) -> Result<()> {
        let serials = self.frames.iter().map(|frame| frame.serial).chain(self.shifts.iter().map(|shift| shift.0));
        let last = if { serials }.any(|serial| serial == mark.serial) { mark.serial } else { 0 };
        let frames = self.frames.partition_point(|frame| frame.serial <= last);
        let shifts = self.shifts.partition_point(|shift| shift.0 <= last);
        if shifts < self.shifts.len() {
            let mut stores =
                memory::collect(self.frames.range(..frames).map(|frame| frame.original.clone()), "history")?;
            for &(serial, origin) in &self.shifts[..shifts] {
                let earlier = self.frames.partition_point(|frame| frame.serial < serial);
                let shifted = shifted_stores(stores[..earlier].iter(), origin)?;
                stores.iter_mut().zip(shifted).for_each(|(store, shifted)| *store = shifted);
            }
            self.frames.iter_mut().zip(stores).for_each(|(frame, store)| frame.shifted = Some(store));
        }
        self.frames.truncate(frames);
        self.shifts.truncate(shifts);
        // The last frame may now be followed by another.
        if let Some(Frame { movers: Some(movers), .. }) = self.frames.back_mut() {
            movers.forget_paths();
        }
        self.mark = mark.clone();
        Ok(())
    }

    fn trim(&mut self) {
        self.frames.drain(..self.frames.len().saturating_sub(self.length));
        let oldest = self.frames.front().map_or(u64::MAX, |frame| frame.serial);
        self.shifts.retain(|shift| shift.0 > oldest);
    }
}

/// The results share with one another what the stores did.
fn shifted_stores<'a>(stores: impl ExactSizeIterator<Item = &'a Store>, origin: DVec3) -> Result<Vec<Store>> {
    let (mut results, mut previous): (Vec<Store>, _) = (memory::with_capacity(stores.len(), "history")?, None);
    for store in stores {
        memory::check_room(store.bytes_to_clone(), "history")?;
        results.push(store.shifted_like(origin, previous.zip(results.last()).map(Into::into))?);
        previous = Some(store);
    }
    Ok(results)
}
