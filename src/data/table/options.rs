//! What a caller says about a table. Whatever is left open is guessed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::text::{fold, tidy};
use super::{Decimal, Percent, Separator, Workbook};
use crate::data::{TableFile, Task};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub table: TableContents,
    #[serde(flatten)]
    pub options: FileOptions,
    /// A second file, whose rows are the test rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<TableContents>,
    #[serde(default, skip_serializing_if = "FileOptions::is_empty")]
    pub test_options: Box<FileOptions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<NameOrIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore: Option<Vec<NameOrIndex>>,
    /// Columns to use even if they look like ids, dates or free text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<Vec<NameOrIndex>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    /// For the columns whose own numbers do not show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    /// By the column's name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, ColumnOptions>"))]
    pub columns: BTreeMap<String, ColumnOptions>,
}

/// The text of a file, or the cells of a workbook.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum TableContents {
    Text(#[cfg_attr(target_arch = "wasm32", tsify(type = "string"))] Arc<str>),
    Workbook(#[cfg_attr(target_arch = "wasm32", tsify(type = "Workbook"))] Arc<Workbook>),
}

/// Where the table is in one file. A row goes by its line in the text, or its number in the sheet, from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<NameOrIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<Separator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// How many rows the header has, not counting titles. It overrules `header`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header_rows: Option<usize>,
    /// The row that has the columns' names. No row above it is data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names_row: Option<usize>,
    /// Rows that are data, whatever they look like.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep_rows: Vec<usize>,
    /// Rows to leave out. It overrules `keepRows`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skip_rows: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ColumnOptions {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub column_type: Option<ColumnType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<Percent>,
    /// Whether `Aa` and `AA` are two categories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_case: Option<bool>,
    /// All that stands for a missing value, besides an empty cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ColumnType {
    Numbers,
    Categories,
}

/// A column or a sheet, by its name or by its index from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum NameOrIndex {
    Index(usize),
    Name(String),
}

impl Table {
    pub(super) fn options_of(&self, file: TableFile) -> &FileOptions {
        match file {
            TableFile::Table => &self.options,
            TableFile::Test => &self.test_options,
        }
    }
}

impl Default for TableContents {
    fn default() -> Self {
        Self::Text("".into())
    }
}

impl FileOptions {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl NameOrIndex {
    pub(super) fn place_in(&self, names: &[String]) -> Option<usize> {
        match self {
            Self::Index(index) => Some(*index).filter(|&index| index < names.len()),
            Self::Name(name) => {
                let folded = fold(&tidy(name));
                let exact = names.iter().position(|other| other == name);
                exact.or_else(|| names.iter().position(|other| fold(other) == folded))
            }
        }
    }

    pub(super) fn written(&self) -> String {
        match self {
            Self::Index(index) => index.to_string(),
            Self::Name(name) => name.clone(),
        }
    }
}
