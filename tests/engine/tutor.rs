//! Marking. The students' answers are worked here in plain arithmetic, with none of the engine's code.

use backprop_lab::explain::health;
use backprop_lab::tutor::{Agreement, AssignedTask, Mark, Mistake, Verdict, gradient_check, slice};
use backprop_lab::{Value, json};

use crate::lab::Lab;
use crate::support::{Dice, assert_close, layers, random_config, sigmoid, trainer};

/// A network with one hidden layer and linear outputs, on one row.
struct Homework {
    x: Vec<f64>,
    targets: Vec<f64>,
    /// Rows of weights, each with its bias last.
    layers: [Vec<Vec<f64>>; 2],
    is_tanh: bool,
    rate: f64,
}

impl Homework {
    fn of(config: &Value) -> Self {
        let numbers =
            |value: &Value| value.as_array().unwrap().iter().map(|x| x.as_f64().unwrap()).collect::<Vec<_>>();
        let layer = |l: usize| {
            let (weights, biases) = (
                config["parameters"][l]["weights"].as_array().unwrap(),
                numbers(&config["parameters"][l]["biases"]),
            );
            weights.iter().zip(biases).map(|(row, bias)| [numbers(row), vec![bias]].concat()).collect()
        };
        let (x, targets) = (numbers(&config["data"]["inputs"][0]), numbers(&config["data"]["targets"][0]));
        Self {
            x,
            targets,
            layers: [layer(0), layer(1)],
            is_tanh: config["layers"][0]["activation"] == "tanh",
            rate: config["rate"].as_f64().unwrap(),
        }
    }

    /// ∂E/∂(one parameter), as a student gets it who makes `mistake` and passes every line through `write`.
    fn derivative(
        &self,
        [layer, unit, input]: [usize; 3],
        mistake: Option<Mistake>,
        write: fn(f64) -> f64,
    ) -> f64 {
        let phi = |z: f64| write(if self.is_tanh { z.tanh() } else { sigmoid(z) });
        let slope = |a: f64| write(if self.is_tanh { 1.0 - a * a } else { a * (1.0 - a) });
        let sum = |row: &[f64], from: &[f64]| write(row.iter().zip(from).map(|(w, x)| write(w * x)).sum());
        let x = [self.x.clone(), vec![1.0]].concat();
        let a: Vec<f64> = self.layers[0].iter().map(|row| phi(sum(row, &x))).chain([1.0]).collect();
        let factor = match mistake {
            Some(Mistake::Sign) => -1.0,
            Some(Mistake::MissingHalf) => 2.0,
            _ => 1.0,
        };
        let misses: Vec<f64> = self.layers[1]
            .iter()
            .zip(&self.targets)
            .map(|(row, target)| write(factor * (sum(row, &a) - target)))
            .collect();
        let hub = if layer == 1 {
            misses[unit]
        } else {
            let weight = |k: usize| {
                self.layers[1][k][unit]
                    - if mistake == Some(Mistake::UpdatedWeight) {
                        self.rate * misses[k] * a[unit]
                    } else {
                        0.0
                    }
            };
            let paths = if mistake == Some(Mistake::OnePath) { 1 } else { misses.len() };
            let own_slope = match mistake {
                Some(Mistake::MissingSlope) => 1.0,
                Some(Mistake::SlopeOfOutput) => slope(phi(a[unit])),
                _ => slope(a[unit]),
            };
            write((0..paths).map(|k| write(misses[k] * write(weight(k)))).sum::<f64>() * own_slope)
        };
        let derivative =
            write(hub * if mistake == Some(Mistake::MissingInput) { 1.0 } else { [&x, &a][layer][input] });
        if mistake == Some(Mistake::NewValue) {
            write(self.layers[layer][unit][input] - self.rate * derivative)
        } else {
            derivative
        }
    }
}

fn four(x: f64) -> f64 {
    (x * 1e4).round() / 1e4
}

