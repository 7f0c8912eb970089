//! Dates and times of day, known by their shape in any language.

const LONGEST: usize = 48;

/// A run of digits.
#[derive(Clone, Copy)]
struct Digits {
    value: u32,
    length: usize,
}

impl Digits {
    fn is_year(self) -> bool {
        // Thailand counts from 543 BC, and Iran from AD 622.
        self.length == 4 && (1300..2700).contains(&self.value)
    }

    fn is_month(self) -> bool {
        self.length <= 2 && (1..=12).contains(&self.value)
    }

    fn is_day(self) -> bool {
        self.length <= 2 && (1..=31).contains(&self.value)
    }
}

/// In either order.
fn are_day_and_month(first: Digits, second: Digits) -> bool {
    first.is_day() && second.is_month() || first.is_month() && second.is_day()
}

fn digits_in(text: &str) -> Vec<Digits> {
    let runs = text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| Digits { value: run.parse().unwrap_or(u32::MAX), length: run.len() }).collect()
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Such as `09:30`, `9:30:05.2` or `9:30 pm`.
pub fn is_time(text: &str) -> bool {
    let Some((hours, rest)) = text.split_once(':').filter(|_| text.len() <= LONGEST) else { return false };
    let has_hours = digits_in(hours).len() == 1 && hours.ends_with(|last: char| last.is_ascii_digit());
    let has_minutes =
        digits_in(rest).first().is_some_and(|minutes| minutes.length == 2 && minutes.value < 60);
    has_hours && has_minutes && words_in(text).map(|word| word.chars().count()).sum::<usize>() <= 3
}

/// Such as `2020-03-01`, `1/3/20`, `2020年3月`, `2020-Q1` or `1. März 2020`, perhaps with a time after it.
pub fn is_date(text: &str) -> bool {
    if text.len() > LONGEST || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let date = match text.split_once(':') {
        Some((start, _)) => {
            start.trim_end_matches(|last: char| last.is_ascii_digit()).trim_end_matches(['T', ' '])
        }
        None => text,
    };
    let words = words_in(date).count();
    let has_month_name = words_in(date).any(|word| word.chars().count() >= 3);

    match digits_in(date)[..] {
        [year, month, day] if year.is_year() => month.is_month() && day.is_day() && words <= 4,
        [first, second, year] if year.is_year() => are_day_and_month(first, second) && words <= 3,
        [first, second, last] => {
            let year_is_last = last.length == 2 && are_day_and_month(first, second);
            let year_is_first = first.length == 2 && second.is_month() && last.is_day();
            words == 0 && (year_is_last || year_is_first) || year_is_first && date.contains(['年', '년'])
        }
        [day, year] if has_month_name && year.is_year() => day.is_day() && words <= 4,
        [day, year] if has_month_name => {
            day.is_day() && year.length == 2 && words == 1 && !date.contains(' ')
        }
        [month, day] if words == 2 && date.contains(['月', '월']) && month.is_month() => day.is_day(),
        [year, part] if year.is_year() => part.is_month() || part.length == 2 && date.contains('W'),
        [month, year] => month.is_month() && year.is_year(),
        _ => false,
    }
}

/// Such as `01/03` or `1.3.`.
pub fn is_day_and_month(text: &str) -> bool {
    let has_shape =
        text.len() <= 6 && (text.contains('/') || text.ends_with('.')) && words_in(text).count() == 0;
    has_shape && matches!(digits_in(text)[..], [first, second] if are_day_and_month(first, second))
}

/// Such as `20200301`.
pub fn is_compact_date(text: &str) -> bool {
    let Some(number) = text.parse::<u32>().ok().filter(|_| text.len() == 8) else { return false };
    (1900..2100).contains(&(number / 10_000))
        && (1..=12).contains(&(number / 100 % 100))
        && (1..=31).contains(&(number % 100))
}

/// The word in `March 2020`, `Mar-20` or `1-Mar`. Only a whole column can show that such words are months.
pub fn month_word(text: &str) -> Option<&str> {
    let word = words_in(text).next().filter(|_| text.len() <= LONGEST && words_in(text).count() == 1)?;
    let letters = word.chars().count();
    let [number] = digits_in(text)[..] else { return None };
    let is_short_form = (3..=4).contains(&letters) && number.length <= 2 && text.contains('-');
    (letters >= 3 && number.is_year() || is_short_form).then_some(word)
}
