//! Numbers as people write them: a decimal point or comma, marks between thousands, currencies and units.

use serde::{Deserialize, Serialize};

use super::grid::{Cell, CellKind};
use super::plain::Plain;
use crate::data::number::{narrow, parse_number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Decimal {
    #[default]
    Point,
    Comma,
}

/// What `12%` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Percent {
    /// 12
    #[default]
    Number,
    /// 0.12
    Share,
}

/// How one column writes its numbers.
#[derive(Clone, Debug, Default)]
pub struct NumberStyle {
    pub decimal: Decimal,
    pub percent: Percent,
    /// Such as `kg` or `CHF`, before or after the number.
    pub unit: Option<String>,
}

impl NumberStyle {
    #[inline(always)]
    pub fn read(&self, cell: Cell) -> Option<f64> {
        match Plain::new(cell.text) {
            Some(plain) if cell.kind == CellKind::Number => plain.with(Decimal::Point),
            Some(plain) if cell.kind == CellKind::Text && self.percent == Percent::Number => {
                plain.with(self.decimal).or_else(|| self.read_slowly(cell))
            }
            Some(_) | None => self.read_slowly(cell),
        }
    }

    fn read_slowly(&self, cell: Cell) -> Option<f64> {
        match cell.kind {
            CellKind::Number => parse_number(cell.text),
            CellKind::Text => self.read_text(without_unit(cell.text, self.unit.as_deref())),
            CellKind::Date | CellKind::Time | CellKind::Error | CellKind::Formula => None,
        }
    }

    fn read_text(&self, text: &str) -> Option<f64> {
        let number = read(text, self.decimal)?;
        if self.percent == Percent::Share && is_percentage(text) {
            // Dividing by 100 would not always give the number that 0.07 is read as.
            return parse_number(&format!("{number}e-2"));
        }
        Some(number)
    }
}

/// What a numeral shows about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shows {
    /// It is the same number either way, such as 12.
    Nothing,
    Only(Decimal),
    /// It is two numbers, such as 1.234.
    Either,
}

/// None if it is no number.
pub fn shows(text: &str) -> Option<Shows> {
    if let Some(plain) = Plain::new(text) {
        return Some(plain.shows());
    }

    match (read(text, Decimal::Point), read(text, Decimal::Comma)) {
        (Some(point), Some(comma)) if point == comma => Some(Shows::Nothing),
        (Some(_), Some(_)) => Some(Shows::Either),
        (Some(_), None) => Some(Shows::Only(Decimal::Point)),
        (None, Some(_)) => Some(Shows::Only(Decimal::Comma)),
        (None, None) => None,
    }
}

pub fn is_number(text: &str) -> bool {
    shows(text).is_some()
}

pub fn is_percentage(text: &str) -> bool {
    text.trim_end_matches(')').ends_with(['%', '％'])
}

pub fn read(text: &str, decimal: Decimal) -> Option<f64> {
    let plain = if decimal == Decimal::Point { parse_number(text) } else { None };
    plain.or_else(|| read_decorated(text, decimal))
}

fn read_decorated(text: &str, decimal: Decimal) -> Option<f64> {
    if text.starts_with(|first: char| first.is_alphabetic()) {
        return None;
    }
    if !text.is_ascii() && text.chars().any(|letter| plain_letter(letter) != letter) {
        return read(&text.chars().map(plain_letter).collect::<String>(), decimal);
    }
    // Accountants put a loss in brackets.
    let bracketed =
        text.trim_start_matches(is_currency).strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negated = bracketed.or(text.strip_prefix('-'));
    let size = negated.unwrap_or(text).trim_start_matches(is_currency);
    let size = read_grouped(size.trim_end_matches('%').trim_end_matches(is_currency), decimal)?;
    Some(if negated.is_some() { -size } else { size })
}

fn read_grouped(text: &str, decimal: Decimal) -> Option<f64> {
    let (mark, between_thousands) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    let (whole, decimals) = text.split_once(mark).unwrap_or((text, ""));

    let mut groups = whole.split([between_thousands, ' ', '\'']);
    let first = groups.next()?;
    let mut plain = String::with_capacity(text.len() + 1);
    plain.push_str(first);
    if let Some(last) = groups.next_back() {
        let digits = first.trim_start_matches(['-', '+']);
        // India writes 12,34,567.
        let in_lakhs =
            decimal == Decimal::Point && first.len() <= 2 && groups.clone().all(|group| group.len() == 2);
        let is_regular = in_lakhs || groups.clone().all(|group| group.len() == 3);
        if first.is_empty() || digits.len() > 3 || first.starts_with('0') || last.len() != 3 || !is_regular {
            return None;
        }
        plain.extend(groups);
        plain.push_str(last);
    }
    if !decimals.is_empty() {
        plain.push('.');
        plain.push_str(decimals);
    }
    parse_number(&plain)
}

/// The ASCII digit, sign or space that a letter stands for.
fn plain_letter(letter: char) -> char {
    let digit = |zero: char| char::from(b'0' + (letter as u32 - zero as u32) as u8);
    match letter {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '’' | '٬' => '\'',
        '٫' => '.',
        '٠'..='٩' => digit('٠'),
        '۰'..='۹' => digit('۰'),
        '०'..='९' => digit('०'),
        other => narrow(other),
    }
}

/// A currency's sign, or the space beside one.
pub fn is_currency(letter: char) -> bool {
    matches!(letter, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}' | '฿' | '￡' | '￥' | ' ')
}

pub fn without_unit<'a>(text: &'a str, unit: Option<&str>) -> &'a str {
    unit.and_then(|unit| text.strip_suffix(unit).or(text.strip_prefix(unit))).map_or(text, str::trim)
}

/// The `kg` of `12 kg` or the `CHF` of `CHF 12.50`, but not the `Q` of `Q1`.
pub fn unit_of(text: &str) -> Option<&str> {
    const LONGEST: usize = 8;
    let before = &text[..text.find(|letter: char| letter.is_ascii_digit() || letter == '-')?];
    let after = &text[text.trim_end_matches(|letter: char| !letter.is_ascii_digit()).len()..];
    let is_price =
        before.ends_with(|last| is_currency(last) || last == '\u{a0}') && text.contains(['.', ',']);
    let unit = if is_price { before.trim() } else { after.trim() };
    let is_unit = (1..=LONGEST).contains(&unit.chars().count())
        && !unit.contains([',', ';', '|', '\t'])
        && is_number(without_unit(text, Some(unit)));
    is_unit.then_some(unit)
}
