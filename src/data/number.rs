//! Numbers written as text.

/// A decimal number such as `-12`, `.28`, `3504.` or `1.5e-3`. Up to 15 digits give the nearest f64,
/// and more come within a unit or two in the last place. `str::parse` would add 14 KB to every page.
pub fn parse_number(text: &str) -> Option<f64> {
    let (body, exponent) = match text.bytes().position(|byte| byte | 0x20 == b'e') {
        Some(at) => (&text[..at], text[at + 1..].parse::<i16>().ok()?),
        None => (text, 0),
    };
    let (mut digits, mut exponent, mut has_digit, mut past_point) = (0u64, i32::from(exponent), false, false);
    for byte in body.strip_prefix(['-', '+']).unwrap_or(body).bytes() {
        match byte {
            b'.' if !past_point => past_point = true,
            b'0'..=b'9' if digits < 1_000_000_000_000_000_000 => {
                (digits, exponent, has_digit) =
                    (digits * 10 + u64::from(byte - b'0'), exponent - i32::from(past_point), true);
            }
            b'0'..=b'9' => exponent += i32::from(!past_point),
            _ => return None,
        }
    }
    while digits > 0 && digits % 10 == 0 {
        (digits, exponent) = (digits / 10, exponent + 1);
    }
    let scale = 10f64.powi(exponent.abs());
    let size = if exponent < 0 { digits as f64 / scale } else { digits as f64 * scale };
    (has_digit && size.is_finite()).then_some(if body.starts_with('-') { -size } else { size })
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

/// Understands `0,5`, `1/3`, `−0.4`, full-width digits and `3.1 × 10⁻⁷`. `1,000` could be two numbers, so it is none.
pub fn parse_typed(text: &str) -> Option<Typed> {
    let mut plain = String::new();
    for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
        let lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..='9').find(|&(raised, _)| raised == letter);
        let letter = lowered.map_or(narrow(letter), |(_, digit)| digit);
        match letter {
            '−' | '–' | '—' | '⁻' => plain.push('-'),
            '。' => plain.push('.'),
            '×' | 'x' | '*' | '·' => plain.push('*'),
            '^' => {}
            _ => plain.push(letter),
        }
        if plain.ends_with("*10") {
            plain.truncate(plain.len() - 3);
            plain.push('e');
        }
    }
    match plain.split_once('/') {
        Some((top, bottom)) => {
            Some(Typed { value: decimal(top)?.value / decimal(bottom)?.value, place: 0.0 })
                .filter(|typed| typed.value.is_finite())
        }
        None => decimal(&plain),
    }
}

/// Whether the comma in `1,234` could as well be between thousands.
fn could_be_thousands(text: &str) -> bool {
    text.trim_start_matches('-').split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

fn decimal(text: &str) -> Option<Typed> {
    let text: String = text
        .chars()
        .map(|letter| if letter == ',' && !could_be_thousands(text) { '.' } else { letter })
        .collect();
    let end = text.find(['e', 'E']).unwrap_or(text.len());
    let decimals = text[..end].split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let place = parse_number(&format!("1{}", &text[end..]))? / 10f64.powi(decimals as i32);
    Some(Typed { value: parse_number(&text)?, place })
}
