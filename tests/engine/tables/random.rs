//! Random tables in random dialects, with titles, summary rows, ids and dates. Each is read back exactly, or
//! raises a question.

use backprop_lab::data::Source;
use backprop_lab::json;

use super::{column, input_names, resolve};
use crate::support::Dice;

const TABLES: u32 = 3000;

const NAMES: [&str; 12] =
    ["Größe", "poids net", "温度", "цена", "edad", "score", "점수", "wiek", "hız", "ύψος", "kosten", "長さ"];
const WORDS: [&[&str]; 6] = [
    &["ja", "nein"],
    &["good", "average", "poor"],
    &["是", "否"],
    &["rouge", "bleu clair", "vert, pâle"],
    &["да", "нет"],
    &["total", "partial"],
];
const TITLES: [&str; 5] =
    ["Messwerte 2026", "期末成绩表", "Notes, semestre 2", "# exported 2026-03-01", "Таблица 1"];
const LABELS: [&str; 8] = ["Summe", "Moyenne", "合计", "Итого", "Media", "평균", "Razem", "Gesamt:"];
const SYLLABLES: [&str; 8] = ["ka", "lo", "mi", "ne", "su", "ta", "vi", "ro"];

#[derive(Clone, Copy)]
struct Dialect {
    separator: char,
    has_decimal_comma: bool,
    groups_thousands: bool,
    quotes_words: bool,
    line_end: &'static str,
    missing: &'static str,
}

enum Cells {
    Numbers {
        values: Vec<f64>,
        decimals: usize,
    },
    Words(Vec<&'static str>),
    /// Ids, names or dates.
    Unused(Vec<String>),
}

struct Column {
    name: &'static str,
    cells: Cells,
}

impl Dialect {
    fn new(dice: &mut Dice) -> Self {
        let separator = dice.pick(&[',', ',', ';', ';', '\t', '|']);
        Self {
            separator,
            has_decimal_comma: dice.0.below(8) < if separator == ',' { 1 } else { 4 },
            groups_thousands: dice.0.below(4) == 0,
            quotes_words: dice.0.below(4) == 0,
            line_end: dice.pick(&["\n", "\r\n", "\r"]),
            missing: dice.pick(&["", "?", "NA", "-"]),
        }
    }

    fn number(self, value: f64, decimals: usize) -> String {
        if value.is_nan() {
            return self.missing.into();
        }
        let mut text = format!("{:.decimals$}", value.abs());
        let mut end = text.find('.').unwrap_or(text.len());
        while self.groups_thousands && end > 3 {
            end -= 3;
            text.insert(end, '_');
        }
        let [mark, group] = if self.has_decimal_comma { [",", "."] } else { [".", ","] };
        format!("{}{}", if value < 0.0 { "-" } else { "" }, text.replace('.', mark).replace('_', group))
    }

