//! How a call is refused. Throwing from here would cost every call an array of results, so a refused call returns
//! [`REFUSED`], and the typed layer then asks why.

use super::objects::Object;
use crate::error::{Details, Error, Problem, Result};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// A call's result, which is never negative, or [`REFUSED`].
pub type Status = f64;
pub const REFUSED: Status = -1.0;

thread_local! {
    static LAST_REFUSAL: Cell<Option<Details>> = const { Cell::new(None) };
}

#[inline]
pub fn status(result: Result<u32>) -> Status {
    result.map_or_else(refuse, f64::from)
}

#[cold]
#[inline(never)]
pub fn refuse(error: Error) -> Status {
    LAST_REFUSAL.set(Some(*error.0));
    REFUSED
}

/// A [`Problem`] without its number.
#[wasm_bindgen]
pub enum Reason {
    OutOfRange,
    NotFinite,
    Negative,
    NotPositive,
    Zero,
    Inverted,
    NotAffine,
    Singular,
    NoSuchVertex,
    NotBoundedConvex,
    NotSweepable,
    NotRadians,
    NoDepth,
    UnknownCollider,
    TooManyColliders,
    TooManyPairs,
    OutOfMemory,
}

/// Why the last call was refused: a `Refusal` of `js/refusal.ts`.
#[wasm_bindgen]
pub fn refusal() -> JsValue {
    let Details { problem, field, within, index } = LAST_REFUSAL.take().unwrap_throw();
    let (reason, value) = match problem {
        // The typed layer refuses the last two itself, before it copies their arrays.
        Problem::OutOfRange | Problem::NotAGrid | Problem::TooManyParts(_) => (Reason::OutOfRange, None),
        Problem::NotFinite => (Reason::NotFinite, None),
        Problem::Negative => (Reason::Negative, None),
        Problem::NotPositive => (Reason::NotPositive, None),
        Problem::Zero => (Reason::Zero, None),
        Problem::Inverted => (Reason::Inverted, None),
        Problem::NotAffine => (Reason::NotAffine, None),
        Problem::Singular => (Reason::Singular, None),
        Problem::NoSuchVertex(count) => (Reason::NoSuchVertex, Some(count)),
        Problem::NotBoundedConvex => (Reason::NotBoundedConvex, None),
        Problem::NotSweepable => (Reason::NotSweepable, None),
        Problem::NotRadians => (Reason::NotRadians, None),
        Problem::NoDepth => (Reason::NoDepth, None),
        Problem::UnknownCollider(id) => (Reason::UnknownCollider, Some(id)),
        Problem::TooManyColliders(limit) => (Reason::TooManyColliders, Some(limit)),
        Problem::TooManyPairs(limit) => (Reason::TooManyPairs, Some(limit)),
        Problem::OutOfMemory => (Reason::OutOfMemory, None),
    };
    let mut object = Object::new();
    object.put("reason", &(reason as u32));
    object.put("field", field);
    within.inspect(|within| object.put("within", *within));
    index.inspect(|index| object.put("index", index));
    // The unknown id, the count of vertices, or the limit that was passed.
    value.inspect(|value| object.put("value", value));
    object.end()
}
