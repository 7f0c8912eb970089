//! The rows above the data: first the titles, then the header.

use super::content::{Content, Novelty, Sample, content, count_different, novelty, repeat};
use super::names;
use crate::Result;
use crate::data::RowReason;
use crate::data::source::unnamed;
use crate::data::table::grid::Row;
use crate::data::table::numerals::{self, Decimal};
use crate::data::table::plan::{FilePlan, Place, Skipped};
use crate::data::table::{
    Doubt, FileOptions, Separator, TableAnswer, TableChoice, TableError, TableQuestion,
};

/// No header is looked for below this many rows.
const TOP_ROWS: usize = 150;
/// A block of facts such as "Course, Maths" above the header has no more rows than this.
const PREAMBLE_ROWS: usize = 8;
/// So many columns are enough to judge a row by.
const JUDGED_COLUMNS: usize = 60;
const FEW_CLASSES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Title,
    Names,
    Data,
    NamesOrData,
}

/// Moves the titles and the header out of the plan's rows.
pub fn take(plan: &mut FilePlan, sample: &Sample, options: &FileOptions) -> Result<Option<TableError>> {
    let file = plan.grid.file;
    let stated_rows = options.header_rows.or((options.header == Some(false)).then_some(0));
    let start = match options.names_row {
        Some(line) => {
            plan.rows.iter().position(|row| row.line == line).ok_or(TableError::NoSuchRow { file, line })?
        }
        None => count_titles(&plan.rows, sample, options),
    };
    let rest = &plan.rows[start..];
    let first_kind = rest.first().map(|row| kind(row, sample, false));
    let is_stated = options.header == Some(true) || options.names_row.is_some();
    let is_kept = |row: &Row| options.keep_rows.contains(&row.line);
    let length = match stated_rows {
        Some(rows) => rows.min(rest.len()),
        None if rest.first().is_none_or(is_kept) => 0,
        None if is_stated || first_kind == Some(Kind::Names) => {
            let later = rest.iter().skip(1).take(TOP_ROWS);
            1 + later.take_while(|row| !is_kept(row) && kind(row, sample, true) == Kind::Names).count()
        }
        None => 0,
    };

    let mut problem = None;
    if length == 0 && stated_rows.is_none() && rest.first().is_some_and(|row| !is_kept(row)) {
        problem = match start.checked_sub(1) {
            _ if first_kind == Some(Kind::NamesOrData) => Some(question(&rest[0], sample).into()),
            Some(last_title) => misfit_header(&plan.rows[last_title], &rest[0], sample, options),
            None => None,
        };
    }
    for row in plan.rows.drain(..start) {
        let is_comment = sample.grid.has_comment_sign(&row);
        plan.skipped
            .push(Skipped { row, reason: if is_comment { RowReason::Comment } else { RowReason::Title } });
    }
    plan.header = plan.rows.drain(..length).collect();
    Ok(problem)
}

fn count_titles(rows: &[Row], sample: &Sample, options: &FileOptions) -> usize {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let top = &top[..top.iter().position(|row| options.keep_rows.contains(&row.line)).unwrap_or(top.len())];
    let start = end_of_preamble(top, sample);
    let is_title = |&place: &usize| {
        let next = rows[place + 1..].iter().take(PREAMBLE_ROWS).find(|row| !is_prose(row, sample));
        // A title with a comma in it may pass for a header, but not above a better one.
        let is_outdone = next.is_some_and(|next| {
            let is_poorer = rows[place].length != next.length
                || is_prose(&rows[place], sample) && !is_prose(next, sample);
            is_poorer && next.length == sample.width && kind(next, sample, true) == Kind::Names
        });
        match kind(&rows[place], sample, false) {
            Kind::Title => true,
            Kind::Names => is_outdone && rows[place].length <= sample.width,
            Kind::Data | Kind::NamesOrData => false,
        }
    };
    start + (start..top.len()).take_while(is_title).count()
}

