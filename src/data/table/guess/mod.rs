//! From cells to a plan, by their structure and not by the meaning of their words.

mod body;
mod categories;
mod content;
mod decimal;
mod header;
mod label;
mod layout;
mod names;
mod numbers;
mod profile;
mod role;
mod separator;
mod statistics;
mod summary;
mod target;

pub use separator::separator;

use std::collections::HashSet;

use super::grid::Grid;
use super::plan::{ColumnPlan, ColumnReason, ColumnRole, FilePlan, Plan, Values, cells_of, places_of};
use super::text::fold;
use super::{ColumnOptions, NameOrIndex, Table, TableError};
use crate::data::TableFile;
use crate::limits::Limit;
use crate::{Error, Result};
use decimal::FileMarks;
use profile::{Column, Profile};

/// As many names as an error lists.
const LISTED_NAMES: usize = 40;

pub struct Guessed<'a> {
    pub plan: Plan<'a>,
    /// How many rows of data have a value in each column.
    pub present: Vec<usize>,
    /// The first thing that must be settled before the plan is applied.
    pub problem: Option<Box<Error>>,
}

pub fn guess<'a>(grids: &'a [Grid], table: &Table) -> Result<Guessed<'a>> {
    let mut problems = Vec::new();
    let mut files = Vec::new();
    for grid in grids {
        files.push(layout::guess(grid, table.options_of(grid.file), &mut problems)?);
    }
    check_alike(&files)?;
    let names = names::unique(&files[0]);
    let stated = Stated::new(table, &names)?;
    for file in &mut files {
        let marks = FileMarks::new(file, table.decimal);
        let options = table.options_of(file.grid.file);
        problems.extend(summary::leave_out(file, &names, options, &stated.columns, &marks).map(Into::into));
    }
    Limit::Rows.check(TableFile::Table.key(), files.iter().map(|file| file.rows.len() as f64).sum())?;

    let mut profiles = profiles(&files, &names, &stated, table);
    let reasons = role::reasons(&files[0], &profiles, &stated);
    let target = target::choose(&files[0], &names, &profiles, &reasons, &stated);
    let task = table.task.unwrap_or_else(|| target::task(&files[0], target.index, &profiles[target.index]));
    problems.extend(target.question.map(Into::into));
    if table.task.is_none() && role::is_free_text(&profiles[target.index]) {
        problems.push(TableError::UnfitClasses {
            column: names[target.index].clone(),
            most: Limit::Classes.most(),
        });
    }
    problems.extend(profiles[target.index].question_as_target.take().map(Into::into));

    let present = profiles.iter().map(|profile| profile.present).collect();
    let mut columns = Vec::new();
    for (index, (profile, name)) in profiles.into_iter().zip(names).enumerate() {
        let role = match reasons[index] {
            _ if index == target.index => ColumnRole::Target,
            Some(reason) => ColumnRole::LeftOut { reason },
            None => ColumnRole::Input,
        };
        // A column of formulas looks empty, but the user sees values in it and expects it to be used.
        let only_looks_empty = role.reason() == Some(ColumnReason::Empty) && !stated.ignore.contains(&index);
        problems.extend(profile.problem.filter(|_| role.reason().is_none() || only_looks_empty));
        columns.push(ColumnPlan { name, role, values: profile.values, missing: profile.missing });
    }
    let mut plan = Plan { files, columns, task };
    drop_idle_categories(&mut plan);
    Ok(Guessed { plan, present, problem: problems.into_iter().next().map(Into::into) })
}

/// The options that are about columns, with each column found.
pub struct Stated {
    target: Option<usize>,
    ignore: Vec<usize>,
    include: Vec<usize>,
    /// For every column.
    columns: Vec<ColumnOptions>,
}

impl Stated {
    fn new(table: &Table, names: &[String]) -> Result<Self> {
        let find = |key: &str, column: &NameOrIndex| -> Result<usize> {
            Ok(column.place_in(names).ok_or_else(|| TableError::NoSuchColumn {
                key: key.into(),
                got: column.written(),
                known: names.iter().take(LISTED_NAMES).cloned().collect(),
            })?)
        };
        let find_all = |key: &str, list: &Option<Vec<NameOrIndex>>| -> Result<Vec<usize>> {
            list.iter().flatten().map(|column| find(key, column)).collect()
        };
        let mut columns = vec![ColumnOptions::default(); names.len()];
        for (name, options) in &table.columns {
            columns[find("data.columns", &NameOrIndex::Name(name.clone()))?] = options.clone();
        }
        Ok(Self {
            target: table.target.as_ref().map(|target| find("data.target", target)).transpose()?,
            ignore: find_all("data.ignore", &table.ignore)?,
            include: find_all("data.include", &table.include)?,
            columns,
        })
    }

    fn is_wanted(&self, column: usize) -> bool {
        self.target == Some(column) || self.include.contains(&column)
    }
}

fn check_alike(files: &[FilePlan]) -> Result<()> {
    let [main, test] = files else { return Ok(()) };
    let names = main.names.iter().flatten().zip(test.names.iter().flatten());
    let has_same_names = names.into_iter().all(|(own, other)| fold(own) == fold(other));
    if main.width == test.width && has_same_names { Ok(()) } else { Err(TableError::UnlikeFiles.into()) }
}

fn profiles(files: &[FilePlan], names: &[String], stated: &Stated, table: &Table) -> Vec<Profile> {
    let places = places_of(files);
    let marks = FileMarks::new(&files[0], table.decimal);
    let attributes = files[0].grid.attributes();
    let profile = |index: usize| {
        Profile::new(&Column {
            name: &names[index],
            cells: cells_of(files, index),
            places: &places,
            options: &stated.columns[index],
            declared: attributes.map(|attributes| &attributes[index].declared),
            is_wanted: stated.is_wanted(index),
            marks: &marks,
            table,
        })
    };
    (0..names.len()).map(profile).collect()
}

/// A category that only rows with no target have would be an input that is never 1.
fn drop_idle_categories(plan: &mut Plan) {
    let target = plan.target();
    let target_cells = cells_of(&plan.files, target);
    let has_target: Vec<bool> =
        target_cells.iter().map(|&cell| !plan.columns[target].is_missing(cell)).collect();
    if !has_target.contains(&false) {
        return;
    }
    for (index, column) in
        plan.columns.iter_mut().enumerate().filter(|(_, column)| column.role == ColumnRole::Input)
    {
        if let Values::Categories(categories) = &mut column.values {
            let cells = cells_of(&plan.files, index).into_iter().zip(&has_target);
            let used: HashSet<&str> =
                cells.filter(|&(_, &is_used)| is_used).map(|(cell, _)| cell.text).collect();
            categories.retain(|category| {
                category.spellings.iter().any(|spelling| used.contains(spelling.as_str()))
            });
        }
    }
}
