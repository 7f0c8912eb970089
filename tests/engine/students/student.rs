//! A student who works the first update on paper, in plain arithmetic and with none of the engine's code.

use super::homework::{Homework, Layer, Row};
use crate::support::sigmoid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    /// Writes rounded numbers, but keeps every digit in a calculator.
    KeepsDigits,
    RoundsLines,
    /// Rounds each product and each slope as well.
    RoundsEverything,
}

#[derive(Clone, Copy, Debug)]
pub struct Student {
    pub decimals: usize,
    pub habit: Habit,
    /// By the name that the marker should give it, or "" for none.
    pub mistake: &'static str,
}

pub struct Line {
    /// As a configuration spells it.
    pub quantity: String,
    pub row: Option<usize>,
    pub is_new_value: bool,
    /// As it is written.
    pub value: f64,
}

/// A weight, or with no input a bias.
#[derive(Clone, Copy)]
struct Place {
    layer: usize,
    unit: usize,
    input: Option<usize>,
}

struct Paper<'a> {
    student: Student,
    homework: &'a Homework,
    lines: Vec<Line>,
}

/// One row on its way through the network.
struct Pass {
    z: Vec<Vec<f64>>,
    /// The inputs, and then each layer's outputs.
    a: Vec<Vec<f64>>,
    deltas: Vec<Vec<f64>>,
}

fn sign(is_turned: bool) -> f64 {
    if is_turned { -1.0 } else { 1.0 }
}

impl Student {
    pub fn work(self, homework: &Homework) -> Vec<Line> {
        let mut paper = Paper { student: self, homework, lines: Vec::new() };
        paper.work();
        paper.lines
    }

    fn round(self, value: f64) -> f64 {
        format!("{value:.*}", self.decimals).parse().unwrap()
    }
}

