//! Rows that sum up other rows: totals and means under the table, subtotals inside it, and a total on top.
//!
//! Such a row has an odd label, and its numbers are statistics of the rows of data. The less odd the label,
//! the less likely the numbers must be to match by chance. In between, the user is asked.

mod standing_out;

use std::collections::HashSet;

use super::content::{Content, Sample};
use super::decimal::{FileMarks, Marks, Verdict};
use super::label::{Label, Oddness};
use super::statistics::{Statistic, Totals, Written};
use crate::data::RowReason;
use crate::data::table::grid::Row;
use crate::data::table::numerals::NumberStyle;
use crate::data::table::plan::{FilePlan, Place, Skipped};
use crate::data::table::{ColumnOptions, Doubt, FileOptions, TableChoice, TableQuestion};

/// The most summaries that are looked for under a table.
pub const LAST_ROWS: usize = 12;
/// A large table is judged by a few columns from each end.
const MOST_CELLS: usize = 200_000;
const FEWEST_COLUMNS: usize = 2;
const MOST_COLUMNS: usize = 64;
/// What a familiar word beside the label, or a row that matches nothing, takes from the evidence.
const DOUBT_BITS: f64 = 5.0;

/// Moves them out of the plan's rows. Those in doubt go too, and the question is about the first of those.
pub fn leave_out(
    plan: &mut FilePlan,
    names: &[String],
    options: &FileOptions,
    columns: &[ColumnOptions],
    marks: &FileMarks,
) -> Option<TableQuestion> {
    if plan.grid.attributes().is_some() {
        return None;
    }
    let mut rows = Rows::new(plan, options, columns, marks);
    let mut found = rows.subtotals();
    // A lone total near the end is better judged with the rows around it.
    let lone = found.pop_if(|total| total.place + LAST_ROWS >= rows.rows.len() && total.is_first);
    let mut summaries = rows.remove(found);
    let mut last = rows.last_summaries();
    if let Some(lone) = lone.filter(|lone| last.iter().all(|other| other.place != lone.place)) {
        last = vec![lone];
    }
    if last.is_empty() {
        last.extend(rows.stale_summary());
    }
    summaries.extend(rows.remove(last));
    let first = rows.first_summary().or_else(|| rows.full_marks());
    summaries.extend(rows.remove(first.into_iter().collect()));

    plan.rows = rows.rows;
    plan.skipped
        .extend(summaries.iter().map(|summary| Skipped { row: summary.row, reason: RowReason::Summary }));
    let doubtful = summaries.iter().find(|summary| !summary.is_sure)?;
    let place = Place { file: plan.grid.file, line: doubtful.row.line };
    let choices =
        [TableChoice::skip_rows(place.file, &[place.line], options), TableChoice::keep_row(place, options)];
    let label = plan.grid.cell(&doubtful.row, doubtful.column).text;
    Some(TableQuestion::new(Doubt::SummaryRow, place, &names[doubtful.column], label, choices))
}

struct Summary {
    place: usize,
    row: Row,
    /// Of its label.
    column: usize,
    is_sure: bool,
    /// Whether it sums up the rows from the top of the table.
    is_first: bool,
}

#[derive(Clone, Copy)]
struct Match {
    statistic: Statistic,
    bits: f64,
}

/// The evidence that a row needs to be asked about, and to be left out unasked.
struct Needed {
    to_ask: f64,
    to_be_sure: f64,
}

impl Needed {
    fn new(label: Label, statistic: Statistic) -> Self {
        const NEVER: f64 = f64::INFINITY;
        let [to_ask, to_be_sure] = match (label.oddness, statistic.is_picked()) {
            (Oddness::Word, _) => [2.0, 2.0],
            (Oddness::New, _) => [2.0, 8.0],
            (Oddness::Blank, false) => [5.0, 9.0],
            (Oddness::Blank, true) => [8.0, 16.0],
            (Oddness::Unique, false) => [6.0, 12.0],
            (Oddness::Unique, true) => [8.0, NEVER],
            (Oddness::Unlabelled, false) if statistic == Statistic::Sum => [14.0, 22.0],
            (Oddness::Unlabelled, false) => [16.0, 40.0],
            (Oddness::Familiar, false) => [30.0, NEVER],
            (Oddness::Unlabelled | Oddness::Familiar, true) => [NEVER, NEVER],
        };
        let doubt = if label.is_partly_familiar { DOUBT_BITS } else { 0.0 };
        Self { to_ask: to_ask + doubt, to_be_sure: to_be_sure + doubt }
    }
}

