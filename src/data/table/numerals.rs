//! Numbers as spreadsheets write them: with a decimal point or comma, and marks between thousands.

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::data::number::{narrow, parse_number};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Decimal {
    Point,
    Comma,
}

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '￥', ' '];

pub fn read(cell: &str, decimal: Decimal) -> Option<f64> {
    if decimal == Decimal::Point
        && let Some(number) = parse_number(cell)
    {
        return Some(number);
    }
    if cell.contains(|letter| ('０'..='９').contains(&letter)) {
        return read(&cell.chars().map(narrow).collect::<String>(), decimal);
    }
    let (is_negative, size) = cell.strip_prefix(['-', '−']).map_or((false, cell), |size| (true, size));
    let size = size.trim_start_matches(CURRENCIES).trim_end_matches('%').trim_end_matches(CURRENCIES);
    if !size.starts_with(|first: char| first.is_ascii_digit() || ".,+-".contains(first)) {
        return None;
    }
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, decimals) = size.split_once(mark).unwrap_or((size, ""));
    let mut plain = String::with_capacity(size.len() + 1);
    for (place, group) in whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'']).enumerate() {
        if place > 0
            && (group.len() != 3
                || plain.is_empty()
                || plain.starts_with('0')
                || place == 1 && plain.len() > 3)
        {
            return None;
        }
        plain.push_str(group);
    }
    if !decimals.is_empty() {
        plain.push('.');
        plain.push_str(decimals);
    }
    parse_number(&plain).map(|size| if is_negative { -size } else { size })
}

pub fn is_number(cell: &str) -> bool {
    read(cell, Decimal::Point).or_else(|| read(cell, Decimal::Comma)).is_some()
}

/// The only way in which a cell can be read, if there is just one.
pub fn decimal_of(cell: &str) -> Option<Decimal> {
    if !cell.bytes().any(|byte| byte == b'.' || byte == b',') {
        return None;
    }
    match (read(cell, Decimal::Point), read(cell, Decimal::Comma)) {
        (Some(_), None) => Some(Decimal::Point),
        (None, Some(_)) => Some(Decimal::Comma),
        _ => None,
    }
}

/// What the first rows of the whole file say.
pub fn decimal_in(file: &Layout) -> Option<Decimal> {
    let shows = |decimal| {
        (0..file.width).any(|c| file.column(c).take(200).any(|(_, cell)| decimal_of(cell) == Some(decimal)))
    };
    [Decimal::Comma, Decimal::Point].into_iter().find(|&decimal| shows(decimal))
}
