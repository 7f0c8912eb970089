//! What the network makes of its data.

use serde::Serialize;
use serde_json::Value;

use super::config::DataSummary;
use super::sweep::Sweep;
use super::{RunState, Trainer};
use crate::data::table::find_category;
use crate::data::{Column, Rows, Task};
use crate::field::Field;
use crate::limits::Limit;
use crate::math::{Matrix, View};
use crate::network::backprop::forward;
use crate::network::{Pass, blocks};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Score {
    pub cost: f64,
    /// None in regression.
    pub correct: Option<usize>,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Evaluation {
    pub train: Score,
    pub test: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct DatasetSummary {
    /// Training and test together.
    pub rows: usize,
    pub inputs: Vec<String>,
    pub target: String,
    pub task: Task,
    pub classes: Option<Vec<String>>,
    pub ignored: Vec<String>,
    #[serde(rename = "leftOutRows")]
    pub left_out_rows: Vec<crate::data::LeftOutRow>,
    pub missing: usize,
}

impl RunState {
    /// The outputs for inputs that are already prepared.
    pub fn outputs(&self, inputs: View) -> Matrix {
        let network = self.setup.network();
        let mut pass = Pass::new(network);
        let mut outputs = Vec::with_capacity(inputs.rows() * network.output().units);
        for rows in blocks(inputs.rows()) {
            forward(network, self.parameters(), inputs.slice(rows), &mut pass);
            outputs.extend_from_slice(pass.output().a.values());
        }
        Matrix::from_values(network.output().units, outputs)
    }

    pub fn score(&self, rows: &Rows) -> Score {
        Sweep::default().score(self, rows, &mut |_, _| {})
    }

    pub fn evaluate(&self) -> Evaluation {
        let score = |rows| self.score(rows);
        Evaluation { train: score(&self.setup.data.train), test: self.setup.data.test.as_ref().map(score) }
    }
}

impl Trainer {
    pub fn evaluate(&self) -> Evaluation {
        self.now().evaluate()
    }

    /// The outputs for rows in the data's own units.
    pub fn predict(&self, rows: &Value) -> Result<Matrix> {
        let setup = &self.now().setup;
        let data = &setup.data;
        let rows = Field::root("rows", rows);
        let is_table = matches!(setup.settings.data, DataSummary::Table { .. });
        let mut values = Vec::new();
        for row in rows.items()? {
            for (cell, column) in row.sized(data.source.columns.len())?.items()?.zip(&data.source.columns) {
                values.push(read_cell(cell, column, is_table)?);
            }
        }
        let rows = Matrix::from_values(data.source.columns.len(), values);
        Limit::PassWork.check("rows", rows.rows() as f64 * self.now().parameters().len() as f64)?;
        let outputs = data.in_own_units(self.now().outputs(data.preparation.apply(rows.view()).view()));
        if outputs.values().iter().all(|y| y.is_finite()) { Ok(outputs) } else { Err(Error::Overflow.into()) }
    }

    pub fn dataset(&self) -> DatasetSummary {
        let source = &self.now().setup.data.source;
        DatasetSummary {
            rows: source.inputs.rows(),
            inputs: source.columns.iter().map(|column| column.name.clone()).collect(),
            target: source.target.clone(),
            task: source.task(),
            classes: source.classes.as_ref().map(|classes| classes.names.clone()),
            ignored: source.ignored.clone(),
            left_out_rows: source.left_out_rows.clone(),
            missing: source.missing,
        }
    }
}

/// A number, or a category by its name. In a table, null is a missing value.
fn read_cell(cell: Field, column: &Column, may_be_missing: bool) -> Result<f64> {
    if cell.value.is_null() && may_be_missing {
        return Ok(f64::NAN);
    }
    if column.categories.is_empty() {
        return cell.number();
    }
    let is_number = |category: &String| {
        cell.value.as_f64().is_some_and(|number| crate::data::parse_number(category) == Some(number))
    };
    let place = match cell.value.as_str() {
        Some(name) => find_category(&column.categories, name),
        None => column.categories.iter().position(is_number),
    };
    let names = || column.categories.iter().take(40).map(String::as_str).collect::<Vec<_>>();
    place.map(|place| place as f64).ok_or_else(|| cell.refuse_name(&names()))
}
