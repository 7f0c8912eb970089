//! How to read a table, with nothing left to guess.

use serde::Serialize;

use super::grid::{Cell, CellKind, Grid, Row};
use super::numerals::NumberStyle;
use crate::data::{RowReason, TableFile, Task};

pub struct Plan<'a> {
    /// The table, then perhaps the test file.
    pub files: Vec<FilePlan<'a>>,
    /// One of them is the target.
    pub columns: Vec<ColumnPlan>,
    pub task: Task,
}

pub struct FilePlan<'a> {
    pub grid: &'a Grid,
    pub width: usize,
    pub header: Vec<Row>,
    /// As the file gives them, so some may be empty.
    pub names: Option<Vec<String>>,
    pub names_line: Option<usize>,
    /// The rows of data, with or without a target.
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Copy)]
pub struct Skipped {
    pub row: Row,
    pub reason: RowReason,
}

pub struct ColumnPlan {
    pub name: String,
    pub role: ColumnRole,
    pub values: Values,
    /// What stands for no value here, besides an empty cell and a workbook's error. In sorted order.
    pub missing: Vec<String>,
}

pub enum Values {
    Numbers { style: NumberStyle, extent: Option<Extent> },
    Categories(Vec<Category>),
    Dates,
    Times,
    Empty,
}

pub struct Category {
    pub name: String,
    /// The text of the cells that belong to it.
    pub spellings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Extent {
    pub least: f64,
    pub greatest: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ColumnRole {
    Input,
    Target,
    LeftOut { reason: ColumnReason },
}

/// Why a column is left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ColumnReason {
    Chosen,
    RowNumber,
    Id,
    Date,
    Time,
    FreeText,
    TooManyCategories,
    /// The same word in every row.
    Constant,
    /// A few cells beside the table, under no name.
    Notes,
    Empty,
}

/// Where a row of data is.
#[derive(Clone, Copy)]
pub struct Place {
    pub file: TableFile,
    pub line: usize,
}

impl Extent {
    #[inline(always)]
    pub(super) fn cover(&mut self, number: f64) {
        if number < self.least {
            self.least = number;
        }
        if number > self.greatest {
            self.greatest = number;
        }
    }
}

impl ColumnRole {
    pub fn reason(self) -> Option<ColumnReason> {
        match self {
            Self::LeftOut { reason } => Some(reason),
            Self::Input | Self::Target => None,
        }
    }
}

impl Plan<'_> {
    pub fn target(&self) -> usize {
        self.columns.iter().position(|column| column.role == ColumnRole::Target).unwrap_or(0)
    }

    /// Every row of a file that is not used, in order. The row that gives the names is not one of them.
    pub fn left_out(&self, file: &FilePlan) -> Vec<Skipped> {
        let target = self.target();
        let lacks_target = |row: &&Row| self.columns[target].is_missing(file.grid.cell(row, target));
        let unlabelled = file.rows.iter().filter(lacks_target);
        let rest_of_header = file.header.iter().filter(|row| Some(row.line) != file.names_line);
        let mut left_out = file.skipped.clone();
        left_out.extend(rest_of_header.map(|&row| Skipped { row, reason: RowReason::Header }));
        left_out.extend(unlabelled.map(|&row| Skipped { row, reason: RowReason::NoTarget }));
        left_out.sort_by_key(|skipped| skipped.row.line);
        left_out
    }
}

impl ColumnPlan {
    #[inline(always)]
    pub fn is_missing(&self, cell: Cell) -> bool {
        is_missing(cell, &self.missing)
    }

    pub fn categories(&self) -> &[Category] {
        match &self.values {
            Values::Categories(categories) => categories,
            Values::Numbers { .. } | Values::Dates | Values::Times | Values::Empty => &[],
        }
    }
}

/// `marks` are in sorted order.
#[inline(always)]
pub fn is_missing(cell: Cell, marks: &[String]) -> bool {
    cell.text.is_empty()
        || cell.kind == CellKind::Error
        || !marks.is_empty() && marks.binary_search_by(|mark| mark.as_str().cmp(cell.text)).is_ok()
}

/// One column's cell in each row of data, through all the files.
pub fn cells_of<'a>(files: &[FilePlan<'a>], column: usize) -> Vec<Cell<'a>> {
    let mut cells = Vec::with_capacity(files.iter().map(|file| file.rows.len()).sum());
    for file in files {
        for row in &file.rows {
            cells.push(file.grid.cell(row, column));
        }
    }
    cells
}

/// Of each row of data, in the order of `cells_of`.
pub fn places_of(files: &[FilePlan]) -> Vec<Place> {
    let mut places = Vec::new();
    for file in files {
        places.extend(file.rows.iter().map(|row| Place { file: file.grid.file, line: row.line }));
    }
    places
}
