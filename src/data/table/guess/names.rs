//! The columns' names, from a header of one row or of several.

use std::collections::HashSet;

use super::content::Sample;
use crate::data::source::unnamed;
use crate::data::table::FileOptions;
use crate::data::table::grid::Row;
use crate::data::table::plan::FilePlan;
use crate::data::table::text::tidy;

/// A row's cells as one name for each column, if they can be matched up.
///
/// R leaves out the name of its row names, NumPy puts # first, and any row may end in a separator.
pub fn aligned(row: &Row, sample: &Sample) -> Option<Vec<String>> {
    let grid = sample.grid;
    let width = sample.width;
    let mut names: Vec<String> = grid.texts(row).take(2 * width).map(tidy).collect();
    if names.len() == width + 1 && names[0] == "#" {
        names.remove(0);
    }
    while names.len() > width && names.pop_if(|name| name.is_empty()).is_some() {}
    if names.len() + 1 == width && names.len() > 1 {
        let below = || sample.rows.iter().filter(|other| other.line > row.line);
        let mut row_names = HashSet::new();
        if below().all(|other| grid.cell(other, width - 1).text.is_empty()) {
            names.push(String::new());
        } else if below().all(|other| row_names.insert(grid.cell(other, 0).text)) {
            names.insert(0, String::new());
        }
    }
    if let Some(name) = names.first_mut().filter(|name| name.starts_with("# ")) {
        name.drain(..2);
    }
    (names.len() == width).then_some(names)
}

/// The names are in the first of the fullest rows. The other rows are units, or the names of groups.
pub fn choose(plan: &mut FilePlan, sample: &Sample, options: &FileOptions) {
    let padded = |row: &Row| (0..plan.width).map(|column| tidy(plan.grid.cell(row, column).text)).collect();
    let rows: Vec<Vec<String>> =
        plan.header.iter().map(|row| aligned(row, sample).unwrap_or_else(|| padded(row))).collect();
    let different =
        |&place: &usize| rows[place].iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len();
    let Some(fullest) = (0..rows.len()).rev().max_by_key(different) else { return };
    if options.names_row.is_some() {
        plan.names_line = options.names_row;
        plan.names = rows.into_iter().next();
        return;
    }
    let fills_gaps = |below: &Vec<String>| {
        rows[fullest].iter().zip(below).skip(1).any(|(own, other)| own.is_empty() && !other.is_empty())
    };
    let lowest = fullest + usize::from(rows.get(fullest + 1).is_some_and(fills_gaps));
    let mut names = rows[lowest].clone();
    for above in rows[..lowest].iter().rev() {
        names = under_groups(&names, above);
    }
    plan.names_line = Some(plan.header[lowest].line);
    plan.names = Some(names);
}

/// A gap takes the name above it. A name that several columns have is told apart by its group's.
fn under_groups(names: &[String], groups: &[String]) -> Vec<String> {
    let mut group = "";
    let mut joined = Vec::new();
    for (name, above) in names.iter().zip(groups) {
        if !above.is_empty() {
            group = above;
        }
        joined.push(if name.is_empty() {
            above.clone()
        } else if names.iter().filter(|&other| other == name).count() > 1 {
            tidy(&format!("{group} {name}"))
        } else {
            name.clone()
        });
    }
    joined
}

/// A different name for every column, so that options and questions can go by name.
pub fn unique(file: &FilePlan) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for column in 0..file.width {
        let mut name = given(file, column).map_or_else(|| unnamed(column), String::from);
        while !taken.insert(name.clone()) {
            name = format!("{name} ({})", column + 1);
        }
        names.push(name);
    }
    names
}

pub fn given<'a>(file: &'a FilePlan, column: usize) -> Option<&'a str> {
    Some(file.names.as_ref()?[column].as_str()).filter(|name| !name.is_empty())
}
