//! Which spellings are one category, and which stand for no value.

use std::collections::{BTreeMap, HashMap};

use super::profile::{Column, Profile};
use crate::data::table::arff::Declared;
use crate::data::table::plan::{Category, Place, Values, is_missing};
use crate::data::table::text::{excerpt, fold, is_missing_among_numbers, is_missing_among_words, tidy};
use crate::data::table::{Doubt, TableAnswer, TableError, TableQuestion};

/// Both "not available" and North America.
const NA: &str = "NA";

/// A text that cells of the column have.
#[derive(Clone, Copy)]
struct Spelling<'a> {
    text: &'a str,
    first_row: usize,
    count: usize,
}

/// Spellings that differ only in case, spacing or a final full stop, in the order that they come.
type Group<'a> = Vec<Spelling<'a>>;

pub fn profile(column: &Column) -> Profile {
    let declared = match column.declared {
        Some(Declared::Nominal(values)) => Some(values),
        Some(Declared::Numeric | Declared::Date | Declared::Text) | None => None,
    };
    let spellings = spellings(column);
    let stated = column.stated_missing();
    let has_only_marks =
        spellings.iter().all(|spelling| is_missing_among_words(spelling.text) || spelling.text == "-");
    let stands_for_nothing = |text: &str| match &stated {
        Some(marks) => marks.iter().any(|mark| mark == text),
        None if column.declared.is_some() => text == "?",
        None if has_only_marks => is_missing_among_numbers(text),
        None => is_missing_among_words(text) || tidy(text).is_empty(),
    };
    let (marks, spellings): (Vec<Spelling>, Vec<Spelling>) =
        spellings.into_iter().partition(|spelling| stands_for_nothing(spelling.text));
    let mut missing: Vec<String> = marks.iter().map(|mark| mark.text.into()).collect();
    missing.sort();

    let groups = groups(&spellings);
    let case = match (column.options.match_case, declared) {
        (Some(true), _) => Case::Matters,
        (Some(false), _) => Case::Idle,
        (None, Some(values)) if have_case_twins(values) => Case::Matters,
        (None, Some(_)) => Case::Idle,
        (None, None) => guess_case(column, &groups),
    };
    let categories = groups.iter().flat_map(|group| categories(group, !matches!(case, Case::Idle))).collect();
    let present = spellings.iter().map(|spelling| spelling.count).sum();
    let mut profile = Profile::of(Values::Categories(categories), missing, present);
    profile.lone_categories = groups.iter().filter(|group| group.len() == 1 && group[0].count == 1).count();
    if let Case::Doubtful(question) = case {
        profile.problem = Some((*question).into());
    }
    if let Some(values) = declared {
        profile.problem = undeclared(column, &spellings, values);
    }
    if let Some(na) = marks.iter().find(|mark| mark.text == NA).filter(|_| stated.is_none()) {
        doubt_na(column, na, &spellings, &mut profile);
    }
    profile
}

fn spellings<'a>(column: &Column<'a>) -> Vec<Spelling<'a>> {
    let mut places = HashMap::new();
    let mut spellings: Vec<Spelling> = Vec::new();
    for (row, cell) in column.cells.iter().enumerate().filter(|&(_, &cell)| !is_missing(cell, &[])) {
        let place = *places.entry(cell.text).or_insert(spellings.len());
        if place == spellings.len() {
            spellings.push(Spelling { text: cell.text, first_row: row, count: 0 });
        }
        spellings[place].count += 1;
    }
    spellings
}

/// In the order of their folded names.
fn groups<'a>(spellings: &[Spelling<'a>]) -> Vec<Group<'a>> {
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for &spelling in spellings {
        groups.entry(fold(&tidy(spelling.text))).or_default().push(spelling);
    }
    groups.into_values().collect()
}

fn categories(group: &Group, case_matters: bool) -> Vec<Category> {
    let mut categories: Vec<Category> = Vec::new();
    for spelling in group {
        let name = tidy(spelling.text);
        match categories.iter_mut().find(|category| !case_matters || !differ_in_case(&category.name, &name)) {
            Some(category) => category.spellings.push(spelling.text.into()),
            None => categories.push(Category { name, spellings: vec![spelling.text.into()] }),
        }
    }
    categories.sort_by(|a, b| a.name.cmp(&b.name));
    categories
}

enum Case {
    Idle,
    Matters,
    Doubtful(Box<TableQuestion>),
}

/// Of two texts that fold alike.
fn differ_in_case(one: &str, other: &str) -> bool {
    let capitals = |text| letters(text).map(char::is_uppercase);
    !capitals(one).eq(capitals(other))
}

