//! What one column holds: numbers, categories or dates.

use std::collections::{BTreeSet, HashSet};

use super::categories;
use super::decimal::{FileMarks, Marks, Verdict};
use crate::data::table::arff::Declared;
use crate::data::table::dates::{is_compact_date, is_date, is_day_and_month, is_time, month_word};
use crate::data::table::grid::{Cell, CellKind};
use crate::data::table::numerals::{NumberStyle, is_number, is_percentage, unit_of};
use crate::data::table::plain::Plain;
use crate::data::table::plan::{Extent, Place, Values, is_missing};
use crate::data::table::text::is_missing_among_numbers;
use crate::data::table::{
    ColumnOptions, ColumnType, Decimal, Doubt, NameOrIndex, Percent, Table, TableAnswer, TableChoice,
    TableError, TableQuestion,
};

/// Numerals with no more different values than this may be categories, such as 1, 2, 3+.
pub const FEW_CATEGORIES: usize = 10;
const SAMPLE_CELLS: usize = 200;

/// One column of the rows of data, and what is known of it beforehand.
pub struct Column<'a> {
    pub name: &'a str,
    pub cells: Vec<Cell<'a>>,
    pub places: &'a [Place],
    pub options: &'a ColumnOptions,
    pub declared: Option<&'a Declared>,
    /// The user has asked for it, so it is read even if it holds dates.
    pub is_wanted: bool,
    pub marks: &'a FileMarks,
    pub table: &'a Table,
}

pub struct Profile {
    pub values: Values,
    pub missing: Vec<String>,
    /// How many rows have a value.
    pub present: usize,
    /// How many categories only one row has.
    pub lone_categories: usize,
    /// In a column of numbers, each row's, or NaN.
    pub numbers: Vec<f64>,
    /// What must be settled if the column is used.
    pub problem: Option<TableError>,
    /// What matters only in the target, where a missing value loses the row.
    pub question_as_target: Option<TableQuestion>,
}

/// The cells of a column, sorted out as if it held numbers.
struct Numerals<'a> {
    marks: Marks,
    unit: Option<&'a str>,
    missing: Vec<String>,
    /// The rows that hold neither a number nor a mark for a missing one.
    words: Vec<usize>,
    /// For each row, so that most cells are read only once.
    plain: Vec<Option<Plain>>,
    percentages: usize,
}

impl Profile {
    pub fn new(column: &Column) -> Self {
        let mut profile = match (column.options.column_type, column.declared) {
            (Some(ColumnType::Categories), _) | (None, Some(Declared::Nominal(_) | Declared::Text)) => {
                categories::profile(column)
            }
            (Some(ColumnType::Numbers), _) | (None, Some(Declared::Numeric)) => {
                numbers(column, Numerals::new(column))
            }
            (None, Some(Declared::Date)) if column.is_wanted => categories::profile(column),
            (None, Some(Declared::Date)) => unread(column, Values::Dates),
            (None, None) => guess(column),
        };
        let formulas: Vec<usize> =
            (0..column.cells.len()).filter(|&row| column.cells[row].kind == CellKind::Formula).collect();
        let are_formulas = 2 * formulas.len() > profile.present;
        if profile.present == 0 || are_formulas {
            profile.values = Values::Empty;
        }
        profile.problem = uncalculated(column, &formulas, are_formulas).or(profile.problem);
        profile
    }

    pub fn of(values: Values, missing: Vec<String>, present: usize) -> Self {
        Self {
            values,
            missing,
            present,
            lone_categories: 0,
            numbers: Vec::new(),
            problem: None,
            question_as_target: None,
        }
    }
}

