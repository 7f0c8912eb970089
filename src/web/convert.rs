//! Between the page's typed values and the core's.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Error;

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

/// Only for values that the page's own code made. A caller's go through `Input`.
///
/// They are read as JSON, like a saved state, so that the module holds one reader for each type.
pub fn from_js<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Thrown<T>
where
    T::JsType: Clone,
{
    let text = String::from(js_sys::JSON::stringify(&value.js_value())?);
    Ok(serde_json::from_str(&text).map_err(JsError::from)?)
}
