#![doc = include_str!("../docs/rust.md")]
#![warn(missing_docs)]
// Part of the core serves only the bindings. The lint still sees all of it on wasm32.
#![cfg_attr(not(all(feature = "js", target_arch = "wasm32")), allow(dead_code, unused_imports))]

// RUSTFLAGS overrides .cargo/config.toml, and glam and wide would then go scalar without a word.
#[cfg(all(feature = "js", target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("Sweepcast needs SIMD: unset RUSTFLAGS, or add `-C target-feature=+simd128` to it");

mod api;
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod bindings;
mod broad;
mod camera;
mod candidates;
mod character;
mod check;
mod collide;
mod colliders;
mod error;
#[cfg(any(fuzzing, all(test, not(target_arch = "wasm32"))))]
mod fuzz;
mod gjk;
mod index;
mod math;
mod memory;
mod query;
mod shape;
mod sweep;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tree;
mod world;

pub use api::*;
#[cfg(fuzzing)]
pub use fuzz::{building, calls, convex};