impl Column<'_> {
    pub fn ask(&self, doubt: Doubt, row: usize, choices: [TableChoice; 2]) -> TableQuestion {
        TableQuestion::new(doubt, self.places[row], self.name, self.cells[row].text, choices)
    }

    pub fn choice(&self, answer: TableAnswer, key: &str, value: impl Into<serde_json::Value>) -> TableChoice {
        TableChoice::of_column(answer, self.name, key, value.into())
    }

    /// In sorted order.
    pub fn stated_missing(&self) -> Option<Vec<String>> {
        let marks: BTreeSet<&str> = self.options.missing.as_ref()?.iter().map(|mark| mark.trim()).collect();
        Some(marks.into_iter().map(String::from).collect())
    }

    /// Spread over the whole column.
    fn sample(&self) -> Vec<Cell<'_>> {
        let stated = self.stated_missing().unwrap_or_default();
        let cells = self.cells.iter().copied().step_by(self.cells.len() / SAMPLE_CELLS + 1);
        cells.filter(|&cell| !is_missing(cell, &stated) && !is_missing_among_numbers(cell.text)).collect()
    }

    fn has_few_values(&self) -> bool {
        let mut seen = HashSet::new();
        self.cells.iter().all(|cell| !seen.insert(cell.text) || seen.len() <= FEW_CATEGORIES)
    }
}

impl<'a> Numerals<'a> {
    fn new(column: &'a Column) -> Self {
        let stated = column.stated_missing();
        let mut numerals = Self {
            marks: Marks::default(),
            unit: unit(column),
            missing: Vec::new(),
            words: Vec::new(),
            plain: vec![None; column.cells.len()],
            percentages: 0,
        };
        let stated_marks = stated.as_deref().unwrap_or_default();
        let mut missing = BTreeSet::new();
        for (row, &cell) in column.cells.iter().enumerate() {
            if is_missing(cell, stated_marks) {
                continue;
            }
            if let (Some(plain), CellKind::Text) = (Plain::new(cell.text), cell.kind) {
                numerals.marks.add_numeral(row, cell.text, plain.shows());
                numerals.percentages += usize::from(plain.is_percentage);
                numerals.plain[row] = Some(plain);
                continue;
            }
            if numerals.marks.add(row, cell, numerals.unit) {
                numerals.percentages += usize::from(is_percentage(cell.text));
                continue;
            }
            if stated.is_none() && is_missing_among_numbers(cell.text) {
                missing.insert(cell.text);
            } else {
                numerals.words.push(row);
            }
        }
        numerals.missing = stated.unwrap_or_else(|| missing.into_iter().map(String::from).collect());
        numerals
    }
}

fn guess(column: &Column) -> Profile {
    if let Some(values) = dates_or_times(&column.sample()).filter(|_| !column.is_wanted) {
        return unread(column, values);
    }
    let numerals = Numerals::new(column);
    if holds_numbers(column, &numerals) { numbers(column, numerals) } else { categories::profile(column) }
}

fn dates_or_times(cells: &[Cell]) -> Option<Values> {
    let mostly = |kind: CellKind, has_shape: fn(&str) -> bool| {
        let is_one = |cell: &&Cell| cell.kind == kind || cell.kind == CellKind::Text && has_shape(cell.text);
        5 * cells.iter().filter(is_one).count() > 3 * cells.len()
    };
    let is_dated = |text: &str| is_date(text) && !is_number(text);
    let months = cells.iter().map(|cell| month_word(cell.text)).collect::<Option<HashSet<_>>>();
    let are_months = months.is_some_and(|months| (3..=12).contains(&months.len()));
    let are_compact = cells.len() >= 3 && cells.iter().all(|cell| is_compact_date(cell.text));
    // A mark of 10/12 is never written 05/12.
    let lack_years = cells.iter().all(|cell| is_day_and_month(cell.text))
        && cells
            .iter()
            .any(|cell| cell.text.starts_with('0') || cell.text.contains("/0") || cell.text.ends_with('.'));
    if mostly(CellKind::Date, is_dated) || lack_years || are_months || are_compact {
        Some(Values::Dates)
    } else {
        mostly(CellKind::Time, is_time).then_some(Values::Times)
    }
}

