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

#[derive(Debug)]
pub struct Dataset {
    pub source: Arc<Source>,
    pub plan: Plan,
    pub preparation: Preparation,
    /// The targets are (their own values − the first) / the second.
    pub target_scale: (f64, f64),
    pub train: Rows,
    pub test: Option<Rows>,
}

impl Dataset {
    pub fn new(source: Arc<Source>, plan: Plan) -> Self {
        let held_out = source
            .held_out
            .clone()
            .unwrap_or_else(|| plan.split.held_out(&source, plan.test_share, plan.seed));
        let (train, test): (Vec<usize>, Vec<usize>) = (0..held_out.len()).partition(|&row| !held_out[row]);
        let mut targets = targets(&source, plan.outputs);
        let scales_targets = source.scales_targets && source.classes.is_none() && plan.scale != Scale::None;
        let (offset, spread) = if scales_targets {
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
        Self {
            source,
            plan,
            preparation,
            target_scale: (offset, spread),
            train,
            test: (!test.ids.is_empty()).then_some(test),
        }
    }

    /// A name for each input of the network.
    pub fn input_names(&self) -> Vec<String> {
        self.preparation.features.iter().map(|feature| feature.make.name(&self.source)).collect()
    }

    pub fn own_units(&self, output: f64) -> f64 {
        output * self.target_scale.1 + self.target_scale.0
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
    let mut targets = Matrix::zeros(classes.labels.len(), outputs);
    for (row, &label) in classes.labels.iter().enumerate() {
        match targets.row_mut(row) {
            [only] => *only = label as f64 / (classes.names.len() - 1) as f64,
            one_hot => one_hot[label] = 1.0,
        }
    }
    targets
}
