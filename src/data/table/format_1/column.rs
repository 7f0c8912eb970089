//! How format 1 chose between numbers and categories, and between decimal marks.

use std::collections::{BTreeMap, BTreeSet};

use super::numerals::{decimal_of, is_missing, is_readable};
use crate::data::table::numerals::{Decimal, NumberStyle};
use crate::data::table::plan::{Category, FilePlan, Values, cells_of};
use crate::data::table::text::{fold, tidy};

const SAMPLE: usize = 200;
const FEW_CATEGORIES: usize = 10;

#[derive(Clone, Copy)]
pub struct FileDecimal {
    is_comma: bool,
    is_stated: bool,
}

pub struct Column {
    pub values: Values,
    pub missing: Vec<String>,
}

impl FileDecimal {
    pub fn new(file: &FilePlan, stated: Option<Decimal>) -> Self {
        let shows_comma = || {
            let mut texts = file.rows.iter().take(SAMPLE).flat_map(|row| file.grid.texts(row));
            texts.any(|text| decimal_of(text) == Some(Decimal::Comma))
        };
        let is_comma = stated.map_or_else(shows_comma, |decimal| decimal == Decimal::Comma);
        Self { is_comma, is_stated: stated.is_some() }
    }

    fn of_column(self, texts: &[&str]) -> Decimal {
        let has = |mark: char| texts.iter().any(|text| text.contains(mark));
        let has_hundreds =
            || texts.iter().any(|text| text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit()));
        let follows_file = || self.is_comma && (has(',') || has('.') && (self.is_stated || has_hundreds()));
        let own = texts.iter().find_map(|text| decimal_of(text));
        own.unwrap_or_else(|| if follows_file() { Decimal::Comma } else { Decimal::Point })
    }
}

pub fn read(files: &[FilePlan], index: usize, decimal: FileDecimal, is_nominal: bool) -> Column {
    let texts: Vec<&str> = cells_of(files, index).iter().map(|cell| cell.text).collect();
    let decimal = decimal.of_column(&texts);
    let present = || texts.iter().copied().filter(|text| !is_missing(text));
    let words: Vec<&str> = present().filter(|text| !is_readable(text, decimal)).collect();
    let mut missing: BTreeSet<&str> = texts.iter().copied().filter(|text| is_missing(text)).collect();
    let mut values =
        Values::Numbers { style: NumberStyle { decimal, ..NumberStyle::default() }, extent: None };
    if is_nominal || !words.is_empty() {
        // Among words a dash was a word too.
        let spellings: Vec<&str> =
            texts.iter().copied().filter(|&text| text == "-" || !is_missing(text)).collect();
        let categories = categories(&spellings);
        if !has_stray_words(&words, present().count() - words.len(), categories.len(), spellings.len()) {
            missing.remove("-");
            values = Values::Categories(categories);
        }
    }
    Column { values, missing: missing.into_iter().map(String::from).collect() }
}

/// Such a column could not be used, but a dash in it counted as a missing cell.
fn has_stray_words(words: &[&str], numbers: usize, categories: usize, present: usize) -> bool {
    let are_grades = words.len() > 1
        && categories <= FEW_CATEGORIES
        && !words.iter().any(|word| super::numerals::is_number(word));
    let is_free_text =
        categories == present && present >= 5 || categories > FEW_CATEGORIES && 2 * categories > present;
    !words.is_empty()
        && numbers > words.len()
        && !are_grades
        && (numbers >= 4 * words.len() || !is_free_text || words.len() == 1)
}

/// In the order of their folded names, each as it was first written.
fn categories(spellings: &[&str]) -> Vec<Category> {
    let mut seen = BTreeSet::new();
    let mut categories = BTreeMap::new();
    for &spelling in spellings.iter().filter(|&&spelling| seen.insert(spelling)) {
        let new = || Category { name: tidy(spelling), spellings: Vec::new() };
        categories.entry(fold(spelling)).or_insert_with(new).spellings.push(spelling.into());
    }
    categories.into_values().collect()
}
