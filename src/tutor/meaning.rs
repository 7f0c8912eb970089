//! What a derivative means: the slope of the cost along one parameter, which can also be measured.

use serde::Serialize;

use crate::Trainer;
use crate::explain::sheet::chosen_in;
use crate::explain::update::Trace;
use crate::explain::working::Working;
use crate::network::Activation;
use crate::network::formula::Term;
use crate::train::config::{Parameter, Spot};

const SLICE_POINTS: usize = 60;
/// At most this many parameters are checked, and fewer when that would take more than `WORK`.
const CHECKED: usize = 40;
const WORK: f64 = 3e7;
/// The nudge of a central difference.
const NUDGE: f64 = 1e-5;

/// The batch's cost along the chosen parameter. Points are (value, cost).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Slice {
    pub curve: Vec<(f64, f64)>,
    pub tangent: [(f64, f64); 2],
    pub here: (f64, f64),
    /// Where the update takes this parameter, with the others held still.
    pub stepped: (f64, f64),
    /// Where the student has dragged it; until then, the same as `stepped`.
    pub moved: (f64, f64),
    /// From `here` to `moved`: the change in the parameter, the change in the cost that the tangent predicts, and the true one.
    pub changes: [f64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Agreement {
    Agrees,
    /// The nudge crosses a corner, where there is no one slope to measure.
    Kink,
    Differs,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GradientCheck {
    /// Backpropagation's gradient, and the central difference.
    pub lines: Vec<(Term, f64, Agreement)>,
    /// The forward passes that these differences took, and that all the parameters would take.
    pub passes: (usize, usize),
}

/// The batch's cost with one parameter, as the notation shows it, set to `value`. With it comes which
/// side of its kink every sum is on.
fn cost_at(working: &Working, trace: &Trace, parameter: Parameter, value: f64) -> (f64, Vec<bool>) {
    let (setup, mut parameters, mut sides) =
        (&working.moment.setup, working.moment.parameters().to_vec(), Vec::new());
    parameters[parameter.index(working.network)] = working.naming.sign(Spot::Parameter(parameter)) * value;
    let cost = setup.objective.cost(
        &parameters,
        trace.batch.inputs.view(),
        trace.batch.targets.view(),
        &mut |_, pass| {
            for (layer, values) in working.network.layers.iter().zip(&pass.layers) {
                match layer.activation {
                    Activation::Step | Activation::Relu | Activation::LeakyRelu => {
                        sides.extend(values.z.values().iter().map(|&z| z > 0.0))
                    }
                    Activation::Maxout => {
                        sides.extend(values.z.values().chunks_exact(2).map(|pieces| pieces[1] > pieces[0]))
                    }
                    _ => {}
                }
            }
        },
    );
    sides.push(setup.objective.l1 > 0.0 && parameter.input.is_some() && value > 0.0);
    (cost, sides)
}

impl Trainer {
    pub fn slice(&self, moved_to: Option<f64>) -> Slice {
        let moment = self.shown();
        let (trace, working) = (Trace::new(&moment), Working::new(&moment, self.look(), 0));
        let parameter = chosen_in(self.look(), working.network);
        let (value, slope) =
            (working.term(Spot::Parameter(parameter)).value, trace.gradient(&working, parameter).value);
        let stepped = trace.new_value(&working, parameter).map_or(value, |new| new.value);
        let at = |value: f64| (value, cost_at(&working, &trace, parameter, value).0);
        let (here, moved, reach) =
            (at(value), at(moved_to.unwrap_or(stepped)), (1.5 * (stepped - value).abs()).max(1.5));
        let points = SLICE_POINTS.min((WORK / moment.setup.work_per_update()) as usize).max(8);
        Slice {
            curve: (0..=points).map(|i| at(value + reach * (2.0 * i as f64 / points as f64 - 1.0))).collect(),
            tangent: [-reach / 2.0, reach / 2.0].map(|shift| (value + shift, here.1 + slope * shift)),
            changes: [moved.0 - value, slope * (moved.0 - value), moved.1 - here.1],
            stepped: at(stepped),
            here,
            moved,
        }
    }

    pub fn gradient_check(&self) -> GradientCheck {
        let moment = self.shown();
        let (trace, working) = (Trace::new(&moment), Working::new(&moment, self.look(), 0));
        let count = working.network.parameter_count();
        let stride = count.div_ceil(CHECKED.min((WORK / moment.setup.work_per_update()) as usize).max(4));
        let check = |parameter: Parameter| {
            let (value, gradient) =
                (working.term(Spot::Parameter(parameter)).value, trace.gradient(&working, parameter));
            let nudge = NUDGE * value.abs().max(1.0);
            let [(below, sides_below), (above, sides_above)] =
                [-nudge, nudge].map(|shift| cost_at(&working, &trace, parameter, value + shift));
            let measured = (above - below) / (2.0 * nudge);
            let agreement = match (measured - gradient.value).abs()
                <= 1e-4 * gradient.value.abs() + 1e-8 * (1.0 + trace.cost)
            {
                _ if sides_below != sides_above => Agreement::Kink,
                true => Agreement::Agrees,
                false => Agreement::Differs,
            };
            (gradient, measured, agreement)
        };
        let lines: Vec<_> = Parameter::all(working.network).step_by(stride).map(check).collect();
        GradientCheck { passes: (2 * lines.len(), 2 * count), lines }
    }
}
