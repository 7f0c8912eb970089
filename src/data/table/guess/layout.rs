//! Where the table is in one file: its width, its header and its rows.

use std::collections::HashSet;

use super::content::Sample;
use super::{body, header, names};
use crate::Result;
use crate::data::RowReason;
use crate::data::table::grid::{Grid, Row, commonest_width};
use crate::data::table::plan::{FilePlan, Skipped};
use crate::data::table::text::tidy;
use crate::data::table::{FileOptions, TableError};
use crate::limits::Limit;

/// Summary rows are still among its rows.
pub fn guess<'a>(
    grid: &'a Grid,
    options: &FileOptions,
    problems: &mut Vec<TableError>,
) -> Result<FilePlan<'a>> {
    let file = grid.file;
    let unwanted: HashSet<usize> = options.skip_rows.iter().copied().collect();
    let (chosen, rows): (Vec<Row>, Vec<Row>) = grid.rows.iter().partition(|row| unwanted.contains(&row.line));
    let width = grid.attributes().map_or_else(|| commonest_width(rows.iter()), <[_]>::len);
    // One more may be a separator at the end of each line.
    Limit::Columns.check(file.key(), width.saturating_sub(1) as f64)?;
    let skipped = chosen.into_iter().map(|row| Skipped { row, reason: RowReason::Chosen }).collect();
    let mut plan = FilePlan { grid, width, header: Vec::new(), names: None, names_line: None, rows, skipped };

    if let Some(attributes) = grid.attributes() {
        plan.names = Some(attributes.iter().map(|attribute| tidy(&attribute.name)).collect());
    } else {
        let sample = Sample::new(grid, &plan.rows, width);
        problems.extend(header::take(&mut plan, &sample, options)?);
        names::choose(&mut plan, &sample, options);
        body::leave_out_notes(&mut plan, &sample, options);
        problems.extend(body::swallowed_rows(&plan));
    }
    problems.extend(body::leave_out_ragged(&mut plan, options));
    trim_width(&mut plan);
    Limit::Columns.check(file.key(), plan.width as f64)?;
    Limit::Rows.check(file.key(), plan.rows.len().saturating_sub(super::summary::LAST_ROWS) as f64)?;
    if plan.rows.is_empty() || plan.width < 2 {
        return Err(problems.pop().unwrap_or(TableError::NoTable { file }).into());
    }
    Ok(plan)
}

/// Separators at the ends of the lines make no column.
fn trim_width(plan: &mut FilePlan) {
    let is_real = |&column: &usize| {
        plan.names.as_ref().is_some_and(|names| !names[column].is_empty())
            || plan.rows.iter().any(|row| !plan.grid.cell(row, column).text.is_empty())
    };
    plan.width = (0..plan.width).rfind(is_real).map_or(0, |last| last + 1);
}
