//! A plan as the page shows it. It holds cells of columns that are left out, so it is never saved or shared.

use serde::Serialize;

use super::grid::{Origin, Row};
use super::plan::{ColumnPlan, ColumnRole, Extent, FilePlan, Plan, Values};
use super::text::excerpt;
use super::{Decimal, Percent, Separator, Table, TableContents};
use crate::Error;
use crate::data::{RowReason, TableFile, Task};

/// At each end of a file.
const SHOWN_ROWS: usize = 5;
const SHOWN_CATEGORIES: usize = 100;
/// Of the rows that are left out of one file. Later rows have only their line and reason.
const SHOWN_CELLS: usize = 20_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Reading {
    /// The table, then perhaps the test file.
    pub files: Vec<FileReading>,
    pub columns: Vec<ColumnReading>,
    pub target: usize,
    pub task: Task,
    /// The first open question, or else why the table cannot be used with these options.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Problem | TableError | null"))]
    pub problem: Option<Box<Error>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct FileReading {
    pub file: TableFile,
    /// Empty unless it is a workbook.
    pub sheets: Vec<String>,
    pub sheet: Option<usize>,
    pub separator: Option<Separator>,
    pub header: Vec<ShownRow>,
    pub names_row: Option<usize>,
    /// How many rows are used.
    pub rows: usize,
    pub first_rows: Vec<ShownRow>,
    /// None of them is among the first rows.
    pub last_rows: Vec<ShownRow>,
    pub left_out: Vec<LeftOutReading>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ShownRow {
    pub line: usize,
    pub cells: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOutReading {
    pub line: usize,
    pub reason: RowReason,
    pub cells: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ColumnReading {
    pub name: String,
    pub role: ColumnRole,
    pub holds: Holds,
    /// How many cells are missing.
    pub missing: usize,
    /// What was taken for a missing value, besides an empty cell.
    pub missing_marks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Holds {
    Numbers {
        range: Option<Extent>,
        decimal: Decimal,
        percent: Percent,
        unit: Option<String>,
    },
    /// `names` are the first of them. `merged` says that some have more than one spelling.
    Categories {
        count: usize,
        names: Vec<String>,
        merged: bool,
    },
    Dates,
    Times,
    Nothing,
}

impl Reading {
    pub(super) fn new(plan: &Plan, present: &[usize], table: &Table, problem: Option<Box<Error>>) -> Self {
        let contents = [&table.table].into_iter().chain(&table.test);
        Self {
            files: plan
                .files
                .iter()
                .zip(contents)
                .map(|(file, contents)| read_file(plan, file, contents))
                .collect(),
            columns: (0..plan.columns.len()).map(|index| read_column(plan, index, present[index])).collect(),
            target: plan.target(),
            task: plan.task,
            problem,
        }
    }
}

fn read_file(plan: &Plan, file: &FilePlan, contents: &TableContents) -> FileReading {
    let target = plan.target();
    let has_target = |row: &&Row| !plan.columns[target].is_missing(file.grid.cell(row, target));
    let used: Vec<&Row> = file.rows.iter().filter(has_target).collect();
    let (first, rest) = used.split_at(used.len().min(SHOWN_ROWS));
    let last = &rest[rest.len().saturating_sub(SHOWN_ROWS)..];
    let shown = |row: &Row| ShownRow {
        line: row.line,
        cells: (0..file.width).map(|column| excerpt(file.grid.cell(row, column).text)).collect(),
    };
    FileReading {
        file: file.grid.file,
        sheets: match contents {
            TableContents::Workbook(workbook) => workbook.names(),
            TableContents::Text(_) => Vec::new(),
        },
        sheet: match file.grid.origin {
            Origin::Sheet { index } => Some(index),
            Origin::Delimited(_) | Origin::Arff(_) => None,
        },
        separator: file.grid.separator(),
        header: file.header.iter().map(shown).collect(),
        names_row: file.names_line,
        rows: used.len(),
        first_rows: first.iter().copied().map(shown).collect(),
        last_rows: last.iter().copied().map(shown).collect(),
        left_out: read_left_out(plan, file),
    }
}

fn read_left_out(plan: &Plan, file: &FilePlan) -> Vec<LeftOutReading> {
    let mut room = SHOWN_CELLS;
    let mut rows = Vec::new();
    for skipped in plan.left_out(file) {
        let cells: Vec<String> = file.grid.texts(&skipped.row).take(room).map(excerpt).collect();
        room -= cells.len();
        rows.push(LeftOutReading { line: skipped.row.line, reason: skipped.reason, cells });
    }
    rows
}

fn read_column(plan: &Plan, index: usize, present: usize) -> ColumnReading {
    let column = &plan.columns[index];
    ColumnReading {
        name: column.name.clone(),
        role: column.role,
        holds: holds(column),
        missing: plan.files.iter().map(|file| file.rows.len()).sum::<usize>() - present,
        missing_marks: column.missing.clone(),
    }
}

fn holds(column: &ColumnPlan) -> Holds {
    match &column.values {
        Values::Numbers { style, extent } => Holds::Numbers {
            range: *extent,
            decimal: style.decimal,
            percent: style.percent,
            unit: style.unit.as_deref().map(excerpt),
        },
        Values::Categories(categories) => Holds::Categories {
            count: categories.len(),
            names: categories.iter().take(SHOWN_CATEGORIES).map(|category| excerpt(&category.name)).collect(),
            merged: categories.iter().any(|category| category.spellings.len() > 1),
        },
        Values::Dates => Holds::Dates,
        Values::Times => Holds::Times,
        Values::Empty => Holds::Nothing,
    }
}
