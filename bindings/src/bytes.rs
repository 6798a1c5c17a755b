//! The exports that turn geometries and states into bytes, and back.

use crate::messages::{Blob, GetDeparted, Hash, HashState, ReadGeometry, ReadState, WriteGeometry, WriteState};
use crate::refusal::accepted;
use crate::shapes::SharedShape;
use crate::staging::{Lists, answer, hand_over, packed};
use crate::world::State;
use crate::{Result, encode};
use std::cell::RefCell;
use sweepcast::{Shape, memory};
use wasm_bindgen::prelude::*;

thread_local! {
    /// The geometries that the next state's bytes leave out. A message has no lists of shapes.
    static LEFT_OUT: RefCell<Vec<Shape>> = const { RefCell::new(Vec::new()) };
}

/// Follows each call that may have left a geometry out, whether or not it was refused.
#[wasm_bindgen]
pub fn clear_left_out() {
    LEFT_OUT.take();
}

#[wasm_bindgen]
impl SharedShape {
    pub fn leave_out(&self) -> bool {
        accepted(LEFT_OUT.with_borrow_mut(|shapes| memory::push(shapes, self.shape.clone(), "geometries")))
    }

    pub fn write_geometry(&self) -> bool {
        answer(|WriteGeometry {}, _| blob(&self.shape.to_bytes()?))
    }

    pub fn read_geometry(&mut self) -> bool {
        answer(|ReadGeometry { bytes }, lists| self.keep(Shape::from_bytes(bytes_of(&bytes, lists))?))
    }
}

#[wasm_bindgen]
impl State {
    pub fn write_state(&self) -> bool {
        answer(|WriteState {}, _| blob(&LEFT_OUT.with_borrow(|omit| self.0.to_bytes(omit))?))
    }

    pub fn read_state(&mut self) -> bool {
        answer(|ReadState { bytes }, lists| {
            self.0 = LEFT_OUT.with_borrow(|shapes| sweepcast::State::from_bytes(bytes_of(&bytes, lists), shapes))?;
            self.0.ids().map(encode::ids)
        })
    }

    pub fn get_departed(&self) -> bool {
        answer(|GetDeparted {}, _| self.0.departed_ids().map(encode::ids))
    }

    pub fn tick(&self) -> f64 {
        self.0.tick() as f64
    }

    pub fn hash_state(&self) -> bool {
        answer(|HashState {}, _| self.0.hash().map(|hash| Hash { high: (hash >> 32) as u32, low: hash as u32 }))
    }
}

fn blob(bytes: &[u8]) -> Result<Blob> {
    Ok(Blob { words: hand_over(packed(bytes)?), length: bytes.len() as u32 })
}

fn bytes_of<'a>(Blob { words, length }: &Blob, lists: Lists<'a>) -> &'a [u8] {
    lists.bytes(words, [*length, 1, 1])
}