struct Rows<'a> {
    sample: Sample<'a>,
    rows: Vec<Row>,
    /// For each column of numbers, each row's.
    series: Vec<Vec<Option<Written>>>,
    kept: HashSet<usize>,
}

/// One of the last rows, against the rows above the first that is taken for a summary.
struct Candidate {
    place: usize,
    label: Label,
    found: Option<Match>,
}

impl<'a> Rows<'a> {
    fn new(plan: &FilePlan<'a>, options: &FileOptions, columns: &[ColumnOptions], marks: &FileMarks) -> Self {
        let grid = plan.grid;
        let rows = plan.rows.clone();
        // The last rows would pass for usual in a short table.
        let sample = Sample::new(grid, &rows[..rows.len() - rows.len() / 3], plan.width);
        let mut numeric: Vec<usize> = sample.columns_of(Content::Number).collect();
        let half = (MOST_CELLS / rows.len()).clamp(FEWEST_COLUMNS, MOST_COLUMNS) / 2;
        if numeric.len() > 2 * half {
            numeric.drain(half..numeric.len() - half);
        }
        let series = |column: usize| {
            let own = Marks::of(
                sample.rows.iter().chain(rows.iter().rev().take(LAST_ROWS)).map(|row| grid.cell(row, column)),
            );
            let guessed = match own.verdict(marks) {
                Verdict::Sure(decimal) => Some(decimal),
                Verdict::Doubtful { .. } => None,
            };
            let decimal = columns[column].decimal.or(guessed).unwrap_or_default();
            let style = NumberStyle { decimal, ..NumberStyle::default() };
            rows.iter().map(|row| Written::read(grid.cell(row, column), &style)).collect()
        };
        let series = numeric.into_iter().map(series).collect();
        Self { sample, rows, series, kept: options.keep_rows.iter().copied().collect() }
    }

    fn remove(&mut self, summaries: Vec<Summary>) -> Vec<Summary> {
        fn without<T>(items: &mut Vec<T>, summaries: &[Summary]) {
            let mut places = 0..;
            items.retain(|_| {
                places
                    .next()
                    .is_some_and(|place| summaries.binary_search_by_key(&place, |own| own.place).is_err())
            });
        }
        if !summaries.is_empty() {
            without(&mut self.rows, &summaries);
            self.series.iter_mut().for_each(|series| without(series, &summaries));
        }
        summaries
    }

    fn summary(&self, place: usize, label: Label, is_sure: bool) -> Summary {
        Summary { place, row: self.rows[place], column: label.column, is_sure, is_first: false }
    }

    fn is_kept(&self, place: usize) -> bool {
        self.kept.contains(&self.rows[place].line)
    }

    fn add(&self, totals: &mut [Totals], place: usize) {
        for (totals, series) in totals.iter_mut().zip(&self.series) {
            series[place].into_iter().for_each(|number| totals.add(number));
        }
    }

    fn totals(&self, places: std::ops::Range<usize>) -> Vec<Totals> {
        let mut totals = vec![Totals::NONE; self.series.len()];
        places.for_each(|place| self.add(&mut totals, place));
        totals
    }