/// Facts above a table may hold numbers and dates. They are sparse, or a blank line sets them apart.
fn end_of_preamble(top: &[Row], sample: &Sample) -> usize {
    let grid = sample.grid;
    let columns = sample.contents.iter().filter(|&&content| content != Content::Missing).count();
    let is_full = |row: &Row| grid.filled(row).count() >= columns;
    let is_sparse = |row: &Row| row.length != sample.width || !is_full(row) && grid.filled(row).count() <= 2;
    let is_header = |row: &Row| {
        let has_room = row.length == sample.width && grid.filled(row).count() + 1 >= columns;
        has_room && !is_sparse(row) && has_only_names(row, sample) && kind(row, sample, true) == Kind::Names
    };
    let is_set_apart = |&place: &usize| {
        let is_repeated = top[..place].iter().any(|row| grid.texts(row).eq(grid.texts(&top[place])));
        let is_spaced = top.get(place + 1).is_none_or(|next| next.follows_blank);
        top[place].follows_blank
            && !is_spaced
            && !is_repeated
            && is_full(&top[place])
            && is_header(&top[place])
    };
    let after_sparse = || {
        let first = top.iter().position(|row| !is_sparse(row)).filter(|&first| is_header(&top[first]))?;
        let is_fact = |row: &Row| {
            !has_only_names(row, sample) || !grid.cell(row, 0).text.is_empty() && is_full(&top[first])
        };
        let ends_facts = |&place: &usize| is_fact(&top[place]) || top[place + 1].follows_blank;
        (0..first).rfind(ends_facts).map(|last| last + 1)
    };
    (1..top.len().min(PREAMBLE_ROWS + 1)).rfind(is_set_apart).or_else(after_sparse).unwrap_or(0)
}

fn has_only_names(row: &Row, sample: &Sample) -> bool {
    (0..row.length)
        .all(|column| matches!(content(sample.grid.cell(row, column)), Content::Word | Content::Missing))
}

/// Whether it has a space after each separator, as a sentence has.
pub fn is_prose(row: &Row, sample: &Sample) -> bool {
    let is_spaced = |row: &Row| {
        let mut later =
            (1..row.length).map(|column| sample.grid.untrimmed(row, column)).filter(|text| !text.is_empty());
        later.clone().next().is_some() && later.all(|text| text.starts_with(' '))
    };
    is_spaced(row) && !sample.rows.get(sample.rows.len() / 2).is_some_and(is_spaced)
}

fn kind(row: &Row, sample: &Sample, has_header: bool) -> Kind {
    let grid = sample.grid;
    let filled = grid.filled(row).count();
    if row.length != sample.width {
        let numbers = grid.filled(row).filter(|text| numerals::is_number(text)).count();
        let is_comment = grid.has_comment_sign(row);
        let fits = names::aligned(row, sample).is_some();
        return match has_header {
            // A row of numbers is data whatever its length, so that a short first row is reported.
            _ if numbers > 1 && 2 * numbers > filled && !is_comment => Kind::Data,
            true if numbers == 0 && filled > 1 && !is_comment && !has_recurring_word(row, sample) => {
                Kind::Names
            }
            true => Kind::Data,
            false if fits && !is_prose(row, sample) && !has_recurring_word(row, sample) => Kind::Names,
            false if filled > 1 && has_recurring_word(row, sample) && !is_comment => Kind::Data,
            false => Kind::Title,
        };
    }
    let words = sample.count_in_typed(row, &[Content::Word]);
    let values = sample.count_in_typed(row, &[Content::Number, Content::Date]);
    if filled < 2 && values == 0 && !has_header {
        return Kind::Title;
    }
    let typed = (0..sample.width).filter(|&column| sample.is_typed(column)).count();
    let labels = Labels::new(row, sample);
    let is_names = match has_header {
        // A rule of dashes under the names has no word in it.
        true if grid
            .filled(row)
            .all(|text| text.len() >= 3 && text.bytes().all(|byte| b"-=:".contains(&byte))) =>
        {
            true
        }
        true if typed == 0 => labels.recurring == 0 && labels.odd >= 2 && sample.rows.len() >= 10,
        true if filled < 2 => words == 1 && grid.cell(row, 0).text.is_empty(),
        true => values == 0 && words > 0 && labels.recurring == 0 && looks_like_units(row, sample, labels),
        false if typed == 0 => 2 * labels.recurring < labels.repeating.max(1),
        false if values == 0 && words > 1 => true,
        false if labels.recurring > labels.odd => 2 * words > typed && words > 1,
        false if words > 0 && (2 * words >= typed || labels.odd > 0) => true,
        false if values == 0 => labels.odd > 0,
        false => return numbered_kind(row, sample, labels, words),
    };
    if is_names { Kind::Names } else { Kind::Data }
}

