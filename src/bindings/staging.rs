//! The one buffer through which numbers come in and go out. `js/staging.ts` is its other side.
//!
//! It starts with a message: a call's arguments as float64, which its result then overwrites. Arrays follow as 32-bit
//! words. A result of any length is a list, which lies apart.

use super::errors::{Status, status};
use crate::error::Result;
use crate::memory::{self, afford, keep_spare_for};
use glam::{DVec2, DVec3};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use wasm_bindgen::prelude::*;

pub const MESSAGE_LENGTH: usize = 128;

struct Staging {
    buffer: Vec<f64>,
    list: Vec<f64>,
}

thread_local! {
    /// Never dropped, which spares every call a check of whether it has been.
    static STAGING: RefCell<ManuallyDrop<Staging>> =
        const { RefCell::new(ManuallyDrop::new(Staging { buffer: Vec::new(), list: Vec::new() })) };
}

/// Makes room for a message and some words of arrays, and returns the buffer's address. It may have moved.
#[wasm_bindgen]
pub fn reserve(words: usize) -> Status {
    status(STAGING.with_borrow_mut(|staging| {
        let buffer = &mut staging.buffer;
        let (before, length) = (buffer.len(), buffer.len().max(MESSAGE_LENGTH + words.div_ceil(2)));
        memory::reserve(buffer, length - before, "arrays")?;
        buffer.resize(length, 0.0);
        Ok(buffer.as_mut_ptr() as u32)
    }))
}

/// Frees the room of earlier calls, but for `words` of arrays.
#[wasm_bindgen]
pub fn trim(words: usize) {
    STAGING.with_borrow_mut(|staging| {
        staging.list = Vec::new();
        staging.buffer.truncate(MESSAGE_LENGTH + words.div_ceil(2));
        staging.buffer.shrink_to_fit();
    });
}

/// Where the last call's list is.
#[wasm_bindgen(js_name = listAddress)]
pub fn list_address() -> usize {
    STAGING.with_borrow(|staging| staging.list.as_ptr() as usize)
}

/// Runs a call that reads its arguments from the message, or replies through it. `slots` is its world's size.
#[inline(never)]
pub fn answer(slots: usize, call: &mut dyn FnMut(&mut Message) -> Result<u32>) -> Status {
    keep_spare_for(slots);
    status(afford(0, "call").and_then(|()| with_message(call)))
}

pub fn with_message<T>(call: impl FnOnce(&mut Message) -> T) -> T {
    STAGING.with_borrow_mut(|staging| call(&mut Message::new(staging)))
}

/// Reads arguments in the order in which they were written, then writes results over them.
pub struct Message<'a> {
    numbers: &'a mut [f64; MESSAGE_LENGTH],
    read: usize,
    written: usize,
    words: &'a mut [u32],
    list: &'a mut Vec<f64>,
}

impl<'a> Message<'a> {
    fn new(Staging { buffer, list }: &'a mut Staging) -> Self {
        list.clear();
        let (numbers, words) = buffer.split_first_chunk_mut().expect("reserve comes first");
        Self { numbers, read: 0, written: 0, words: bytemuck::cast_slice_mut(words), list }
    }

    pub fn number(&mut self) -> f64 {
        self.read += 1;
        self.numbers[(self.read - 1) % MESSAGE_LENGTH]
    }

    pub fn numbers<const N: usize>(&mut self) -> [f64; N] {
        self.read += N;
        *self.numbers[self.read - N..].first_chunk().expect("a message fits its buffer")
    }

    /// The last numbers of the buffer, which `js/direct.ts` writes.
    #[inline(always)]
    pub fn tail(&self) -> [f64; 7] {
        *self.numbers.last_chunk().expect("the buffer is longer")
    }

    pub fn whole(&mut self) -> u32 {
        self.number() as u32
    }

    pub fn flag(&mut self) -> bool {
        self.number() != 0.0
    }

    pub fn vec2(&mut self) -> DVec2 {
        self.numbers().into()
    }

    pub fn vec3(&mut self) -> DVec3 {
        self.numbers().into()
    }

    /// A flag, and the value if it is set.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| read(self))
    }

    /// The next array.
    pub fn array(&mut self, words: usize) -> &'a mut [u32] {
        self.words.split_off_mut(..words).expect("the arrays were reserved")
    }

    /// A length, and an array of that many words.
    pub fn words(&mut self) -> &'a [u32] {
        let length = self.whole();
        self.array(length as usize)
    }

    /// The next array, as rows of floats.
    pub fn rows<const N: usize>(&mut self, rows: usize) -> &'a mut [[f32; N]] {
        bytemuck::cast_slice_mut::<u32, f32>(self.array(rows * N)).as_chunks_mut().0
    }

    #[inline(never)]
    pub fn reply(&mut self, numbers: &[f64]) {
        for number in numbers {
            self.numbers[self.written % MESSAGE_LENGTH] = without_negative_zero(*number);
            self.written += 1;
        }
    }

    /// A reply in one piece, which needs no loop.
    #[inline(always)]
    pub fn reply_whole<const N: usize>(&mut self, numbers: [f64; N]) {
        for (place, number) in self.numbers.iter_mut().zip(numbers) {
            *place = without_negative_zero(number);
        }
    }

    /// For a list that may outgrow the spare memory.
    pub fn reserve_list(&mut self, length: usize) -> Result<()> {
        memory::reserve(self.list, length, "results")
    }

    /// Adds to the list, and returns its length.
    #[inline(never)]
    pub fn list(&mut self, numbers: &[f64]) -> u32 {
        numbers.iter().for_each(|&number| self.list.push(without_negative_zero(number)));
        self.list.len() as u32
    }
}

/// JavaScript prints and compares −0 apart from 0.
fn without_negative_zero(number: f64) -> f64 {
    number + 0.0
}
