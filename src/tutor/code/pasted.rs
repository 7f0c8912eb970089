//! Finds labelled arrays in what a program printed, whether NumPy, PyTorch, MATLAB, R or a plain loop printed it.

use std::collections::{BTreeMap, BTreeSet};

use super::Label;
use super::precision::Printed;
use crate::data::narrow;
use crate::limits::Limit;
use crate::{Error, Result, Unreadable};

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// One row after another.
    pub entries: Vec<Printed>,
    /// Rows and columns. None for a plain list, which has no shape to go by.
    pub shape: Option<[usize; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Number(Printed),
    Word(String),
    Sign(char),
}

/// An array that is labelled `W1` is a gradient only if none is labelled `dW1`, since it may be the weights.
pub fn read(text: &str) -> Result<BTreeMap<Label, Array>> {
    Limit::PastedBytes.check("gradients", text.len() as f64)?;
    let tokens = tokens(text);
    let labels: Vec<FoundLabel> = (0..tokens.len()).filter_map(|place| label_at(&tokens, place)).collect();
    let mut arrays = Vec::new();
    for (count, found) in labels.iter().enumerate() {
        let end = labels.get(count + 1).map_or(tokens.len(), |next| next.start);
        let after = tokens.get(found.end..end).unwrap_or_default();
        let Some(array) = array_in(after).transpose() else { continue };
        let is_single = array.as_ref().is_ok_and(|array| array.entries.len() == 1);
        let is_lone = is_single && !after.contains(&Token::Sign('['));
        arrays.push((found, array, is_lone));
    }
    if arrays.iter().any(|(found, ..)| found.says_gradient) {
        arrays.retain(|(found, ..)| found.says_gradient);
    }

    // A lone number, such as the norm of dW1, gives way to a real array under the same label.
    let key = |found: &FoundLabel| (found.number, found.is_bias);
    let real: BTreeSet<_> =
        arrays.iter().filter(|(.., is_lone)| !is_lone).map(|(found, ..)| key(found)).collect();
    arrays.retain(|(found, _, is_lone)| !is_lone || !real.contains(&key(found)));

    let mut by_label = BTreeMap::new();
    for (found, array, _) in arrays {
        let refuse = |problem| Error::UnreadableArray { label: found.written.clone(), problem };
        let layer = found.number.checked_sub(1).ok_or_else(|| refuse(Unreadable::LayerZero))?;
        let array = array.map_err(refuse)?;
        let earlier = by_label.insert(Label { layer, is_bias: found.is_bias }, array.clone());
        if earlier.is_some_and(|earlier| earlier != array) {
            return Err(refuse(Unreadable::Twice).into());
        }
    }
    if by_label.is_empty() { Err(Error::NoGradients.into()) } else { Ok(by_label) }
}

fn tokens(text: &str) -> Vec<Token> {
    let letters: Vec<char> =
        text.chars().map(|letter| if letter == '−' { '-' } else { narrow(letter) }).collect();
    let mut tokens = Vec::new();
    let mut rest = letters.as_slice();
    while let Some(&first) = rest.first() {
        let word_length =
            rest.iter().take_while(|letter| letter.is_ascii_alphanumeric() || **letter == '_').count();
        let length = if let Some((number, length)) = Printed::at_start_of(rest) {
            tokens.push(Token::Number(number));
            length
        } else if word_length > 0 {
            tokens.push(Token::Word(rest[..word_length].iter().collect()));
            word_length
        } else {
            tokens.extend((first == '\n' || !first.is_whitespace()).then_some(Token::Sign(first)));
            1
        };
        rest = &rest[length..];
    }
    tokens
}

/// A label, and which tokens it is.
struct FoundLabel {
    start: usize,
    end: usize,
    written: String,
    is_bias: bool,
    /// From 1.
    number: usize,
    says_gradient: bool,
}

