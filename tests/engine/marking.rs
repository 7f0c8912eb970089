//! Answers that are easy to mark unfairly. The numbers are worked by hand, or are from the sources.

use backprop_lab::network::formula::Role;
use backprop_lab::network::{Loss, Quantity, Reduction};
use backprop_lab::tutor::{Convention, ExerciseLine, Mark, Mistake, Verdict, answers_from_list, exercise};
use backprop_lab::{Value, json};

use crate::lab::Lab;
use crate::support::{layers, lesson, trainer};

/// z₁, a₁, z₂, a₂, y, E, and the three hubs.
const TEXTBOOK: [&str; 9] =
    ["0.39", "0.5963", "-0.83", "0.3036", "0.4352", "0.1595", "-0.5648", "-0.0952", "0.0717"];
/// net and out of h1, h2, o1 and o2, E, and the hubs of o1, o2, h1 and h2.
const MAZUR: [&str; 13] = [
    "0.3775",
    "0.593270",
    "0.3925",
    "0.596884",
    "1.105906",
    "0.751365",
    "1.224921",
    "0.772928",
    "0.298371",
    "0.138499",
    "-0.038098",
    "0.008771",
    "0.009954",
];

fn check(lab: &Lab, layer: usize, input: impl Into<Value>, derivative: impl Into<Value>) -> Verdict {
    let answer = json!({ "layer": layer, "unit": 0, "input": input.into(), "derivative": derivative.into() });
    lab.check_answer(&answer).unwrap()
}

fn last_line(lab: &Lab, parts: &[&[&str]]) -> ExerciseLine {
    let texts = parts.concat();
    lab.exercise(&texts).swap_remove(texts.len() - 1)
}

fn last(lab: &Lab, parts: &[&[&str]]) -> Verdict {
    last_line(lab, parts).verdict.unwrap()
}

#[test]
fn a_rightly_rounded_zero_needs_more_digits() {
    assert_eq!(check(&lesson("mazur"), 0, 0, "0.000").mark, Mark::TooFewDigits);
    assert_eq!(check(&lesson("mazur"), 0, 0, 0).mark, Mark::TooFewDigits);
    assert_eq!(check(&lesson("mazur"), 0, 0, "0.00044").mark, Mark::Right);
}

#[test]
fn zeros_and_the_old_weights_are_not_accepted() {
    let old = ["0.7", "-0.6", "0.2", "0.3", "-0.4", "0.1", "-0.5", "0.8", "-0.4"];
    let verdicts =
        lesson("textbook").verdicts(&[&["0.4", "1", "-1", "0.3", "1"][..], &["0"; 13], &old].concat());
    let right: Vec<usize> = (0..27).filter(|&place| verdicts[place].mark == Mark::Right).collect();
    // 0.4 and 0.3 are fair roundings of 0.39 and 0.3036.
    assert_eq!(right, [0, 3]);
}

#[test]
fn a_wrong_sign_or_a_factor_of_ten_is_wrong_however_small() {
    // ∂E/∂w = (w x − Y) x = 0.00835 × 0.001.
    let lab = trainer(json!({
        "data": { "inputs": [[0.001]], "targets": [[-0.00735]] }, "layers": layers(&[(1, "linear")]),
        "parameters": [{ "weights": [[1]], "biases": [0] }],
    }));
    assert_eq!(check(&lab, 0, 0, "8.350e-6").mark, Mark::Right);
    for wrong in [json!("-4.000e-5"), json!("8.35e-5"), json!("-8.35e-6"), json!(-4e-5), json!(8.35e-5)] {
        assert_eq!(check(&lab, 0, 0, wrong.clone()).mark, Mark::Wrong, "{wrong}");
    }
}

#[test]
fn a_refused_number_is_carried_where_it_is_used_again() {
    // e₁ is 0.0952, and so is ∂E/∂γ₁.
    let lab = trainer(json!({ "lesson": "textbook", "notation": "threshold" }));
    for refused in ["0.0852", "-0.0952", "0.0752"] {
        let verdicts = lab.verdicts(&[&TEXTBOOK[..6], &["0.5648", refused], &[""; 6], &[refused]].concat());
        assert_eq!([verdicts[7].mark, verdicts[8].mark], [Mark::Wrong, Mark::Carried], "{refused}");
    }
    let slightly_off = lab.verdicts(&[&TEXTBOOK[..6], &["0.5648", "0.0954"], &[""; 6], &["0.0954"]].concat());
    assert!(slightly_off[7..].iter().all(|verdict| verdict.mark != Mark::Right));
}