    fn line(self, cells: impl Iterator<Item = String>) -> String {
        let quoted = |cell: String| {
            let needs_quotes =
                cell.contains(self.separator) || self.quotes_words && cell.contains(char::is_alphabetic);
            if needs_quotes { format!("\"{cell}\"") } else { cell }
        };
        cells.map(quoted).collect::<Vec<_>>().join(&self.separator.to_string()) + self.line_end
    }
}

fn numbers(dice: &mut Dice, rows: usize, may_be_missing: bool) -> Cells {
    let decimals = dice.pick(&[0, 1, 1, 2, 2, 3, 4]);
    let size = dice.pick(&[if decimals == 0 { 200.0 } else { 8.0 }, 100.0, 5000.0]);
    let least = dice.pick(&[0.0, 0.0, -size / 2.0]);
    let has_gaps = may_be_missing && dice.0.below(4) == 0;
    let value = |row: usize| {
        let value: f64 = format!("{:.decimals$}", least + size * dice.0.uniform()).parse().unwrap();
        if has_gaps && row % 7 == 3 { f64::NAN } else { value }
    };
    Cells::Numbers { values: (0..rows).map(value).collect(), decimals }
}

/// Every word comes at least twice.
fn words(dice: &mut Dice, rows: usize) -> Cells {
    let words = dice.pick(&WORDS);
    let mut places: Vec<usize> = (0..rows).map(|row| row % words.len()).collect();
    if dice.0.below(3) == 0 {
        places.sort();
    } else {
        (1..rows).for_each(|row| places.swap(row, dice.0.below(row + 1)));
    }
    Cells::Words(places.into_iter().map(|place| words[place]).collect())
}

fn unused(dice: &mut Dice, rows: usize, kind: usize) -> Cells {
    let repeats = 1 + dice.0.below(5);
    let cell = |row: usize| match kind {
        0 => (row + 1).to_string(),
        1 => (20_310_001 + row * 1_037).to_string(),
        2 => format!("S-{:03}", row * 3 + 7),
        3 => [row % 8, row / 8 % 8, row / 64].map(|place| SYLLABLES[place]).concat(),
        4 => format!("2024-{:02}-{:02}", 1 + row / repeats / 28, 1 + row / repeats % 28),
        5 => format!("{:02}.{:02}.2024", 1 + row / repeats % 28, 1 + row / repeats / 28),
        _ => format!("{}/{}/24 9:30", 1 + row / repeats / 28, 1 + row / repeats % 28),
    };
    Cells::Unused((0..rows).map(cell).collect())
}

fn columns(dice: &mut Dice, rows: usize) -> Vec<Column> {
    let mut all = Vec::new();
    if dice.0.below(3) > 0 {
        let kind = dice.0.below(7);
        all.push(unused(dice, rows, kind));
    }
    all.push(numbers(dice, rows, true));
    for _ in 0..dice.0.below(4) {
        all.push(if dice.0.below(3) == 0 { words(dice, rows) } else { numbers(dice, rows, true) });
    }
    all.push(if dice.0.below(2) == 0 { words(dice, rows) } else { numbers(dice, rows, false) });
    if dice.0.below(6) == 0 {
        let kind = 2 + dice.0.below(5);
        all.push(unused(dice, rows, kind));
    }
    let first_name = dice.0.below(NAMES.len());
    all.into_iter()
        .zip(NAMES.iter().cycle().skip(first_name))
        .map(|(cells, name)| Column { name, cells })
        .collect()
}

fn statistic(kind: usize, values: &[f64]) -> f64 {
    let mut values: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    let count = values.len();
    match kind {
        0 => values.iter().sum(),
        1 => values.iter().sum::<f64>() / count as f64,
        2 => (values[count / 2] + values[(count - 1) / 2]) / 2.0,
        3 => values[0],
        4 => values[count - 1],
        _ => count as f64,
    }
}

fn write(dice: &mut Dice, columns: &[Column], rows: usize, has_header: bool) -> String {
    let dialect = Dialect::new(dice);
    let padded = |text: &str| {
        dialect.line((0..columns.len()).map(|place| if place == 0 { text.into() } else { String::new() }))
    };
    let mut text = String::from(dice.pick(&["", "", "\u{feff}"]));
    for _ in 0..dice.pick(&[0, 0, 1, 2]) * usize::from(has_header) {
        let title = dice.pick(&TITLES);
        text += &if dice.0.below(2) == 0 { padded(title) } else { format!("{title}{}", dialect.line_end) };
        text += dice.pick(&["", dialect.line_end]);
    }
    if has_header {
        text += &dialect.line(columns.iter().map(|column| column.name.into()));
    }
    for row in 0..rows {
        text += &dialect.line(columns.iter().map(|column| match &column.cells {
            Cells::Numbers { values, decimals } => dialect.number(values[row], *decimals),
            Cells::Words(words) => words[row].into(),
            Cells::Unused(cells) => cells[row].clone(),
        }));
    }
    let label_place = columns.iter().position(|column| !matches!(column.cells, Cells::Numbers { .. }));
    let first_kind = dice.0.below(6);
    text += &dice.pick(&[String::new(), String::new(), padded("")]);
    for kind in (first_kind..first_kind + dice.pick(&[0, 0, 1, 1, 2, 3])).filter(|_| label_place.is_some()) {
        text += &dialect.line(columns.iter().enumerate().map(|(place, column)| match &column.cells {
            Cells::Numbers { values, decimals } => {
                dialect.number(statistic(kind % 6, values), decimals + [0, 2, 1, 0, 0, 0][kind % 6])
            }
            Cells::Words(_) | Cells::Unused(_) if Some(place) == label_place => LABELS[kind].into(),
            Cells::Words(_) | Cells::Unused(_) => String::new(),
        }));
    }
    text + &dice.pick(&[String::new(), String::new(), padded("Quelle: eigene Messung")])
}

/// What differs from the columns that were written, if anything does.
fn fault(source: &Source, columns: &[Column], has_header: bool) -> Option<String> {
    let used: Vec<&Column> =
        columns.iter().filter(|column| !matches!(column.cells, Cells::Unused(_))).collect();
    let names = [input_names(source), vec![&source.target]].concat();
    if names.len() != used.len() || has_header && !names.iter().eq(used.iter().map(|column| &column.name)) {
        return Some(format!("the columns are {names:?}"));
    }
    for (place, written) in used.iter().enumerate() {
        let read: Vec<String> = match (source.columns.get(place), &source.classes, &source.targets) {
            (Some(input), ..) if input.categories.is_empty() => {
                column(source, place).iter().map(|value| shown(*value)).collect()
            }
            (Some(input), ..) => {
                column(source, place).iter().map(|&value| input.categories[value as usize].clone()).collect()
            }
            (None, Some(classes), _) => {
                classes.labels.iter().map(|&label| classes.names[label].clone()).collect()
            }
            (None, None, targets) => {
                targets.iter().flat_map(|targets| targets.values()).map(|value| shown(*value)).collect()
            }
        };
        let expected: Vec<String> = match &written.cells {
            Cells::Numbers { values, .. } => values.iter().map(|value| shown(*value)).collect(),
            Cells::Words(words) => words.iter().map(|&word| word.into()).collect(),
            Cells::Unused(cells) => cells.clone(),
        };
        if read != expected {
            return Some(format!("{} is {read:?}", written.name));
        }
    }
    None
}

/// Adding 0 takes the sign from −0.
fn shown(value: f64) -> String {
    (value + 0.0).to_string()
}

#[test]
fn a_random_table_is_read_back_exactly_or_raises_a_question() {
    let mut asked = 0;
    let mut faults = Vec::new();
    for seed in 0..TABLES {
        let mut dice = Dice::new(seed);
        let rows = dice.pick(&[8, 12, 20, 30, 60, 150]);
        let columns = columns(&mut dice, rows);
        let has_header = dice.0.below(5) > 0;
        let text = write(&mut dice, &columns, rows, has_header);
        let fault = match resolve(&json!({ "table": text })) {
            Ok(source) => fault(&source, &columns, has_header),
            Err(error) if error["code"] == "table-question" => {
                asked += 1;
                None
            }
            Err(error) => Some(error.to_string()),
        };
        faults.extend(fault.map(|fault| format!("seed {seed}: {fault}\n{}", text.replace('\r', "\n"))));
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} were misread:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n")
    );
    println!("{asked} of {TABLES} raised a question");
    assert!(asked < TABLES / 20, "{asked} of {TABLES} raised a question");
}
