//! Which columns there is nothing to learn from.

use super::profile::{FEW_CATEGORIES, Profile};
use super::{Stated, names};
use crate::data::table::plan::{Category, ColumnReason, Extent, FilePlan, Values};
use crate::data::table::text::fold;

const MANY_CATEGORIES: usize = 30;
const MOST_CATEGORIES: usize = 100;
/// Where there are many categories, each needs about this many rows.
const ROWS_FOR_EACH: usize = 5;
/// With fewer rows than this, numbers may look like ids by chance.
const ENOUGH_ROWS: usize = 20;

/// Why each column is left out, unless it becomes the target.
pub fn reasons(file: &FilePlan, profiles: &[Profile], stated: &Stated) -> Vec<Option<ColumnReason>> {
    let filled: Vec<usize> = (0..profiles.len()).filter(|&index| profiles[index].present > 0).collect();
    let reason = |index: usize| {
        let position = Position {
            is_first: filled.first() == Some(&index),
            is_last: filled.last() == Some(&index),
            is_in_pair: filled.len() == 2,
        };
        let guessed = guess(file, index, &profiles[index], position);
        let is_overruled = stated.include.contains(&index) && guessed != Some(ColumnReason::Empty);
        guessed.filter(|_| !is_overruled).or(stated.ignore.contains(&index).then_some(ColumnReason::Chosen))
    };
    (0..profiles.len()).map(reason).collect()
}

/// Among the columns that are not empty.
#[derive(Clone, Copy)]
struct Position {
    is_first: bool,
    is_last: bool,
    is_in_pair: bool,
}

fn guess(file: &FilePlan, index: usize, profile: &Profile, position: Position) -> Option<ColumnReason> {
    let name = names::given(file, index);
    let has_header = file.names.is_some();
    let is_named_id = name.map_or(has_header && position.is_first, is_id_name);
    let is_sparse = 2 * profile.present < file.rows.len();
    match &profile.values {
        Values::Empty => Some(ColumnReason::Empty),
        Values::Dates => Some(ColumnReason::Date),
        Values::Times => Some(ColumnReason::Time),
        Values::Numbers { .. } | Values::Categories(_) if has_header && name.is_none() && is_sparse => {
            Some(ColumnReason::Notes)
        }
        Values::Categories(categories) => {
            let count = categories.len();
            let are_remarks =
                is_sparse && count == profile.present || are_remarks(categories, profile, file.rows.len());
            if is_named_id && 2 * count > profile.present || are_addresses(categories) {
                Some(ColumnReason::Id)
            } else if is_free_text(profile) || are_remarks {
                Some(ColumnReason::FreeText)
            } else if count > MOST_CATEGORIES
                || count > MANY_CATEGORIES && profile.present < ROWS_FOR_EACH * count
            {
                Some(ColumnReason::TooManyCategories)
            } else {
                (count == 1 && profile.present >= file.rows.len()).then_some(ColumnReason::Constant)
            }
        }
        Values::Numbers { extent, .. } => {
            let must_repeat = |extent: Extent| {
                extent.greatest < 1000.0 && 4.0 * (extent.greatest + 1.0) < file.rows.len() as f64
            };
            if !is_named_id && extent.is_some_and(must_repeat) {
                return None;
            }
            // A test file may number its rows from 1 again.
            let numbers =
                profile.numbers[..file.rows.len()].iter().copied().filter(|number| !number.is_nan());
            if numbers.clone().any(|number| number.fract() != 0.0 || number < 0.0) || is_sparse {
                return None;
            }
            let serials = Serials::new(numbers.collect());
            let is_padded = || !position.is_last && has_leading_zeros(file, index) && serials.variety() > 0.9;
            if is_named_id && serials.is_varied()
                || is_padded()
                || serials.look_like_ids(position, has_header)
            {
                Some(ColumnReason::Id)
            } else {
                // In a table of x and y, an x that counts up is the input.
                (!position.is_in_pair && serials.count_rows(position)).then_some(ColumnReason::RowNumber)
            }
        }
    }
}

/// E-mail addresses stand for people, however often they repeat.
fn are_addresses(categories: &[Category]) -> bool {
    let is_address = |category: &&Category| {
        category
            .name
            .split_once('@')
            .is_some_and(|(user, host)| !user.is_empty() && host.contains('.') && !host.contains(' '))
    };
    2 * categories.iter().filter(is_address).count() > categories.len()
}

