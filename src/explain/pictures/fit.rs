//! A network of one input as a curve through its data, and each hidden unit's part in that curve.

use serde::Serialize;

use super::affordable;
use super::window::{Range, around, spread};
use crate::explain::{PlaneWindow, RowTrace};
use crate::math::Matrix;
use crate::network::backprop::forward;
use crate::network::{Activation, Parameter, Pass, Quantity};
use crate::train::{RunState, Setup};

/// With more hidden units than this, their parts are not drawn.
const MOST_PARTS: usize = 64;

/// In the data's own units.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Fit {
    pub window: PlaneWindow,
    /// The symbols of the input and the output.
    pub symbols: [String; 2],
    /// The name of the column that is learned.
    pub target: String,
    /// Each has evenly spaced outputs across the window. There is one for each class, or else the first output's.
    pub curves: Vec<Vec<f64>>,
    /// The slope and the intercept, if the network is just a line.
    pub line: Option<(f64, f64)>,
}

/// The terms of the output's weighted sum, evenly spaced across the window.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Contributions {
    pub window: PlaneWindow,
    pub input: String,
    pub units: Vec<Contribution>,
    pub bias: Option<Contribution>,
    pub sum: Contribution,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Contribution {
    /// The symbols that are multiplied to give it.
    pub factors: Vec<String>,
    pub quantity: Quantity,
    pub values: Vec<f64>,
}

/// Whether the data has one column, of numbers.
pub fn has_one_input(setup: &Setup) -> bool {
    matches!(setup.data.source.columns.as_slice(), [only] if only.categories.is_empty())
}

fn input_range(setup: &Setup) -> Range {
    around(setup.data.source.inputs.values().iter().copied(), 0.12)
}

fn pass_across(state: &RunState, range: Range, count: usize) -> Pass {
    let points = Matrix::from_values(1, spread(range, count).collect());
    let inputs = state.setup.data.preparation.apply(points.view());
    let mut pass = Pass::new(state.network());
    forward(state.network(), state.parameters(), inputs.view(), &mut pass);
    pass
}

/// `held` keeps the axes still while a point is dragged.
pub fn fit(trace: &RowTrace, held: Option<PlaneWindow>) -> Option<Fit> {
    let state = &trace.snapshot.before;
    let data = &state.setup.data;
    if !has_one_input(&state.setup) {
        return None;
    }
    let targets =
        data.parts().flat_map(|rows| rows.targets.view().column(0)).map(|target| data.own_units(target));
    let margin = if data.source.classes.is_some() { 0.1 } else { 0.3 };
    let window = held.unwrap_or_else(|| PlaneWindow::of(input_range(&state.setup), around(targets, margin)));
    let own_outputs = |pass: &Pass, output| -> Vec<f64> {
        pass.output().a.view().column(output).map(|y| data.own_units(y)).collect()
    };
    let pass = pass_across(state, window.across(), affordable(state.parameters().len() as f64, 17, 161));
    let output = trace.network.output();
    let drawn = if data.source.classes.is_some() { output.units } else { 1 };
    let is_line = trace.network.hidden().is_empty() && output.activation == Activation::Linear && drawn == 1;
    let line = is_line.then(|| own_outputs(&pass_across(state, (0.0, 1.0), 2), 0));
    Some(Fit {
        window,
        symbols: [Quantity::Input { input: 0 }, Quantity::A { layer: trace.last(), unit: 0 }]
            .map(|quantity| trace.naming.symbol(quantity)),
        target: data.source.target.clone(),
        curves: (0..drawn).map(|output| own_outputs(&pass, output)).collect(),
        line: line.map(|ends| (ends[1] - ends[0], ends[0])),
    })
}

/// For one output, fed by a hidden layer that is not too wide.
pub fn contributions(trace: &RowTrace) -> Option<Contributions> {
    let state = &trace.snapshot.before;
    let last = trace.last();
    let hidden = trace.network.hidden().last()?;
    if !has_one_input(&state.setup) || trace.network.output().sums > 1 || hidden.units > MOST_PARTS {
        return None;
    }
    let across = input_range(&state.setup);
    let count = affordable(state.parameters().len() as f64, 17, 101);
    let pass = pass_across(state, across, count);
    let symbol = |quantity| trace.naming.symbol(quantity);
    let of_unit = |unit: usize| {
        let weight = Quantity::weight(last, 0, unit);
        Contribution {
            factors: vec![symbol(weight), symbol(Quantity::A { layer: last - 1, unit })],
            quantity: weight,
            values: pass.layers[last - 1].a.view().column(unit).map(|a| trace.value(weight) * a).collect(),
        }
    };
    let units: Vec<_> = (0..hidden.units).map(of_unit).collect();
    let bias = Parameter::bias_of(trace.network, last, 0).map(Quantity::from).map(|bias| Contribution {
        factors: vec![format!("{}{}", if trace.naming.thresholds { "−" } else { "" }, symbol(bias))],
        quantity: bias,
        values: vec![trace.value(bias); count],
    });
    let z = trace.z_term(last, 0);
    let sum = Contribution {
        factors: vec![z.symbol],
        quantity: z.quantity?,
        values: pass.output().z.values().into(),
    };
    let values = units.iter().chain(&bias).chain([&sum]).flat_map(|part| &part.values);
    let (_, largest) = around(values.map(|value| value.abs()).chain([0.0, 1.0]), 0.05);
    // It grows by halves of a power of ten's unit, and so stands still for most of a run.
    let notch = 10f64.powf(largest.log10().floor()) / 2.0;
    let reach = (largest / notch).ceil() * notch;
    let window = PlaneWindow::of(across, (-reach, reach));
    Some(Contributions { window, input: symbol(Quantity::Input { input: 0 }), units, bias, sum })
}
