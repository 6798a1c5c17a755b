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

/// Why the last call was refused: a `Refusal` of `js/errors.ts`.
#[wasm_bindgen]
pub fn refusal() -> JsValue {
    let Details { problem, field, within, index } = LAST_REFUSAL.take().unwrap_throw();
    let (problem, value) = match problem {
        Problem::OutOfRange => ("out-of-range", None),
        Problem::NotFinite => ("not-finite", None),
        Problem::Negative => ("negative", None),
        Problem::NotPositive => ("not-positive", None),
        Problem::Zero => ("zero", None),
        Problem::Inverted => ("inverted", None),
        Problem::NotAffine => ("not-affine", None),
        Problem::Singular => ("singular", None),
        Problem::NoSuchVertex(count) => ("no-such-vertex", Some(count)),
        Problem::NotBoundedConvex => ("not-bounded-convex", None),
        Problem::NotSweepable => ("not-sweepable", None),
        Problem::NotRadians => ("not-radians", None),
        Problem::NoDepth => ("no-depth", None),
        Problem::UnknownCollider(id) => ("unknown-collider", Some(id)),
        Problem::TooManyParts(limit) => ("too-many-parts", Some(limit)),
        Problem::TooManyColliders(limit) => ("too-many-colliders", Some(limit)),
        Problem::TooManyPairs(limit) => ("too-many-pairs", Some(limit)),
        Problem::OutOfMemory => ("out-of-memory", None),
    };
    let mut object = Object::new();
    object.put("problem", problem);
    object.put("field", field);
    within.inspect(|within| object.put("within", *within));
    index.inspect(|index| object.put("index", index));
    // The unknown id, the count of vertices, or the limit that was passed.
    value.inspect(|value| object.put("value", value));
    object.end()
}