/// `dW1`, `grad_b_2`, `W1`, `W1.grad` or `dW[1]`, in any letter case.
fn label_at(tokens: &[Token], start: usize) -> Option<FoundLabel> {
    let Token::Word(written) = &tokens[start] else { return None };
    let word = written.to_ascii_lowercase().replace('_', "");
    let prefixes = ["gradient", "grad", "dld", "ded", "djd", "d"];
    let without_prefix = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix));
    let name = without_prefix.or(word.strip_suffix("grad")).unwrap_or(&word);
    let digits = name.strip_prefix(['w', 'b'])?;
    let (number, end) = match &tokens[start + 1..] {
        _ if !digits.is_empty() => (digits.parse().ok()?, start + 1),
        [Token::Sign('['), Token::Number(number), Token::Sign(']'), ..] if number.is_whole() => {
            (number.value as usize, start + 4)
        }
        _ => return None,
    };
    let has_suffix = matches!(&tokens[end..], [Token::Sign('.'), Token::Word(word), ..] if word == "grad");
    let says_gradient = name.len() < word.len() || has_suffix;
    Some(FoundLabel {
        start,
        end,
        written: written.clone(),
        is_bias: name.starts_with('b'),
        number,
        says_gradient,
    })
}

type Reading = std::result::Result<Option<Array>, Unreadable>;

/// None if the label is followed by something else, such as `None` or a line of code.
fn array_in(tokens: &[Token]) -> Reading {
    let tokens = without_decoration(tokens);
    let is_filler =
        |token: &Token| !matches!(token, Token::Number(_) | Token::Sign('[' | '{' | '@' | '*' | '/'));
    let start = tokens.iter().position(|token| !is_filler(token)).unwrap_or(tokens.len());
    // Words on later lines are not about this label, unless they only name the array's type.
    let mut later_lines = tokens[..start].iter().skip_while(|&token| *token != Token::Sign('\n'));
    let is_about_another = later_lines.any(|token| matches!(token, Token::Word(word) if !is_wrapper(word)));
    let is_code = tokens[..start]
        .windows(2)
        .any(|pair| matches!(pair, [Token::Word(word), Token::Sign('(')] if !is_wrapper(word)));
    match tokens.get(start) {
        _ if is_code || is_about_another => Ok(None),
        Some(Token::Sign('[' | '{')) => bracketed(&tokens[start..]),
        Some(Token::Number(_)) => in_lines(&tokens[start..]),
        _ => Ok(None),
    }
}

/// A word that a language prints around its numbers.
fn is_wrapper(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let names =
        ["np", "numpy", "torch", "tf", "dtype", "shape", "size", "column", "columns", "single", "double"];
    let kinds = ["array", "tensor", "matrix", "vector", "float"];
    names.contains(&word.as_str()) || kinds.iter().any(|kind| word.contains(kind))
}

/// Leaves out the whole numbers that are no entries: shapes, sizes, and R's indices.
fn without_decoration(mut rest: &[Token]) -> Vec<Token> {
    use Token::{Number, Sign, Word};
    let mut kept: Vec<Token> = Vec::new();
    while let Some(first) = rest.first() {
        let is_before_numbers = !kept.iter().rev().take(64).any(|token| matches!(token, Number(_)));
        let is_at_line_start = matches!(kept.last(), None | Some(Sign('\n' | ':' | '=')));
        let length = match rest {
            [Word(size), Sign('('), ..] if size == "Size" => {
                rest.iter().take(8).take_while(|&token| *token != Sign(')')).count()
            }
            [Sign('('), Number(n), Sign(','), Number(m), Sign(')'), ..] if n.is_whole() && m.is_whole() => 5,
            [Sign('('), Number(n), Sign(','), Sign(')'), ..] if n.is_whole() => 4,
            [Sign('('), Number(n), Sign(')'), Sign('['), ..] if n.is_whole() => 3,
            [Number(n), Sign('×'), Number(_), ..] if n.is_whole() => 3,
            [Number(n), Word(times), ..] if n.is_whole() && times.starts_with('x') => 2,
            [Number(n), Sign('-'), Word(_), ..] if n.is_whole() && is_before_numbers => 3,
            [Sign('{'), Word(_), Sign('}'), ..] => 3,
            [Sign('['), Sign(','), Number(_), Sign(']'), ..] => 4,
            [Sign('['), Number(n), Sign(','), Sign(']'), ..] if n.is_whole() => 4,
            [Sign('['), Number(n), Sign(']'), Number(_), ..] if n.is_whole() && is_at_line_start => 3,
            _ => 0,
        };
        kept.extend((length == 0).then(|| first.clone()));
        rest = &rest[length.max(1)..];
    }
    kept
}

