//! A case that is not in the data: what the network makes of it, and the arithmetic behind that.

use serde::{Deserialize, Serialize};

use super::report::{forward, shown_sums};
use super::{Chain, Display, RowTrace};
use crate::data::table::Extent;
use crate::data::{Dataset, class_targets};
use crate::math::{Matrix, View};
use crate::network::formula::{Equation, Term};
use crate::network::{Batch, Parameter, Quantity};
use crate::train::Snapshot;
use crate::{Error, Result};

/// What a case is made of.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct CaseForm {
    pub columns: Vec<CaseColumn>,
    pub target: String,
    /// Empty in regression.
    pub classes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct CaseColumn {
    pub name: String,
    pub unit: Option<&'static str>,
    /// Empty for a column of numbers.
    pub categories: Vec<String>,
    /// Of the training rows' numbers.
    pub range: Option<Extent>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Case {
    /// For each column: a number in its own units, a category's place, or nothing if it is missing.
    pub values: Vec<Option<f64>>,
    /// What the error is measured from: a class's place, or a number in the target's own units.
    /// By default it is the predicted class, or the mean of the training targets.
    pub actual: Option<f64>,
    /// Whose chain is written. By default it is the display's.
    pub parameter: Option<Parameter>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct CaseReport {
    /// How many updates the weights have had.
    pub step: u32,
    /// The network's inputs: filled, scaled, and one for each category.
    pub inputs: Vec<Term>,
    /// In the target's own units.
    pub outputs: Vec<f64>,
    /// None in regression.
    pub class: Option<usize>,
    /// The case's own, or else the default.
    pub actual: f64,
    /// Whether the formulas have the target in standard units.
    #[serde(rename = "isTargetScaled")]
    pub is_target_scaled: bool,
    pub forward: Vec<Equation>,
    pub error: Equation,
    pub parameter: Parameter,
    pub weight: Term,
    pub chain: Chain,
}

pub fn case_form(data: &Dataset) -> CaseForm {
    let source = &data.source;
    let columns = source.columns.iter().enumerate().map(|(place, column)| CaseColumn {
        name: column.name.clone(),
        unit: column.unit,
        categories: column.categories.clone(),
        range: if column.categories.is_empty() { training_range(data, place) } else { None },
    });
    CaseForm { columns: columns.collect(), target: source.target.clone(), classes: source.class_names() }
}

fn training_range(data: &Dataset, column: usize) -> Option<Extent> {
    let values = || data.train.ids.iter().map(|&row| data.source.inputs.row(row)[column]);
    let least = values().reduce(f64::min).filter(|least| !least.is_nan())?;
    Some(Extent { least, greatest: values().fold(least, f64::max) })
}

/// With the snapshot's weights before its update.
pub fn case_report(snapshot: &Snapshot, display: &Display, case: &Case) -> Result<CaseReport> {
    let setup = snapshot.setup();
    let data = &setup.data;
    let value = |column: usize| case.values.get(column).copied().flatten().unwrap_or(f64::NAN);
    let row: Vec<f64> = (0..data.source.columns.len()).map(value).collect();
    let inputs = data.preparation.apply(View::new(1, row.len(), &row));
    let outputs = snapshot.before.outputs(inputs.view());
    let class = data.source.classes.as_ref().map(|_| setup.class_of(outputs.values()));
    let by_default = || class.map_or_else(|| data.own_units(data.mean_targets()[0]), |class| class as f64);
    let actual = case.actual.unwrap_or_else(by_default);
    let targets = targets_of(data, actual);

    let batch = Batch { inputs: inputs.view(), targets: targets.view() };
    let mut trace = RowTrace::of_new_row(snapshot, display, batch);
    let is_in_network = |&parameter: &Parameter| Quantity::from(parameter).is_in(trace.network);
    trace.chosen = case.parameter.filter(is_in_network).unwrap_or(trace.chosen);
    let chain = trace.chain(trace.chosen);
    let outputs = data.in_own_units(outputs).values().to_vec();
    let results = [trace.value(Quantity::Error), chain.derivative.value];
    if !inputs.values().iter().chain(&outputs).chain(&results).all(|number| number.is_finite()) {
        return Err(Error::Overflow.into());
    }
    Ok(CaseReport {
        step: snapshot.before.step(),
        inputs: (0..inputs.columns()).map(|input| trace.term(Quantity::Input { input })).collect(),
        outputs,
        class,
        actual,
        is_target_scaled: data.source.standardises_targets(data.plan.scale),
        forward: forward(&trace, &shown_sums(&trace, &chain)),
        error: trace.error_equation(),
        parameter: trace.chosen,
        weight: trace.term(trace.chosen.into()),
        chain,
    })
}

fn targets_of(data: &Dataset, actual: f64) -> Matrix {
    let outputs = data.plan.outputs;
    match data.source.class_count() {
        0 => {
            let scaled = (actual - data.target_scale.offset) / data.target_scale.spread;
            Matrix::from_values(outputs, vec![scaled; outputs])
        }
        classes => class_targets(&[(actual as usize).min(classes - 1)], classes, outputs),
    }
}