fn check(trainer: &Lab, [layer, unit, input]: [usize; 3], derivative: Value) -> Verdict {
    let is_bias = input == trainer.now().setup.network().layers[layer].inputs;
    let input = if is_bias { json!("bias") } else { json!(input) };
    trainer
        .check_answer(&json!({ "layer": layer, "unit": unit, "input": input, "derivative": derivative }))
        .unwrap()
}

/// Returns how many wrong answers were tried, and how many were named rightly.
fn mark_all(config: Value, wrong_as: fn(f64) -> Value) -> (usize, usize) {
    let (homework, trainer) = (Homework::of(&config), trainer(config));
    let (mut tried, mut named) = (0, 0);
    for (layer, rows) in homework.layers.iter().enumerate() {
        for place in
            (0..rows.len()).flat_map(|unit| (0..rows[0].len()).map(move |input| [layer, unit, input]))
        {
            let (right, by_hand) =
                (homework.derivative(place, None, |x| x), homework.derivative(place, None, four));
            for answer in
                [json!(right), json!(by_hand), json!(format!("{right:.4}")), json!(format!("{by_hand:.4}"))]
            {
                let mark = check(&trainer, place, answer.clone()).mark;
                let is_too_small = right.abs() < 5e-4 && mark == Mark::TooFewDigits;
                assert!(mark == Mark::Right || is_too_small, "{mark:?}: {answer} for {right}");
            }
            use Mistake::*;
            for mistake in [
                Sign,
                UpdatedWeight,
                MissingSlope,
                SlopeOfOutput,
                MissingInput,
                OnePath,
                MissingHalf,
                NewValue,
            ] {
                let wrong = homework.derivative(place, Some(mistake), |x| x);
                if (wrong - right).abs() > 1e-12 {
                    tried += 1;
                    named += usize::from(
                        check(&trainer, place, wrong_as(wrong)).mistakes.first() == Some(&mistake),
                    );
                }
            }
        }
    }
    (tried, named)
}

#[test]
fn on_1000_homework_sheets_98_percent_of_mistakes_are_named_and_no_right_answer_is_refused() {
    let (mut tried, mut named, mut different) = (0, 0, std::collections::HashSet::new());
    for seed in 0..1000usize {
        let [inputs, hidden, outputs] = [[2, 2, 1], [3, 2, 1], [2, 2, 2]][seed % 3];
        let lab = json!({
            "inputs": inputs, "rows": 1, "hasClasses": false, "loss": "squared", "reduction": "mean", "rate": 0.4,
            "layers": layers(&[(hidden, ["sigmoid", "tanh"][seed % 2]), (outputs, "linear")]),
            "optimizer": "sgd", "momentum": 0.9, "l1": 0, "l2": 0, "trainBiases": true, "notation": "scalar",
        });
        let task: AssignedTask = serde_json::from_value(json!({ "title": "Week 3", "lab": lab })).unwrap();
        let numbers = task.numbers(&seed.to_string()).unwrap();
        let config = serde_json::to_value(task.lab.request(&numbers)).unwrap();
        let start = trainer(config.clone());
        assert_eq!(health(start.now())[0].saturated, 0.0);
        assert!(start.now().parameters().iter().all(|p| (p * 10.0).round() / 10.0 == *p && *p != 0.0));
        different.insert(config.to_string());
        let counts = mark_all(config, |wrong| json!(format!("{wrong:.4}")));
        (tried, named) = (tried + counts.0, named + counts.1);
    }
    println!("{named} of {tried} mistakes are named");
    assert!(tried > 50_000 && 100 * named >= 98 * tried && different.len() == 1000, "{named} of {tried}");
}

#[test]
fn on_1000_unfriendly_networks_99_percent_of_mistakes_are_named() {
    let (mut tried, mut named) = (0, 0);
    for seed in 0..1000 {
        let mut dice = Dice::new(seed);
        let [inputs, hidden, outputs] = [3, 3, 2].map(|most| 1 + dice.0.below(most));
        let mut layer = |units, inputs| json!({ "weights": dice.matrix(units, inputs, 0.7), "biases": dice.matrix(1, units, 0.5)[0] });
        let config = json!({
            "parameters": [layer(hidden, inputs), layer(outputs, hidden)], "rate": 0.3,
            "layers": layers(&[(hidden, dice.pick(&["sigmoid", "tanh"])), (outputs, "linear")]),
            "data": { "inputs": dice.matrix(1, inputs, 1.0), "targets": dice.matrix(1, outputs, 1.0) },
        });
        let counts = mark_all(config, |wrong| json!(wrong));
        (tried, named) = (tried + counts.0, named + counts.1);
    }
    assert!(100 * named >= 99 * tried, "{named} of {tried}");
}