/// A name of its own and one word in place of every number is rather a student who was absent.
fn looks_like_units(row: &Row, sample: &Sample, labels: Labels) -> bool {
    let typed = (0..sample.width).filter(|&column| sample.is_typed(column));
    let words: Vec<&str> = typed.map(|column| sample.grid.cell(row, column).text).collect();
    let is_blank = |column: usize| content(sample.grid.cell(row, column)) == Content::Missing;
    count_different(&words) > 1 || labels.odd > 0 || sample.columns_of(Content::Word).all(is_blank)
}

/// How many of a row's cells in columns of words are of each sort.
#[derive(Clone, Copy, Default)]
struct Labels {
    recurring: usize,
    odd: usize,
    /// Odd, among a few classes that all have many rows.
    lone: usize,
    /// In a column whose words repeat.
    repeating: usize,
}

impl Labels {
    fn new(row: &Row, sample: &Sample) -> Self {
        let grid = sample.grid;
        let later = || sample.rows.iter().filter(|other| other.line > row.line);
        let is_copy = |other: &Row| grid.texts(other).eq(grid.texts(row));
        let has_only_words = !(0..sample.width).any(|column| sample.is_typed(column));
        // A header may come again on each page, but a table of words may have a row many times.
        let copies_count =
            has_only_words && 5 * later().filter(|other| is_copy(other)).count() > later().count();
        let below: Vec<&Row> = later().filter(|other| copies_count || !is_copy(other)).collect();
        let mut labels = Self::default();
        for column in sample.columns_of(Content::Word).take(JUDGED_COLUMNS) {
            let text = grid.cell(row, column).text;
            let others: Vec<&str> = below
                .iter()
                .map(|other| grid.cell(other, column).text)
                .filter(|text| !text.is_empty())
                .collect();
            if text.is_empty() {
                continue;
            }
            let novelty = novelty(text, &others);
            labels.repeating += usize::from(novelty == Novelty::Recurs || repeat(&others));
            labels.recurring += usize::from(novelty == Novelty::Recurs);
            labels.odd += usize::from(novelty == Novelty::Odd);
            let classes = count_different(&others);
            labels.lone +=
                usize::from(novelty == Novelty::Odd && classes <= FEW_CLASSES && others.len() >= 8 * classes);
        }
        labels
    }
}

fn has_recurring_word(row: &Row, sample: &Sample) -> bool {
    let later = &sample.rows[sample.rows.len() / 2..];
    let recurs = |text: &str| {
        later.iter().any(|other| other.line > row.line && sample.grid.texts(other).any(|own| own == text))
    };
    let words = (0..row.length.min(JUDGED_COLUMNS)).map(|column| sample.grid.cell(row, column));
    let has_value = words.clone().any(|cell| content(cell) == Content::Number);
    has_value && words.filter(|&cell| content(cell) == Content::Word).any(|cell| recurs(cell.text))
}

