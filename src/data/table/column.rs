//! What one column holds, and whether it is fit to learn from.

use std::collections::BTreeMap;

use serde::Serialize;

use super::layout::Layout;
use super::numerals::{self, Decimal, decimal_of};
use crate::data::{Classes, Task};
use crate::limits::Limit;
use crate::{Error, Result};

/// Whole numbers with no more different values than this are taken for class labels.
const FEW_LABELS: usize = 20;
/// Numbers among words, with no more different values than this, are categories such as 1, 2, 3+.
const FEW_CATEGORIES: usize = 10;
const ID_NAMES: [&str; 12] =
    ["id", "no", "nr", "#", "index", "row", "rownames", "unnamed: 0", "编号", "序号", "学号", ""];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Numbers,
    DecimalCommas,
    /// Such as 25.461, in a file whose other numbers have decimal commas.
    DoubtfulPoints,
    Categories,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum LeftOut {
    Chosen,
    RowNumber,
    Id,
    FreeText,
    Empty,
}

pub struct Profile {
    pub kind: Kind,
    /// A number, or a place among the categories, or NaN where the cell is missing.
    pub values: Vec<f64>,
    /// In the order of their folded names, each as it was first written.
    pub categories: Vec<String>,
    /// Why it cannot be used.
    pub problem: Option<Box<Error>>,
}

/// Stray spaces, letter case and a full stop at the end make no difference.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.trim_end_matches(['.', '\0', ' ']).split_whitespace() {
        folded.extend((!folded.is_empty()).then_some(' '));
        folded.push_str(&if word.is_ascii() { word.to_ascii_lowercase() } else { lowercase(word) });
    }
    folded
}

/// In a browser, the browser has the tables for this, and also unifies accents and full-width letters.
fn lowercase(word: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(word).normalize("NFKC").to_lower_case().into();
    #[cfg(not(target_arch = "wasm32"))]
    word.to_lowercase()
}

pub fn is_missing(cell: &str) -> bool {
    cell.len() <= 4
        && ["", "?", "na", "n/a", "nan", "null", "#n/a", "<na>", "-", "—"]
            .iter()
            .any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// The file, the line and the cell of every row.
fn cells_of<'a>(files: &[&'a Layout], column: usize) -> Vec<(&'static str, usize, &'a str)> {
    files.iter().flat_map(|file| file.column(column).map(|(line, cell)| (file.key, line, cell))).collect()
}

impl Profile {
    /// `decimal` is how the rest of the file writes numbers, or with `is_stated` what the user says.
    pub fn new(
        files: &[&Layout],
        column: usize,
        name: &str,
        decimal: Option<Decimal>,
        is_stated: bool,
    ) -> Self {
        let cells = cells_of(files, column);
        let texts = || cells.iter().map(|&(.., cell)| cell);
        let refuse = |row: usize, is_ambiguous: bool| {
            let (key, line, cell) = cells[row];
            let (key, column, got) = (key.into(), name.into(), cell.chars().take(40).collect());
            Box::new(if is_ambiguous {
                Error::AmbiguousNumber { key, line, column, got }
            } else {
                Error::BadCell { key, line, column, got }
            })
        };
        let own = texts().find_map(decimal_of);
        // Left to themselves, 1,234 and 1.234 could each be read two ways.
        let (comma, point) =
            (texts().position(|cell| cell.contains(',')), texts().any(|cell| cell.contains('.')));
        let has_hundreds =
            || texts().any(|cell| cell.len() == 3 && cell.bytes().all(|byte| byte.is_ascii_digit()));
        let (style, kind) = match (own, decimal) {
            (Some(Decimal::Comma), _) => (Decimal::Comma, Kind::DecimalCommas),
            (None, Some(Decimal::Comma)) if comma.is_some() || point && (is_stated || has_hundreds()) => {
                (Decimal::Comma, Kind::DecimalCommas)
            }
            (None, Some(Decimal::Comma)) if point => (Decimal::Point, Kind::DoubtfulPoints),
            _ => (Decimal::Point, Kind::Numbers),
        };
        let values: Vec<f64> = texts().map(|cell| numerals::read(cell, style).unwrap_or(f64::NAN)).collect();
        let words: Vec<usize> =
            (0..cells.len()).filter(|&row| values[row].is_nan() && !is_missing(cells[row].2)).collect();
        let numbers = values.iter().filter(|value| !value.is_nan()).count();
        let mut profile = Self {
            kind: if numbers == 0 { Kind::Empty } else { kind },
            values,
            categories: Vec::new(),
            problem: None,
        };
        if words.is_empty() && files[0].nominal.get(column) != Some(&true) {
            profile.problem = comma.filter(|_| own.or(decimal).is_none()).map(|row| refuse(row, true));
            return profile;
        }
        let categories = Self::of_categories(&mut texts());
        let is_graded = words.len() > 1
            && categories.categories.len() <= FEW_CATEGORIES
            && words.iter().all(|&row| !numerals::is_number(cells[row].2));
        match words.first() {
            Some(&row)
                if numbers > words.len()
                    && !is_graded
                    && (numbers >= 4 * words.len() || !categories.is_free_text() || words.len() == 1) =>
            {
                profile.problem = Some(refuse(row, false));
                words.iter().for_each(|&row| profile.values[row] = 0.0);
                profile
            }
            _ => categories,
        }
    }