/// One that most cells share. With few values, `1st class` and `2nd class` or `3B` and `4B` are categories.
fn unit<'a>(column: &'a Column) -> Option<&'a str> {
    let sample = column.sample();
    let unit = unit_of(sample.iter().find(|cell| cell.kind == CellKind::Text)?.text)?;
    let is_shared =
        5 * sample.iter().filter(|cell| unit_of(cell.text) == Some(unit)).count() >= 4 * sample.len();
    let are_measures = column.options.column_type == Some(ColumnType::Numbers)
        || sample.iter().any(|cell| cell.text.replace(unit, "").contains(['.', ',']))
        || !column.has_few_values();
    (is_shared && are_measures).then_some(unit)
}

fn holds_numbers(column: &Column, numerals: &Numerals) -> bool {
    let numbers = numerals.marks.numbers;
    if numbers == 0 {
        return false;
    }
    let is_stated = column.options.decimal.is_some() || column.options.percent.is_some();
    if numerals.words.is_empty() {
        let are_lists = numerals.marks.may_be_lists(column.marks) && column.cells.len() >= 2 * FEW_CATEGORIES;
        return is_stated || !(are_lists && column.has_few_values());
    }
    let words = || numerals.words.iter().map(|&row| column.cells[row].text);
    let count = numerals.words.len();
    if column.has_few_values() {
        let are_grades =
            count > 1 && (4 * count >= numbers || words().all(|word| word.contains(char::is_numeric)));
        return numbers > count && !are_grades;
    }
    let different = words().take(10 * SAMPLE_CELLS).collect::<HashSet<_>>().len();
    let is_text = different > FEW_CATEGORIES && 4 * count > numbers;
    // One phrase for "no answer" may fill most of a column of numbers.
    !is_text && (numbers > count || different <= 2)
}

fn unread(column: &Column, values: Values) -> Profile {
    let missing = column.stated_missing().unwrap_or_else(|| {
        let texts = column.cells.iter().map(|cell| cell.text);
        let marks: BTreeSet<&str> =
            texts.filter(|text| !text.is_empty() && is_missing_among_numbers(text)).collect();
        marks.into_iter().map(String::from).collect()
    });
    let present = column.cells.iter().filter(|&&cell| !is_missing(cell, &missing)).count();
    Profile::of(values, missing, present)
}

fn numbers(column: &Column, numerals: Numerals) -> Profile {
    let declared = column.declared.and(column.table.decimal.or(Some(Decimal::Point)));
    let verdict = column
        .options
        .decimal
        .or(declared)
        .map_or_else(|| numerals.marks.verdict(column.marks), Verdict::Sure);
    let mut style = NumberStyle { unit: numerals.unit.map(String::from), ..NumberStyle::default() };
    let mut question = None;
    match verdict {
        Verdict::Sure(decimal) => style.decimal = decimal,
        Verdict::Doubtful { row } => question = Some(ask_about_decimal(column, row, &style)),
    }
    let percent = match column.options.percent {
        None if (1..numerals.marks.numbers).contains(&numerals.percentages) => guess_percent(column, &style),
        stated => Ok(stated.unwrap_or_default()),
    };
    style.percent = percent.as_ref().map_or(Percent::Number, |&percent| percent);

    let mut unreadable = Vec::new();
    let mut numbers = Vec::with_capacity(column.cells.len());
    let mut extent = Extent { least: f64::INFINITY, greatest: f64::NEG_INFINITY };
    let mut present = 0;
    for (row, plain) in numerals.plain.iter().enumerate() {
        let mut number =
            plain.filter(|_| style.percent == Percent::Number).and_then(|plain| plain.with(style.decimal));
        if number.is_none() && !is_missing(column.cells[row], &numerals.missing) {
            let has_other_mark = plain.is_some_and(|plain| plain.with(style.decimal).is_none());
            number = style.read(column.cells[row]).filter(|_| !has_other_mark);
            unreadable.extend(number.is_none().then_some(row));
        }
        if let Some(number) = number {
            present += 1;
            extent.cover(number);
        }
        numbers.push(number.unwrap_or(f64::NAN));
    }
    let problem = match question.or(percent.err().map(|question| *question)) {
        Some(question) => Some(question.into()),
        None => unreadable.first().map(|_| ask_about_words(column, &unreadable, &numerals)),
    };
    let values = Values::Numbers { style, extent: Some(extent).filter(|extent| extent.least.is_finite()) };
    Profile { numbers, problem, ..Profile::of(values, numerals.missing, present + unreadable.len()) }
}

