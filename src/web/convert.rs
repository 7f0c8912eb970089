//! Between JavaScript values and the core's.

use serde::Serialize;
use serde_json::Value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Error, json};

pub type Thrown<T> = Result<T, JsValue>;

impl From<Box<Error>> for JsValue {
    fn from(error: Box<Error>) -> Self {
        serialize(&error).unwrap_or_else(|thrown| thrown)
    }
}

pub fn serialize(value: &impl Serialize) -> Thrown<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Thrown<Ts<T>>
where
    T::JsType: Clone,
{
    serialize(value).map(Ts::new_unchecked)
}

/// A caller's value, copied into the module. Copying may run the caller's getters, so it is a call of
/// its own, made before any trainer is borrowed.
#[wasm_bindgen]
pub struct Input(pub(super) Value);

#[wasm_bindgen]
impl Input {
    #[wasm_bindgen(constructor)]
    pub fn new(
        key: &str,
        #[wasm_bindgen(unchecked_param_type = "unknown")] value: &JsValue,
    ) -> Thrown<Input> {
        json::from_js(key, value).map(Input)
    }
}
