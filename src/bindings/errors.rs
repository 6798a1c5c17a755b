//! How a call is refused. Throwing from here would cost every call an array of results, so a refused call returns
//! [`REFUSED`], and the typed layer then asks why.

use super::output::to_js;
use crate::error::{Details, Error, Problem, Result};
use serde::Serialize;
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

/// `Refusal` in `js/errors.ts`.
#[derive(Serialize)]
struct Refusal {
    problem: &'static str,
    field: &'static str,
    within: Option<&'static str>,
    index: Option<u32>,
    /// The unknown id, the count of vertices, or the limit that was passed.
    value: Option<u32>,
}

/// Why the last call was refused.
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
    to_js(&Refusal { problem, field, within, index, value })
}
