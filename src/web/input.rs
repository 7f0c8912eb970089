//! A caller's value, copied into the module.

use js_sys::{Array, ArrayBuffer, Object, Reflect};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use super::convert::Thrown;
use crate::Error;
use crate::limits::Limit;

/// No configuration nests deeper than this; an object that contains itself does.
const DEPTH: usize = 12;

/// Copying may run the caller's getters, so it is a call of its own, made before any run is borrowed.
#[wasm_bindgen]
pub struct Input(pub(super) Value);

#[wasm_bindgen]
impl Input {
    /// Keys that are `undefined` are left out, and typed arrays are lists. `key` names the value in errors.
    #[wasm_bindgen(constructor)]
    pub fn new(
        key: &str,
        #[wasm_bindgen(unchecked_param_type = "unknown")] value: &JsValue,
    ) -> Thrown<Input> {
        Copier { key, count: 0.0 }.copy(value, DEPTH).map(Input)
    }
}

struct Copier<'a> {
    key: &'a str,
    count: f64,
}

impl Copier<'_> {
    fn copy(&mut self, value: &JsValue, depth: usize) -> Thrown<Value> {
        if let Some(number) = value.as_f64() {
            return Ok(match number {
                f64::INFINITY => "Infinity".into(),
                f64::NEG_INFINITY => "-Infinity".into(),
                _ if number.is_nan() => "NaN".into(),
                // A whole number stays one, so that it can be read as a count.
                _ if number.is_sign_positive() && number == f64::from(number as u32) => {
                    (number as u32).into()
                }
                _ => number.into(),
            });
        }
        if !value.is_object() {
            return Ok(value
                .as_string()
                .map(Value::from)
                .or(value.as_bool().map(Value::from))
                .unwrap_or_default());
        }
        let depth = depth.checked_sub(1).ok_or_else(|| Box::new(Error::TooDeep))?;
        if Array::is_array(value) || ArrayBuffer::is_view(value) {
            let items: &Array = value.unchecked_ref();
            self.reserve(items.length())?;
            return (0..items.length()).map(|index| self.copy(&items.get(index), depth)).collect();
        }
        let keys = Object::keys(value.unchecked_ref::<Object>());
        self.reserve(keys.length())?;
        let mut object = Map::new();
        for key in keys {
            let item = Reflect::get(value, &key)?;
            if !item.is_undefined() {
                object.insert(key.as_string().unwrap_or_default(), self.copy(&item, depth)?);
            }
        }
        Ok(Value::Object(object))
    }

    fn reserve(&mut self, items: u32) -> crate::Result<()> {
        self.count += f64::from(items);
        Limit::Cells.check(self.key, self.count)
    }
}
