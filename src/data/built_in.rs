//! The tables that ship inside the module. `tools/derive_tables.py` makes them.
//!
//! Saved states refer to them by name, so their rows must never change.

use serde::{Deserialize, Serialize};

use super::{Classes, Column, Source, parse_number};
use crate::math::Matrix;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum BuiltIn {
    Iris,
    HorseColic,
}

impl BuiltIn {
    pub fn source(self) -> Source {
        match self {
            Self::Iris => {
                read(include_str!("tables/iris.csv"), &["setosa", "versicolor", "virginica"], Some("cm"))
            }
            Self::HorseColic => read(include_str!("tables/horse-colic.csv"), &["died", "lived"], None),
        }
    }
}

/// A header, then rows of numbers whose last is the class.
fn read(text: &str, classes: &[&str], unit: Option<&'static str>) -> Source {
    let mut lines = text.lines().filter_map(|line| line.rsplit_once(','));
    let (header, target) = lines.next().unwrap_or_default();
    let columns: Vec<Column> =
        header.split(',').map(|name| Column { name: name.into(), unit, ..Column::default() }).collect();
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for (inputs, label) in lines {
        values.extend(inputs.split(',').flat_map(parse_number));
        labels.extend(label.parse::<usize>());
    }
    Source {
        inputs: Matrix::from_values(columns.len(), values),
        columns,
        target: target.into(),
        classes: Some(Classes { names: classes.iter().map(|&name| name.into()).collect(), labels }),
        ..Source::default()
    }
}