#[test]
fn an_answer_is_judged_to_the_precision_typed() {
    let textbook = trainer(json!({ "lesson": "textbook" }));
    // This derivative is 0.028670.
    let mark = |answer: Value| check(&textbook, [0, 1, 1], answer).mark;
    for answer in [json!("0.03"), json!("0,029"), json!(0.029), json!("2.87e-2"), json!("０．０２８７")]
    {
        assert_eq!(mark(answer.clone()), Mark::Right, "{answer}");
    }
    for answer in [json!("0"), json!("0.0"), json!("0.030"), json!("0.0291")] {
        assert_eq!(mark(answer.clone()), Mark::TooFewDigits, "{answer}");
    }
    for answer in [json!(0), json!("0.1"), json!("0.05"), json!("0.0311"), json!("-0.03")] {
        assert_eq!(mark(answer.clone()), Mark::Wrong, "{answer}");
    }
    assert_eq!(mark(json!("oops")), Mark::Unreadable);
    assert!(
        check(&textbook, [0, 1, 1], json!("0.7777")).mistakes.is_empty()
            && check(&textbook, [0, 1, 1], json!("0.1")).mistakes.is_empty()
    );
    assert!(textbook.check_answer(&json!({ "layer": 2, "unit": 0, "input": 0, "derivative": 1 })).is_err());
}

#[test]
fn a_batchs_derivative_is_the_mean_of_its_rows() {
    let mut xor = trainer(json!({ "lesson": "xor", "l2": 0.1 }));
    let start = xor.parameters();
    let cost = |weight: f64| {
        let error = |[x1, x2, target]: [f64; 3]| {
            let hidden = |unit: usize| {
                let weights = start[0].weights.row(unit);
                sigmoid([weights[0], weight][unit] * x1 + weights[1] * x2 + start[0].biases[unit])
            };
            let weights = start[1].weights.row(0);
            let y = sigmoid(weights[0] * hidden(0) + weights[1] * hidden(1) + start[1].biases[0]);
            -target * y.ln() - (1.0 - target) * (1.0 - y).ln()
        };
        let rows = [[0.0, 0.0, 0.0], [0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 0.0]];
        rows.map(error).iter().sum::<f64>() / 4.0 + 0.05 * weight * weight
    };
    let weight = start[0].weights.row(1)[0];
    let gradient = (cost(weight + 1e-6) - cost(weight - 1e-6)) / 2e-6;
    assert_eq!(check(&xor, [0, 1, 0], json!(format!("{gradient:.6}"))).mark, Mark::Right);
    assert_eq!(check(&xor, [0, 1, 0], json!(format!("{:.6}", -gradient))).mistakes, [Mistake::Sign]);
    assert_eq!(xor.step().unwrap().step, 1);
}

#[test]
fn a_slip_is_placed_in_the_chain_and_is_then_recognised_when_carried() {
    let textbook = trainer(json!({ "lesson": "textbook" }));
    // The hub of z₁ without its slope is −0.5648 × 0.7, and w₁₁'s derivative is that × 1.5.
    let answers = [
        "0.39", "0.5963", "-0.83", "0.3036", "0.4352", "0.1595", "-0.5648", "-0.3954", "0.0717", "", "", "",
        "-0.5931",
    ];
    let verdicts = textbook.verdicts(&answers);
    assert!(verdicts[..7].iter().all(|verdict| verdict.mark == Mark::Right));
    assert_eq!(
        (verdicts[7].mistakes.as_slice(), verdicts[7].culprits.as_slice()),
        ([Mistake::MissingSlope].as_slice(), [2].as_slice())
    );
    assert_eq!((verdicts[8].mark, verdicts[9].mark), (Mark::Right, Mark::Carried));
}