impl Paper<'_> {
    fn makes(&self, mistake: &str) -> bool {
        self.student.mistake == mistake
    }

    /// A number inside a line.
    fn jot(&self, value: f64) -> f64 {
        if self.student.habit == Habit::RoundsEverything { self.student.round(value) } else { value }
    }

    /// Returns the number that later lines use.
    fn write(&mut self, quantity: String, row: Option<usize>, value: f64) -> f64 {
        let written = self.student.round(value);
        self.lines.push(Line { quantity, row, is_new_value: false, value: written });
        if self.student.habit == Habit::KeepsDigits { value } else { written }
    }

    fn work(&mut self) {
        let homework = self.homework;
        let rows = homework.rows.iter().enumerate();
        let mut passes: Vec<Pass> = rows.map(|(number, row)| self.forward(number, row)).collect();
        let mut next_weights = Vec::new();
        for (l, layer) in homework.layers.iter().enumerate().rev() {
            for (row, pass) in passes.iter_mut().enumerate() {
                pass.deltas[l] = (0..layer.weights.len())
                    .map(|unit| self.hub(row, pass, l, unit, &next_weights))
                    .collect();
            }
            next_weights = layer.weights.clone();
            for (unit, weights) in next_weights.iter_mut().enumerate() {
                for (input, weight) in weights.iter_mut().enumerate() {
                    let new = self.update(&passes, Place { layer: l, unit, input: Some(input) }, *weight);
                    if self.makes("updated-weight") {
                        *weight = new;
                    }
                }
            }
            for (unit, bias) in layer.biases.iter().enumerate() {
                self.update(&passes, Place { layer: l, unit, input: None }, sign(homework.thresholds) * bias);
            }
        }
    }

    fn forward(&mut self, number: usize, row: &Row) -> Pass {
        let layers = &self.homework.layers;
        let mut pass =
            Pass { z: Vec::new(), a: vec![row.inputs.clone()], deltas: vec![Vec::new(); layers.len()] };
        for (l, layer) in layers.iter().enumerate() {
            let is_linear = layer.activation == "linear";
            let mut z = Vec::new();
            for unit in 0..layer.weights.len() {
                let sum = self.sum(layer, unit, &pass.a[l]);
                z.push(self.write(
                    format!("{} {l} {unit}", if is_linear { "a" } else { "z" }),
                    Some(number),
                    sum,
                ));
            }
            let mut a = z.clone();
            for unit in (0..z.len()).filter(|_| !is_linear) {
                let output = match layer.activation {
                    "softmax" => self.jot(z[unit].exp()) / z.iter().map(|z| self.jot(z.exp())).sum::<f64>(),
                    activation => self.activate(activation, z[unit]),
                };
                a[unit] = self.write(format!("a {l} {unit}"), Some(number), output);
            }
            pass.z.push(z);
            pass.a.push(a);
        }
        let error = self.error(&pass.a[layers.len()], &row.targets);
        // Nobody writes down ln 0.
        if error.is_finite() {
            self.write("error".into(), Some(number), error);
        }
        pass
    }

    fn sum(&self, layer: &Layer, unit: usize, inputs: &[f64]) -> f64 {
        let products: f64 = layer.weights[unit].iter().zip(inputs).map(|(w, x)| self.jot(w * x)).sum();
        products + layer.biases.get(unit).or(layer.biases.first()).unwrap_or(&0.0)
    }

    fn activate(&self, activation: &str, z: f64) -> f64 {
        let decay = self.jot((-z).exp());
        match activation {
            "sigmoid" => 1.0 / (1.0 + decay),
            "bipolar-sigmoid" => (1.0 - decay) / (1.0 + decay),
            "tanh" => z.tanh(),
            "relu" => z.max(0.0),
            "silu" => z * self.jot(sigmoid(z)),
            _ => z,
        }
    }

    fn slope(&self, activation: &str, z: f64, a: f64) -> f64 {
        self.jot(match activation {
            "sigmoid" => a * (1.0 - a),
            "bipolar-sigmoid" => 0.5 * (1.0 + a) * (1.0 - a),
            "tanh" => 1.0 - self.jot(a * a),
            "relu" => f64::from(z > 0.0),
            "silu" => a + self.jot(self.jot(sigmoid(z)) * (1.0 - a)),
            _ => 1.0,
        })
    }

    /// What stands before Σ (y − Y)².
    fn error_factor(&self, outputs: usize) -> f64 {
        match self.homework.loss {
            "squared" if self.makes("missing-half") => 1.0,
            "squared" => 0.5,
            _ if self.makes("other-loss") => 0.5,
            "sum-squared" => 1.0,
            _ => 1.0 / outputs as f64,
        }
    }

    fn error(&self, outputs: &[f64], targets: &[f64]) -> f64 {
        let pairs = outputs.iter().zip(targets);
        if self.homework.loss != "cross-entropy" {
            return self.error_factor(outputs.len())
                * pairs.map(|(y, t)| self.jot((y - t) * (y - t))).sum::<f64>();
        }
        let is_softmax = self.homework.layers.last().unwrap().activation == "softmax";
        let counted = pairs.filter(|&(_, &target)| target == 1.0 || !is_softmax);
        counted.map(|(&y, &target)| -self.jot(if target == 1.0 { y } else { 1.0 - y }.ln())).sum()
    }

    /// Returns δ, whichever sign the hub is written with.
    fn hub(&mut self, row: usize, pass: &Pass, l: usize, unit: usize, next_weights: &[Vec<f64>]) -> f64 {
        let homework = self.homework;
        let activation = homework.layers[l].activation;
        let z = pass.z[l][unit];
        let a = pass.a[l + 1][unit];
        let slope = match self.student.mistake {
            "missing-slope" => 1.0,
            "slope-of-output" => self.slope(activation, a, self.jot(self.activate(activation, a))),
            _ => self.slope(activation, z, a),
        };
        let delta = if l + 1 < homework.layers.len() {
            let paths =
                pass.deltas[l + 1].iter().zip(next_weights).map(|(delta, w)| self.jot(delta * w[unit]));
            paths.take(if self.makes("one-path") { 1 } else { usize::MAX }).sum::<f64>() * slope
        } else {
            let targets = &homework.rows[row].targets;
            let miss = sign(self.makes("sign")) * (a - targets[unit]);
            let is_squared = homework.loss != "cross-entropy";
            if is_squared { self.jot(2.0 * self.error_factor(targets.len()) * miss) * slope } else { miss }
        };
        let turn = sign(homework.downhill);
        turn * self.write(format!("hub {l} {unit}"), Some(row), turn * delta)
    }

    fn derivative(&self, pass: &Pass, Place { layer, unit, input }: Place) -> f64 {
        let deltas = &pass.deltas[layer];
        let inputs = &pass.a[layer];
        let is_shared = self.homework.layers[layer].bias == "shared" && !self.makes("one-path");
        match input {
            None => {
                sign(self.homework.thresholds) * if is_shared { deltas.iter().sum() } else { deltas[unit] }
            }
            Some(_) if self.makes("missing-input") => deltas[unit],
            Some(input) if self.makes("wrong-input") => deltas[unit] * inputs[(input + 1) % inputs.len()],
            Some(input) => deltas[unit] * inputs[input],
        }
    }

    /// Writes a parameter's derivatives and its new value, which it returns. Momentum has nothing to remember yet.
    fn update(&mut self, passes: &[Pass], place: Place, old: f64) -> f64 {
        let name = match place.input {
            Some(input) => format!("weight {} {} {input}", place.layer, place.unit),
            None => format!("bias {} {}", place.layer, place.unit),
        };
        let only_row = (passes.len() == 1).then_some(0);
        let mut gradient = self.derivative(&passes[0], place);
        if only_row.is_none() {
            let of_row = |(row, pass)| self.write(name.clone(), Some(row), self.derivative(pass, place));
            let total: f64 = passes.iter().enumerate().map(of_row).sum();
            let is_mean = (self.homework.reduction == "mean") != self.makes("summed-rows");
            gradient = if is_mean { total / passes.len() as f64 } else { total };
        }
        if self.makes("new-value") {
            let step = self.jot(self.homework.rate * self.jot(gradient));
            return self.write(name, only_row, old - step);
        }
        gradient = self.write(name.clone(), only_row, gradient);
        let new = self.write(name, only_row, old - self.jot(self.homework.rate * gradient));
        self.lines.last_mut().unwrap().is_new_value = true;
        new
    }
}
