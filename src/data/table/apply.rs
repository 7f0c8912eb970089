//! Following a plan. Nothing is guessed here.

use std::collections::HashMap;

use super::grid::Cell;
use super::plan::{ColumnPlan, ColumnRole, Plan, Values, cells_of};
use super::text::{excerpt, tidy};
use super::{LeftOutColumn, TableError};
use crate::Result;
use crate::data::{Classes, Column, LeftOutRow, Source, TableFile, Task};
use crate::limits::Limit;
use crate::math::Matrix;

pub fn apply(plan: &Plan) -> Result<Source> {
    let target = &plan.columns[plan.target()];
    let target_cells = cells_of(&plan.files, plan.target());
    let kept: Vec<usize> =
        (0..target_cells.len()).filter(|&row| !target.is_missing(target_cells[row])).collect();
    let first_test_row = plan.files[0].rows.len();
    check_inputs(plan, kept.len())?;
    if kept.first().is_none_or(|&row| row >= first_test_row) {
        return Err(TableError::NoTargets { column: target.name.clone() }.into());
    }

    let numbers = read_numbers(plan, kept.len())?;
    let mut source = Source {
        columns: inputs(plan).map(source_column).collect(),
        inputs: numbers.inputs,
        target: target.name.clone(),
        classes: None,
        targets: None,
        scales_targets: true,
        held_out: (plan.files.len() > 1).then(|| kept.iter().map(|&row| row >= first_test_row).collect()),
        numbers: kept.iter().map(|row| row + 1).collect(),
        ignored: left_out_columns(plan).into_iter().map(|left_out| left_out.column).collect(),
        left_out_rows: left_out_rows(plan),
        missing: numbers.missing,
    };
    match plan.task {
        Task::Classification => {
            let cells: Vec<Cell> = kept.iter().map(|&row| target_cells[row]).collect();
            source.classes = Some(classes(target, &numbers.targets, &cells)?);
        }
        Task::Regression if target.categories().is_empty() => {
            source.targets = Some(Matrix::from_values(1, numbers.targets));
        }
        Task::Regression => return Err(TableError::TextTarget { column: target.name.clone() }.into()),
    }
    Ok(source)
}

fn inputs<'a>(plan: &'a Plan) -> impl Iterator<Item = &'a ColumnPlan> {
    plan.columns.iter().filter(|column| column.role == ColumnRole::Input)
}

fn check_inputs(plan: &Plan, rows: usize) -> Result<()> {
    let encoded: usize = inputs(plan).map(|column| column.categories().len().max(1)).sum();
    if encoded == 0 {
        let target = plan.columns[plan.target()].name.clone();
        return Err(TableError::NoInputs { target, left_out: left_out_columns(plan) }.into());
    }
    Limit::Inputs.check(TableFile::Table.key(), encoded as f64)?;
    Limit::Cells.check(TableFile::Table.key(), encoded as f64 * rows as f64)
}

/// Of the rows that have a target. A category is its place in its column's list.
struct Numbers {
    inputs: Matrix,
    targets: Vec<f64>,
    /// In every row and column, used or not.
    missing: usize,
}

fn read_numbers(plan: &Plan, kept_rows: usize) -> Result<Numbers> {
    let target = plan.target();
    let width = inputs(plan).count();
    let places: Vec<_> = plan.columns.iter().map(places_by_spelling).collect();
    let mut inputs = Vec::with_capacity(kept_rows * width);
    let mut targets = Vec::with_capacity(kept_rows);
    let mut missing = 0;
    for file in &plan.files {
        for row in &file.rows {
            let has_target = !plan.columns[target].is_missing(file.grid.cell(row, target));
            for (index, column) in plan.columns.iter().enumerate() {
                let cell = file.grid.cell(row, index);
                let is_missing = column.is_missing(cell);
                missing += usize::from(is_missing);
                let values = match column.role {
                    ColumnRole::Input if has_target => &mut inputs,
                    ColumnRole::Target if has_target => &mut targets,
                    ColumnRole::Input | ColumnRole::Target | ColumnRole::LeftOut { .. } => continue,
                };
                let value = match &column.values {
                    _ if is_missing => Some(f64::NAN),
                    Values::Numbers { style, .. } => style.read(cell),
                    Values::Categories(_) => places[index].get(cell.text).copied(),
                    Values::Dates | Values::Times | Values::Empty => None,
                };
                values.push(value.ok_or_else(|| TableError::BadCell {
                    file: file.grid.file,
                    line: row.line,
                    column: column.name.clone(),
                    got: excerpt(cell.text),
                })?);
            }
        }
    }
    Ok(Numbers { inputs: Matrix::from_values(width, inputs), targets, missing })
}

fn places_by_spelling(column: &ColumnPlan) -> HashMap<&str, f64> {
    let mut places = HashMap::new();
    for (place, category) in column.categories().iter().enumerate().filter(|_| column.role.reason().is_none())
    {
        places.extend(category.spellings.iter().map(|spelling| (spelling.as_str(), place as f64)));
    }
    places
}

fn source_column(column: &ColumnPlan) -> Column {
    let categories = column.categories().iter().map(|category| category.name.clone()).collect();
    Column { name: column.name.clone(), categories, ..Column::default() }
}

fn left_out_columns(plan: &Plan) -> Vec<LeftOutColumn> {
    let left_out = |column: &ColumnPlan| {
        Some(LeftOutColumn { reason: column.role.reason()?, column: column.name.clone() })
    };
    plan.columns.iter().filter_map(left_out).collect()
}

fn left_out_rows(plan: &Plan) -> Vec<LeftOutRow> {
    let mut rows = Vec::new();
    for file in &plan.files {
        for skipped in plan.left_out(file) {
            rows.push(LeftOutRow { file: file.grid.file, line: skipped.row.line, reason: skipped.reason });
        }
    }
    rows
}

/// `cells` are those that `values` were read from.
fn classes(target: &ColumnPlan, values: &[f64], cells: &[Cell]) -> Result<Classes> {
    let most = Limit::Classes.most();
    let unfit = || TableError::UnfitClasses { column: target.name.clone(), most }.into();
    let mut levels: Vec<f64> = Vec::new();
    let mut names = Vec::new();
    for (&value, cell) in values.iter().zip(cells) {
        let place = levels.partition_point(|&level| level < value);
        if levels.get(place) == Some(&value) {
            continue;
        }
        if levels.len() == most as usize {
            return Err(unfit());
        }
        let category = target.categories().get(value as usize);
        levels.insert(place, value);
        names.insert(
            place,
            category.map_or_else(|| number_name(cell.text, value), |category| category.name.clone()),
        );
    }
    if levels.len() < 2 {
        return Err(unfit());
    }
    let labels = values.iter().map(|&value| levels.partition_point(|&level| level < value)).collect();
    Ok(Classes { names, labels })
}

/// As it is written, without idle zeros.
fn number_name(text: &str, value: f64) -> String {
    let are_idle = |decimals: &str| value.abs() < 1000.0 && decimals.bytes().all(|byte| byte == b'0');
    tidy(
        text.rsplit_once(['.', ','])
            .filter(|(_, decimals)| are_idle(decimals))
            .map_or(text, |(whole, _)| whole),
    )
}
