//! The wasm-bindgen surface. It only converts; `www/api/` puts the public face on it.

mod assignment;
mod canvas;
mod code;
mod convert;
mod examination;
mod graph;
mod input;
#[cfg(feature = "debug")]
mod panics;
mod pictures;
mod run;
mod shown;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::data::table::Reading;
use crate::document::Config;
use crate::explain::{self, Catalogue};
use crate::field::Field;
use crate::limits::Limit;
use crate::train::config::read_table;
use convert::{Thrown, from_js, serialize, to_js};
use input::Input;

/// A seed short enough to read out. Nothing else in the engine is left to chance.
#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Thrown<u32> {
    Ok(getrandom::u32().map_err(|_| "the browser gave no random number")? % 10_000)
}

#[wasm_bindgen(js_name = readNumber)]
pub fn read_number(text: &str) -> Option<f64> {
    crate::graph::parse_typed(text).map(|typed| typed.value)
}

#[wasm_bindgen(js_name = configKeys, unchecked_return_type = "string[]")]
pub fn config_keys() -> Thrown<JsValue> {
    serialize(&Config::keys())
}

#[wasm_bindgen]
pub fn catalogue() -> Thrown<Ts<Catalogue>> {
    to_js(&explain::catalogue())
}

#[wasm_bindgen(js_name = formSymbols)]
pub fn form_symbols(
    shape: Ts<explain::FormShape>,
    display: Ts<explain::Display>,
) -> Thrown<Ts<explain::FormSymbols>> {
    to_js(&explain::form_symbols(&from_js(&shape)?, &from_js(&display)?))
}

#[wasm_bindgen]
pub fn fingerprint(text: &str) -> String {
    crate::math::fingerprint(&[], text)
}

#[wasm_bindgen(js_name = limitOf)]
pub fn limit_of(limit: Ts<Limit>) -> Thrown<f64> {
    Ok(from_js(&limit)?.most())
}

#[wasm_bindgen(js_name = readTable)]
pub fn read(data: Input) -> Thrown<Ts<Reading>> {
    to_js(&read_table(Field::root("data", &data.0))?.read()?)
}