/// `[[1 2] [3 4]]`, `[1, 2; 3, 4]`, or a plain list.
fn bracketed(tokens: &[Token]) -> Reading {
    let mut rows = vec![Vec::new()];
    let mut depth = 0;
    let mut has_rows = false;
    for (place, token) in tokens.iter().enumerate() {
        match token {
            Token::Number(number) => rows.last_mut().into_iter().for_each(|row| row.push(*number)),
            Token::Sign('[' | '{') => depth += 1,
            // A loop may print each row in brackets of its own, with none round the whole.
            Token::Sign(']' | '}')
                if depth == 1
                    && !matches!(
                        tokens[place + 1..],
                        [Token::Sign('\n'), Token::Sign('['), Token::Number(_), ..]
                    ) =>
            {
                return shaped(rows, has_rows);
            }
            Token::Sign(end @ (']' | '}' | ';')) => {
                depth -= usize::from(*end != ';');
                has_rows = true;
                rows.push(Vec::new());
            }
            Token::Sign('.') if tokens.get(place + 1) == Some(token) => return Err(Unreadable::Abridged),
            Token::Sign('…') => return Err(Unreadable::Abridged),
            Token::Sign(',' | '\n' | '(' | ')' | '.' | '=' | '\'' | '"') => {}
            Token::Word(word) if is_wrapper(word) => {}
            Token::Word(_) | Token::Sign(_) if rows.iter().all(Vec::is_empty) => return Ok(None),
            Token::Word(_) | Token::Sign(_) => return Err(Unreadable::CutOff),
        }
    }
    Err(Unreadable::CutOff)
}

/// Rows with no brackets. MATLAB may put a factor above them, and cut wide ones into blocks of columns.
fn in_lines(tokens: &[Token]) -> Reading {
    let mut factor = None;
    let mut blocks: Vec<Vec<Vec<Printed>>> = vec![Vec::new()];
    let mut has_heading = false;
    for line in tokens.split(|token| matches!(token, Token::Sign('\n' | ';'))).filter(|line| !line.is_empty())
    {
        let is_first = blocks.iter().all(Vec::is_empty);
        let is_in_row =
            |token: &Token| matches!(token, Token::Number(_) | Token::Sign(',' | ')' | '}' | '\'' | '"'));
        match line {
            [Token::Number(number), Token::Sign('*')] if is_first => factor = Some(*number),
            [Token::Word(word), ..] if word.starts_with("Column") => blocks.push(Vec::new()),
            // The label's filler took the word "Columns" of the first heading.
            [Token::Number(_), Token::Word(word), Token::Number(_), ..] if is_first && word == "through" => {
                has_heading = true
            }
            [Token::Number(number), Token::Sign(','), Token::Word(word), ..]
                if is_first && (word == "dtype" || word.contains("grad")) =>
            {
                return shaped(vec![vec![*number]], false);
            }
            _ if line.iter().all(is_in_row) => {
                let numbers = line
                    .iter()
                    .filter_map(|token| if let Token::Number(number) = token { Some(*number) } else { None });
                blocks.last_mut().into_iter().for_each(|block| block.push(numbers.clone().collect()));
            }
            _ if is_first && !has_heading => return Ok(None),
            _ => break,
        }
    }
    blocks.retain(|block| !block.is_empty());
    let height = blocks.first().map_or(0, Vec::len);
    if blocks.iter().any(|block| block.len() != height) {
        return Err(Unreadable::Ragged);
    }
    let scaled = |number: &Printed| factor.map_or(*number, |factor| number.times(factor.value));
    let rows = (0..height).map(|row| blocks.iter().flat_map(|block| &block[row]).map(scaled).collect());
    // One line may be a row, or a whole array printed flat.
    shaped(rows.collect(), height > 1)
}

fn shaped(mut rows: Vec<Vec<Printed>>, has_rows: bool) -> Reading {
    rows.retain(|row| !row.is_empty());
    let Some(columns) = rows.first().map(Vec::len) else { return Ok(None) };
    if rows.iter().any(|row| row.len() != columns) {
        return Err(Unreadable::Ragged);
    }
    Ok(Some(Array { shape: has_rows.then_some([rows.len(), columns]), entries: rows.concat() }))
}
