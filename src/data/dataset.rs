//! Data that is ready for a network.

use std::sync::Arc;

use super::{PlaneInput, Preparation, Scale, Source, Split, mean_and_deviation};
use crate::math::Matrix;

/// How a source becomes a data set.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub scale: Scale,
    pub test_share: f64,
    pub split: Split,
    pub seed: u32,
    pub outputs: usize,
    pub features: Vec<PlaneInput>,
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// Where each row is in the source, in rising order.
    pub ids: Vec<usize>,
    pub inputs: Matrix,
    pub targets: Matrix,
}

/// The network's targets are (their own values − offset) / spread.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct TargetScale {
    pub offset: f64,
    pub spread: f64,
}

#[derive(Debug)]
pub struct Dataset {
    pub source: Arc<Source>,
    pub plan: Plan,
    pub preparation: Preparation,
    pub target_scale: TargetScale,
    pub train: Rows,
    pub test: Option<Rows>,
    /// The largest size of any input or target.
    pub largest: f64,
}

impl Dataset {
    pub fn new(source: Arc<Source>, plan: Plan) -> Self {
        let held_out = source
            .held_out
            .clone()
            .unwrap_or_else(|| plan.split.held_out(&source, plan.test_share, plan.seed));
        let (train, test): (Vec<usize>, Vec<usize>) = (0..held_out.len()).partition(|&row| !held_out[row]);
        let mut targets = targets(&source, plan.outputs);
        let (offset, spread) = if source.standardises_targets(plan.scale) {
            mean_and_deviation(train.iter().map(|&row| targets.row(row)[0]).collect())
        } else {
            (0.0, 1.0)
        };
        targets.values_mut().iter_mut().for_each(|y| *y = (*y - offset) / spread);
        let [train, test] = [train, test].map(|ids| {
            let mut rows = Rows::default();
            rows.inputs.gather(&source.inputs, &ids);
            rows.targets.gather(&targets, &ids);
            Rows { ids, ..rows }
        });
        let preparation = Preparation::fit(&source, train.inputs.view(), plan.scale, &plan.features);
        let [train, test] =
            [train, test].map(|rows| Rows { inputs: preparation.apply(rows.inputs.view()), ..rows });
        let values = [&train, &test]
            .into_iter()
            .flat_map(|rows| rows.inputs.values().iter().chain(rows.targets.values()));
        let largest =
            values.fold(0.0, |largest: f64, x| if x.is_finite() { largest.max(x.abs()) } else { f64::MAX });
        Self {
            source,
            plan,
            preparation,
            largest,
            target_scale: TargetScale { offset, spread },
            train,
            test: (!test.ids.is_empty()).then_some(test),
        }
    }

    /// Each output's mean target on the training rows.
    pub fn mean_targets(&self) -> Vec<f64> {
        let targets = self.train.targets.view();
        (0..targets.columns())
            .map(|output| targets.column(output).sum::<f64>() / targets.rows() as f64)
            .collect()
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.parts().map(|rows| rows.inputs.values().len() + rows.targets.values().len()).sum()
    }

    /// A name for each input of the network.
    pub fn input_names(&self) -> Vec<String> {
        self.preparation.features.iter().map(|feature| feature.make.name(&self.source)).collect()
    }

    pub fn own_units(&self, output: f64) -> f64 {
        output * self.target_scale.spread + self.target_scale.offset
    }

    pub fn in_own_units(&self, mut outputs: Matrix) -> Matrix {
        outputs.values_mut().iter_mut().for_each(|y| *y = self.own_units(*y));
        outputs
    }

    /// The training rows, then the test rows if there are any.
    pub fn parts(&self) -> impl Iterator<Item = &Rows> {
        std::iter::once(&self.train).chain(&self.test)
    }

    /// The part that holds a row of the source, and its place there.
    pub fn find(&self, id: usize) -> Option<(&Rows, usize)> {
        self.parts().find_map(|rows| Some((rows, rows.ids.binary_search(&id).ok()?)))
    }
}

fn targets(source: &Source, outputs: usize) -> Matrix {
    let (None, Some(classes)) = (&source.targets, &source.classes) else {
        return source.targets.clone().unwrap_or_default();
    };
    class_targets(&classes.labels, classes.names.len(), outputs)
}

/// A row for each label: one-hot, or with one output evenly spaced from 0 to 1.
pub fn class_targets(labels: &[usize], classes: usize, outputs: usize) -> Matrix {
    let mut targets = Matrix::zeros(labels.len(), outputs);
    for (row, &label) in labels.iter().enumerate() {
        match targets.row_mut(row) {
            [only] => *only = label as f64 / (classes - 1) as f64,
            one_hot => one_hot[label] = 1.0,
        }
    }
    targets
}
