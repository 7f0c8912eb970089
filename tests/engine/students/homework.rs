//! A random exercise, in some book's conventions and notation.

use backprop_lab::{Value, json};

use crate::support::Dice;

pub struct Layer {
    pub activation: &'static str,
    pub bias: &'static str,
    /// By unit, then by input.
    pub weights: Vec<Vec<f64>>,
    /// They are added, whatever the notation.
    pub biases: Vec<f64>,
}

pub struct Row {
    pub inputs: Vec<f64>,
    pub targets: Vec<f64>,
}

pub struct Homework {
    pub rows: Vec<Row>,
    pub layers: Vec<Layer>,
    pub loss: &'static str,
    pub reduction: &'static str,
    pub rate: f64,
    pub optimizer: &'static str,
    pub notation: &'static str,
    pub thresholds: bool,
    pub downhill: bool,
}

/// Of one or two decimals, from 0.1 up to `most` in size.
fn numbers(dice: &mut Dice, count: usize, most: f64) -> Vec<f64> {
    let scale = dice.pick(&[10.0, 100.0]);
    let number =
        |_| ((0.1 + dice.0.uniform() * (most - 0.1)) * scale).round() / scale * dice.pick(&[1.0, 1.0, -1.0]);
    (0..count).map(number).collect()
}

fn layer(dice: &mut Dice, inputs: usize, units: usize, activation: &'static str) -> Layer {
    let (bias, count) = dice.pick(&[("own", units), ("own", units), ("shared", 1), ("none", 0)]);
    let weights = (0..units).map(|_| numbers(dice, inputs, 1.0)).collect();
    Layer { activation, bias, weights, biases: numbers(dice, count, 0.8) }
}

impl Homework {
    pub fn random(dice: &mut Dice) -> Self {
        let shapes: [&[usize]; 7] =
            [&[2, 2, 1], &[3, 2, 1], &[2, 2, 2], &[3, 2, 3], &[2, 2, 2, 1], &[1, 1, 1], &[8, 2, 1]];
        let shape = dice.pick(&shapes);
        let outputs = shape[shape.len() - 1];
        let loss = dice.pick(&["squared", "sum-squared", "mean-squared", "cross-entropy"]);
        let hidden = dice.pick(&["sigmoid", "sigmoid", "tanh", "bipolar-sigmoid", "relu", "silu"]);
        let output = match loss {
            "cross-entropy" if outputs > 1 => dice.pick(&["sigmoid", "softmax"]),
            "cross-entropy" => "sigmoid",
            _ => dice.pick(&["linear", "sigmoid", "tanh", "bipolar-sigmoid"]),
        };
        let activation = |l: usize| if l + 1 == shape.len() { output } else { hidden };
        let layers = (1..shape.len()).map(|l| layer(dice, shape[l - 1], shape[l], activation(l))).collect();
        let row = |dice: &mut Dice| {
            let class = dice.0.below(outputs.max(2));
            let one_hot = (0..outputs).map(|unit| f64::from(unit == class)).collect();
            let targets = if loss == "cross-entropy" { one_hot } else { numbers(dice, outputs, 1.0) };
            Row { inputs: numbers(dice, shape[0], 2.0), targets }
        };
        let mut notations = vec!["scalar", "matrix", "nielsen", "own"];
        notations.extend((shape.len() == 3 && output != "softmax").then_some("threshold"));
        let notation = dice.pick(&notations);
        let mut sign = || notation == "threshold" || notation == "own" && dice.pick(&[true, false]);
        Self {
            thresholds: sign(),
            downhill: sign(),
            rows: (0..dice.pick(&[1, 1, 2, 3])).map(|_| row(dice)).collect(),
            layers,
            loss,
            reduction: dice.pick(&["mean", "sum"]),
            rate: dice.pick(&[0.1, 0.25, 0.5, 0.9]),
            optimizer: dice.pick(&["sgd", "sgd", "momentum"]),
            notation,
        }
    }

    pub fn config(&self) -> Value {
        let of_rows = |part: fn(&Row) -> Value| self.rows.iter().map(part).collect::<Value>();
        let of_layers = |part: fn(&Layer) -> Value| self.layers.iter().map(part).collect::<Value>();
        json!({
            "data": { "inputs": of_rows(|row| json!(row.inputs)), "targets": of_rows(|row| json!(row.targets)) },
            "layers": of_layers(|l| json!({ "units": l.weights.len(), "activation": l.activation, "bias": l.bias })),
            "parameters": of_layers(|l| json!({ "weights": l.weights, "biases": l.biases })),
            "loss": self.loss,
            "reduction": self.reduction,
            "rate": self.rate,
            "optimizer": self.optimizer,
            "momentum": 0.5,
            "notation": self.notation,
            "symbols": { "thresholds": self.thresholds, "downhill": self.downhill },
        })
    }
}
