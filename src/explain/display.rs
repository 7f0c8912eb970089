//! The keys that decide how a run is shown. Changing one never changes the run.

use serde::{Deserialize, Serialize, Serializer};

use super::symbols::Symbols;
use crate::field::{Field, names};
use crate::limits::Limit;
use crate::network::{Activation, LayerSpec, Network, Parameter, Quantity};
use crate::train::Setup;
use crate::train::config::read_layers;
use crate::{Error, Result, Takes};

keys_with_defaults! {
    DisplayRequest,
    Display {
        /// The settings that sit in the toolbar. The rest fold away.
        "controls" controls: Vec<Setting> = |field| field.list(|setting| setting.choice()), or vec![Setting::Rate];
        "hide" hide: Vec<Part> = |field| field.list(Part::read), or Vec::new();
        /// When it is not empty, only these parts appear.
        "show" show: Vec<Part> = |field| field.list(Part::read), or Vec::new();
        /// Decimal places.
        "digits" digits: u32 = |field| Ok(field.whole(2.0, 12.0)? as u32), or 4;
        "chart" chart: ChartKind = |field| field.choice(), or ChartKind::Cost;
        "log" log: bool = |field| field.flag(), or false;
        "testCurve" test_curve: bool = |field| field.flag(), or false;
        /// Whether the decision surface shows only the class, and not how sure the network is.
        "cut" cut: bool = |field| field.flag(), or false;
        /// Whether the coming update's numbers are blanks for the student to fill in.
        "practice" practice: bool = |field| field.flag(), or false;
        /// Lessons whose settings are offered for the user's own table.
        "recipes" recipes: Vec<String> = |field| field.list(|name| name.text(60)), or Vec::new();
        /// Where the page stops the run. 0 is never.
        "epochs" epochs: u32 = |field| field.updates(), or 0;
        /// Updates a second as Play begins.
        "pace" pace: f64 = |field| field.between(0.1, 1e6), or 10.0;
        /// The two input columns of the scatter.
        "axes" axes: Vec<usize> = |field| field.sized(2)?.list(|axis| axis.count(0, Limit::Inputs)), or vec![0, 1];
        /// A source's figures for the first update.
        "figures" figures: Vec<Figure> = |field| field.list(Figure::read), or Vec::new();
    }
    optional {
        "title" title: String = |field| field.text(200);
        /// Whether the lab fills the window, for a projector.
        "present" present: bool = |field| field.flag();
        /// The left column, the right column, and what goes across below them. Otherwise the network's size decides.
        "panels" panels: Vec<Vec<Panel>> = |field| field.sized(3)?.list(|column| column.list(|panel| panel.choice()));
        "layout" layout: Layout = |field| field.choice();
        /// What the parameters' axes cover in the tangent and the landscape: across, and then up.
        "ranges" ranges: Vec<(f64, f64)> = read_ranges;
        /// The layers of a second network, which is trained beside the lab's own.
        "rival" rival: Vec<LayerSpec> = read_layers;
        "notation" notation: Notation = |field| field.choice();
        /// How the starter script lays its arrays out.
        "arrays" arrays: ArrayLayout = |field| field.choice();
        "symbols" symbols: Symbols = Symbols::read;
        /// The parameter whose chain is shown.
        "chosen" chosen: Spelling = Spelling::read;
        /// The row of data whose numbers are shown.
        "row" row: usize = |field| field.count(0, Limit::Rows);
        /// Pixels across, if the inputs are an image that is not square.
        "imageWidth" image_width: usize = |field| field.count(1, Limit::Inputs);
        /// A lesson that is offered as one click, to start from.
        "preset" preset: String = |field| field.text(60);
        /// A source's accuracy on the training rows, from 0 to 1.
        "publishedAccuracy" published_accuracy: f64 = |field| field.between(0.0, 1.0);
    }
}

keys! {
    Figure {
        "of" of: Spelling = Spelling::read,
        "aspect" aspect: Aspect = |field| field.choice(),
        /// As printed, so that its precision is known.
        "value" value: String = |field| field.text(24),
        /// The notation whose signs it has. It is that of the configuration which gave the figure.
        "notation" notation: Notation = |field| field.choice(),
    }
}

fn read_ranges(field: Field) -> Result<Vec<(f64, f64)>> {
    let ranges = field.list(|range| {
        let ends = range.sized(2)?.list(|end| end.between(-1e6, 1e6))?;
        let is_rising = ends[1] - ends[0] >= 1e-6;
        is_rising.then_some((ends[0], ends[1])).ok_or_else(|| range.refuse_form(&["[0, 3]"]))
    })?;
    let has_axes = matches!(ranges.len(), 1 | 2);
    has_axes.then_some(ranges).ok_or_else(|| field.refuse_form(&["[[0, 3]]", "[[-2, 4], [-2, 2.5]]"]))
}

macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($(#[$variant_meta])* $variant,)* }
    )*};
}

