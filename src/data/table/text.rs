//! The words in cells: how they are shown and compared, and which of them stand for no value.

const LONGEST_EXCERPT: usize = 40;

/// Fit to show: on one line, with single spaces and no control characters.
pub fn tidy(text: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control();
    let is_invisible = |letter: char| {
        matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(letter, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut tidied = String::with_capacity(text.len());
    let mut needs_space = false;
    for letter in text.chars() {
        if is_gap(letter) {
            needs_space = !tidied.is_empty();
        } else if !is_invisible(letter) {
            if std::mem::take(&mut needs_space) {
                tidied.push(' ');
            }
            tidied.push(letter);
        }
    }
    tidied
}

pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", tidy(&text[..end])),
        None => tidy(text),
    }
}

/// Stray spaces, letter case and a full stop at the end make no difference.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.trim_end_matches(['.', '\0', ' ']).split_whitespace() {
        folded.extend((!folded.is_empty()).then_some(' '));
        folded.push_str(&if word.is_ascii() { word.to_ascii_lowercase() } else { lowercase(word) });
    }
    folded
}

/// In a browser, the browser has the tables for this, and also unifies accents and full-width letters.
fn lowercase(word: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(word).normalize("NFKC").to_lower_case().into();
    #[cfg(not(target_arch = "wasm32"))]
    word.to_lowercase()
}

/// The category of this name, or else the only one that differs from it just in case or spacing.
pub fn find_category(categories: &[String], name: &str) -> Option<usize> {
    let name = tidy(name);
    categories.iter().position(|category| *category == name).or_else(|| {
        let folded = fold(&name);
        let mut alike = (0..categories.len()).filter(|&place| fold(&categories[place]) == folded);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// What programs write for no value. `Na` and `Nan` are words, and so is a dash, as in + and -.
pub fn is_missing_among_words(text: &str) -> bool {
    const IN_ANY_CASE: [&str; 5] = ["n/a", "null", "<na>", "#n/a", "n.a."];
    matches!(text, "" | "?" | "？" | "—" | "NA" | "na" | "NaN" | "nan" | "NAN" | "\\N")
        || text.len() <= 4 && IN_ANY_CASE.iter().any(|mark| text.eq_ignore_ascii_case(mark))
        || is_spreadsheet_error(text)
}

/// Among numbers, so is anything that has no letter or digit.
pub fn is_missing_among_numbers(text: &str) -> bool {
    is_missing_among_words(text)
        || ["none", "na", "nan"].iter().any(|mark| text.eq_ignore_ascii_case(mark))
        || !text.chars().any(char::is_alphanumeric)
}

/// Such as `#DIV/0!`, `#NAME?`, `#WERT!` or `#NV`.
fn is_spreadsheet_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_in_capitals = name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase);
    is_in_capitals && (name.ends_with(['!', '?']) || name.contains('/') || name == "NV")
}