    /// The best of `statistics` that a row's numbers are. `totals` are of the rows `data`, if those are at hand.
    fn best_match(
        &self,
        place: usize,
        totals: &[Totals],
        data: std::ops::Range<usize>,
        statistics: &[Statistic],
    ) -> Option<Match> {
        let filled = self.series.iter().filter(|series| series[place].is_some()).count();
        let matched = |&statistic: &Statistic| {
            // A row of totals has the mean of a price or a rate, or something else again. Any row may have a count.
            let stand_ins: &[Statistic] = match statistic {
                Statistic::Sum => &[Statistic::Mean, Statistic::Count],
                Statistic::Mean => &[Statistic::Count],
                Statistic::Count | Statistic::Deviation | Statistic::Variance => &[],
                Statistic::Median | Statistic::Least | Statistic::Greatest => &[],
            };
            let mut spare = if stand_ins.is_empty() { 0 } else { filled / 2 };
            let mut bits = 0.0;
            let mut own = 0;
            for (totals, series) in totals.iter().zip(&self.series) {
                let Some(number) = series[place] else { continue };
                let evidence =
                    |&statistic: &Statistic| totals.evidence(statistic, number, &series[data.clone()]);
                if let Some(more) = evidence(&statistic) {
                    bits += more;
                    own += 1;
                } else if let Some(more) = stand_ins.iter().find_map(evidence) {
                    bits += (more - 2.0).max(0.0);
                } else {
                    spare = spare.checked_sub(1)?;
                    bits -= DOUBT_BITS;
                }
            }
            (own > 0 && bits >= 0.0).then_some(Match { statistic, bits })
        };
        // A mean that is also the median says more as a mean.
        let weight = |found: &Match| found.bits - if found.statistic.is_picked() { 2.0 } else { 0.0 };
        statistics.iter().filter_map(matched).max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// Sums and means of the rows since the last of them. Every row is tried, so it takes more to be sure.
    fn subtotals(&self) -> Vec<Summary> {
        let mut found: Vec<Summary> = Vec::new();
        let mut data = Vec::new();
        let mut group = vec![Totals::NONE; self.series.len()];
        let mut group_rows = 0;
        let mut previous = group.clone();
        let mut tries = 0;
        for place in 0..self.rows.len() {
            // A group may have both a sum and a mean under it.
            let totals = if group_rows == 0 { &previous } else { &group };
            let matched = self.best_match(place, totals, 0..0, &[Statistic::Sum, Statistic::Mean]);
            // Looking at a label is slow, and in a table of small numbers many rows match by chance.
            let matched =
                matched.filter(|matched| matched.bits >= if tries < 200 + found.len() { 2.0 } else { 20.0 });
            tries += usize::from(matched.is_some());
            let label = matched.filter(|_| !self.is_kept(place)).and_then(|matched| {
                let label = Label::new(&self.rows[place], &data, &[], &self.sample);
                let extra = match label.oddness {
                    Oddness::Word => 0.0,
                    Oddness::New | Oddness::Blank
                        if matched.statistic == Statistic::Sum && group_rows != 2 =>
                    {
                        2.0
                    }
                    Oddness::New | Oddness::Blank => 8.0,
                    Oddness::Unique | Oddness::Unlabelled if !(1..4).contains(&group_rows) => 12.0,
                    Oddness::Unique | Oddness::Unlabelled | Oddness::Familiar => f64::INFINITY,
                };
                (matched.bits >= Needed::new(label, matched.statistic).to_be_sure + extra).then_some(label)
            });
            if let Some(label) = label {
                found.push(Summary { is_first: found.is_empty(), ..self.summary(place, label, true) });
                if std::mem::take(&mut group_rows) > 0 {
                    previous = std::mem::replace(&mut group, vec![Totals::NONE; self.series.len()]);
                }
            } else {
                self.add(&mut group, place);
                group_rows += 1;
                data.push(self.rows[place]);
            }
        }
        // With nothing after them, they are of the whole table.
        if let [first, second] = &found[..]
            && first.place + 1 == second.place
        {
            found.pop();
        }
        found
    }

    /// Tries each of the last rows as the first summary, and takes the one that explains the most.
    fn last_summaries(&self) -> Vec<Summary> {
        let count = self.rows.len();
        let earliest = count.saturating_sub(LAST_ROWS).max(2);
        let mut totals = self.totals(0..earliest.min(count));
        let mut best = Vec::new();
        let mut best_score = f64::MIN;
        for start in earliest..count {
            let candidates = (start..count).filter(|&place| !self.is_kept(place)).map(|place| {
                let label =
                    Label::new(&self.rows[place], &self.rows[..start], &self.rows[start..], &self.sample);
                let found = self.best_match(place, &totals, 0..start, &Statistic::ALL);
                let is_plain = matches!(label.oddness, Oddness::Familiar | Oddness::Unlabelled);
                let is_telling =
                    |found: &Match| !is_plain || found.bits >= Needed::new(label, found.statistic).to_ask;
                let found = found.filter(is_telling);
                (found.is_some() || !is_plain).then_some(Candidate { place, label, found })
            });
            if let Some(candidates) = candidates.collect::<Option<Vec<_>>>() {
                let score = score(&candidates);
                let summaries = self.judge(&candidates, start);
                if score >= best_score && !summaries.is_empty() && !self.is_kept(start) {
                    best = summaries;
                    best_score = score;
                }
            }
            self.add(&mut totals, start);
        }
        best
    }

    /// All of them, or none.
    fn judge(&self, candidates: &[Candidate], data_rows: usize) -> Vec<Summary> {
        let mut statistics: Vec<Statistic> = Vec::new();
        for found in candidates.iter().filter_map(|candidate| candidate.found) {
            statistics.extend((!statistics.contains(&found.statistic)).then_some(found.statistic));
        }
        let unexplained = candidates.iter().filter(|candidate| candidate.found.is_none());
        let doubt = DOUBT_BITS
            * unexplained.filter(|candidate| candidate.label.oddness < Oddness::New).count() as f64;
        let reaches = |candidate: &Candidate, level: fn(Needed) -> f64| {
            candidate.found.is_some_and(|found| {
                found.bits - doubt >= level(Needed::new(candidate.label, found.statistic))
            })
        };
        // Three rows may add up by chance, if their columns are in proportion.
        let is_sure_alone = |candidate: &Candidate| {
            reaches(candidate, |needed| needed.to_be_sure)
                && (data_rows >= 4 || candidate.label.oddness >= Oddness::New)
        };
        let is_sure = candidates.iter().any(is_sure_alone)
            || statistics.len() > 1 && data_rows >= 4 && score(candidates) >= 16.0;
        let is_likely = statistics.len() > 1 && data_rows >= 4 && score(candidates) >= 7.0
            || candidates.iter().any(|candidate| reaches(candidate, |needed| needed.to_ask));
        if !is_sure && !is_likely {
            return Vec::new();
        }
        let mut follows_summary = false;
        let mut summaries = Vec::new();
        for candidate in candidates {
            let is_odd = candidate.label.oddness >= Oddness::Blank;
            let matches = follows_summary && candidate.found.is_some()
                || reaches(candidate, |needed| needed.to_ask + 2.0);
            let is_vouched_for = is_odd
                && (follows_summary
                    || candidate.found.is_some_and(|found| found.bits >= 4.0)
                    || candidate.label.oddness == Oddness::Word);
            let is_certain = is_sure && (is_sure_alone(candidate) || matches || is_vouched_for);
            follows_summary |= is_certain;
            summaries.push(self.summary(candidate.place, candidate.label, is_certain));
        }
        summaries
    }

    fn first_label(&self) -> Option<Label> {
        if self.rows.len() < 5 || self.is_kept(0) {
            return None;
        }
        let first = Row { follows_blank: false, ..self.rows[0] };
        Some(Label::new(&first, &self.rows[1..self.rows.len().min(200)], &[], &self.sample))
    }

    fn first_summary(&self) -> Option<Summary> {
        let label = self.first_label()?;
        let data = 1..self.rows.len();
        let found =
            self.best_match(0, &self.totals(data.clone()), data, &[Statistic::Sum, Statistic::Mean])?;
        let needed = Needed::new(label, found.statistic);
        let bits = found.bits - DOUBT_BITS;
        (bits >= needed.to_ask).then(|| self.summary(0, label, bits >= needed.to_be_sure))
    }
}

/// The evidence for taking all these rows for summaries.
fn score(candidates: &[Candidate]) -> f64 {
    let own = |candidate: &Candidate| {
        let for_label = match candidate.label.oddness {
            Oddness::Word => DOUBT_BITS + 3.0,
            Oddness::New => DOUBT_BITS - 1.0,
            Oddness::Blank => 1.0,
            Oddness::Unique | Oddness::Unlabelled | Oddness::Familiar => -2.0,
        };
        let doubt = if candidate.label.is_partly_familiar { DOUBT_BITS } else { 0.0 };
        // A greatest value matches wherever the data is taken to end, so it must not decide that.
        let bits = |found: Match| if found.statistic.is_picked() { found.bits.min(10.0) } else { found.bits };
        for_label - doubt + candidate.found.map_or(-DOUBT_BITS, bits)
    };
    candidates.iter().map(own).sum()
}
