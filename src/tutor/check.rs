//! One derivative of an update, marked for a script.

use serde_json::Value;

use super::lines::Lines;
use super::marking::Marker;
use super::verdict::Verdict;
use crate::explain::{Display, RowTrace};
use crate::field::Field;
use crate::graph::{Typed, parse_typed};
use crate::network::{Network, Parameter};
use crate::train::Snapshot;
use crate::{Error, Result};

/// A batch is worked out line by line while rows × parameters stays below this.
const MOST_WORK: usize = 30_000;

/// With the signs of `step()`: of the batch's cost, and of a bias that is added.
pub fn check_answer(snapshot: &Snapshot, answer: &Value) -> Result<Verdict> {
    let field = Field::root("answer", answer);
    field.only(&["layer", "unit", "input", "derivative"])?;
    let parameter = read_parameter(field, snapshot.network())?;
    let typed = read_typed(field.need("derivative")?)?;
    let display = Display::default();
    let trace = RowTrace::new(snapshot, &display, snapshot.rows()[0]);
    let work = snapshot.rows().len().saturating_mul(snapshot.network().parameter_count());
    let lines = if work <= MOST_WORK { Lines::of_batch(&trace) } else { Lines::of_row(&trace) };
    Ok(Marker::new(&lines).mark(lines.gradient(parameter), typed))
}

/// A shared bias is the bias of each of its units.
fn read_parameter(field: Field, network: &Network) -> Result<Parameter> {
    let index =
        |key, count: usize| field.need(key)?.whole(0.0, count as f64 - 1.0).map(|index| index as usize);
    let layer = index("layer", network.layers.len())?;
    let sum = index("unit", network.layers[layer].sums)?;
    if field.need("input")?.value != "bias" {
        return Ok(Parameter { layer, sum, input: Some(index("input", network.layers[layer].inputs)?) });
    }
    let absent = || Error::NoSuchNumber { key: "input".into(), got: format!("bias {layer} {sum}") }.into();
    Parameter::bias_of(network, layer, sum).ok_or_else(absent)
}

/// A number has lost the zeros that were typed after it, so one with a single digit is read to four decimals.
fn read_typed(field: Field) -> Result<Option<Typed>> {
    let is_not_finite = |text: &str| matches!(text, "NaN" | "Infinity" | "-Infinity");
    if let Some(text) = field.value.as_str().filter(|text| !is_not_finite(text)) {
        return Ok(parse_typed(text));
    }
    let value = field.number()?;
    let mut scales = (0..15).map(|decimals| 10f64.powi(decimals));
    let place =
        scales.find(|scale| (value * scale).round() / scale == value).map_or(0.0, |scale| 1.0 / scale);
    let has_one_digit = value.abs() < 9.5 * place;
    Ok(Some(Typed { value, place: if has_one_digit { place.min(1e-4) } else { place } }))
}
