//! Which column is to be predicted, and whether its values are classes.

use super::profile::Profile;
use super::{Stated, names};
use crate::data::Task;
use crate::data::table::arff::Declared;
use crate::data::table::plan::{ColumnReason, FilePlan, Place, Values};
use crate::data::table::text::fold;
use crate::data::table::{Doubt, TableAnswer, TableChoice, TableQuestion};
use crate::limits::Limit;

/// The likeliest first.
const TARGET_NAMES: [&str; 10] =
    ["target", "label", "标签", "目标", "outcome", "survived", "diagnosis", "class", "species", "y"];
const CLASS_NAMES: [&str; 4] = ["label", "标签", "class", "species"];
/// Whole numbers that repeat are classes if there are no more of them than this.
const FEW_CLASSES: usize = 7;
/// Or than this, if they count from 0 or 1.
const DIGITS: usize = 10;
/// More classes than that need this many rows each.
const ROWS_FOR_EACH: usize = 5;

pub struct Target {
    pub index: usize,
    pub question: Option<TableQuestion>,
}

/// A column named like a target, or else the last that can be one.
pub fn choose(
    file: &FilePlan,
    names: &[String],
    profiles: &[Profile],
    reasons: &[Option<ColumnReason>],
    stated: &Stated,
) -> Target {
    let sure = |index: usize| Target { index, question: None };
    if let Some(index) = stated.target {
        return sure(index);
    }
    let can_be =
        |&index: &usize| !stated.ignore.contains(&index) && can_be_target(&profiles[index], reasons[index]);
    let candidates: Vec<usize> = (0..profiles.len()).filter(can_be).collect();
    if let Some(index) = named(names, &candidates) {
        return sure(index);
    }
    let last_where = |wanted: &dyn Fn(usize) -> bool| (0..profiles.len()).rfind(|&index| wanted(index));
    let last_used = last_where(&|index| reasons[index].is_none());
    let Some(&last) = candidates.last() else {
        return sure(last_used.or(last_where(&|index| profiles[index].present > 0)).unwrap_or(0));
    };
    // Images are saved with no header and the label first, and the last pixel is blank in all of them.
    if file.names.is_none()
        && last_used > Some(last)
        && candidates[0] == 0
        && task(file, 0, &profiles[0]) == Task::Classification
    {
        return sure(0);
    }
    let is_sparse = |index: usize| 2 * profiles[index].present < file.rows.len();
    match candidates.iter().rfind(|&&index| !is_sparse(index)) {
        Some(&full) if full != last && candidates.len() > 2 => {
            let choice = |index: usize| {
                TableChoice::new(
                    TableAnswer::Target { column: names[index].clone() },
                    &["target"],
                    names[index].as_str().into(),
                )
            };
            let place = Place { file: file.grid.file, line: file.rows[0].line };
            let question = TableQuestion::new(
                Doubt::SparseTarget,
                place,
                &names[last],
                "",
                [choice(full), choice(last)],
            );
            Target { index: full, question: Some(question) }
        }
        Some(_) | None => sure(last),
    }
}

fn can_be_target(profile: &Profile, reason: Option<ColumnReason>) -> bool {
    match &profile.values {
        Values::Numbers { extent, .. } => {
            reason.is_none() && extent.is_some_and(|extent| extent.least < extent.greatest)
        }
        Values::Categories(categories) => {
            let count = categories.len();
            let has_rows_enough = reason == Some(ColumnReason::TooManyCategories)
                && profile.present >= 2 * ROWS_FOR_EACH * count;
            (reason.is_none() || has_rows_enough) && (2..=Limit::Classes.most() as usize).contains(&count)
        }
        Values::Dates | Values::Times | Values::Empty => false,
    }
}

fn named(names: &[String], candidates: &[usize]) -> Option<usize> {
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    // Beside x, y is a coordinate. It is the target only where it leads x1, x2 and so on.
    let is_coordinate = |index: usize| {
        folded[index] == "y" && (index != candidates[0] || folded.iter().any(|name| name == "x"))
    };
    let called = |name: &&str| {
        candidates.iter().copied().find(|&index| folded[index] == *name && !is_coordinate(index))
    };
    TARGET_NAMES.iter().find_map(called)
}

pub fn task(file: &FilePlan, index: usize, profile: &Profile) -> Task {
    let is_declared_numeric =
        file.grid.attributes().is_some_and(|all| all[index].declared == Declared::Numeric);
    let is_named_class =
        names::given(file, index).is_some_and(|name| CLASS_NAMES.contains(&fold(name).as_str()));
    let has_classes = match profile.values {
        Values::Numbers { .. } => !is_declared_numeric && are_classes(profile, is_named_class),
        Values::Categories(_) | Values::Dates | Values::Times | Values::Empty => true,
    };
    if has_classes { Task::Classification } else { Task::Regression }
}

struct Level {
    value: f64,
    count: usize,
}

/// Many whole numbers are marks or counts, unless each is about as common as the next, as classes are made.
fn are_classes(profile: &Profile, is_named_class: bool) -> bool {
    let Some(levels) = levels(&profile.numbers) else { return false };
    let repeat = 2 * levels.len() <= profile.present;
    if let [low, high] = &levels[..] {
        return repeat || low.value == 0.0 && high.value == 1.0;
    }
    let rarest = levels.iter().map(|level| level.count).min().unwrap_or(0);
    let commonest = levels.iter().map(|level| level.count).max().unwrap_or(0);
    let are_numbered =
        levels.last().is_some_and(|last| last.value <= levels.len() as f64) && levels[0].value >= 0.0;
    let are_few = levels.len() <= FEW_CLASSES || are_numbered && levels.len() <= DIGITS;
    let are_balanced = are_numbered && rarest >= ROWS_FOR_EACH && 4 * commonest <= 5 * rarest;
    levels.iter().all(|level| level.value.fract() == 0.0)
        && repeat
        && (are_few || is_named_class || are_balanced)
}

/// In rising order, or None if there are more than there may be classes.
fn levels(numbers: &[f64]) -> Option<Vec<Level>> {
    let mut levels: Vec<Level> = Vec::new();
    for &value in numbers.iter().filter(|number| !number.is_nan()) {
        let place = levels.partition_point(|level| level.value < value);
        match levels.get_mut(place).filter(|level| level.value == value) {
            Some(level) => level.count += 1,
            None => levels.insert(place, Level { value, count: 1 }),
        }
        if levels.len() > Limit::Classes.most() as usize {
            return None;
        }
    }
    Some(levels)
}
