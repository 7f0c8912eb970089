//! The one configuration. Attributes, inline JSON, links and saved files all end here.
//!
//! Its keys are of two kinds: the [`Recipe`] decides the run, and the [`Look`] only how it is shown.

#[macro_use]
pub mod field;
mod data;
mod lessons;
mod look;
mod recipe;
mod spot;
mod symbols;
mod table;

use serde::Serialize;
use serde_json::Value;

pub use data::Data;
pub use field::Field;
pub use lessons::lesson_names;
pub use look::{Aspect, Control, Figure, Look, Notation, Panel};
pub use recipe::{Batch, Recipe, read_parameters};
pub use spot::{Parameter, Spot};
pub use symbols::{LayerSymbols, Symbols};
pub use table::read_table;

use crate::Result;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SplitConfig"))]
pub struct Config {
    pub recipe: Recipe,
    pub look: Look,
}

impl Config {
    pub fn read(value: &Value) -> Result<Self> {
        let field = Field::root("configuration", value);
        field.only(&[Recipe::KEYS, Look::KEYS].concat())?;
        Ok(Self { recipe: Recipe::read_keys(field)?, look: Look::read_keys(field)? })
    }

    /// What the keys that this leaves out stand at: its lesson's values, if it names one.
    pub fn lesson(&self) -> Result<Option<Self>> {
        self.look.lesson.as_deref().map(lessons::lesson).transpose()
    }
}
