//! Helpers, and the random networks that the property tests run on.

use backprop_lab::math::{Random, Stream};
use backprop_lab::network::{Activation, Bias, LayerParameters, Loss, Optimizer, Reduction};
use backprop_lab::{Trainer, Value, json};
use proptest::test_runner::{Config, RngSeed};

use crate::lab::Lab;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

pub fn trainer(config: Value) -> Lab {
    Lab::new(&config).unwrap_or_else(|error| panic!("{error} in {config}"))
}

pub fn lesson(name: &str) -> Lab {
    trainer(json!({ "lesson": name }))
}

pub fn after(updates: u32, config: Value) -> Lab {
    let mut lab = trainer(config);
    lab.run(updates).unwrap();
    lab
}

/// A lesson, with some keys changed, run to its end.
pub fn finished(lesson: &str, mut changes: Value) -> Lab {
    changes["lesson"] = lesson.into();
    let mut trainer = trainer(changes);
    let goal = trainer.goal().unwrap();
    trainer.run(goal).unwrap();
    trainer
}

pub fn layers(specs: &[(usize, impl serde::Serialize)]) -> Value {
    specs.iter().map(|(units, activation)| json!({ "units": units, "activation": activation })).collect()
}

pub fn flat(layers: &[LayerParameters]) -> Vec<f64> {
    layers.iter().flat_map(|layer| layer.weights.values().iter().chain(&layer.biases)).copied().collect()
}

pub fn bits(trainer: &Trainer) -> Vec<u64> {
    flat(&trainer.parameters()).iter().map(|value| value.to_bits()).collect()
}

pub fn cost(trainer: &Trainer) -> f64 {
    trainer.evaluate().train.cost
}

pub fn test_cost(trainer: &Trainer) -> f64 {
    trainer.evaluate().test.unwrap().cost
}

pub fn test_correct(trainer: &Trainer) -> usize {
    trainer.evaluate().test.unwrap().correct.unwrap()
}

pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

#[track_caller]
pub fn assert_close(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

pub struct Dice(pub Random);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Random::new(seed, Stream::Parameters))
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len())].clone()
    }

    pub fn matrix(&mut self, rows: usize, columns: usize, size: f64) -> Vec<Vec<f64>> {
        (0..rows).map(|_| (0..columns).map(|_| size * self.0.normal()).collect()).collect()
    }
}

/// Any activation, bias, loss, optimizer, penalty and batch mode, on a shape of up to `widest` units a layer.
pub fn random_config(seed: u32, widest: usize, most_rows: usize) -> Value {
    let mut dice = Dice::new(seed);
    let hidden: Vec<Activation> =
        Activation::ALL.iter().copied().filter(|activation| !activation.mixes_units()).collect();
    let loss = dice.pick(Loss::ALL);
    let suited: Vec<Activation> =
        Activation::ALL.iter().copied().filter(|&output| loss.on(output).is_some()).collect();
    let output = dice.pick(&suited);
    let mut specs: Vec<(usize, Activation)> =
        (0..dice.0.below(4)).map(|_| (1 + dice.0.below(widest), dice.pick(&hidden))).collect();
    let outputs = 1 + usize::from(output.mixes_units()) + dice.0.below(widest);
    specs.push((outputs, output));
    let (inputs, rows) = (1 + dice.0.below(widest), 1 + dice.0.below(most_rows));
    let is_one_hot = dice.pick(&[true, false]);
    let mut target = |_| {
        let class = dice.0.below(outputs);
        (0..outputs).map(|k| if is_one_hot { f64::from(k == class) } else { dice.0.uniform() }).collect()
    };
    let targets: Vec<Vec<f64>> = (0..rows).map(&mut target).collect();
    let mut fan_in = inputs;
    let mut parameters = Vec::new();
    let mut layers = layers(&specs);
    for (layer, &(units, activation)) in specs.iter().enumerate() {
        let sums = units * activation.pieces();
        let (bias, biases) =
            dice.pick(&[(Bias::Own, sums), (Bias::Own, sums), (Bias::Shared, 1), (Bias::None, 0)]);
        layers[layer]["bias"] = json!(bias);
        parameters.push(
            json!({ "weights": dice.matrix(sums, fan_in, 0.6), "biases": dice.matrix(1, biases, 0.4)[0] }),
        );
        fan_in = units;
    }
    json!({
        "data": { "inputs": dice.matrix(rows, inputs, 1.0), "targets": targets },
        "layers": layers,
        "parameters": parameters,
        "loss": loss,
        "reduction": dice.pick(Reduction::ALL),
        "momentum": dice.pick(&[0.9, 0.5]),
        "rate": 0.01,
        "batch": dice.pick(&[json!(1), json!(3), json!("all")]),
        "shuffle": dice.pick(&[true, false]),
        "optimizer": dice.pick(Optimizer::ALL),
        "l1": dice.pick(&[0.0, 0.0, 0.01]),
        "l2": dice.pick(&[0.0, 0.0, 0.1]),
        "trainBiases": dice.pick(&[true, true, false]),
        "seed": seed,
    })
}
