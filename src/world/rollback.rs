//! Saving and loading. A state shares the store's chunks with its world, so the cost of a save is paid later, by the
//! first write to each chunk.

use super::pairs::Pair;
use super::{Clock, IdCounter, Impact, World, exclusive};
use crate::api::{ColliderId, Shape};
use crate::error::Result;
use crate::math::radix;
use crate::past::Mark;
use crate::store::Store;
use crate::{bytes, memory};
use std::fmt;

/// All that decides a world's results: its colliders, ids, pairs and clock. Any world may load it, any number of times.
/// The default is the state of a new world.
#[derive(Clone, Default)]
pub struct State {
    pub(crate) store: Store,
    pub(crate) id_counter: IdCounter,
    pub(crate) pairs: Vec<Pair>,
    pub(crate) impacts: Vec<Impact>,
    pub(crate) clock: Clock,
    pub(crate) tick: u64,
    /// It means something only to the world that saved it, and is not among its bytes.
    pub(crate) mark: Mark,
}

impl State {
    /// Bytes that every later release reads. A geometry in `omit`, which the reader has already, is named and left out.
    pub fn to_bytes(&self, omit: &[Shape]) -> Result<Vec<u8>> {
        bytes::write_state(self, omit)
    }

    /// Opens the bytes of [`Self::to_bytes`], and refuses any others. `geometries` are those that were left out, in any order.
    pub fn from_bytes(bytes: &[u8], geometries: &[Shape]) -> Result<Self> {
        bytes::read_state(bytes, geometries).map_err(crate::Error::in_bytes)
    }

    /// Equal for equal states on any machine. JavaScript shows it as 16 hexadecimal digits.
    pub fn hash(&self) -> Result<u64> {
        bytes::hash_state(self)
    }

    /// Every collider's id, ascending.
    pub fn ids(&self) -> Result<Vec<ColliderId>> {
        self.store.ids().sorted()
    }

    /// The removed colliders whose pairs the next step will end, ascending.
    pub fn departed_ids(&self) -> Result<Vec<ColliderId>> {
        let mut ids = Vec::new();
        for &id in self.pairs.as_flattened().iter().filter(|&&id| self.store.slot(id).is_err()) {
            memory::push(&mut ids, id, "results")?;
        }
        let mut spare = memory::collect(ids.iter().copied(), "results")?;
        radix::sort_words(&mut ids, &mut spare);
        ids.dedup();
        Ok(ids)
    }

    /// How many steps there had been.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl fmt::Debug for State {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("State").field("len", &self.store.ids().len()).finish_non_exhaustive()
    }
}

impl World {
    /// Saves the world for rollback. The state shares all that neither it nor the world changes.
    pub fn save(&self) -> Result<State> {
        let mut state = State::default();
        self.save_into(&mut state)?;
        memory::check_room_to_keep(0, "state")?;
        Ok(state)
    }

    /// Like [`Self::save`], but it overwrites an earlier state and reuses its memory.
    pub fn save_into(&self, state: &mut State) -> Result<()> {
        memory::reserve(&mut state.pairs, self.last_step.pairs.len(), "state")?;
        memory::reserve(&mut state.impacts, self.impacts.len(), "state")?;
        memory::check_room(self.store.bytes_to_clone(), "state")?;
        state.store = self.store.clone();
        state.pairs.clone_from(&self.last_step.pairs);
        state.impacts.clone_from(&self.impacts);
        (state.id_counter, state.clock, state.tick) = (self.id_counter, self.clock, self.tick);
        state.mark.clone_from(self.past.mark());
        Ok(())
    }

    /// Goes back to a state. The world keeps its own limit on pairs. Its history loses the later ticks, or all of them
    /// unless the state is an earlier one of its own.
    pub fn load(&mut self, state: &State) -> Result<()> {
        let index = exclusive(&mut self.index);
        index.reserve(state.store.ids().slot_count()).map_err(|error| error.named("state"))?;
        memory::reserve(&mut self.last_step.pairs, state.pairs.len(), "state")?;
        memory::reserve(&mut self.impacts, state.impacts.len(), "state")?;
        memory::check_room(state.store.bytes_to_clone(), "state")?;
        self.past.rewind(&state.mark)?;
        self.store.record_differences(&state.store, &mut index.changes);
        self.store = state.store.clone();
        self.last_step.load(&state.pairs);
        self.impacts.clone_from(&state.impacts);
        (self.id_counter, self.clock, self.tick) = (state.id_counter, state.clock, state.tick);
        // A state does not record what had changed since its last step.
        index.unsettled.unsettle_all();
        // The colliders have jumped, so their fat AABBs are of no more use.
        self.finder.broad.reset();
        Ok(())
    }
}
