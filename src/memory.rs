//! Turns running out of memory into an error, where an ordinary allocation would abort.
//!
//! Every list that grows with the input is reserved through this module. Each reservation leaves some headroom free,
//! which the small allocations of a call (a box, GJK's scratch space, an error) can then count on.

use crate::error::{Problem, Result, require};
use std::hint::black_box;

/// The memory that stays free for allocations that are too small to check.
const HEADROOM: usize = 1 << 20;
/// What a new world, collider, geometry or state leaves free as well, so that steps and queries still work once new
/// things are refused.
const WORKING_ROOM: usize = 4 << 20;

#[cfg(target_arch = "wasm32")]
const PAGE: usize = 1 << 16;

/// Checks that `bytes` can be allocated next, by a type such as `Arc` that has no fallible constructor.
#[inline]
pub fn check_room(bytes: usize, what: &'static str) -> Result<()> {
    require(hold(bytes.saturating_add(HEADROOM), 0).is_some(), Problem::OutOfMemory, what)
}

/// Like [`check_room`], for something new that the caller will keep.
pub fn check_room_to_keep(bytes: usize, what: &'static str) -> Result<()> {
    check_room(bytes.saturating_add(WORKING_ROOM), what)
}

/// Makes room for many small allocations at once. If each grew the module's memory, that would take most of the time.
pub(crate) fn make_room(bytes: usize, what: &'static str) -> Result<()> {
    black_box(with_capacity::<u8>(bytes, what)).map(drop)
}

/// Whether the module is still so small that any host has room for it to grow.
pub(crate) fn is_plentiful() -> bool {
    is_certain(0)
}

/// If the module's memory has grown since the last call, grows it by another eighth. The allocator asks for no more
/// than it needs, and each request costs V8 about a millisecond, which is more than building a small mesh takes.
#[cfg(target_arch = "wasm32")]
pub(crate) fn grow_ahead() {
    use std::arch::wasm32::memory_size;
    thread_local!(static LAST_SIZE: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    if memory_size::<0>() != LAST_SIZE.get() {
        _ = black_box(&mut Vec::<u8>::new()).try_reserve_exact(memory_size::<0>() / 8 * PAGE);
        LAST_SIZE.set(memory_size::<0>());
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn grow_ahead() {}

/// Makes room for `length` items in all. The list grows by an eighth rather than doubling, because WebAssembly never
/// gives memory back to the host.
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, length: usize, what: &'static str) -> Result<()> {
    if length <= list.capacity() { Ok(()) } else { grow(list, length.max(list.capacity() / 8 * 9 + 16), what) }
}

/// Makes room for `more` items. The list doubles, which suits one that is filled afresh by each call.
#[inline]
pub fn reserve_more<T>(list: &mut Vec<T>, more: usize, what: &'static str) -> Result<()> {
    let length = list.len() + more;
    if length <= list.capacity() { Ok(()) } else { grow(list, length.max(2 * list.capacity()).max(4), what) }
}

/// A fallible `Vec::push`.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T, what: &'static str) -> Result<()> {
    reserve_more(list, 1, what)?;
    list.push(item);
    Ok(())
}

/// A fallible `Vec::resize`.
#[inline]
pub fn resize<T: Clone>(list: &mut Vec<T>, length: usize, filler: T, what: &'static str) -> Result<()> {
    reserve(list, length, what)?;
    list.resize(length, filler);
    Ok(())
}

/// A fallible `Vec::with_capacity`.
pub fn with_capacity<T>(length: usize, what: &'static str) -> Result<Vec<T>> {
    let mut list = Vec::new();
    if length > 0 {
        grow(&mut list, length, what)?;
    }
    Ok(list)
}

/// A fallible `Iterator::collect`.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>, what: &'static str) -> Result<Vec<T>> {
    let mut list = with_capacity(items.len(), what)?;
    list.extend(items);
    Ok(list)
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, capacity: usize, what: &'static str) -> Result<()> {
    let more = capacity - list.len();
    with_headroom(capacity.saturating_mul(size_of::<T>()), what, &mut || list.try_reserve_exact(more).is_ok())
}

/// The headroom is held while `allocate` takes its bytes, so that it cannot take that too.
#[inline(never)]
fn with_headroom(bytes: usize, what: &'static str, allocate: &mut dyn FnMut() -> bool) -> Result<()> {
    let headroom = hold(HEADROOM, bytes);
    require(headroom.is_some() && allocate(), Problem::OutOfMemory, what)
}

/// Allocates `bytes`, unless that many and `more` are certain to be available. None if the allocation fails.
#[inline]
fn hold(bytes: usize, more: usize) -> Option<Vec<u8>> {
    let mut held = Vec::new();
    // Without `black_box`, the compiler removes an allocation that nothing reads.
    (is_certain(bytes.saturating_add(more)) || black_box(&mut held).try_reserve_exact(bytes).is_ok()).then_some(held)
}

/// Every host gives a module 64 MB. Probing below that would only make small programs grow their memory.
#[cfg(target_arch = "wasm32")]
fn is_certain(bytes: usize) -> bool {
    std::arch::wasm32::memory_size::<0>() + bytes / PAGE < (64 << 20) / PAGE
}

/// An operating system overcommits memory, so a probe would tell nothing.
#[cfg(not(target_arch = "wasm32"))]
fn is_certain(_: usize) -> bool {
    true
}
