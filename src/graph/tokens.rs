//! Cuts a formula's text into numbers, names and signs.

use crate::data::{narrow, parse_number};
use crate::{Error, Result, Syntax};

/// `np.exp` is read as `exp`.
const LIBRARIES: [&str; 4] = ["np", "math", "torch", "F"];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Name(String),
    /// One of `+ - * / ^ ( ) , =`, or `;` for the end of a statement.
    Sign(char),
    End,
}

/// A token, and which characters of the text it is.
#[derive(Clone, Debug)]
pub struct PlacedToken {
    pub token: Token,
    pub start: usize,
    pub end: usize,
}

/// An error that points at some characters of a text.
pub fn syntax_error(text: &str, start: usize, end: usize, problem: Syntax) -> Box<Error> {
    let before: String = text.chars().take(start).collect();
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    let found: String = text.chars().skip(start).take((end - start).min(40)).collect();
    Error::Syntax { line, column, found: found.trim().into(), problem }.into()
}

/// One spelling for each sign.
pub fn plain(letter: char) -> char {
    match narrow(letter) {
        '−' | '–' | '—' => '-',
        '。' => '.',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        '\n' => ';',
        other => other,
    }
}

/// A superscript digit or sign as its ASCII self.
pub fn lowered(letter: char) -> Option<char> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻".chars().zip("0123456789+-".chars());
    pairs.find(|&(raised, _)| raised == letter).map(|(_, plain)| plain)
}

pub fn is_in_name(letter: char) -> bool {
    (letter.is_alphanumeric() || letter == '_') && lowered(letter).is_none()
}

/// None if it is too large for an f64, or so small that it would become 0.
pub fn read_decimal(text: &str) -> Option<f64> {
    let number = parse_number(text)?;
    let mut digits = text.chars().take_while(|letter| !matches!(letter, 'e' | 'E'));
    let has_vanished = number == 0.0 && digits.any(|digit| matches!(digit, '1'..='9'));
    (!has_vanished).then_some(number)
}

/// The last is always [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<PlacedToken>> {
    let letters: Vec<char> = text.chars().map(plain).collect();
    let mut tokens = Vec::new();
    let mut start = 0;
    while start < letters.len() {
        let rest = &letters[start..];
        let end = start + token_length(rest);
        let word: String = letters[start..end].iter().collect();
        let refuse = |problem| syntax_error(text, start, end, problem);
        let number =
            |word: &str| read_decimal(word).map(Token::Number).ok_or_else(|| refuse(Syntax::BadNumber));
        let mut push = |token| tokens.push(PlacedToken { token, start, end });
        match rest[0] {
            _ if word == "**" => push(Token::Sign('^')),
            sign @ ('+' | '-' | '*' | '/' | '^' | '(' | ')' | ',' | '=' | ';') => push(Token::Sign(sign)),
            _ if word == "." => return Err(refuse(Syntax::UnknownSign)),
            '0'..='9' | '.' => push(number(&word)?),
            _ if LIBRARIES.contains(&word.as_str()) && letters.get(end) == Some(&'.') => {
                start = end + 1;
                continue;
            }
            first if first.is_alphabetic() || first == '_' => push(Token::Name(word.clone())),
            first if lowered(first).is_some() => {
                push(Token::Sign('^'));
                push(number(&word.chars().filter_map(lowered).collect::<String>())?);
            }
            first if first.is_whitespace() => {}
            _ => return Err(refuse(Syntax::UnknownSign)),
        }
        start = end;
    }
    tokens.push(PlacedToken { token: Token::End, start, end: start });
    Ok(tokens)
}

fn token_length(letters: &[char]) -> usize {
    match letters {
        ['*', '*', ..] => 2,
        ['0'..='9' | '.', ..] => number_length(letters),
        [first, ..] if first.is_alphabetic() || *first == '_' => run_of(letters, is_in_name),
        _ => run_of(letters, |letter| lowered(letter).is_some()).max(1),
    }
}

fn number_length(letters: &[char]) -> usize {
    let mantissa = run_of(letters, |letter| letter.is_ascii_digit() || letter == '.');
    let exponent_start = match letters[mantissa..] {
        ['e' | 'E', '0'..='9', ..] => mantissa + 1,
        ['e' | 'E', '+' | '-', '0'..='9', ..] => mantissa + 2,
        _ => return mantissa,
    };
    exponent_start + run_of(&letters[exponent_start..], |letter| letter.is_ascii_digit())
}

fn run_of(letters: &[char], belongs: fn(char) -> bool) -> usize {
    letters.iter().take_while(|&&letter| belongs(letter)).count()
}
