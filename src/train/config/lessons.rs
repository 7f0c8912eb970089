//! A lesson is a configuration with a name. No other code asks which one it is in.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use crate::Result;
use crate::field::Field;

type Keys = Map<String, Value>;

static LESSONS: LazyLock<Keys> =
    LazyLock::new(|| serde_json::from_str(include_str!("../lessons.json")).unwrap_or_default());

pub fn lesson_names() -> Vec<&'static str> {
    LESSONS.keys().map(String::as_str).collect()
}

/// A lesson's configuration. A lesson may itself start from another.
pub fn lesson(name: &str) -> Result<Value> {
    keys_of(name).map(Value::Object)
}

fn keys_of(name: &str) -> Result<Keys> {
    let Some(own) = LESSONS.get(name).and_then(Value::as_object) else {
        return Err(Field::root("lesson", &name.into()).refuse_name(&lesson_names()));
    };
    let base = own.get("lesson").and_then(Value::as_str);
    let mut keys = base.map_or(Ok(Keys::new()), keys_of)?;
    keys.extend(own.clone());
    Ok(keys)
}
