//! How the network does on its data, row by row and in all.

use serde::Serialize;

use super::Display;
use crate::math::lanes::largest;
use crate::train::{DataPart, Score, Setup, Snapshot};

/// At most this many rows of each part are listed, evenly spread.
const LISTED_ROWS: usize = 1000;
/// At most this many of a row's outputs are listed.
const LISTED_OUTPUTS: usize = 10;
/// With more rows than this, a row that has a class is listed by that class's output alone.
const FEW_ROWS: usize = 8;

/// The confusion table, the baseline and the misses are of the test rows if there are any.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Results {
    pub train: Score,
    pub test: Option<Score>,
    pub classes: Vec<String>,
    /// `confusion[actual][predicted]`.
    pub confusion: Vec<Vec<usize>>,
    pub baseline: Baseline,
    /// With one output: where one class gives way to the next.
    pub cuts: Option<Vec<f64>>,
    /// The least training cost that any outputs could have.
    pub floor: f64,
    /// The scatter's two columns.
    pub axes: [AxisName; 2],
    pub rows: Vec<RowResult>,
}

/// What needs no learning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "task", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Baseline {
    /// The commonest class in training, and how many rows have it.
    Classification { class: usize, correct: usize },
    /// The root mean square miss, of the network and of always saying the training mean.
    Regression { miss: f64, miss_of_mean: f64 },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct AxisName {
    pub name: String,
    pub unit: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Prediction {
    pub actual: usize,
    pub predicted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RowResult {
    pub id: usize,
    /// As the user knows it.
    pub number: usize,
    pub test: bool,
    pub classes: Option<Prediction>,
    /// The only output, or else that of its own class.
    pub output: f64,
    pub target: f64,
    /// Each output with its target, where there are several and one cannot stand for them all.
    pub several: Option<Vec<(f64, f64)>>,
    /// Its values in the scatter's two columns, in their own units.
    pub at: [f64; 2],
}

impl Prediction {
    /// None in regression.
    pub(super) fn of(setup: &Setup, id: usize, outputs: &[f64]) -> Option<Self> {
        let classes = setup.data.source.classes.as_ref()?;
        Some(Self { actual: classes.labels[id], predicted: setup.class_of(outputs) })
    }
}

/// The results on the training rows, or on the test rows.
struct Tally {
    score: Score,
    confusion: Vec<Vec<usize>>,
    squared_miss: f64,
    squared_miss_of_mean: f64,
    rows: Vec<RowResult>,
}

/// With the snapshot's weights before its update.
pub fn results(snapshot: &Snapshot, display: &Display) -> Results {
    let setup = snapshot.setup();
    let data = &setup.data;
    let source = &data.source;
    let axes = [0, 1].map(|i| display.axes[i].min(source.columns.len() - 1));
    let train = tally(snapshot, DataPart::Train, axes).expect("there are always training rows");
    let test = tally(snapshot, DataPart::Test, axes);
    let counted = test.as_ref().unwrap_or(&train);
    let baseline = if source.classes.is_some() {
        let sizes: Vec<f64> = train.confusion.iter().map(|row| row.iter().sum::<usize>() as f64).collect();
        let class = largest(&sizes);
        Baseline::Classification { class, correct: counted.confusion[class].iter().sum() }
    } else {
        let in_own_units = |squared: f64| squared.sqrt() * data.target_scale.spread;
        Baseline::Regression {
            miss: in_own_units(counted.squared_miss),
            miss_of_mean: in_own_units(counted.squared_miss_of_mean),
        }
    };
    Results {
        train: train.score,
        test: test.as_ref().map(|test| test.score),
        classes: source.class_names(),
        confusion: counted.confusion.clone(),
        baseline,
        cuts: (setup.network().output().units == 1 && source.classes.is_some()).then(|| setup.cuts.clone()),
        floor: setup.floor(),
        axes: axes.map(|axis| AxisName {
            name: source.columns[axis].name.clone(),
            unit: source.columns[axis].unit,
        }),
        rows: train.rows.into_iter().chain(test.into_iter().flat_map(|test| test.rows)).collect(),
    }
}

fn tally(snapshot: &Snapshot, which: DataPart, axes: [usize; 2]) -> Option<Tally> {
    let data = &snapshot.setup().data;
    let is_test = which == DataPart::Test;
    let part = if is_test { data.test.as_ref()? } else { &data.train };
    let means = data.mean_targets();
    let stride = part.ids.len().div_ceil(LISTED_ROWS);
    let count = part.targets.values().len() as f64;
    let mut confusion = vec![vec![0; data.source.class_count()]; data.source.class_count()];
    let mut squared_miss = 0.0;
    let mut squared_miss_of_mean = 0.0;
    let mut rows = Vec::new();
    let mut place = 0;
    let score = snapshot.score(which, &mut |id, outputs| {
        let targets = part.targets.row(place);
        let classes = Prediction::of(snapshot.setup(), id, outputs);
        if let Some(Prediction { actual, predicted }) = classes {
            confusion[actual][predicted] += 1;
        }
        for ((output, mean), target) in outputs.iter().zip(&means).zip(targets) {
            squared_miss += (output - target) * (output - target) / count;
            squared_miss_of_mean += (mean - target) * (mean - target) / count;
        }
        if place % stride == 0 {
            let own = classes.filter(|_| outputs.len() > 1).map_or(0, |classes| classes.actual);
            let lists_several = outputs.len() > 1 && (classes.is_none() || part.ids.len() <= FEW_ROWS);
            let pairs = outputs.iter().zip(targets).take(LISTED_OUTPUTS);
            let several = pairs.map(|(&output, &target)| (data.own_units(output), data.own_units(target)));
            rows.push(RowResult {
                id,
                number: data.source.number(id),
                test: is_test,
                classes,
                output: data.own_units(outputs[own]),
                target: data.own_units(targets[own]),
                several: lists_several.then(|| several.collect()),
                at: axes.map(|axis| data.source.inputs.row(id)[axis]),
            });
        }
        place += 1;
    })?;
    Some(Tally { score, confusion, squared_miss, squared_miss_of_mean, rows })
}
