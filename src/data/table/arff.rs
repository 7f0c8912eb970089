//! Weka's ARFF files, which declare the name and the type of each column.

use super::TableError;
use super::grid::{CellKind, Grid, Origin, SPARE_ROWS};
use crate::Result;
use crate::data::TableFile;
use crate::limits::Limit;

pub struct Attribute {
    pub name: String,
    pub declared: Declared,
}

#[derive(PartialEq)]
pub enum Declared {
    Numeric,
    Nominal(Vec<String>),
    Date,
    Text,
}

pub fn is_arff(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('%'));
    first.is_some_and(|line| after_keyword(line, "@relation").or(after_keyword(line, "@attribute")).is_some())
}

/// What follows a keyword, which may be in any letter case.
pub fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim())
}

pub fn grid(file: TableFile, text: &str) -> Result<Grid> {
    let mut attributes = Vec::new();
    let mut grid = Grid::new(file, Origin::Arff(Vec::new()));
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(declaration) = after_keyword(content, "@attribute") {
            attributes.push(attribute(declaration));
            Limit::Columns.check(file.key(), attributes.len() as f64)?;
        } else if content.starts_with('{') {
            return Err(TableError::SparseArff.into());
        } else if !content.is_empty() && !content.starts_with(['%', '@']) {
            each_value(content, |value| grid.push_cell(value, CellKind::Text))
                .ok_or(TableError::OpenQuote { file, line })?;
            grid.end_row(line);
            Limit::Rows.check(file.key(), grid.rows.len().saturating_sub(SPARE_ROWS) as f64)?;
        }
    }
    grid.origin = Origin::Arff(attributes);
    Ok(grid)
}

fn attribute(declaration: &str) -> Attribute {
    let mut name = String::new();
    let kind = take_quoted(declaration, &mut name).unwrap_or_else(|| {
        let (word, rest) =
            declaration.split_at(declaration.find([' ', '\t', '{']).unwrap_or(declaration.len()));
        name = word.into();
        rest
    });
    let kind = kind.trim();
    let is = |keyword: &str| after_keyword(kind, keyword).is_some();
    let declared = if let Some(list) = kind.strip_prefix('{') {
        let mut values = Vec::new();
        let list = list.rsplit_once('}').map_or(list, |(list, _)| list);
        each_value(list, |value| values.push(value.trim().to_string()));
        Declared::Nominal(values)
    } else if is("numeric") || is("real") || is("integer") {
        Declared::Numeric
    } else if is("date") {
        Declared::Date
    } else {
        Declared::Text
    };
    Attribute { name, declared }
}

/// Values have commas between them, or else spaces, and a % outside quotes starts a comment.
/// It gives None if a quotation never ends.
fn each_value(line: &str, mut take: impl FnMut(&str)) -> Option<()> {
    let has_commas = line.split('%').next().is_some_and(|start| start.contains(',')) || line.contains("',");
    let ends_value = |byte: u8| matches!(byte, b',' | b'%') || !has_commas && byte.is_ascii_whitespace();
    let mut rest = line.trim_ascii_start();
    let mut quoted = String::new();
    while !rest.is_empty() && !rest.starts_with('%') {
        if rest.starts_with(['\'', '"']) {
            quoted.clear();
            rest = take_quoted(rest, &mut quoted)?;
            take(&quoted);
        } else {
            let end = rest.bytes().position(ends_value).unwrap_or(rest.len());
            take(&rest[..end]);
            rest = &rest[end..];
        }
        rest = rest.trim_ascii_start();
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_ascii_start();
    }
    Some(())
}

/// Copies the quotation that `text` starts with, and gives what follows it.
fn take_quoted<'a>(text: &'a str, value: &mut String) -> Option<&'a str> {
    let mut letters = text.chars();
    let quote = letters.next().filter(|first| ['\'', '"'].contains(first))?;
    loop {
        match letters.next()? {
            '\\' => value.push(letters.next()?),
            letter if letter == quote => return Some(letters.as_str()),
            letter => value.push(letter),
        }
    }
}
