//! Judging one answer: right to the precision typed, or exactly what some mistake gives, or neither.

use serde::Serialize;
use serde_json::Value;

use super::estimate::Estimate;
use super::mistakes::{Formulas, Mistake, Slip};
use crate::Result;
use crate::data::{Typed, parse_typed};
use crate::explain::{Display, RowTrace};
use crate::field::Field;
use crate::network::{Parameter, Quantity};
use crate::train::Snapshot;

/// A batch is searched for mistakes row by row while rows × parameters stays below this.
const SEARCH_WORK: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Right,
    /// Rightly worked from an earlier line that was wrong.
    Carried,
    Wrong,
    Unreadable,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Verdict {
    pub mark: Mark,
    /// Every mistake that gives this number, the nearest first.
    pub mistakes: Vec<Mistake>,
    /// The factors of the chain at which the first of them is made.
    pub culprits: Vec<usize>,
}

/// The right value of a line, and what each slip would make of it.
#[derive(Default)]
pub struct Key {
    pub right: Estimate,
    pub wrong: Vec<(Slip, Estimate)>,
}

impl Verdict {
    pub fn of(mark: Mark) -> Self {
        Self { mark, mistakes: Vec::new(), culprits: Vec::new() }
    }
}

/// A 0 is only right for what is 0 to four decimals, however few were typed.
pub fn fits(answer: Typed, value: f64, slack: f64) -> bool {
    let place = if answer.value == 0.0 { answer.place.min(1e-4) } else { answer.place };
    (answer.value - value).abs() <= 0.5 * place + slack + 1e-12 * (1.0 + value.abs())
}

impl Key {
    /// The slips that give this answer, the nearest first. An answer of one digit fits too much to tell.
    fn slips(&self, answer: Typed, with_slack: bool) -> Vec<Slip> {
        let is_vague = answer.place > 1e-4 * 1.01 && answer.value.abs() < 9.5 * answer.place;
        let answer = Typed { place: if is_vague { 0.0 } else { answer.place }, ..answer };
        let mut found: Vec<(Slip, f64)> = Vec::new();
        for &(slip, wrong) in &self.wrong {
            let is_another = (wrong.value - self.right.value).abs() > 1e-12;
            if is_another
                && fits(answer, wrong.value, if with_slack && !is_vague { wrong.slack } else { 0.0 })
            {
                let miss = (answer.value - wrong.value).abs();
                found.insert(found.partition_point(|&(_, other)| other <= miss + 1e-12), (slip, miss));
            }
        }
        found.into_iter().map(|(slip, _)| slip).collect()
    }

    /// A mistake that is matched digit for digit outweighs the allowance for rounding.
    pub fn judge(&self, answer: Typed, culprits: &dyn Fn(Slip) -> Vec<usize>) -> Verdict {
        let exact = self.slips(answer, false);
        let is_unmistakable =
            answer.place < 1e-5 && answer.value.abs() > 1000.0 * answer.place && !exact.is_empty();
        if fits(answer, self.right.value, 0.0)
            || !is_unmistakable && fits(answer, self.right.value, self.right.slack)
        {
            return Verdict::of(Mark::Right);
        }
        let slips = if is_unmistakable { exact } else { self.slips(answer, true) };
        let mut verdict = Verdict {
            culprits: slips.first().map_or(Vec::new(), |&slip| culprits(slip)),
            ..Verdict::of(Mark::Wrong)
        };
        for Slip { mistake, .. } in slips {
            if !verdict.mistakes.contains(&mistake) {
                verdict.mistakes.push(mistake);
            }
        }
        verdict
    }

    /// Adds the answers of one who gives the new value, or the change, in place of the derivative.
    pub fn with_new_value(mut self, trace: &RowTrace, parameter: Parameter) -> Self {
        let Some(new) = trace.new_value(parameter) else { return self };
        let change = new.value - trace.term(parameter.into()).value;
        let rate = trace.rate().value;
        let slack = rate * self.right.rounded().slack + 5e-5;
        self.wrong.extend(
            [new.value, change, -change]
                .map(|value| (Slip::of(Mistake::NewValue), Estimate { value, slack })),
        );
        self
    }
}

