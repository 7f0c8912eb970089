//! JSON text to a value. In a browser the browser parses it, which keeps 25 KB out of the module.

use serde_json::Value;

/// Text that is not JSON gives null.
#[cfg(not(target_arch = "wasm32"))]
pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

#[cfg(target_arch = "wasm32")]
pub fn parse(text: &str) -> Value {
    js_sys::JSON::parse(text).and_then(|value| from_js("text", &value)).unwrap_or_default()
}

#[cfg(target_arch = "wasm32")]
pub use js::from_js;

#[cfg(target_arch = "wasm32")]
mod js {
    use js_sys::{Array, ArrayBuffer, Object, Reflect};
    use serde_json::{Map, Value};
    use wasm_bindgen::prelude::*;

    use crate::Error;
    use crate::limits::Limit;

    /// No configuration nests deeper than this; an object that contains itself does.
    const DEPTH: usize = 12;

    /// Keys that are `undefined` are left out, and typed arrays are lists. `key` names the value in errors.
    pub fn from_js(key: &str, value: &JsValue) -> Result<Value, JsValue> {
        Copier { key, count: 0.0 }.copy(value, DEPTH)
    }

    struct Copier<'a> {
        key: &'a str,
        count: f64,
    }

    impl Copier<'_> {
        fn copy(&mut self, value: &JsValue, depth: usize) -> Result<Value, JsValue> {
            if let Some(number) = value.as_f64() {
                return Ok(match number {
                    f64::INFINITY => "Infinity".into(),
                    f64::NEG_INFINITY => "-Infinity".into(),
                    _ if number.is_nan() => "NaN".into(),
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
            let (keys, mut object) = (Object::keys(value.unchecked_ref::<Object>()), Map::new());
            self.reserve(keys.length())?;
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
}
