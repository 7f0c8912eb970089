//! A table's used columns, in place of its file. This is all of a table that a state, link or snippet holds.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::Numbers;
use crate::data::{Classes, Column, LeftOutRow, Source};
use crate::limits::Limit;
use crate::math::{Matrix, fingerprint};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct UsedColumns(pub Arc<Source>);

impl PartialEq for UsedColumns {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Serialize for UsedColumns {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        StoredColumns::of(&self.0).serialize(serializer)
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct StoredColumns {
    columns: Vec<StoredColumn>,
    /// It has categories if they are classes.
    target: StoredColumn,
    /// How many of the last rows came from a test file.
    test_rows: usize,
    /// The number by which the user knows each row. Empty if they simply count from 1.
    numbers: Vec<usize>,
    /// Only the names of the columns that are not used.
    ignored: Vec<String>,
    missing: usize,
    /// Only where they were, and why they were left out.
    left_out_rows: Vec<LeftOutRow>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct StoredColumn {
    name: String,
    categories: Vec<String>,
    /// A category is its place in the list.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "(number | null)[] | string"))]
    values: Numbers,
}

impl StoredColumn {
    fn is_sound(&self, rows: usize) -> bool {
        let fits = |value: &f64| match self.categories.len() {
            _ if value.is_nan() => true,
            0 => value.is_finite(),
            count => value.fract() == 0.0 && (0.0..count as f64).contains(value),
        };
        self.values.0.len() == rows && self.values.0.iter().all(fits)
    }
}

impl StoredColumns {
    pub fn of(source: &Source) -> Self {
        let input = |(place, column): (usize, &Column)| StoredColumn {
            name: column.name.clone(),
            categories: column.categories.clone(),
            values: Numbers(source.inputs.view().column(place).collect()),
        };
        let (categories, values) = match &source.classes {
            Some(classes) => {
                (classes.names.clone(), classes.labels.iter().map(|&label| label as f64).collect())
            }
            None => (Vec::new(), source.targets.iter().flat_map(Matrix::values).copied().collect()),
        };
        let counts_from_one = source.numbers.iter().zip(1..).all(|(&number, count)| number == count);
        Self {
            columns: source.columns.iter().enumerate().map(input).collect(),
            target: StoredColumn { name: source.target.clone(), categories, values: Numbers(values) },
            test_rows: source.held_out.iter().flatten().filter(|&&is_test| is_test).count(),
            numbers: if counts_from_one { Vec::new() } else { source.numbers.clone() },
            ignored: source.ignored.clone(),
            missing: source.missing,
            left_out_rows: source.left_out_rows.clone(),
        }
    }

    pub fn fingerprint(mut self) -> String {
        let columns = self.columns.iter_mut().chain([&mut self.target]);
        let values: Vec<Numbers> = columns.map(|column| std::mem::take(&mut column.values)).collect();
        let lists: Vec<&[f64]> = values.iter().map(|numbers| numbers.0.as_slice()).collect();
        fingerprint(&lists, &serde_json::to_string(&self).unwrap_or_default())
    }

    pub fn open(self) -> Result<UsedColumns> {
        let rows = self.target.values.0.len();
        self.check(rows)?;
        let values = (0..rows).flat_map(|row| self.columns.iter().map(move |column| column.values.0[row]));
        let inputs = Matrix::from_values(self.columns.len(), values.collect());
        let StoredColumn { name: target, categories: names, values: Numbers(targets) } = self.target;
        let is_regression = names.is_empty();
        let labels = targets.iter().map(|&label| label as usize);
        let column = |StoredColumn { name, categories, .. }| Column { name, categories, unit: None };
        Ok(UsedColumns(Arc::new(Source {
            columns: self.columns.into_iter().map(column).collect(),
            inputs,
            target,
            classes: (!is_regression).then(|| Classes { names, labels: labels.collect() }),
            targets: is_regression.then(|| Matrix::from_values(1, targets)),
            scales_targets: true,
            held_out: (self.test_rows > 0)
                .then(|| (0..rows).map(|row| row + self.test_rows >= rows).collect()),
            numbers: self.numbers,
            ignored: self.ignored,
            missing: self.missing,
            left_out_rows: self.left_out_rows,
        })))
    }

    fn check(&self, rows: usize) -> Result<()> {
        let inputs: usize = self.columns.iter().map(|column| column.categories.len().max(1)).sum();
        Limit::Rows.check("data", rows as f64)?;
        Limit::Inputs.check("data", inputs as f64)?;
        Limit::Cells.check("data", inputs as f64 * rows as f64)?;
        Limit::Classes.check("data", self.target.categories.len() as f64)?;
        let is_sound = inputs > 0
            && self.test_rows < rows
            && [0, rows].contains(&self.numbers.len())
            && self.target.categories.len() != 1
            && self.target.values.0.iter().all(|value| !value.is_nan())
            && self.columns.iter().chain([&self.target]).all(|column| column.is_sound(rows));
        if is_sound { Ok(()) } else { Err(Error::DamagedColumns.into()) }
    }
}
