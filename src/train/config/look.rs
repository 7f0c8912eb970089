//! The keys that decide how a run is shown. Changing one never changes the run.

use serde::{Deserialize, Serialize};

use super::{Field, Spot, Symbols};
use crate::field::names;
use crate::limits::Limit;
use crate::network::{Activation, Network};
use crate::{Error, Result, Takes};

keys! {
    Look {
        /// Gives every other key a value. Once they have one, it is only a name.
        "lesson" lesson: String = |field| field.text(60),
        "title" title: String = |field| field.text(200),
        /// The left column, the right column, and what goes across below them.
        "panels" panels: Vec<Vec<Panel>> = |field| field.sized(3)?.list(|column| column.list(|panel| panel.choice())),
        /// The settings that sit in the toolbar. The rest fold away.
        "controls" controls: Vec<Setting> = |field| field.list(|setting| setting.choice()),
        "hide" hide: Vec<String> = read_parts,
        /// When it is not empty, only these parts appear.
        "show" show: Vec<String> = read_parts,
        "notation" notation: Notation = |field| field.choice(),
        "symbols" symbols: Symbols = Symbols::read,
        /// Decimal places.
        "digits" digits: u32 = |field| Ok(field.whole(2.0, 12.0)? as u32),
        /// The parameter whose chain is shown.
        "chosen" chosen: Spot = Spot::read,
        /// The row of data whose numbers are shown.
        "row" row: usize = |field| field.count(0, Limit::Rows),
        "chart" chart: ChartKind = |field| field.choice(),
        "log" log: bool = |field| field.flag(),
        "testCurve" test_curve: bool = |field| field.flag(),
        /// Whether the decision surface shows only the class, and not how sure the network is.
        "cut" cut: bool = |field| field.flag(),
        /// Whether the coming update's numbers are blanks for the student to fill in.
        "practice" practice: bool = |field| field.flag(),
        /// What the student has typed in practice, and the step that it is for.
        "answers" answers: Vec<String> = |field| field.list(|answer| answer.text(40)),
        "answeredAt" answered_at: u32 = |field| field.updates(),
        /// Lessons whose settings are offered for the user's own table.
        "recipes" recipes: Vec<String> = |field| field.list(|name| name.text(60)),
        /// A lesson that is offered as one click, to start from.
        "preset" preset: String = |field| field.text(60),
        /// Where the page stops the run. 0 is never.
        "epochs" epochs: u32 = |field| field.updates(),
        /// Updates a second as Play begins.
        "pace" pace: f64 = |field| field.between(0.1, 1e6),
        /// The two input columns of the scatter.
        "axes" axes: Vec<usize> = |field| field.sized(2)?.list(|axis| axis.count(0, Limit::Inputs)),
        /// A source's figures for the first update.
        "figures" figures: Vec<Figure> = |field| field.list(Figure::read),
        /// A source's accuracy on the training rows, from 0 to 1.
        "publishedAccuracy" published_accuracy: f64 = |field| field.between(0.0, 1.0),
    }
}

keys! {
    Figure {
        "of" of: Spot = Spot::read,
        "aspect" aspect: Aspect = |field| field.choice(),
        /// As printed, so that its precision is known.
        "value" value: String = |field| field.text(24),
    }
}

macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($(#[$variant_meta])* $variant,)* }
    )*};
}

choices! {
    Panel {
        Phases, Diagram, Chain, Rows, Hubs, Derivatives, Cost, Listing, Figures,
        Outputs, Scatter, Score, Predictions, Saturation, Activations, Gradients, Surface, Maps, Data, Practice,
    }
    /// The parts that are not panels.
    Control { Step, Back, Play, Reset, Scrubber, Speed, End, Settings, Share, Table, Worksheets, Slope, Diagnosis, }
    Setting {
        Rate, Activation, Units, Layers, Outputs, Loss, Batch, Shuffle, Optimizer, L1, L2,
        TrainBiases, Scale, Init, Seed, Notation, Digits,
    }
    Notation {
        Scalar, Matrix, Threshold,
        /// The `symbols` of the configuration.
        Own,
    }
    ChartKind { Cost, Derivatives, Slope, }
    Aspect {
        Value, Derivative,
        /// The value once the update is made.
        After,
    }
}

fn read_parts(field: Field) -> Result<Vec<String>> {
    field.list(|part| part.one_of(&[names::<Panel>(), names::<Control>(), names::<Setting>()].concat()))
}

impl Look {
    /// The notations that apply to a network.
    pub fn notations(&self, network: &Network) -> Vec<Notation> {
        let has = |activation| network.layers.iter().any(|layer| layer.activation == activation);
        let own = self.symbols.as_ref().is_some_and(|symbols| symbols.check(network).is_ok());
        let threshold = network.hidden().len() == 1 && !has(Activation::Maxout) && !has(Activation::Softmax);
        let offers = [
            (Notation::Own, own),
            (Notation::Scalar, true),
            (Notation::Matrix, !has(Activation::Maxout)),
            (Notation::Threshold, threshold),
        ];
        offers.iter().filter(|(_, offered)| *offered).map(|(notation, _)| *notation).collect()
    }

    /// The notation asked for, or the first on offer once an edit has made that one unfit.
    pub fn notation_for(&self, network: &Network) -> Notation {
        let offered = self.notations(network);
        self.notation.filter(|notation| offered.contains(notation)).unwrap_or(offered[0])
    }

    /// These keys over `base`'s, once they are known to fit the network.
    pub fn fitted_over(&self, base: &Self, network: &Network, rows: usize) -> Result<Self> {
        let look = self.over(base);
        if let Some(symbols) = &self.symbols {
            symbols.check(network)?;
        }
        let offered = look.notations(network);
        if let Some(notation) = self.notation.filter(|notation| !offered.contains(notation)) {
            let name = |notation: Notation| names::<Notation>()[notation as usize].to_string();
            let takes = Takes::OneOf { names: offered.into_iter().map(name).collect() };
            return Err(Error::BadValue { key: "notation".into(), got: name(notation).into(), takes }.into());
        }
        if let Some(spot) =
            self.chosen.filter(|spot| !matches!(spot, Spot::Parameter(_)) || !spot.is_in(network))
        {
            return Err(Error::NoSuchNumber { key: "chosen".into(), got: spot.to_string() }.into());
        }
        if let Some(row) = self.row {
            Field::root("row", &row.into()).whole(0.0, (rows - 1) as f64)?;
        }
        Ok(look)
    }
}
