//! How the network does on its data, row by row and in all.

use serde::Serialize;

use crate::Trainer;
use crate::math::lanes::largest;
use crate::train::Score;

/// At most this many rows of each part are listed, evenly spread.
const LISTED_ROWS: usize = 1000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    pub train: Score,
    pub test: Option<Score>,
    pub classes: Vec<String>,
    /// `confusion[class][called]`, of the test rows if there are any.
    pub confusion: Vec<Vec<usize>>,
    /// The commonest class in training, and how many of the confusion table's rows have it.
    pub baseline: Option<(usize, usize)>,
    /// In regression: the root mean square miss on those rows, and that of always saying the training mean.
    pub misses: Option<(f64, f64)>,
    /// With one output: where one class gives way to the next.
    pub cuts: Option<Vec<f64>>,
    /// The least training cost that any outputs could have.
    pub floor: f64,
    /// The names and units of the scatter's two columns.
    pub axes: [(String, Option<&'static str>); 2],
    pub rows: Vec<RowResult>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RowResult {
    pub id: usize,
    /// As the user knows it.
    pub number: usize,
    pub test: bool,
    /// Its class, and the class that the network calls it.
    pub classes: Option<(usize, usize)>,
    /// The only output, or else that of its own class.
    pub output: f64,
    pub target: f64,
    /// Its values in the scatter's two columns, in their own units.
    pub at: [f64; 2],
}

impl Trainer {
    pub fn survey(&self) -> Survey {
        let (setup, data) = (&self.now().setup, &self.now().setup.data);
        let (source, classes) = (&data.source, data.source.classes.as_ref());
        let class_count = classes.map_or(0, |classes| classes.names.len());
        let axes =
            [0, 1].map(|i| self.look().axes.as_ref().map_or(i, |axes| axes[i]).min(source.columns.len() - 1));
        let (mut rows, mut scores, mut confusion, mut sizes) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mean = |output| data.train.targets.view().column(output).sum::<f64>() / setup.rows() as f64;
        let (means, mut squares): (Vec<f64>, _) = ((0..data.plan.outputs).map(mean).collect(), [0.0; 2]);
        for (part, is_test) in data.parts().zip([false, true]) {
            let (stride, mut place) = (part.ids.len().div_ceil(LISTED_ROWS), 0);
            (confusion, squares) = (vec![vec![0; class_count]; class_count], [0.0; 2]);
            scores.push(self.now().score(part, &mut |id, outputs| {
                let classes = classes.map(|classes| (classes.labels[id], setup.class_of(outputs)));
                classes.inspect(|&(class, called)| confusion[class][called] += 1);
                for ((output, mean), target) in outputs.iter().zip(&means).zip(part.targets.row(place)) {
                    let add = |sum: f64, said: f64| {
                        sum + (said - target) * (said - target) / part.targets.values().len() as f64
                    };
                    squares = [add(squares[0], *output), add(squares[1], *mean)];
                }
                if place % stride == 0 {
                    let own = classes.filter(|_| outputs.len() > 1).map_or(0, |(class, _)| class);
                    let (at, target) =
                        (axes.map(|axis| source.inputs.row(id)[axis]), part.targets.row(place)[own]);
                    let (output, target) = (data.own_units(outputs[own]), data.own_units(target));
                    rows.push(RowResult {
                        id,
                        number: source.number(id),
                        test: is_test,
                        classes,
                        output,
                        target,
                        at,
                    });
                }
                place += 1;
            }));
            sizes.push(confusion.iter().map(|row| row.iter().sum::<usize>() as f64).collect::<Vec<f64>>());
        }
        let (commonest, output) = (largest(&sizes[0]), setup.network().output());
        Survey {
            train: scores[0],
            test: scores.get(1).copied(),
            classes: classes.map_or(Vec::new(), |classes| classes.names.clone()),
            baseline: confusion.get(commonest).map(|row| (commonest, row.iter().sum())),
            misses: classes
                .is_none()
                .then(|| squares.map(|square| square.sqrt() * data.target_scale.1).into()),
            confusion,
            cuts: (output.units == 1 && classes.is_some()).then(|| setup.cuts.clone()),
            floor: setup.objective.loss.floor(output.activation, data.train.targets.view()),
            axes: axes.map(|axis| (source.columns[axis].name.clone(), source.columns[axis].unit)),
            rows,
        }
    }
}
