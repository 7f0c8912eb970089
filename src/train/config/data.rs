//! The forms that the `data` key takes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{RunRequest, StoredColumns, UsedColumns, defaults, read_table};
use crate::data::table::Table;
use crate::data::{BuiltIn, Generated, Shape, Source};
use crate::field::Field;
use crate::limits::Limit;
use crate::math::{Matrix, fingerprint};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Data {
    BuiltIn(BuiltIn),
    Table(Table),
    Columns(#[cfg_attr(target_arch = "wasm32", tsify(type = "StoredColumns"))] UsedColumns),
    Generated(Generated),
    Given {
        #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
        inputs: Arc<Matrix>,
        #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
        targets: Arc<Matrix>,
    },
}

/// Which data a run has, without the data itself. An `id` is a fingerprint of its content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum DataSummary {
    BuiltIn { name: BuiltIn },
    Generated { generated: Generated },
    Given { id: String },
    Table { id: String, target: String },
}

impl DataSummary {
    /// The id of data that is the user's own, and so has to be saved.
    pub fn table_id(&self) -> Option<&str> {
        match self {
            Self::Given { id } | Self::Table { id, .. } => Some(id),
            Self::BuiltIn { .. } | Self::Generated { .. } => None,
        }
    }
}

impl Data {
    /// Its source, and itself with every choice stated. `request` has the keys that points are generated with.
    pub(in crate::train) fn open(&self, request: &RunRequest) -> Result<(Self, Arc<Source>)> {
        let source = match self {
            Self::BuiltIn(name) => name.source(),
            Self::Given { inputs, targets } => Source::given(inputs, targets),
            Self::Generated(generated) => {
                let seed = request.data_seed.unwrap_or(defaults::SEED);
                generated.source(seed, request.test_share.unwrap_or(defaults::TEST_SHARE))
            }
            Self::Columns(UsedColumns(source)) => return Ok((self.clone(), source.clone())),
            Self::Table(table) => {
                let (source, stated) = table.resolve()?;
                return Ok((Self::Table(stated), Arc::new(source)));
            }
        };
        Ok((self.clone(), Arc::new(source)))
    }

    pub(in crate::train) fn summary(&self, source: &Source) -> DataSummary {
        match self {
            Self::BuiltIn(name) => DataSummary::BuiltIn { name: *name },
            Self::Generated(generated) => DataSummary::Generated { generated: generated.clone() },
            Self::Given { inputs, targets } => DataSummary::Given {
                id: fingerprint(&[inputs.values(), targets.values()], &inputs.rows().to_string()),
            },
            Self::Table(_) | Self::Columns(_) => DataSummary::Table {
                id: StoredColumns::of(source).fingerprint(),
                target: source.target.clone(),
            },
        }
    }

    pub fn read(field: Field) -> Result<Self> {
        match field.value {
            Value::String(_) => field.choice().map(Self::BuiltIn),
            Value::Object(keys) if keys.contains_key("table") => read_table(field).map(Self::Table),
            Value::Object(keys) if keys.contains_key("columns") => {
                let stored = StoredColumns::deserialize(field.value).map_err(|_| Error::DamagedColumns)?;
                stored.open().map(Self::Columns)
            }
            Value::Object(keys) if keys.contains_key("shape") => read_generated(field).map(Self::Generated),
            Value::Object(_) => {
                field.only(&["inputs", "targets", "table", "shape"])?;
                let inputs = Arc::new(read_matrix(field.need("inputs")?)?);
                let targets = Arc::new(read_matrix(field.need("targets")?.sized(inputs.rows())?)?);
                Ok(Self::Given { inputs, targets })
            }
            _ => Err(field.refuse_form(&["\"iris\"", "{ inputs, targets }", "{ table }", "{ shape }"])),
        }
    }
}

/// Rows of numbers, all as long as the first.
pub fn read_matrix(field: Field) -> Result<Matrix> {
    let mut values = Vec::new();
    let mut columns = None;
    for row in field.filled(Limit::Rows)?.items()? {
        let row = match columns {
            Some(columns) => row.sized(columns)?,
            None => row.filled(Limit::Inputs)?,
        };
        for cell in row.items()? {
            values.push(cell.number()?);
        }
        columns.get_or_insert(values.len());
    }
    Limit::Cells.check(&field.path(), values.len() as f64)?;
    Ok(Matrix::from_values(columns.unwrap_or(0), values))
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