choices! {
    Panel {
        Pad, Influence, Weights, Misread,
        Phases, Diagram, Chain, Rows, Hubs, Derivatives, Cost, Listing, Figures,
        Outputs, Scatter, Score, Predictions, Saturation, Activations, Gradients, Surface, Maps, Data, Practice, Starter, Code,
        Rule, Tangent, Landscape, Neuron, Curve, Contributions, TrainTest, Plane, HiddenSpace, Rival, Passes,
    }
    /// The parts that are neither panels nor settings.
    Control { Step, Back, Play, Reset, Undo, Scrubber, Speed, End, Settings, Share, Table, Case, Worksheets, Slope, Diagnosis, Present, Graph, Formula, Examples, Values, Nudge, Pytorch, }
    Setting {
        Rate, Activation, Units, Layers, Outputs, Loss, Reduction, Batch, Shuffle, Optimizer, Momentum, L1, L2,
        Bias, TrainBiases, Scale, Init, Seed, Notation, Digits, Form,
    }
    Notation {
        Scalar, Matrix, Threshold, Nielsen,
        /// The `symbols` of the configuration.
        Own,
    }
    Layout {
        Lab,
        /// Only the controls that the idea needs, in a bar under the panels.
        Figure,
    }
    ArrayLayout {
        /// Each row of data is a column, and W is (units, inputs).
        Ng,
        /// Each row of data is a row, and W is (inputs, units).
        Cs231n,
    }
    ChartKind { Cost, Derivatives, Slope, }
    Aspect {
        Value, Derivative,
        /// The value once the update is made.
        After,
    }
}

impl Panel {
    /// Whether it shows what the network makes of all its data, and not the arithmetic of one update.
    pub fn is_about_results(self) -> bool {
        use Panel::*;
        match self {
            Pad | Influence | Weights | Misread => true,
            Outputs | Scatter | Score | Predictions | Saturation | Activations | Gradients | Surface
            | Maps | Listing | Tangent | Landscape | Neuron | Curve | Contributions | TrainTest | Plane
            | HiddenSpace | Rival => true,
            Phases | Diagram | Chain | Rows | Hubs | Derivatives | Cost | Figures | Data | Practice
            | Starter | Code | Rule | Passes => false,
        }
    }
}

/// Anything that `hide` and `show` can name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(untagged)]
pub enum Part {
    Panel(Panel),
    Control(Control),
    Setting(Setting),
}

impl Part {
    fn read(field: Field) -> Result<Self> {
        let part = field.choice().map(Self::Panel).or(field.choice().map(Self::Control));
        part.or(field.choice().map(Self::Setting)).map_err(|_| {
            field.refuse_name(&[names::<Panel>(), names::<Control>(), names::<Setting>()].concat())
        })
    }
}

/// A quantity as a configuration spells it, such as `weight 0 1 0` (layer, unit, input) or `bias 1 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Spelling(#[cfg_attr(target_arch = "wasm32", tsify(type = "string"))] pub Quantity);

impl Spelling {
    fn read(field: Field) -> Result<Self> {
        let forms = [
            "\"weight 0 1 0\"",
            "\"bias 0 1\"",
            "\"z 0 1\"",
            "\"a 0 1\"",
            "\"input 0\"",
            "\"target 0\"",
            "\"error\"",
        ];
        field.value.as_str().and_then(Quantity::parse).map(Self).ok_or_else(|| field.refuse_form(&forms))
    }
}

impl Serialize for Spelling {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Display {
    pub fn shows(&self, part: Part) -> bool {
        !self.hide.contains(&part) && (self.show.is_empty() || self.show.contains(&part))
    }

    /// The notations that apply to a network.
    pub fn notations(&self, network: &Network) -> Vec<Notation> {
        let all = |test: fn(Activation) -> bool| network.layers.iter().all(|layer| test(layer.activation));
        let applies = |notation: &Notation| match notation {
            Notation::Own => self.symbols.is_some(),
            Notation::Scalar | Notation::Nielsen => true,
            Notation::Matrix => all(|activation| activation.definition().matrix_formula.is_some()),
            Notation::Threshold => {
                network.hidden().len() == 1
                    && all(|activation| activation.pieces() == 1 && !activation.mixes_units())
            }
        };
        [Notation::Own, Notation::Scalar, Notation::Matrix, Notation::Threshold, Notation::Nielsen]
            .into_iter()
            .filter(applies)
            .collect()
    }

    /// The notation asked for, or the first on offer once an edit has made that one unfit.
    pub fn notation_for(&self, network: &Network) -> Notation {
        let offered = self.notations(network);
        self.notation.filter(|notation| offered.contains(notation)).unwrap_or(offered[0])
    }

    /// The chosen parameter, if the network has it.
    pub fn chosen_in(&self, network: &Network) -> Option<Parameter> {
        let Spelling(Quantity::Parameter(parameter)) = self.chosen? else { return None };
        Quantity::from(parameter).is_in(network).then_some(parameter)
    }
}

impl DisplayRequest {
    /// Marks its figures as having the signs of the notation that it asks for.
    pub fn with_figures_signed(mut self) -> Self {
        for figure in self.figures.iter_mut().flatten() {
            figure.notation = figure.notation.or(self.notation);
        }
        self
    }

    /// These keys over `base`'s, once they are known to fit the run.
    pub fn fitted_over(&self, base: &Display, setup: &Setup) -> Result<Display> {
        let network = setup.network();
        let display = self.over(&base.request()).resolve();
        if let Some(symbols) = &self.symbols {
            symbols.check(network)?;
        }
        let offered = display.notations(network);
        if let Some(notation) = self.notation.filter(|notation| !offered.contains(notation)) {
            let name = |notation: Notation| names::<Notation>()[notation as usize].to_string();
            let takes = Takes::OneOf { names: offered.into_iter().map(name).collect() };
            return Err(Error::BadValue { key: "notation".into(), got: name(notation).into(), takes }.into());
        }
        if let Some(Spelling(quantity)) = self.chosen.filter(|_| display.chosen_in(network).is_none()) {
            return Err(Error::NoSuchNumber { key: "chosen".into(), got: quantity.to_string() }.into());
        }
        if let Some(row) = self.row {
            Field::root("row", &row.into()).whole(0.0, (setup.data.source.inputs.rows() - 1) as f64)?;
        }
        Ok(display)
    }
}
