//! A number as a program printed it, and how far from it the program's own number may have been.

/// Whole numbers, as in `[0. 0.]`, have as many decimals as the rest of the text. If that has none, they have this many.
const USUAL_DECIMALS: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Printed {
    /// It may be NaN or infinite.
    pub value: f64,
    /// How many digits follow the point, and how many of all its digits count.
    decimals: i32,
    significant: i32,
    /// What the digits are multiplied by: a power of ten, or MATLAB's factor.
    scale: f64,
    trailing_zeros: i32,
    has_point: bool,
}

impl PartialEq for Printed {
    fn eq(&self, other: &Self) -> bool {
        self.value.to_bits() == other.value.to_bits()
    }
}

impl Printed {
    /// The number that some text starts with, and how many characters it takes.
    pub fn at_start_of(letters: &[char]) -> Option<(Self, usize)> {
        let digits_from = |start: usize| {
            start + letters[start..].iter().take_while(|letter| letter.is_ascii_digit()).count()
        };
        let start = usize::from(matches!(letters.first(), Some('-' | '+')));
        let whole_end = digits_from(start);
        let has_point = letters.get(whole_end) == Some(&'.') && letters.get(whole_end + 1) != Some(&'.');
        let mantissa_end = if has_point { digits_from(whole_end + 1) } else { whole_end };
        let digits = || letters[start..mantissa_end].iter().filter(|letter| letter.is_ascii_digit());
        if digits().next().is_none() {
            return Self::not_finite(letters, start);
        }
        let end = match letters[mantissa_end..] {
            ['e' | 'E', '0'..='9', ..] => digits_from(mantissa_end + 1),
            ['e' | 'E', '+' | '-', '0'..='9', ..] => digits_from(mantissa_end + 2),
            _ => mantissa_end,
        };
        let number = Self {
            value: String::from_iter(&letters[..end]).parse().ok()?,
            decimals: (mantissa_end - whole_end).saturating_sub(1) as i32,
            significant: digits().skip_while(|&&digit| digit == '0').count() as i32,
            scale: format!("1{}", String::from_iter(&letters[mantissa_end..end])).parse().ok()?,
            trailing_zeros: digits().rev().take_while(|&&digit| digit == '0').count() as i32,
            has_point,
        };
        // A float32 that was widened has a long tail: 0.1463 prints as 0.14630000293254852.
        let single = number.value as f32;
        if number.significant > 10 && f64::from(single) == number.value {
            let shortest: Vec<char> = serde_json::to_string(&single).ok()?.chars().collect();
            return Self::at_start_of(&shortest).map(|(short, _)| (short, end));
        }
        Some((number, end))
    }

    /// `nan`, `inf` or `Infinity`.
    fn not_finite(letters: &[char], start: usize) -> Option<(Self, usize)> {
        let end = start + letters[start..].iter().take_while(|letter| letter.is_ascii_alphanumeric()).count();
        let value = String::from_iter(&letters[..end]).parse().ok()?;
        Some((
            Self { value, decimals: 0, significant: 0, scale: 1.0, trailing_zeros: 0, has_point: true },
            end,
        ))
    }

    pub fn is_whole(self) -> bool {
        !self.has_point && self.scale == 1.0 && self.value >= 0.0
    }

    /// The place of its last digit that is not 0.
    fn last_place_used(&self) -> Option<f64> {
        (self.significant > 0).then(|| self.scale / 10f64.powi(self.decimals - self.trailing_zeros))
    }

    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, scale: self.scale * factor.abs(), ..self }
    }
}

/// Half a unit in the last place of each entry.
///
/// Printers drop trailing zeros, so an entry is taken to have as many digits as the longest of its array: as many
/// decimals or as many significant digits, whichever is fewer. `all` is every number in the text.
pub fn tolerances<'a>(entries: &[Printed], all: impl Iterator<Item = &'a Printed>) -> Vec<f64> {
    let with_fraction = all.filter(|entry| entry.value.fract() != 0.0 || entry.decimals > 1);
    let most_anywhere = with_fraction.map(|entry| entry.decimals).max().unwrap_or(USUAL_DECIMALS);
    let most_decimals = entries.iter().map(|entry| entry.decimals).max().unwrap_or_default();
    let most_significant = entries.iter().map(|entry| entry.significant).max().unwrap_or_default();
    let has_plain = entries.iter().any(|entry| entry.scale == 1.0 && entry.value != 0.0);
    let is_all_whole = entries.iter().all(|entry| entry.scale == 1.0 && entry.value.fract() == 0.0);
    let decimals = |entry: &Printed| match entry.significant {
        _ if is_all_whole => most_anywhere,
        // `5e-05` among numbers with five decimals has no more digits than they have.
        _ if has_plain && entry.scale != 1.0 => entry.decimals,
        0 => most_decimals,
        significant => most_decimals.min(entry.decimals + most_significant - significant),
    };
    // NumPy pads exponents with zeros: rounded to five decimals, it prints `6.0e-05` beside `1.1e-04`.
    let finest = entries.iter().filter_map(Printed::last_place_used).reduce(f64::min).unwrap_or_default();
    let place = |entry: &Printed| {
        let own = entry.scale / 10f64.powi(decimals(entry));
        if entry.scale == 1.0 { own } else { own.max(finest) }
    };
    entries.iter().map(|entry| 0.5 * place(entry)).collect()
}
