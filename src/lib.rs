//! The core of Sweepcast: 3D collision detection and picking for web games.
//!
//! The crate is compiled to WebAssembly and used through the `sweepcast` npm package. It has no public Rust items.
//! `docs/architecture.md` explains the modules and the order in which they may import one another.

// RUSTFLAGS overrides .cargo/config.toml, and glam and wide would then go scalar without a word.
#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("Sweepcast needs SIMD: unset RUSTFLAGS, or add `-C target-feature=+simd128` to it");

mod bindings;
mod broad;
mod camera;
mod candidates;
mod character;
mod check;
mod collide;
mod colliders;
mod error;
mod gjk;
mod index;
mod math;
mod query;
mod shape;
mod sweep;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tree;
mod world;
