//! A lesson is a configuration with a name. No other code asks which one it is in.

use std::sync::LazyLock;

use serde_json::Value;

use super::{Config, Field};
use crate::{Result, json};

static LESSONS: LazyLock<Value> = LazyLock::new(|| json::parse(include_str!("../lessons.json")));

pub fn lesson_names() -> Vec<&'static str> {
    LESSONS.as_object().into_iter().flat_map(|lessons| lessons.keys()).map(String::as_str).collect()
}

/// A lesson may itself start from another.
pub fn lesson(name: &str) -> Result<Config> {
    let unknown = || Field::root("lesson", &name.into()).refuse_name(&lesson_names());
    let own = Config::read(LESSONS.get(name).ok_or_else(unknown)?)?;
    let base = own.lesson()?.unwrap_or_default();
    Ok(Config { recipe: own.recipe.over(&base.recipe), look: own.look.over(&base.look) })
}
