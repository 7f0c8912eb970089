//! The commonest numerals, read in one pass and with no copying. A large table has millions of them.
//!
//! This is only a short cut: `numerals::read` gives the same numbers, and knows more ways to write them.

use super::numerals::{Decimal, Shows, is_currency};
use crate::data::parse_number;

/// So many digits and these powers of ten are exact, so one division gives the nearest f64.
const POWERS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

#[derive(Clone, Copy)]
pub struct Plain {
    /// With its last mark taken for the decimal mark.
    value: f64,
    mark: Option<Decimal>,
    /// The mark may as well be between thousands.
    is_doubtful: bool,
    pub is_percentage: bool,
}

impl Plain {
    #[inline(always)]
    pub fn new(text: &str) -> Option<Self> {
        let (sign, size) = match text.as_bytes().first()? {
            b'-' => (-1.0, &text[1..]),
            _ => (1.0, text),
        };
        match size.as_bytes() {
            [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] => match Self::of_digits(sign, size) {
                None => Self::of_program(text),
                plain => plain,
            },
            [b'.', ..] => Self::of_program(text),
            [] | [b'A'..=b'z', ..] => None,
            _ => Self::with_signs(sign, size),
        }
    }

    /// `size` starts with a digit.
    #[inline(always)]
    fn of_digits(sign: f64, size: &str) -> Option<Self> {
        let bytes = size.as_bytes();
        if bytes.len() >= POWERS.len() {
            return None;
        }
        let may_lead_thousands = |digits: usize| digits <= 3 && bytes[0] != b'0';
        let mut digits: i64 = 0;
        // The place of the last mark, or 0.
        let mut last = 0;
        let mut is_grouped = false;
        for (place, &byte) in bytes.iter().enumerate() {
            match byte {
                b'0'..=b'9' => digits = 10 * digits + i64::from(byte - b'0'),
                b'.' | b',' if last == 0 => last = place,
                b'.' | b','
                    if !is_grouped
                        && byte != bytes[last]
                        && place == last + 4
                        && may_lead_thousands(last) =>
                {
                    last = place;
                    is_grouped = true;
                }
                _ => return None,
            }
        }
        let mut plain =
            Self { value: sign * digits as f64, mark: None, is_doubtful: false, is_percentage: false };
        if last > 0 {
            let decimals = bytes.len() - last - 1;
            plain.value /= POWERS[decimals];
            plain.mark = Some(if bytes[last] == b'.' { Decimal::Point } else { Decimal::Comma });
            plain.is_doubtful = decimals == 3 && may_lead_thousands(last);
        }
        Some(plain)
    }

    /// With many digits, an exponent, or no digit before the point.
    fn of_program(text: &str) -> Option<Self> {
        let value = parse_number(text)?;
        let mark = text.bytes().any(|byte| byte == b'.').then_some(Decimal::Point);
        Some(Self { value, mark, is_doubtful: false, is_percentage: false })
    }

    /// With a currency or a per cent sign.
    fn with_signs(sign: f64, size: &str) -> Option<Self> {
        let before_percent = size.strip_suffix('%');
        let digits = before_percent.unwrap_or(size).trim_matches(is_currency);
        digits.as_bytes().first().filter(|first| first.is_ascii_digit())?;
        Some(Self { is_percentage: before_percent.is_some(), ..Self::of_digits(sign, digits)? })
    }

    /// The number as it is written, so 12% is 12. None if it cannot have this decimal mark.
    #[inline(always)]
    pub fn with(self, decimal: Decimal) -> Option<f64> {
        if self.mark.is_none() || self.mark == Some(decimal) {
            return Some(self.value);
        }
        self.is_doubtful.then(|| (self.value * 1000.0).round())
    }

    #[inline(always)]
    pub fn shows(self) -> Shows {
        match self.mark {
            None => Shows::Nothing,
            Some(_) if self.is_doubtful => Shows::Either,
            Some(decimal) => Shows::Only(decimal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::table::numerals::read;

    #[test]
    fn the_short_cut_gives_the_same_numbers() {
        const PIECES: [&str; 10] = ["", "0", "7", "12", "345", ".", ",", "-", "$", "%"];
        for code in 0..1_000_000 {
            let text: String = (0..6).map(|place| PIECES[code / 10usize.pow(place) % 10]).collect();
            let Some(plain) = Plain::new(&text) else { continue };
            for decimal in [Decimal::Point, Decimal::Comma] {
                assert_eq!(plain.with(decimal), read(&text, decimal), "{text} with {decimal:?}");
            }
        }
    }
}
