#![doc = include_str!("../docs/rust.md")]
#![warn(missing_docs)]

mod api;
mod broad;
mod bvh;
mod bytes;
mod camera;
mod candidates;
mod character;
mod check;
mod collide;
mod error;
#[cfg(any(fuzzing, test))]
mod fuzz;
mod gjk;
mod index;
mod math;
// Public only for the bindings, whose buffers share the module's memory with the worlds.
#[doc(hidden)]
pub mod memory;
mod past;
mod proxy;
mod query;
mod shape;
mod store;
mod sweep_and_prune;
#[cfg(test)]
mod tests;
mod world;

pub use api::*;
pub use error::{Error, ErrorKind};
#[cfg(fuzzing)]
pub use fuzz::{building, calls, convex, geometry_bytes, state_bytes};
pub use world::{State, World};