#[test]
fn a_mistake_is_named_only_if_it_fits_the_accepted_lines() {
    // i₂ is twice i₁, so taking it in its place doubles ∂E/∂w₁, as leaving out the ½ would.
    let swapped = last(&lesson("mazur"), &[&MAZUR, &[""; 5], &["0.000877"]]);
    assert_eq!(swapped.mistakes, [Mistake::WrongInput]);
    let alone = check(&lesson("mazur"), 0, 0, "0.000877");
    assert_eq!(alone.mistake, Some(Mistake::WrongInput));
    assert_eq!(alone.mistakes, [Mistake::WrongInput, Mistake::MissingHalf]);

    for verdict in
        [last(&lesson("textbook"), &[&TEXTBOOK, &["-0.0337"]]), check(&lesson("textbook"), 1, 0, "-0.0337")]
    {
        assert_eq!(verdict.mark, Mark::Wrong);
        assert_eq!(verdict.mistakes, []);
    }
}

#[test]
fn a_chain_is_shown_only_if_it_gives_the_right_answer() {
    for (notation, wrong) in [("scalar", "0.5648"), ("threshold", "-0.5648")] {
        let lab = trainer(json!({ "lesson": "textbook", "notation": notation }));
        let sign = last_line(&lab, &[&TEXTBOOK[..6], &[wrong]]);
        assert_eq!(sign.verdict.unwrap().mistake, Some(Mistake::Sign));
        assert!(sign.chain.is_none());
    }
    let no_slope = |notation, hubs: &[&str]| {
        last_line(&trainer(json!({ "lesson": "textbook", "notation": notation })), &[&TEXTBOOK[..6], hubs])
            .chain
    };
    assert!(no_slope("threshold", &["0.5648", "0.3954"]).is_none());
    let factors = &no_slope("scalar", &["-0.5648", "-0.3954"]).unwrap().paths[0].factors;
    assert!((factors.iter().map(|factor| factor.left.value).product::<f64>() + 0.0952).abs() < 5e-5);
}

#[test]
fn a_slope_rounded_to_two_decimals_needs_more_digits() {
    // −0.5648 × 0.7 × 0.24, and that × 1.5.
    assert_eq!(last(&lesson("textbook"), &[&TEXTBOOK[..7], &["-0.0949"]]).mark, Mark::TooFewDigits);
    assert_eq!(check(&lesson("textbook"), 0, 0, "-0.1423").mark, Mark::TooFewDigits);
}

#[test]
fn a_shared_bias_has_one_blank_for_the_sum_of_its_hubs() {
    let mazur = lesson("mazur");
    assert_eq!(last(&mazur, &[&MAZUR, &[""; 4], &["0.1004"]]).mark, Mark::Right);
    assert_eq!(check(&mazur, 1, "bias", "0.1004").mark, Mark::Right);
    assert_eq!(check(&mazur, 1, "bias", "0.1385").mistake, Some(Mistake::OnePath));
    assert_eq!(mazur.exercise(&[]).len(), 13 + 10 + 8);
}

#[test]
fn answers_stay_with_their_quantities_when_the_shape_changes() {
    let mut lab = lesson("textbook");
    let answers = lab.on_screen(|trace| answers_from_list(trace, 1, &TEXTBOOK.map(String::from)[..5]));
    lab.configure(&json!({ "layers": layers(&[(3, "sigmoid"), (1, "linear")]) })).unwrap();
    let lines = lab.on_screen(|trace| exercise(trace, &answers));
    let text_of =
        |symbol| &lines.iter().find(|line| line.equation.left.symbol == symbol).unwrap().answer.text;
    assert_eq!(["a_2", "z_3", "y"].map(text_of), ["0.3036", "", "0.4352"]);
}

#[test]
fn an_error_without_the_half_is_offered_and_then_is_right() {
    let without_half = [&TEXTBOOK[..5], &["0.3190", "-1.1296", "-0.1903"]].concat();
    let mut lab = lesson("textbook");
    let refused = &lab.verdicts(&without_half)[5];
    assert_eq!(refused.mistake, Some(Mistake::MissingHalf));
    assert_eq!(refused.conventions, [Convention::Loss(Loss::SumSquared)]);
    lab.configure(&json!(refused.conventions[0])).unwrap();
    assert!(lab.verdicts(&without_half).iter().all(|verdict| verdict.mark == Mark::Right));
    assert_eq!(check(&lab, 1, "bias", "-0.5648").conventions, [Convention::Loss(Loss::Squared)]);
}

