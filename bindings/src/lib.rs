//! The WebAssembly module of the npm package. Each export decodes a message, calls the `sweepcast` crate's public API,
//! and encodes the result. The checks of values and all defaults are the crate's. `js/` is the other side.
//!
//! An exception that passed through Rust would leave a world borrowed for good. So nothing here calls JavaScript, and a
//! refused call returns false rather than throwing.

#![cfg(target_arch = "wasm32")]

// RUSTFLAGS overrides .cargo/config.toml, and glam and wide would then silently use scalar code.
#[cfg(not(target_feature = "simd128"))]
compile_error!("Sweepcast needs SIMD: unset RUSTFLAGS, or add `-C target-feature=+simd128` to it");

mod bytes;
mod decode;
mod encode;
mod geometry;
mod messages;
mod movement;
mod queries;
mod questions;
mod refusal;
mod shapes;
mod staging;
#[cfg(test)]
mod tests;
mod world;

use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, sweepcast::Error>;

/// Talc makes the download 6 KB smaller than the standard allocator does.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Makes a panic print its message to the console before the module traps.
#[wasm_bindgen]
pub fn set_up() {
    console_error_panic_hook::set_once();
}
