//! The buffer through which every message passes. `js/staging.ts` is its other side.
//!
//! It starts with the request, which the reply then overwrites. The request's lists follow.

use crate::Result;
use crate::messages::{Bytes, Call, Field, List, MESSAGE_LENGTH};
use crate::refusal::accepted;
use bytemuck::Pod;
use std::any::Any;
use std::cell::{Cell, RefCell};
use sweepcast::memory;
use wasm_bindgen::prelude::*;

thread_local! {
    static BUFFER: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    /// Owns the lists of the last reply that had any, while JavaScript copies them.
    static REPLY_LISTS: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// Makes room for a message and this many 32-bit words of lists. The buffer may move.
#[wasm_bindgen]
pub fn reserve(words: usize) -> bool {
    BUFFER.with_borrow_mut(|buffer| {
        let length = buffer.len().max(MESSAGE_LENGTH + words.div_ceil(2));
        accepted(memory::resize(buffer, length, 0.0, "arrays"))
    })
}

#[wasm_bindgen]
pub fn buffer_address() -> usize {
    BUFFER.with_borrow(|buffer| buffer.as_ptr().addr())
}

/// Frees the room that the lists of earlier calls took. The buffer may move.
#[wasm_bindgen]
pub fn trim() {
    REPLY_LISTS.take();
    BUFFER.with_borrow_mut(|buffer| {
        buffer.truncate(MESSAGE_LENGTH);
        buffer.shrink_to_fit();
    });
}

/// Reads a request, runs it, and writes its reply. Returns whether it was accepted.
#[inline(always)]
pub fn answer<C: Call>(run: impl FnOnce(C, Lists) -> Result<C::Reply>) -> bool {
    with_buffer(|message, lists| {
        accepted(run(C::read(message), Lists(bytemuck::cast_slice(lists))).map(|reply| reply.write(message)))
    })
}

#[inline(always)]
pub fn with_buffer<T>(run: impl FnOnce(&mut [f64; MESSAGE_LENGTH], &mut [f64]) -> T) -> T {
    BUFFER.with_borrow_mut(|buffer| {
        let (message, lists) = buffer.split_first_chunk_mut().expect("the staging buffer has been reserved");
        run(message, lists)
    })
}

/// The lists of a request.
#[derive(Clone, Copy)]
pub struct Lists<'a>(&'a [u32]);

impl<'a> Lists<'a> {
    pub fn get<T: Pod>(self, list: &List<T>) -> &'a [T] {
        bytemuck::cast_slice(&self.0[list.start as usize..][..list.length as usize * size_of::<T>() / 4])
    }

    /// One byte for each cell of a grid, or all that there are if they are too few.
    pub fn bytes(self, list: &Bytes, counts: [u32; 3]) -> &'a [u8] {
        let bytes: &[u8] = bytemuck::cast_slice(self.get(list));
        &bytes[..bytes.len().min(counts.into_iter().fold(1, u32::saturating_mul) as usize)]
    }
}

/// A reply's list, for items that stay where they are until JavaScript has copied them.
pub fn lend<T>(items: &[T]) -> List<T> {
    List::new(items.as_ptr().addr() as u32 / 4, items.len() as u32)
}

/// Keeps what a reply's lists point into, until another reply has lists.
pub fn keep(owner: impl Any) {
    REPLY_LISTS.set(Some(Box::new(owner)));
}

/// Takes back what [`keep`] was last given, if that was a `T`, so that its memory can be used again.
pub fn reuse<T: Any + Default>() -> T {
    REPLY_LISTS.take().and_then(|owner| owner.downcast().ok()).map_or_else(T::default, |owner| *owner)
}

/// A reply's list, for items that nothing else owns.
pub fn hand_over<T: 'static>(items: Vec<T>) -> List<T> {
    let list = lend(&items);
    keep(items);
    list
}

/// Bytes as a message's lists have them, four to a word.
pub fn packed(bytes: &[u8]) -> Result<Vec<u32>> {
    let mut words = memory::collect(std::iter::repeat_n(0, bytes.len().div_ceil(4)), "results")?;
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    Ok(words)
}
