use super::output::to_js;
use crate::error::{Error, Problem};
use js_sys::Function;
use serde::Serialize;
use std::cell::RefCell;
use wasm_bindgen::JsValue;

thread_local! {
    pub static MAKE_ERROR: RefCell<Option<Function>> = const { RefCell::new(None) };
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

impl From<Error> for JsValue {
    fn from(Error { problem, field, within, index }: Error) -> Self {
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
            Problem::NoDepth => ("no-depth", None),
            Problem::TooManyParts(limit) => ("too-many-parts", Some(limit)),
            Problem::UnknownCollider(id) => ("unknown-collider", Some(id)),
            Problem::TooManyColliders(limit) => ("too-many-colliders", Some(limit)),
            Problem::TooManyPairs(limit) => ("too-many-pairs", Some(limit)),
            Problem::OutOfMemory => ("out-of-memory", None),
        };
        let refusal = to_js(&Refusal { problem, field, within, index, value });
        let error = MAKE_ERROR.with_borrow(|make| make.as_ref()?.call1(&JsValue::UNDEFINED, &refusal).ok());
        error.unwrap_or(refusal)
    }
}
