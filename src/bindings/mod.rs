//! The boundary with JavaScript: the only code that knows wasm-bindgen. `js/` is the other side of it.
//!
//! A panic, or an exception passing through Rust, would leave a world borrowed for good. So nothing here calls the
//! user's code while it holds one, and bad input comes back as a status.

mod calls;
mod canvas;
mod errors;
mod geometry;
mod input;
mod motion;
mod objects;
mod output;
mod queries;
mod shapes;
mod staging;
#[cfg(test)]
mod tests;
mod world;

use wasm_bindgen::prelude::*;

/// A third of the size of the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(js_name = setUp)]
pub fn set_up() {
    std::panic::set_hook(Box::new(console_error_panic_hook::hook));
}
