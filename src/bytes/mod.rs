//! Geometries and states as bytes. `docs/bytes.md` describes the format.
//!
//! Users store these bytes, so every later release must read them. The records here are the format, and are apart from the
//! crate's own types so that those can change. Bytes also come from networks, so a reader trusts nothing in them.

mod colliders;
mod envelope;
mod geometries;
mod moves;
mod shapes;
mod state;
mod stream;

#[cfg(any(fuzzing, test))]
pub use envelope::{hash, mend};
pub use geometries::{read_shape, write_shape};
pub use state::{hash_state, read_state, write_state};
