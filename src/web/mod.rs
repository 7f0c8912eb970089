//! The wasm-bindgen surface. It only converts; `www/trainer.ts` puts the public face on it.

mod canvas;
mod convert;
mod engine;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::data::table::Reading;
use crate::limits::Limit;
use crate::train::config::{Field, Look, Recipe, read_table};

#[wasm_bindgen(typescript_custom_section)]
const SPOT: &str = "/** A number's address, such as `weight 0 1 0` (layer, unit, input) or `bias 1 0`. */\nexport type Spot = string;";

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

#[wasm_bindgen(js_name = limitOf)]
pub fn limit_of(#[wasm_bindgen(unchecked_param_type = "Limit")] name: &str) -> convert::Thrown<f64> {
    Ok(Field::root("limit", &name.into()).choice::<Limit>()?.most())
}

#[wasm_bindgen(js_name = readTable)]
pub fn read(data: convert::Input) -> convert::Thrown<Ts<Reading>> {
    convert::to_js(&read_table(Field::root("data", &data.0))?.read()?)
}

/// The configuration of an exercise.
#[wasm_bindgen]
pub fn worksheet(request: convert::Input) -> convert::Thrown<Ts<Recipe>> {
    convert::to_js(&crate::explain::tutor::worksheet(&request.0)?)
}