/// A header may name its columns 1, 2, 3, or by years, or by dates.
fn numbered_kind(row: &Row, sample: &Sample, labels: Labels, words: usize) -> Kind {
    let number = |row: &Row, column: usize| {
        let text = sample.grid.cell(row, column).text;
        numerals::read(text, Decimal::Point).or_else(|| numerals::read(text, Decimal::Comma))
    };
    let columns = || sample.columns_of(Content::Number).take(JUDGED_COLUMNS);
    let numbers: Vec<f64> =
        (0..sample.width.min(JUDGED_COLUMNS)).filter_map(|column| number(row, column)).collect();
    let is_out_of_place = |&column: &usize| {
        let below = sample.rows.iter().filter(|other| other.line > row.line);
        let others: Vec<f64> = below.filter_map(|other| number(other, column)).collect();
        content(sample.grid.cell(row, column)) == Content::Date
            || number(row, column).is_some_and(|own| stands_out(own, &others))
    };
    let stand_out = 2 * columns().filter(is_out_of_place).count() > columns().count();
    let are_dates = columns().any(|column| content(sample.grid.cell(row, column)) == Content::Date);
    let step = numbers.get(1).map_or(0.0, |second| second - numbers[0]);
    let counts = step > 0.0 && numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    let has_name = labels.odd > 0 || words > 0 || sample.grid.cell(row, 0).text.is_empty();
    let counts_from_start = counts && step == 1.0 && (numbers[0] == 0.0 || numbers[0] == 1.0);
    let is_long_count = counts && numbers.len() >= 3;

    if has_name && (is_long_count || counts_from_start || counts && stand_out)
        || stand_out && (are_dates || is_long_count && numbers.len() > 3 || labels.odd > 0 && labels.lone > 0)
        || counts_from_start && (stand_out || numbers[0] == 0.0 && numbers.len() > 3)
    {
        Kind::Names
    } else if labels.lone > 0
        || is_long_count && (stand_out || numbers.len() > 4 && !has_counting_rows(sample, &number))
    {
        Kind::NamesOrData
    } else {
        Kind::Data
    }
}

/// Windows cut from a series count up in every row.
fn has_counting_rows(sample: &Sample, number: &dyn Fn(&Row, usize) -> Option<f64>) -> bool {
    let rises = |row: &Row| (1..sample.width).all(|column| number(row, column - 1) < number(row, column));
    sample.rows.iter().all(rises)
}

/// Far outside the others, or a whole number among fractions.
fn stands_out(own: f64, others: &[f64]) -> bool {
    let least = others.iter().copied().fold(f64::INFINITY, f64::min);
    let greatest = others.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let range = greatest - least;
    let fractions = others.iter().filter(|other| other.fract() != 0.0).count();
    others.len() >= 5
        && (own > greatest + range
            || own < least - range
            || own.fract() == 0.0 && 5 * fractions >= 4 * others.len())
}

fn question(row: &Row, sample: &Sample) -> TableQuestion {
    let file = sample.grid.file;
    let column = sample.columns_of(Content::Word).last().unwrap_or(0);
    let choices = [
        TableChoice::of_file(TableAnswer::Data, file, "header", false.into()),
        TableChoice::of_file(TableAnswer::Names, file, "header", true.into()),
    ];
    let name = unnamed(column);
    TableQuestion::new(
        Doubt::HeaderRow,
        Place { file, line: row.line },
        &name,
        sample.grid.cell(row, column).text,
        choices,
    )
}

/// Names right above the data, but too few or too many: `x,y` over `1,5,2,5` is two columns and not four.
fn misfit_header(row: &Row, next: &Row, sample: &Sample, options: &FileOptions) -> Option<TableError> {
    let grid = sample.grid;
    let is_misfit = row.length != sample.width
        && grid.filled(row).count() > 1
        && has_only_names(row, sample)
        && !next.follows_blank
        && !is_prose(row, sample)
        && !grid.has_comment_sign(row)
        && grid.separator() != Some(Separator::Space);
    is_misfit.then(|| TableError::Ragged {
        file: grid.file,
        line: row.line,
        wanted: sample.width,
        got: row.length,
        choices: vec![TableChoice::skip_rows(grid.file, &[row.line], options)],
    })
}
