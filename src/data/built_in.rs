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
    Digits,
}

impl BuiltIn {
    pub fn source(self) -> Source {
        match self {
            Self::Iris => {
                read(include_str!("tables/iris.csv"), &["setosa", "versicolor", "virginica"], Some("cm"))
            }
            Self::HorseColic => read(include_str!("tables/horse-colic.csv"), &["died", "lived"], None),
            Self::Digits => digits(include_str!("tables/digits.txt")),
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

/// A line for each image: its pixels, each as one digit in base 17, and then its label.
fn digits(text: &str) -> Source {
    const SIDE: usize = 8;
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let mut numbers = line.chars().filter_map(|letter| letter.to_digit(17));
        values.extend(numbers.by_ref().take(SIDE * SIDE).map(f64::from));
        labels.extend(numbers.map(|label| label as usize));
    }
    let name = |pixel: usize| format!("r{}c{}", pixel / SIDE + 1, pixel % SIDE + 1);
    Source {
        inputs: Matrix::from_values(SIDE * SIDE, values),
        columns: (0..SIDE * SIDE).map(|pixel| Column { name: name(pixel), ..Column::default() }).collect(),
        target: "digit".into(),
        classes: Some(Classes { names: (0..10).map(|digit| digit.to_string()).collect(), labels }),
        ..Source::default()
    }
}
