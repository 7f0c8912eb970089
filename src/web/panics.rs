//! Prints a panic's message, place and stack in the console. Without this, a panic is only "unreachable".

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn print_panics() {
    console_error_panic_hook::set_once();
}
