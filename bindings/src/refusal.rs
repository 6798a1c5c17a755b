//! How a call is refused. It returns false, and the typed layer then asks why and throws.

use crate::Result;
use std::cell::Cell;
use sweepcast::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

thread_local! {
    static LAST_ERROR: Cell<Option<Error>> = const { Cell::new(None) };
}

/// Whether a call was accepted. If it was not, its error is kept for [`take_refusal`].
#[inline]
pub fn accepted(result: Result<()>) -> bool {
    result.map_err(|error| LAST_ERROR.set(Some(error))).is_ok()
}

/// Why the last call was refused: the code of a `SweepcastError`, a space, and the message.
#[wasm_bindgen]
pub fn take_refusal() -> String {
    let error = LAST_ERROR.take().expect("a call has been refused");
    let code = match error.kind() {
        ErrorKind::InvalidArgument => "invalid-argument",
        ErrorKind::UnknownCollider => "unknown-collider",
        ErrorKind::LimitExceeded => "limit-exceeded",
        ErrorKind::Unsupported => "unsupported",
        other => unreachable!("{other:?} has no code"),
    };
    format!("{code} {error}")
}