    /// Among words a dash is a word too, as in + and -.
    fn of_categories(cells: &mut dyn Iterator<Item = &str>) -> Self {
        let (mut places, mut spellings) = (BTreeMap::new(), Vec::new());
        let mut place_of = |cell: &str| {
            *places.entry(fold(cell)).or_insert_with(|| {
                spellings.push(cell.to_string());
                spellings.len() - 1
            })
        };
        let found: Vec<Option<usize>> =
            cells.map(|cell| (!is_missing(cell) || cell == "-").then(|| place_of(cell))).collect();
        let (mut ranks, mut categories) = (vec![0.0; spellings.len()], Vec::new());
        for &place in places.values() {
            ranks[place] = categories.len() as f64;
            categories.push(std::mem::take(&mut spellings[place]));
        }
        let values = found.iter().map(|place| place.map_or(f64::NAN, |place| ranks[place])).collect();
        Self {
            kind: if categories.is_empty() { Kind::Empty } else { Kind::Categories },
            values,
            categories,
            problem: None,
        }
    }

    fn present(&self) -> impl Iterator<Item = f64> + '_ {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    pub fn missing(&self) -> usize {
        self.values.len() - self.present().count()
    }

    /// Its different values, in order, or None once there are more than `most`.
    fn distinct(&self, most: usize) -> Option<Vec<f64>> {
        let mut seen: Vec<f64> = Vec::new();
        for value in self.present() {
            let place = seen.partition_point(|&other| other < value);
            if seen.get(place) != Some(&value) {
                (seen.len() < most).then(|| seen.insert(place, value))?;
            }
        }
        Some(seen)
    }

    fn is_free_text(&self) -> bool {
        let (different, present) = (self.categories.len(), self.present().count());
        different == present && present >= 5 || different > FEW_CATEGORIES && 2 * different > present
    }

    /// Whether it holds 0 or 1 and every number after it, once each. In a short table they must be in order.
    fn counts_rows(&self) -> bool {
        let (count, first) = (self.values.len(), self.present().fold(f64::MAX, f64::min));
        let mut seen = vec![false; count];
        let is_new = |(row, &value): (usize, &f64)| {
            let place = (value - first) as usize;
            value.fract() == 0.0
                && (place == row || count >= 20)
                && seen.get_mut(place).is_some_and(|seen| !std::mem::replace(seen, true))
        };
        count >= 4 && (first == 0.0 || first == 1.0) && self.values.iter().enumerate().all(is_new)
    }

    /// `name` is None if the file has no header. There, a first column of six-digit numbers is taken for ids.
    pub fn left_out(&self, place: usize, name: Option<&str>) -> Option<LeftOut> {
        let is_named_id = name.is_some_and(|name| {
            let folded = fold(name);
            ID_NAMES.contains(&folded.as_str())
                || [" id", "_id", "-id", ".id", "编号"].iter().any(|end| folded.ends_with(end))
                || name.ends_with("Id")
                || name.ends_with("ID") && name.bytes().any(|byte| byte.is_ascii_lowercase())
        });
        let is_varied = || self.distinct((self.values.len() / 2).min(1000)).is_none();
        let is_serial = name.is_none()
            && place == 0
            && self.values.len() >= 20
            && self.present().all(|value| value >= 1000.0);
        match self.kind {
            Kind::Empty => Some(LeftOut::Empty),
            _ if (is_named_id
                || is_serial
                    && self.present().filter(|&value| value >= 1e5).count() * 2 > self.values.len())
                && self.present().all(|value| value.fract() == 0.0)
                && is_varied() =>
            {
                Some(LeftOut::Id)
            }
            Kind::Categories => self.is_free_text().then_some(LeftOut::FreeText),
            _ => self.counts_rows().then_some(LeftOut::RowNumber),
        }
    }

    pub fn task(&self) -> Task {
        let are_labels = |values: Vec<f64>| {
            let repeat = 2 * values.len() <= self.present().count();
            values.len() == 2 && (repeat || values == [0.0, 1.0])
                || repeat && values.iter().all(|value| value.fract() == 0.0)
        };
        if self.kind == Kind::Categories || self.distinct(FEW_LABELS).is_some_and(are_labels) {
            Task::Classification
        } else {
            Task::Regression
        }
    }

    /// Of the rows that have a value. Numbers are named as first written, without their idle zeros.
    pub fn classes(&self, files: &[&Layout], column: usize, name: &str) -> Result<Classes> {
        let values = self
            .distinct(Limit::Classes.most() as usize)
            .filter(|values| values.len() > 1 && !self.is_free_text());
        let values =
            values.ok_or_else(|| Error::UnfitClasses { column: name.into(), most: Limit::Classes.most() })?;
        let labels = self.present().map(|value| values.partition_point(|&other| other < value)).collect();
        let cells = cells_of(files, column);
        let written = |value: &f64| {
            let cell = self.values.iter().position(|other| other == value).map_or("", |row| cells[row].2);
            cell.rsplit_once(['.', ','])
                .filter(|(_, zeros)| value.abs() < 1000.0 && zeros.bytes().all(|byte| byte == b'0'))
                .map_or(cell, |(whole, _)| whole)
                .into()
        };
        Ok(Classes {
            names: if self.categories.is_empty() {
                values.iter().map(written).collect()
            } else {
                self.categories.clone()
            },
            labels,
        })
    }
}
