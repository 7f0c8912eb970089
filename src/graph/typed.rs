//! What a person types in a number field: a number, or a formula of numbers.

use super::Graph;
use super::tokens::{lowered, plain, read_decimal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    pub value: f64,
    /// One unit in the last place typed. Arithmetic, such as `1/3`, is exact, so it has 0.
    pub place: f64,
}

/// Reads a decimal (`−0.4`, `0,5`, `1e-3`, `3.1 × 10⁻⁷`), or else a formula with no names (`1/3`, `0.5^2`).
///
/// Anything else is `None`: no part of the text is ever skipped. `1,000` and `1 -2` could each be read in two
/// ways, so they are `None` too.
pub fn parse_typed(text: &str) -> Option<Typed> {
    let text: String = text.trim().chars().map(plain).collect();
    if could_be_thousands(&text) || could_be_two_numbers(&text) {
        return None;
    }
    let text = text.replace(',', ".");
    decimal(&text).or_else(|| arithmetic(&text))
}

fn arithmetic(text: &str) -> Option<Typed> {
    let graph = Graph::parse(text).ok()?;
    let [only] = graph.nodes.as_slice() else { return None };
    let value = only.literal()?;
    // A 0 that comes of powers may be a number too small to hold.
    let has_powers = text.contains(['e', 'E', '^']) || text.contains("**") || text.contains('⁻');
    (value != 0.0 || !has_powers).then_some(Typed { value, place: 0.0 })
}

/// A number with its last place. One with a power of ten is read whole, which rounds only once.
fn decimal(text: &str) -> Option<Typed> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let size = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let (digits, exponent) = if let Some((digits, power)) = size.split_once(['*', 'x']) {
        (digits.trim_end(), exponent_of_ten(power)?)
    } else if let Some((digits, exponent)) = size.split_once(['e', 'E']) {
        (digits, exponent.parse().ok()?)
    } else {
        exponent_of_ten(size).map_or((size, 0), |exponent| ("1", exponent))
    };
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let value = sign * read_decimal(&format!("{digits}e{exponent}"))?;
    let place = format!("1e{}", i64::from(exponent) - decimals as i64).parse().ok()?;
    Some(Typed { value, place })
}

/// The −7 of `10⁻⁷` or `10^-7`.
fn exponent_of_ten(power: &str) -> Option<i32> {
    let raised = power.trim().strip_prefix("10")?.trim_start();
    match raised.strip_prefix('^') {
        Some(exponent) => exponent.trim_start().parse().ok(),
        None => raised.chars().map(lowered).collect::<Option<String>>()?.parse().ok(),
    }
}

/// Whether a comma, as in `1,234`, could as well be between thousands.
fn could_be_thousands(text: &str) -> bool {
    let mut numbers = text.split(|letter: char| !letter.is_ascii_digit() && letter != ',');
    numbers.any(|number| {
        number.split_once(',').is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
        })
    })
}

/// Whether a word that starts with a sign follows a number, as in `0.3 -0.4`.
fn could_be_two_numbers(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let follows_number = |pair: &[&str]| {
        let is_signed = pair[1].len() > 1 && pair[1].starts_with(['-', '+']);
        is_signed && !pair[0].ends_with(['+', '-', '*', '/', '^', '('])
    };
    text.contains(';') || words.windows(2).any(follows_number)
}
