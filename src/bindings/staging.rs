//! The one buffer through which numbers come in and go out. `js/staging.ts` is its other side.
//!
//! It starts with a message: a call's arguments as float64, which its result then overwrites. Arrays follow as 32-bit
//! words, and a result that is a list overwrites those, as float64.

use super::output::without_negative_zero;
use crate::error::{self, Problem};
use glam::{DVec2, DVec3};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use wasm_bindgen::prelude::*;

pub const MESSAGE_LENGTH: usize = 128;

thread_local! {
    /// Never dropped, which spares every call a check of whether it has been.
    static STAGING: RefCell<ManuallyDrop<Vec<f64>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// Makes room for a message and some words of arrays, and returns the buffer's address. It may have moved.
#[wasm_bindgen]
pub fn reserve(words: usize) -> Result<usize, JsValue> {
    Ok(make_room(words)?)
}

#[inline(never)]
fn make_room(words: usize) -> error::Result<usize> {
    STAGING.with_borrow_mut(|staging| {
        let (before, length) = (staging.len(), staging.len().max(MESSAGE_LENGTH + words.div_ceil(2)));
        staging.try_reserve(length - before).map_err(|_| Problem::OutOfMemory.of("arrays"))?;
        staging.resize(length, 0.0);
        Ok(staging.as_mut_ptr() as usize)
    })
}

/// Puts a result of any length in place of the arrays, and returns how many numbers it has.
#[inline(never)]
pub fn reply_with_list(length: usize, number: &dyn Fn(usize) -> f64) -> error::Result<usize> {
    make_room(2 * length)?;
    STAGING.with_borrow_mut(|staging| {
        staging
            .iter_mut()
            .skip(MESSAGE_LENGTH)
            .zip(0..length)
            .for_each(|(place, at)| *place = without_negative_zero(number(at)));
    });
    Ok(length)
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
}

impl<'a> Message<'a> {
    #[inline(never)]
    fn new(staging: &'a mut [f64]) -> Self {
        let (numbers, words) = staging.split_first_chunk_mut().expect("reserve comes first");
        Self { numbers, read: 0, written: 0, words: bytemuck::cast_slice_mut(words) }
    }

    pub fn number(&mut self) -> f64 {
        self.read += 1;
        self.numbers[(self.read - 1) % MESSAGE_LENGTH]
    }

    pub fn numbers<const N: usize>(&mut self) -> [f64; N] {
        self.read += N;
        *self.numbers[self.read - N..].first_chunk().expect("a message fits its buffer")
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

    /// The next array, as rows of floats.
    pub fn rows<const N: usize>(&mut self, rows: usize) -> &'a mut [[f32; N]] {
        bytemuck::cast_slice_mut::<u32, f32>(self.array(rows * N)).as_chunks_mut().0
    }

    pub fn reply(&mut self, numbers: &[f64]) {
        for number in numbers {
            self.numbers[self.written % MESSAGE_LENGTH] = without_negative_zero(*number);
            self.written += 1;
        }
    }
}
