//! Whether a column holds numbers, and how it writes them.

use std::collections::{BTreeSet, HashSet};

use super::decimal::{Marks, Verdict};
use super::profile::{Column, FEW_CATEGORIES, Profile, SAMPLE_CELLS};
use crate::data::table::grid::{Cell, CellKind};
use crate::data::table::numerals::{NumberStyle, is_percentage, unit_of};
use crate::data::table::plain::Plain;
use crate::data::table::plan::{Extent, Values, is_missing};
use crate::data::table::text::is_missing_among_numbers;
use crate::data::table::{
    ColumnType, Decimal, Doubt, Percent, TableAnswer, TableChoice, TableError, TableQuestion,
};

/// The cells of a column, sorted out as if it held numbers.
pub struct Numerals<'a> {
    marks: Marks,
    unit: Option<&'a str>,
    missing: Vec<String>,
    /// The rows that hold neither a number nor a mark for a missing one.
    words: Vec<usize>,
    /// For each row, so that most cells are read only once.
    plain: Vec<Option<Plain>>,
    percentages: usize,
}

impl<'a> Numerals<'a> {
    pub fn new(column: &'a Column) -> Self {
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

pub fn holds_numbers(column: &Column, numerals: &Numerals) -> bool {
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

pub fn profile(column: &Column, numerals: Numerals) -> Profile {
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