fn letters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|letter| letter.is_alphabetic())
}

fn have_case_twins(values: &[String]) -> bool {
    let mut folded: Vec<String> = values.iter().map(|value| fold(value)).collect();
    folded.sort();
    folded.windows(2).any(|pair| pair[0] == pair[1])
}

/// Case means nothing in words, and everything in genotypes. In other short codes it may go either way.
fn guess_case(column: &Column, groups: &[Group]) -> Case {
    let twin = |group: &Group| group.iter().position(|other| differ_in_case(group[0].text, other.text));
    let mut mixed = groups.iter().filter(|group| twin(group).is_some());
    if mixed.clone().next().is_none() {
        return Case::Idle;
    }
    if groups.iter().all(|group| is_genotype(group[0].text))
        && groups.iter().flatten().any(|own| is_hybrid(own.text))
    {
        return Case::Matters;
    }
    let length = |group: &Group| letters(group[0].text).count();
    let has_words = groups.iter().any(|group| length(group) > 2) || is_yes_or_no(groups);
    let is_code =
        |group: &&Group| length(group) == 1 || length(group) == 2 && !has_words || is_genotype(group[0].text);
    let Some(group) = mixed.find(is_code) else { return Case::Idle };
    let other = excerpt(group[twin(group).unwrap_or(0)].text);
    let choices = [
        column.choice(TableAnswer::DifferentCategories, "matchCase", true),
        column.choice(TableAnswer::SameCategory, "matchCase", false),
    ];
    Case::Doubtful(column.ask(Doubt::LetterCase { other }, group[0].first_row, choices).into())
}

/// Pairs of one letter, as in `Aa` or `RrYY`.
fn is_genotype(text: &str) -> bool {
    let letters: Vec<char> = letters(text).collect();
    !letters.is_empty()
        && letters.chunks(2).all(|pair| pair.len() == 2 && pair[0].eq_ignore_ascii_case(&pair[1]))
}

fn is_hybrid(text: &str) -> bool {
    letters(text).any(char::is_uppercase) && letters(text).any(char::is_lowercase)
}

/// Two syllables of two letters each, such as sí and no, or ja and ne.
fn is_yes_or_no(groups: &[Group]) -> bool {
    let is_vowel = |letter: char| "aeiouáéíóúàìаеиі".contains(letter);
    let is_syllable = |group: &Group| matches!(letters(&fold(group[0].text)).collect::<Vec<_>>()[..], [first, last] if !is_vowel(first) && is_vowel(last));
    groups.len() == 2 && groups.iter().all(is_syllable)
}

fn undeclared(column: &Column, spellings: &[Spelling], declared: &[String]) -> Option<TableError> {
    let mut known: Vec<String> = declared.iter().map(|value| fold(value)).collect();
    known.sort();
    let stray = spellings.iter().find(|spelling| known.binary_search(&fold(spelling.text)).is_err())?;
    let Place { file, line } = column.places[stray.first_row];
    let error = TableError::BadCell { file, line, column: column.name.into(), got: excerpt(stray.text) };
    column.options.column_type.is_none().then_some(error)
}

/// Among codes like it, NA may be one of them. So it may wherever it would cost a good share of the rows.
fn doubt_na(column: &Column, na: &Spelling, others: &[Spelling], profile: &mut Profile) {
    let is_flag = |text: &str| matches!(text, "TRUE" | "YES");
    let is_code = |text: &str| {
        !is_flag(text) && (2..=5).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let is_common = na.count >= 3 && 6 * na.count >= column.cells.len();
    let are_codes = !others.is_empty() && others.iter().all(|other| is_code(other.text));
    let are_alike = others.iter().all(|other| other.text.len() == NA.len());
    let is_unexplained = !column.marks.has_na_among_numbers;
    let other_marks: Vec<&str> =
        profile.missing.iter().map(String::as_str).filter(|&mark| mark != NA).collect();
    let choices = [
        column.choice(TableAnswer::Missing, "missing", profile.missing.clone()),
        column.choice(TableAnswer::Category, "missing", other_marks),
    ];
    let question = column.ask(Doubt::MissingOrCategory, na.first_row, choices);
    if are_codes && (is_unexplained && (are_alike || is_common || others.len() > 2) || are_alike && is_common)
    {
        profile.problem.get_or_insert(question.into());
    } else if is_common
        && is_unexplained
        && !others.is_empty()
        && !others.iter().any(|other| is_flag(other.text))
    {
        profile.question_as_target = Some(question);
    }
}