/// Beside 0.15, 12% is 0.12. Alone it is 12. Beside 15 it could be either.
fn guess_percent(column: &Column, style: &NumberStyle) -> Result<Percent, Box<TableQuestion>> {
    let is_percent = |cell: &Cell| is_percentage(cell.text) && style.read(*cell).is_some();
    let Some(row) = column.cells.iter().position(is_percent) else { return Ok(Percent::Number) };
    let plain =
        column.cells.iter().filter(|cell| !is_percentage(cell.text)).filter_map(|&cell| style.read(cell));
    if plain.clone().all(|number| number == 0.0) {
        return Ok(Percent::Number);
    }
    if plain.clone().all(|number| number.abs() <= 1.0) && plain.clone().any(|number| number.fract() != 0.0) {
        return Ok(Percent::Share);
    }
    let choice = |percent: Percent, name: &str| {
        let number = NumberStyle { percent, ..style.clone() }.read(column.cells[row]).unwrap_or_default();
        column.choice(TableAnswer::Number { number }, "percent", name)
    };
    Err(column
        .ask(Doubt::Percent, row, [choice(Percent::Number, "number"), choice(Percent::Share, "share")])
        .into())
}

fn ask_about_decimal(column: &Column, row: usize, style: &NumberStyle) -> TableQuestion {
    let choice = |decimal: Decimal, name: &str| {
        let number = NumberStyle { decimal, ..style.clone() }.read(column.cells[row]).unwrap_or_default();
        column.choice(TableAnswer::Number { number }, "decimal", name)
    };
    column.ask(Doubt::DecimalMark, row, [choice(Decimal::Point, "point"), choice(Decimal::Comma, "comma")])
}

/// `rows` hold no number of the column's style.
fn ask_about_words(column: &Column, rows: &[usize], numerals: &Numerals) -> TableError {
    let row = rows[0];
    let place = column.places[row];
    let word = column.cells[row].text;
    let marks: Vec<&str> = numerals.missing.iter().map(String::as_str).chain([word]).collect();
    let is_typed = column.options.column_type.is_some() || column.declared.is_some();
    let other = if rows.len() > 1 && !is_typed && column.has_few_values() {
        column.choice(TableAnswer::Category, "type", "categories")
    } else {
        let has_word =
            |&&other: &&usize| column.cells[other].text == word && column.places[other].file == place.file;
        let lines: Vec<usize> =
            rows.iter().filter(has_word).map(|&other| column.places[other].line).collect();
        TableChoice::skip_rows(place.file, &lines, column.table.options_of(place.file))
    };
    column
        .ask(Doubt::WordAmongNumbers, row, [column.choice(TableAnswer::Missing, "missing", marks), other])
        .into()
}

/// Formulas either fill the column, or stand in a few rows such as totals.
fn uncalculated(column: &Column, rows: &[usize], fill_column: bool) -> Option<TableError> {
    let Place { file, line } = column.places[*rows.first()?];
    let choice = if fill_column {
        let ignored =
            column.table.ignore.iter().flatten().cloned().chain([NameOrIndex::Name(column.name.into())]);
        let ignore = serde_json::to_value(ignored.collect::<Vec<_>>()).unwrap_or_default();
        TableChoice::new(TableAnswer::LeaveOutColumn, &["ignore"], ignore)
    } else {
        let places = rows.iter().map(|&row| column.places[row]).filter(|place| place.file == file);
        let lines: Vec<usize> = places.map(|place| place.line).collect();
        TableChoice::skip_rows(file, &lines, column.table.options_of(file))
    };
    Some(TableError::Uncalculated { file, line, column: column.name.into(), choices: vec![choice] })
}
