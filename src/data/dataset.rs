//! Data that is ready for a network.

use std::sync::Arc;

use super::{Preparation, Scale, Source, Split};
use crate::math::Matrix;

/// How a source becomes a data set.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub scale: Scale,
    pub test_share: f64,
    pub split: Split,
    pub seed: u32,
    pub outputs: usize,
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
    pub train: Rows,
    pub test: Option<Rows>,
}

impl Dataset {
    pub fn new(source: Arc<Source>, plan: Plan) -> Self {
        let (train, test) = plan.split.rows(&source, plan.test_share, plan.seed);
        let targets = targets(&source, plan.outputs);
        let [train, test] = [train, test].map(|ids| {
            let mut rows = Rows::default();
            rows.inputs.gather(&source.inputs, &ids);
            rows.targets.gather(&targets, &ids);
            Rows { ids, ..rows }
        });
        let preparation = Preparation::fit(&source, train.inputs.view(), plan.scale);
        let [train, test] =
            [train, test].map(|rows| Rows { inputs: preparation.apply(rows.inputs.view()), ..rows });
        Self { source, plan, preparation, train, test: (!test.ids.is_empty()).then_some(test) }
    }

    /// A name for each input of the network.
    pub fn input_names(&self) -> Vec<String> {
        self.preparation
            .features
            .iter()
            .map(|feature| self.source.columns[feature.column].name.clone())
            .collect()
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
