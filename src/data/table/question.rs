//! What is asked when the cells allow two readings.

use serde::Serialize;
use serde_json::Value;

use super::plan::Place;
use super::text::excerpt;
use super::{FileOptions, TableError};
use crate::data::TableFile;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TableQuestion {
    pub doubt: Doubt,
    pub file: TableFile,
    pub line: usize,
    pub column: String,
    /// The cell there.
    pub got: String,
    /// Two of them. Until one is taken, a `Reading` shows the first.
    pub choices: Vec<TableChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Doubt {
    /// 1.234 or 1,234.
    DecimalMark,
    /// 12% beside 15.
    Percent,
    WordAmongNumbers,
    /// `got` and `other` differ only in case.
    LetterCase {
        other: String,
    },
    /// NA.
    MissingOrCategory,
    SummaryRow,
    HeaderRow,
    /// The last column is mostly empty.
    SparseTarget,
}

/// To take it, set the option to the value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TableChoice {
    pub answer: TableAnswer,
    /// The keys that lead to it inside `data`, such as `["columns", "price", "decimal"]`.
    pub option: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | boolean | (string | number)[]"))]
    pub value: Value,
}

/// What a choice means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TableAnswer {
    /// The cell is this number.
    Number {
        number: f64,
    },
    Missing,
    Category,
    SameCategory,
    DifferentCategories,
    Data,
    Names,
    LeaveOutRows {
        count: usize,
    },
    LeaveOutColumn,
    Target {
        column: String,
    },
}

impl TableQuestion {
    pub(super) fn new(
        doubt: Doubt,
        place: Place,
        column: &str,
        cell: &str,
        choices: [TableChoice; 2],
    ) -> Self {
        let Place { file, line } = place;
        Self { doubt, file, line, column: column.into(), got: excerpt(cell), choices: choices.into() }
    }
}

impl From<TableQuestion> for TableError {
    fn from(question: TableQuestion) -> Self {
        Self::Question(question)
    }
}

impl TableChoice {
    pub(super) fn new(answer: TableAnswer, option: &[&str], value: Value) -> Self {
        Self { answer, option: option.iter().map(|&key| key.into()).collect(), value }
    }

    pub(super) fn of_column(answer: TableAnswer, column: &str, key: &str, value: Value) -> Self {
        Self::new(answer, &["columns", column, key], value)
    }

    pub(super) fn of_file(answer: TableAnswer, file: TableFile, key: &str, value: Value) -> Self {
        match file {
            TableFile::Table => Self::new(answer, &[key], value),
            TableFile::Test => Self::new(answer, &["testOptions", key], value),
        }
    }

    pub(super) fn keep_row(place: Place, options: &FileOptions) -> Self {
        let lines = [&options.keep_rows[..], &[place.line]].concat();
        Self::of_file(TableAnswer::Data, place.file, "keepRows", lines.into())
    }

    pub(super) fn skip_rows(file: TableFile, lines: &[usize], options: &FileOptions) -> Self {
        let all = [&options.skip_rows[..], lines].concat();
        Self::of_file(TableAnswer::LeaveOutRows { count: lines.len() }, file, "skipRows", all.into())
    }
}