#[test]
fn summed_rows_are_named_either_way_round_in_a_batch_of_any_size() {
    for rows in [2, 20_000] {
        // Each row's ∂E/∂w is (0.5 × 3 − 1) × 3 = 1.5, or (0.5 × 5 − 1) × 5 = 7.5.
        let inputs: Vec<_> = (0..rows).map(|row| [3 + 2 * (row % 2)]).collect();
        let mut lab = trainer(json!({
            "data": { "inputs": inputs, "targets": vec![[1]; rows] }, "layers": layers(&[(1, "linear")]),
            "parameters": [{ "weights": [[0.5]], "biases": [0] }], "loss": "squared",
        }));
        let sum = 4.5 * rows as f64;
        let summed = check(&lab, 0, 0, sum);
        // With two rows, leaving out the ½ gives the same number, so neither is singled out.
        assert_eq!(summed.mistakes[0], Mistake::SummedRows);
        assert_eq!(summed.mistake.is_some(), rows > 2);
        lab.configure(&json!({ "reduction": "sum" })).unwrap();
        assert_eq!(check(&lab, 0, 0, sum).mark, Mark::Right);
        assert_eq!(check(&lab, 0, 0, 4.5).conventions, [Convention::Reduction(Reduction::Mean)]);
    }
}

#[test]
fn a_second_update_is_marked_with_its_momentum() {
    // y = w. The first gradient is 1, so w = 0.9. Then m = 0.5 × 1 + 0.9, and w = 0.9 − 0.1 × 1.4.
    let mut lab = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[0]] }, "layers": [{ "units": 1, "activation": "linear", "bias": "none" }],
        "parameters": [{ "weights": [[1]], "biases": [] }], "optimizer": "momentum", "momentum": 0.5,
    }));
    lab.step().unwrap();
    let earlier = ["0.9", "0.405", "0.9", "0.9"];
    assert_eq!(last(&lab, &[&earlier, &["0.76"]]).mark, Mark::Right);
    assert_eq!(last(&lab, &[&earlier, &["0.81"]]).mark, Mark::Wrong);
}

/// The mark of one weight's new value, with nothing else written but perhaps its derivative.
fn new_value_mark(lab: &Lab, weight: &str, derivative: &str, new_value: &str) -> Mark {
    let weight = Quantity::parse(weight).unwrap();
    let text = |line: &ExerciseLine| match line.answer.role {
        _ if line.answer.quantity != weight => "",
        Role::New => new_value,
        _ => derivative,
    };
    let texts: Vec<&str> = lab.exercise(&[]).iter().map(text).collect();
    lab.verdicts(&texts).pop().unwrap().mark
}

fn homework_of_two_rows() -> Lab {
    trainer(json!({ "lesson": "homework", "data": { "inputs": [[1, 0.5], [0, 1]], "targets": [[1], [0]] } }))
}

#[test]
fn a_new_value_is_near_only_if_its_step_is() {
    let one_row = lesson("homework");
    assert_eq!(new_value_mark(&one_row, "weight 0 0 0", "", "0.2094"), Mark::Right);
    for wrong in ["0.2080", "0.2110", "0.2130", "0.2050", "0.2000"] {
        assert_eq!(new_value_mark(&one_row, "weight 0 0 0", "", wrong), Mark::Wrong, "{wrong}");
    }
    // A derivative of −0.02 gives this.
    assert_eq!(new_value_mark(&one_row, "weight 0 0 0", "", "0.2100"), Mark::TooFewDigits);

    let two_rows = homework_of_two_rows();
    assert_eq!(new_value_mark(&two_rows, "weight 1 0 0", "", "0.6027"), Mark::Right);
    for wrong in ["0.6052", "0.6040", "0.6010", "0.604000"] {
        assert_eq!(new_value_mark(&two_rows, "weight 1 0 0", "", wrong), Mark::Wrong, "{wrong}");
    }
}

#[test]
fn a_line_is_not_excused_by_harder_rounding_than_its_own_earlier_lines_show() {
    let lab = lesson("homework");
    // A derivative of −0.0182 gives 0.2091, and one of −0.0187 cannot.
    assert_eq!(new_value_mark(&lab, "weight 0 0 0", "", "0.2091"), Mark::TooFewDigits);
    for wrong in ["0.2091", "0.2080"] {
        assert_eq!(new_value_mark(&lab, "weight 0 0 0", "-0.0187", wrong), Mark::Wrong, "{wrong}");
    }
    // −0.5648 × 0.5963 is −0.3368.
    assert_eq!(last(&lesson("textbook"), &[&TEXTBOOK, &["-0.3386"]]).mark, Mark::Wrong);
}

#[test]
fn each_convention_that_gives_an_answer_is_offered() {
    // The mean derivative is −0.005494. Summing two rows doubles it, and so does leaving out the ½.
    let lab = homework_of_two_rows();
    let conventions = check(&lab, 1, 0, "-0.01099").conventions;
    assert_eq!(conventions.len(), 2);
    assert!(conventions.contains(&Convention::Loss(Loss::SumSquared)));
    assert!(conventions.contains(&Convention::Reduction(Reduction::Sum)));
}
