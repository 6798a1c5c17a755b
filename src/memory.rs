//! Running out of memory without a trap.
//!
//! Rust's own allocations abort when they fail, and making each one fallible would weigh on the module. So only the
//! large ones are asked for in a way that may be refused, and each of those must leave a spare. The rest draw on the
//! spare, and a call checks that it is there before it changes anything.

use crate::error::{Problem, Result, require};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Every host gives a module this much, so nothing below it is asked for twice.
const SURE: usize = 64 << 20;
const LEAST_SPARE: usize = 1 << 20;
/// What a new world, collider, geometry or state leaves beside the spare. So steps and queries outlast its refusal.
const WORKING_ROOM: usize = 4 << 20;

static SPARE: AtomicUsize = AtomicUsize::new(LEAST_SPARE);

/// Comes before a call, with the size of its world. So a small world works on when a large one has no room to.
#[cfg(all(target_arch = "wasm32", feature = "js"))]
#[inline(never)]
pub fn keep_spare_for(slots: usize) {
    /// The most that one stage of a call takes unasked, for each collider: a list of their bounds that doubles.
    const SPARE_FOR_A_SLOT: usize = 66;
    SPARE.store(LEAST_SPARE + SPARE_FOR_A_SLOT * slots, Relaxed);
}

/// Whether this much is there in one piece with the spare. Were they apart, the work might be taken from the spare's.
#[inline(never)]
pub fn has_room(bytes: usize) -> bool {
    hold(&mut Vec::new(), bytes.saturating_add(SPARE.load(Relaxed)), 0)
}

/// For the work of one call. `what` names it in the refusal.
#[inline(never)]
pub fn afford(bytes: usize, what: &'static str) -> Result<()> {
    require(has_room(bytes), Problem::OutOfMemory, what)
}

/// For something new that the caller will keep. What it takes unasked is kept too, so that needs a spare of its own.
#[inline(never)]
pub fn afford_to_keep(bytes: usize, what: &'static str) -> Result<()> {
    afford(bytes + SPARE.load(Relaxed) + WORKING_ROOM, what)
}

/// Makes room for `length` items in all. False if there is no memory for that.
///
/// It leaves an eighth to grow into, not the usual double, since a module's memory is never given back.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, length: usize) -> bool {
    length <= items.capacity()
        || beside_spare(length * size_of::<T>(), &mut || {
            items.try_reserve_exact(length + length / 8 + 16 - items.len()).is_ok()
        })
}

/// Makes room for `more` items, by doubling, for a list whose length swings from call to call.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize, what: &'static str) -> Result<()> {
    let has_room = more <= items.capacity() - items.len()
        || beside_spare((items.len() + more) * size_of::<T>(), &mut || items.try_reserve(more).is_ok());
    require(has_room, Problem::OutOfMemory, what)
}

/// Makes one list the same as another, in the memory that it has.
#[inline(never)]
pub fn copy<T: Clone>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    make_room(target, source.len());
    target.extend_from_slice(source);
}

/// Makes a request for about `bytes`, with the spare held out of its reach.
#[inline(never)]
fn beside_spare(bytes: usize, request: &mut dyn FnMut() -> bool) -> bool {
    let mut held = Vec::new();
    hold(&mut held, SPARE.load(Relaxed), bytes) && request()
}

/// Takes `bytes`, unless there are sure to be that many and `more`.
#[inline(never)]
fn hold(held: &mut Vec<u8>, bytes: usize, more: usize) -> bool {
    // The compiler would leave out an allocation that nothing uses.
    is_sure(bytes.saturating_add(more)) || black_box(held).try_reserve_exact(bytes).is_ok()
}

#[cfg(target_arch = "wasm32")]
fn is_sure(bytes: usize) -> bool {
    const PAGE: usize = 1 << 16;
    std::arch::wasm32::memory_size::<0>() + bytes / PAGE < SURE / PAGE
}

/// An operating system promises memory that it may not have, so asking would tell nothing.
#[cfg(not(target_arch = "wasm32"))]
fn is_sure(_: usize) -> bool {
    true
}