#[test]
fn rounding_harder_than_four_decimals_is_allowed_for() {
    // y = 0.7 × 0.60 − 0.6 × 0.30 + 0.2, which is 0.4352 unrounded.
    let verdicts =
        trainer(json!({ "lesson": "textbook" })).verdicts(&["0.39", "0.60", "-0.83", "0.30", "0.4400"]);
    assert!(verdicts.iter().all(|verdict| verdict.mark == Mark::Right));
}

#[test]
fn each_notation_is_marked_with_its_own_signs() {
    for (notation, right, wrong) in
        [("scalar", "-0.5648", "0.5648"), ("matrix", "-0.5648", "0.5648"), ("threshold", "0.5648", "-0.5648")]
    {
        let trainer = trainer(json!({ "lesson": "textbook", "notation": notation }));
        // The output's hub, and the derivative of its bias or threshold.
        let [right, wrong] = [right, wrong]
            .map(|text| trainer.verdicts(&["", "", "", "", "", "", text, "", "", "", "", text]));
        assert_eq!((right[0].mark, right[1].mark), (Mark::Right, Mark::Right), "{notation}");
        assert_eq!((wrong[0].mistakes[0], wrong[1].mark), (Mistake::Sign, Mark::Carried), "{notation}");
    }
}

#[test]
fn the_tangent_predicts_a_small_move_and_not_a_large_one() {
    // Along the output's bias the cost is a parabola, so the true change is the predicted one plus ½ move².
    let trainer = trainer(json!({ "lesson": "textbook", "chosen": "bias 1 0" }));
    for moved in [0.001, 1.0] {
        let changes = trainer.on_screen(|trace| slice(trace, Some(0.2 + moved)));
        let predicted = changes.predicted_change;
        let actual = changes.true_change;
        assert_close(predicted, -0.5648 * moved, 5e-5 * moved);
        assert_close(actual - predicted, 0.5 * moved * moved, 1e-12);
    }
    assert_close(trainer.on_screen(|trace| slice(trace, None)).stepped.0, 0.2565, 5e-5);
}

#[test]
fn the_gradient_check_counts_its_passes_and_reports_a_kink_as_a_kink() {
    let agreements = |trainer: &Lab| {
        trainer.on_screen(gradient_check).lines.into_iter().map(|line| line.agreement).collect::<Vec<_>>()
    };
    let passes = |trainer: &Lab| {
        let check = trainer.on_screen(gradient_check);
        (check.passes, check.passes_for_all)
    };
    let (textbook, colic) =
        (trainer(json!({ "lesson": "textbook" })), trainer(json!({ "lesson": "horse-colic-scaled" })));
    assert_eq!((agreements(&textbook), passes(&textbook)), (vec![Agreement::Agrees; 9], (18, 18)));
    assert_eq!((agreements(&colic), passes(&colic)), (vec![Agreement::Agrees; 38], (76, 968)));
    let on_the_kink = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[1]] }, "layers": layers(&[(1, "relu"), (1, "linear")]),
        "parameters": [{ "weights": [[0.5]], "biases": [-0.5] }, { "weights": [[1]], "biases": [0] }],
    }));
    assert_eq!(
        agreements(&on_the_kink),
        [Agreement::Agrees, Agreement::Agrees, Agreement::Kink, Agreement::Kink]
    );
}

/// The random networks draw on the whole catalogue, so a new activation is marked here too.
#[test]
fn the_engines_own_numbers_are_right_answers_in_every_network() {
    let mut marked = 0;
    for seed in 0..400 {
        let lab = trainer(random_config(seed, 2, 1));
        let texts: Vec<String> =
            lab.exercise(&[]).iter().map(|line| format!("{:.6e}", line.equation.left.value)).collect();
        for verdict in lab.verdicts(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
            assert_eq!(verdict.mark, Mark::Right, "seed {seed}");
            marked += 1;
        }
    }
    assert!(marked > 5000, "{marked}");
}