impl Formulas<'_> {
    /// The hubs as they are, and as each slip on the way to `layer` leaves them.
    pub fn versions(&self, layer: usize) -> Vec<(Option<Slip>, Vec<Vec<Estimate>>)> {
        [None]
            .into_iter()
            .chain(self.slips_before(layer).into_iter().map(Some))
            .map(|slip| (slip, self.hubs(slip)))
            .collect()
    }

    /// For a line whose value `line` gives from the hubs.
    pub fn key(
        &self,
        versions: &[(Option<Slip>, Vec<Vec<Estimate>>)],
        line: &dyn Fn(&[Vec<Estimate>]) -> Estimate,
    ) -> Key {
        let right = line(&versions[0].1);
        let mut wrong: Vec<_> =
            self.scalings().into_iter().map(|(slip, factor)| (slip, right.scaled(factor))).collect();
        wrong.extend(versions.iter().filter_map(|(slip, hubs)| Some(((*slip)?, line(hubs)))));
        Key { right, wrong }
    }

    pub fn derivative_key(
        &self,
        versions: &[(Option<Slip>, Vec<Vec<Estimate>>)],
        parameter: Parameter,
    ) -> Key {
        let mut key = self.key(versions, &|hubs| self.derivative(parameter, hubs));
        let hub = versions[0].1[parameter.layer][parameter.sum];
        let delta =
            hub.scaled(self.trace.naming.sign(Quantity::Hub { layer: parameter.layer, sum: parameter.sum }));
        key.wrong.extend(parameter.input.map(|_| (Slip::of(Mistake::MissingInput), delta)));
        key
    }
}

/// A number has lost the zeros that were typed after it, so one with a single digit is read to four decimals.
fn read_answer(field: Field) -> Result<Option<Typed>> {
    if let Some(text) = field.value.as_str().filter(|text| !matches!(*text, "NaN" | "Infinity" | "-Infinity"))
    {
        return Ok(parse_typed(text));
    }
    let value = field.number()?;
    let place = (0..15)
        .map(|decimals| 10f64.powi(decimals))
        .find(|scale| (value * scale).round() / scale == value)
        .map_or(0.0, |scale| 1.0 / scale);
    Ok(Some(Typed { value, place: if value.abs() < 9.5 * place { place.min(1e-4) } else { place } }))
}

/// Marks a derivative of an update, with the signs of `step()`: of the batch's cost, and of a bias that is added.
pub fn check_answer(snapshot: &Snapshot, answer: &Value) -> Result<Verdict> {
    let field = Field::root("answer", answer);
    let layers = &snapshot.network().layers;
    field.only(&["layer", "unit", "input", "derivative"])?;
    let index =
        |key, count: usize| field.need(key)?.whole(0.0, count as f64 - 1.0).map(|index| index as usize);
    let layer = index("layer", layers.len())?;
    let input =
        if field.need("input")?.value == "bias" { None } else { Some(index("input", layers[layer].inputs)?) };
    let parameter = Parameter { layer, sum: index("unit", layers[layer].sums)?, input };
    let Some(answer) = read_answer(field.need("derivative")?)? else {
        return Ok(Verdict::of(Mark::Unreadable));
    };

    let display = Display::default();
    let affordable_rows = (SEARCH_WORK / snapshot.network().parameter_count()).max(1);
    let rows = &snapshot.rows()[..snapshot.rows().len().min(affordable_rows)];
    let mut mean = Key::default();
    for &row in rows {
        let trace = RowTrace::new(snapshot, &display, row);
        let formulas = Formulas::new(&trace);
        let key = formulas.derivative_key(&formulas.versions(layer), parameter);
        let share = 1.0 / rows.len() as f64;
        mean.right =
            mean.right.plus(if rows.len() > 1 { key.right.rounded() } else { key.right }.scaled(share));
        mean.wrong
            .extend(key.wrong.iter().skip(mean.wrong.len()).map(|&(slip, _)| (slip, Estimate::default())));
        mean.wrong
            .iter_mut()
            .zip(key.wrong)
            .for_each(|((_, sum), (_, wrong))| *sum = sum.plus(wrong.scaled(share)));
    }
    if rows.len() < snapshot.rows().len() {
        mean.wrong.clear();
    }
    // What the rows leave unexplained is the penalty, which a slip in the chain does not touch.
    let gradient = snapshot.gradient()[parameter.index(snapshot.network())];
    mean.wrong.iter_mut().for_each(|(_, wrong)| wrong.value += gradient - mean.right.value);
    mean.right.value = gradient;
    mean.wrong.push((Slip::of(Mistake::Sign), mean.right.scaled(-1.0)));
    Ok(mean
        .with_new_value(&RowTrace::new(snapshot, &display, rows[0]), parameter)
        .judge(answer, &|_| Vec::new()))
}
