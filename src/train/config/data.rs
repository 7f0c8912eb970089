//! The forms that the `data` key takes.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{Field, read_table};
use crate::Result;
use crate::data::table::Table;
use crate::data::{BuiltIn, Generated, Shape};
use crate::limits::Limit;
use crate::math::Matrix;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Data {
    BuiltIn(BuiltIn),
    Table(Table),
    Generated(Generated),
    Given {
        #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
        inputs: Arc<Matrix>,
        #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
        targets: Arc<Matrix>,
    },
}

impl Data {
    pub fn read(field: Field) -> Result<Self> {
        match field.value {
            Value::String(_) => field.choice().map(Self::BuiltIn),
            Value::Object(keys) if keys.contains_key("table") => read_table(field).map(Self::Table),
            Value::Object(keys) if keys.contains_key("shape") => read_generated(field).map(Self::Generated),
            Value::Object(_) => {
                field.only(&["inputs", "targets", "table", "shape"])?;
                let inputs = Arc::new(field.need("inputs")?.matrix()?);
                let targets = Arc::new(field.need("targets")?.sized(inputs.rows())?.matrix()?);
                Ok(Self::Given { inputs, targets })
            }
            _ => Err(field.refuse_form(&["\"iris\"", "{ inputs, targets }", "{ table }", "{ shape }"])),
        }
    }
}

fn read_generated(field: Field) -> Result<Generated> {
    field.only(&["shape", "points", "noise", "added", "removed"])?;
    let shape: Shape = field.need("shape")?.choice()?;
    let points = field.get("points").map_or(Ok(300), |points| points.count(2, Limit::Rows))?;
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    if let Some(list) = field.get("added") {
        for point in list.items()? {
            let numbers = point.sized(3)?.numbers()?;
            point
                .items()?
                .skip(2)
                .filter(|_| shape.classes() > 0)
                .try_for_each(|class| class.whole(0.0, shape.classes() as f64 - 1.0).map(drop))?;
            added.push([numbers[0], numbers[1], numbers[2]]);
        }
    }
    Limit::Rows.check("data.added", (points + added.len()) as f64)?;
    if let Some(list) = field.get("removed") {
        for number in list.items()? {
            removed.push(number.whole(1.0, (points + added.len()) as f64)? as usize);
        }
    }
    Ok(Generated {
        shape,
        points,
        noise: field.get("noise").map_or(Ok(0.0), |noise| noise.between(0.0, 0.5))?,
        added,
        removed,
    })
}
