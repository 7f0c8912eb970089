//! Numbers written as text.

/// A finite decimal number such as `-12`, `.28`, `3504.` or `1.5e-3`.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The shortest text that reads back as this number.
pub fn number_text(value: f64) -> String {
    let text = serde_json::Value::from(value).to_string();
    text.strip_suffix(".0").unwrap_or(&text).into()
}

/// A full-width letter, digit or sign as its ASCII self.
pub fn narrow(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((letter as u32 - 0xfee0) as u8) } else { letter }
}
