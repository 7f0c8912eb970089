//! Numbers written as text.

/// A finite decimal number such as `-12`, `.28`, `3504.` or `1.5e-3`.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A full-width letter, digit or sign as its ASCII self.
pub fn narrow(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((letter as u32 - 0xfee0) as u8) } else { letter }
}

/// A number as a person types it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    pub value: f64,
    /// One unit in the last place typed. A fraction is exact, so it has 0.
    pub place: f64,
}

/// Reads a decimal (`−0.4`, `0,5`, `1e-3`), a fraction of two decimals (`1/3`), or a power of ten
/// (`3.1 × 10⁻⁷`, `3.1*10^-7`, `10⁻⁷`), in ASCII or full-width digits.
///
/// Anything else is `None`: no part of the text is ever skipped. `1,000` could be two numbers, so it is `None` too.
pub fn parse_typed(text: &str) -> Option<Typed> {
    let text: String = text.chars().map(plain).collect();
    if let Some((top, bottom)) = text.split_once('/') {
        fraction(top, bottom)
    } else if let Some((factor, power)) = text.split_once('*') {
        scaled(factor, exponent_of_ten(power)?)
    } else {
        decimal(&text).or_else(|| power_of_ten(&text))
    }
}

/// One spelling for each sign.
fn plain(letter: char) -> char {
    match narrow(letter) {
        '−' | '–' | '—' => '-',
        '。' => '.',
        '×' | 'x' | '·' => '*',
        'E' => 'e',
        other => other,
    }
}

fn fraction(top: &str, bottom: &str) -> Option<Typed> {
    let top = decimal(top)?.value;
    let value = top / decimal(bottom)?.value;
    let has_vanished = value == 0.0 && top != 0.0;
    (value.is_finite() && !has_vanished).then_some(Typed { value, place: 0.0 })
}

/// `0.5` or `5e-1`.
fn decimal(text: &str) -> Option<Typed> {
    match text.trim().split_once('e') {
        Some((factor, _)) if factor.ends_with(char::is_whitespace) => None,
        Some((factor, exponent)) => scaled(factor, exponent.parse().ok()?),
        None => scaled(text, 0),
    }
}

/// `10⁻⁷` or `-10^3`.
fn power_of_ten(text: &str) -> Option<Typed> {
    let (sign, power) = split_sign(text);
    let size = scaled("1", exponent_of_ten(power)?)?;
    Some(Typed { value: sign * size.value, ..size })
}

/// The −7 of `10⁻⁷` or `10^-7`.
fn exponent_of_ten(power: &str) -> Option<i32> {
    let raised = power.trim().strip_prefix("10")?.trim_start();
    match raised.strip_prefix('^') {
        Some(exponent) => exponent.trim_start().parse().ok(),
        None => raised.chars().map(lowered).collect::<Option<String>>()?.parse().ok(),
    }
}

/// A superscript digit or sign as its ASCII self.
fn lowered(letter: char) -> Option<char> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻".chars().zip("0123456789+-".chars());
    pairs.find(|&(raised, _)| raised == letter).map(|(_, plain)| plain)
}

/// `factor` × 10^`exponent`. The factor is a sign, and digits with at most one decimal point or comma.
fn scaled(factor: &str, exponent: i32) -> Option<Typed> {
    let (sign, digits) = split_sign(factor);
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    if !is_digits(whole) || !is_digits(decimals) || could_be_thousands(digits) {
        return None;
    }
    // Reading it as one decimal rounds once; multiplying by the power would round twice.
    let size = parse_number(&format!("{whole}.{decimals}e{exponent}"))?;
    let place = parse_number(&format!("1e{}", i64::from(exponent) - decimals.len() as i64))?;
    let has_vanished = size == 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
    (!has_vanished).then_some(Typed { value: sign * size, place })
}

/// 1 or −1, and the rest without the spaces around it.
fn split_sign(text: &str) -> (f64, &str) {
    let text = text.trim();
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    (sign, text.strip_prefix(['-', '+']).unwrap_or(text).trim_start())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the comma in `1,234` could as well be between thousands.
fn could_be_thousands(digits: &str) -> bool {
    digits.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}
