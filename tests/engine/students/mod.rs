//! Simulated students work 1,000 exercises, and the marker marks them. `--nocapture` prints the counts.

mod homework;
mod student;

use backprop_lab::explain::RowTrace;
use backprop_lab::json;
use backprop_lab::network::formula::Role;
use backprop_lab::network::{Parameter, Quantity};
use backprop_lab::tutor::{Mark, Mistake, PracticeAnswer, Verdict, exercise};
use homework::Homework;
use student::{Habit, Line, Student};

use crate::lab::Lab;
use crate::support::{Dice, trainer};

const HABITS: [Habit; 3] = [Habit::KeepsDigits, Habit::RoundsLines, Habit::RoundsEverything];
const DECIMALS: [usize; 4] = [2, 3, 4, 6];
const MISTAKES: [&str; 11] = [
    "sign",
    "updated-weight",
    "missing-slope",
    "slope-of-output",
    "missing-input",
    "wrong-input",
    "one-path",
    "missing-half",
    "other-loss",
    "summed-rows",
    "new-value",
];

fn answer(line: &Line, decimals: usize) -> PracticeAnswer {
    let quantity = Quantity::parse(&line.quantity).unwrap();
    let role = match quantity {
        _ if line.is_new_value => Role::New,
        Quantity::Hub { .. } | Quantity::Parameter(_) => Role::Backward,
        _ => Role::Forward,
    };
    PracticeAnswer { update: 1, row: line.row, quantity, role, text: format!("{:.decimals$}", line.value) }
}

/// One verdict for each line, collected from the screens of all the rows.
fn verdicts(lab: &Lab, lines: &[Line], decimals: usize) -> Vec<Verdict> {
    let answers: Vec<PracticeAnswer> = lines.iter().map(|line| answer(line, decimals)).collect();
    let update = lab.coming_update();
    let mut verdicts = Vec::new();
    for &row in update.rows() {
        let on_screen = exercise(&RowTrace::new(&update, &lab.notes.display, row), &answers).into_iter();
        verdicts.extend(
            on_screen.filter(|line| row == 0 || line.answer.row.is_some()).filter_map(|line| line.verdict),
        );
    }
    assert_eq!(verdicts.len(), lines.len());
    verdicts
}

/// A slip shows if it leaves some line more than a unit in the last place from what every honest habit gives.
fn shows(student: Student, homework: &Homework) -> bool {
    let honest: Vec<Line> = HABITS
        .into_iter()
        .flat_map(|habit| Student { habit, mistake: "", ..student }.work(homework))
        .collect();
    let unit = 10f64.powi(-(student.decimals as i32));
    student.work(homework).iter().any(|line| {
        let is_same_line = |other: &&Line| {
            other.quantity == line.quantity
                && other.row == line.row
                && other.is_new_value == line.is_new_value
        };
        honest.iter().filter(is_same_line).all(|other| (other.value - line.value).abs() > 1.5 * unit)
    })
}

#[test]
fn no_honest_answer_is_called_wrong() {
    for decimals in DECIMALS {
        let mut lines = 0;
        let mut right = 0;
        for seed in 0..1000 {
            let homework = Homework::random(&mut Dice::new(seed));
            let lab = trainer(homework.config());
            for habit in HABITS {
                let work = Student { decimals, habit, mistake: "" }.work(&homework);
                for (place, Verdict { mark, .. }) in verdicts(&lab, &work, decimals).into_iter().enumerate() {
                    let is_fair = matches!(mark, Mark::Right | Mark::TooFewDigits);
                    assert!(is_fair, "{mark:?} at {place}: seed {seed}, {decimals} decimals, {habit:?}");
                    lines += 1;
                    right += usize::from(mark == Mark::Right);
                }
            }
        }
        println!(
            "{decimals} decimals: {right} of {lines} honest lines are right, and the rest have too few digits"
        );
        assert!(decimals < 4 || 100 * right >= 97 * lines);
    }
}

#[test]
fn a_slip_loses_marks_and_is_never_misnamed() {
    for decimals in DECIMALS {
        let mut shown = 0;
        let mut named = 0;
        for seed in 0..1000 {
            let mut dice = Dice::new(seed);
            let homework = Homework::random(&mut dice);
            let lab = trainer(homework.config());
            // At four decimals, where naming is measured, every mistake is tried on every exercise.
            let mistakes = if decimals == 4 {
                MISTAKES.to_vec()
            } else {
                vec![dice.pick(&MISTAKES), dice.pick(&MISTAKES)]
            };
            for mistake in mistakes {
                let student = Student { decimals, habit: dice.pick(&HABITS), mistake };
                let verdicts = verdicts(&lab, &student.work(&homework), decimals);
                let names: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.mistake).collect();
                assert!(
                    names.iter().all(|name| json!(name) == mistake),
                    "{names:?}: seed {seed}, {student:?}"
                );
                if shows(student, &homework) {
                    assert!(
                        verdicts.iter().any(|verdict| verdict.mark != Mark::Right),
                        "seed {seed}, {student:?}"
                    );
                    shown += 1;
                    named += usize::from(!names.is_empty());
                }
            }
        }
        println!("{decimals} decimals: {named} of {shown} slips are named");
        assert!(decimals < 4 || 100 * named >= 99 * shown);
    }
}

/// What `check_answer` says of each gradient, which it sees without the lines before it.
fn lone_verdicts(lab: &Lab, student: Student, homework: &Homework) -> Vec<Verdict> {
    let is_gradient = |line: &Line| !line.is_new_value && (line.row.is_none() || homework.rows.len() == 1);
    let check = |line: Line| {
        let Quantity::Parameter(Parameter { layer, sum, input }) = Quantity::parse(&line.quantity)? else {
            return None;
        };
        let sign = if homework.thresholds && input.is_none() { -1.0 } else { 1.0 };
        let derivative = format!("{:.*}", student.decimals, sign * line.value);
        let input = input.map_or(json!("bias"), |input| json!(input));
        Some(
            lab.check_answer(
                &json!({ "layer": layer, "unit": sum, "input": input, "derivative": derivative }),
            )
            .unwrap(),
        )
    };
    student.work(homework).into_iter().filter(is_gradient).filter_map(check).collect()
}

#[test]
fn a_lone_derivative_is_marked_as_fairly() {
    for seed in 0..1000 {
        let mut dice = Dice::new(seed);
        let homework = Homework::random(&mut dice);
        let lab = trainer(homework.config());
        let honest = Student { decimals: dice.pick(&DECIMALS), habit: dice.pick(&HABITS), mistake: "" };
        for verdict in lone_verdicts(&lab, honest, &homework) {
            assert_ne!(verdict.mark, Mark::Wrong, "seed {seed}, {honest:?}");
        }
        let student = Student { mistake: dice.pick(&MISTAKES), ..honest };
        for verdict in lone_verdicts(&lab, student, &homework) {
            // Alone, a doubled input cannot be told from a missing ½. The verdict then lists both.
            let names = if verdict.mistake == Some(Mistake::WrongInput) {
                verdict.mistakes
            } else {
                Vec::from_iter(verdict.mistake)
            };
            let is_fair = names.is_empty() || names.iter().any(|name| json!(name) == student.mistake);
            assert!(is_fair, "{names:?}: seed {seed}, {student:?}");
        }
    }
}
