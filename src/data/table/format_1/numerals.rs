//! Which cells format 1 took for numbers, and for missing values.

use crate::data::number::narrow;
use crate::data::table::numerals::{self, Decimal};

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '￥', ' '];
const MISSING: [&str; 10] = ["", "?", "na", "n/a", "nan", "null", "#n/a", "<na>", "-", "—"];

pub fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

/// It knew fewer ways of writing a number than the reader does now, and gave each the same value.
pub fn is_readable(text: &str, decimal: Decimal) -> bool {
    if text.contains(|letter| ('０'..='９').contains(&letter)) {
        return is_readable(&text.chars().map(narrow).collect::<String>(), decimal);
    }
    let size = text.strip_prefix(['-', '−']).unwrap_or(text);
    let size = size.trim_start_matches(CURRENCIES).trim_end_matches('%').trim_end_matches(CURRENCIES);
    let (mark, other) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    let between_thousands = [other, ' ', '\u{a0}', '\u{202f}', '\''];
    let mut groups = size.split(mark).next().unwrap_or(size).split(between_thousands);
    let first = groups.next().unwrap_or_default();
    let is_known = |letter: char| {
        letter.is_ascii_digit() || ".,+-eE".contains(letter) || between_thousands.contains(&letter)
    };
    size.starts_with(|first: char| first.is_ascii_digit() || ".,+-".contains(first))
        && !size.ends_with(['\u{a0}', '\u{202f}'])
        && size.chars().all(is_known)
        && groups.all(|group| group.len() == 3 && first.len() <= 3)
        && numerals::read(text, decimal).is_some()
}

pub fn is_number(text: &str) -> bool {
    is_readable(text, Decimal::Point) || is_readable(text, Decimal::Comma)
}

/// The only way in which a cell can be read, if there is just one.
pub fn decimal_of(text: &str) -> Option<Decimal> {
    if !text.contains(['.', ',']) {
        return None;
    }
    match (is_readable(text, Decimal::Point), is_readable(text, Decimal::Comma)) {
        (true, false) => Some(Decimal::Point),
        (false, true) => Some(Decimal::Comma),
        (true, true) | (false, false) => None,
    }
}
