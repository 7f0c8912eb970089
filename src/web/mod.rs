//! The wasm-bindgen surface. It only converts; `www/trainer.ts` puts the public face on it.

mod canvas;
mod convert;
mod engine;

use wasm_bindgen::prelude::*;

use crate::train::config::{Look, Recipe};

/// A seed short enough to read out. Nothing else in the engine is left to chance.
#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> convert::Thrown<u32> {
    Ok(getrandom::u32().map_err(|_| "the browser gave no random number")? % 10_000)
}

#[wasm_bindgen(js_name = readNumber)]
pub fn read_number(text: &str) -> Option<f64> {
    crate::data::parse_typed(text).map(|typed| typed.value)
}

#[wasm_bindgen(js_name = configKeys, unchecked_return_type = "string[]")]
pub fn config_keys() -> convert::Thrown<JsValue> {
    convert::serialize(&[Recipe::KEYS, Look::KEYS].concat())
}

#[wasm_bindgen(js_name = largestState)]
pub fn largest_state() -> f64 {
    crate::limits::Limit::SavedBytes.most()
}