/// Most are written once, though a few such as "none" repeat. They are sentences, or many rows have none.
fn are_remarks(categories: &[Category], profile: &Profile, rows: usize) -> bool {
    let is_sentence =
        |category: &&Category| category.name.split(' ').count() >= 4 || category.name.len() >= 27;
    let are_sentences = 2 * categories.iter().filter(is_sentence).count() > categories.len();
    let are_optional = 4 * profile.present <= 3 * rows && 3 * profile.lone_categories >= profile.present;
    profile.lone_categories >= 3
        && 2 * profile.lone_categories > categories.len()
        && (are_sentences || are_optional)
}

/// An amount is not written 00417.
fn has_leading_zeros(file: &FilePlan, index: usize) -> bool {
    let is_padded = |text: &str| {
        text.len() >= 3 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    file.rows.iter().take(ENOUGH_ROWS).filter(|row| is_padded(file.grid.cell(row, index).text)).count() >= 3
}

pub fn is_free_text(profile: &Profile) -> bool {
    let Values::Categories(categories) = &profile.values else { return false };
    let count = categories.len();
    count == profile.present && count >= 5 || count > FEW_CATEGORIES && 2 * count > profile.present
}

/// "Id" is the same in most languages. pandas calls a column that had no name "Unnamed: 0".
fn is_id_name(name: &str) -> bool {
    let folded = fold(name);
    let mut words = folded.split([' ', '_', '-', '.']);
    matches!(folded.as_str(), "#" | "№" | "unnamed: 0")
        || words.clone().next() == Some("id")
        || words.next_back() == Some("id")
        || name.ends_with("Id")
        || name.strip_suffix("ID").is_some_and(|start| start.chars().any(|letter| !letter.is_uppercase()))
}

/// A column of whole numbers, none of them negative.
struct Serials {
    numbers: Vec<f64>,
    least: f64,
    greatest: f64,
}

impl Serials {
    fn new(numbers: Vec<f64>) -> Self {
        let least = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let greatest = numbers.iter().copied().fold(0.0, f64::max);
        Self { numbers, least, greatest }
    }

    /// The share of the numbers that are not repeats.
    fn variety(&self) -> f64 {
        let mut sorted: Vec<u64> = self.numbers.iter().map(|&number| number as u64).collect();
        sorted.sort_unstable();
        sorted.dedup();
        sorted.len() as f64 / self.numbers.len() as f64
    }

    fn is_varied(&self) -> bool {
        let variety = self.variety();
        variety > 0.5 || variety * self.numbers.len() as f64 > MANY_CATEGORIES as f64
    }

    fn share(&self, wanted: impl Fn(f64) -> bool) -> f64 {
        self.numbers.iter().filter(|&&number| wanted(number)).count() as f64 / self.numbers.len() as f64
    }

    /// Long numbers of one length that do not repeat and are not round, as amounts would be.
    fn look_like_ids(&self, position: Position, has_header: bool) -> bool {
        if self.least < 1000.0 || self.numbers.len() < 6 || self.share(|number| number % 10.0 == 0.0) > 0.5 {
            return false;
        }
        let digits = |number: f64| (number as u64).ilog10() + 1;
        let length = digits(self.least);
        let is_narrow = self.greatest - self.least < 0.1 * self.least;
        let is_long_enough = match position {
            Position { is_last: true, .. } => length >= 8 && is_narrow,
            Position { is_first: true, is_in_pair: false, .. } => length >= 6 || length >= 5 && is_narrow,
            Position { .. } => {
                length >= 8 || length >= 7 && self.numbers.len() >= ENOUGH_ROWS || length >= 6 && is_narrow
            }
        };
        let leads_bare_table = !has_header
            && position.is_first
            && !position.is_in_pair
            && self.numbers.len() >= ENOUGH_ROWS
            && self.share(|number| number >= 1e5) > 0.5;
        is_long_enough && digits(self.greatest) == length && self.variety() > 0.9
            || leads_bare_table && self.is_varied()
    }

    /// Whether they count up, perhaps with rows deleted or shuffled since.
    fn count_rows(&self, position: Position) -> bool {
        let count = self.numbers.len();
        let span = self.greatest - self.least + 1.0;
        let are_years = self.least >= 1800.0 && self.greatest <= 2100.0;
        if count < 4 || span < count as f64 || span > 2.0 * count as f64 || are_years {
            return false;
        }
        let is_complete = span == count as f64;
        let starts_at_one = self.least <= 1.0;
        let rises = self.numbers.windows(2).all(|pair| pair[0] < pair[1]);
        if count >= ENOUGH_ROWS {
            (position.is_first || starts_at_one && (is_complete || rises)) && (rises || self.variety() == 1.0)
        } else {
            let has_few_gaps = count >= 10 && span <= 1.2 * count as f64;
            position.is_first
                && rises
                && (has_few_gaps || is_complete && (starts_at_one || self.least > 100.0))
        }
    }
}
