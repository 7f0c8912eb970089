//! What is typed in a field is read as its true value or refused. It never becomes another number.

use backprop_lab::data::parse_number;
use backprop_lab::graph::{Typed, parse_typed};
use proptest::prelude::*;

use crate::support::seeded;

fn value_of(text: &str) -> Option<f64> {
    parse_typed(text).map(|typed| typed.value)
}

#[test]
fn each_form_gives_its_value_and_last_place() {
    let cases = [
        ("0,5", 0.5, 0.1),
        ("0,125", 0.125, 0.001),
        ("1.000", 1.0, 0.001),
        (".5", 0.5, 0.1),
        ("5.", 5.0, 1.0),
        (" +2 ", 2.0, 1.0),
        ("−0.4", -0.4, 0.1),
        ("- 0.40", -0.4, 0.01),
        ("－０．２５", -0.25, 0.01),
        ("0。5", 0.5, 0.1),
        ("1/3", 1.0 / 3.0, 0.0),
        ("-1 / 0,5", -2.0, 0.0),
        ("1e-3", 0.001, 0.001),
        ("2.50E+3", 2500.0, 10.0),
        ("3.1 × 10⁻⁷", 3.1e-7, 1e-8),
        ("−3.1\u{a0}×\u{a0}10⁻⁷", -3.1e-7, 1e-8),
        ("3.1*10^-7", 3.1e-7, 1e-8),
        ("２ｘ１０＾３", 2000.0, 1000.0),
        ("10⁻⁷", 1e-7, 1e-7),
        ("10¹²", 1e12, 1e12),
        ("10^3", 1000.0, 1000.0),
        ("-10^2", -100.0, 100.0),
        ("0.5^2", 0.25, 0.0),
        ("0,5**2", 0.25, 0.0),
        ("0.1*100", 10.0, 0.0),
        ("2*10-3", 17.0, 0.0),
        ("5²", 25.0, 0.0),
        ("10^2^2", 10000.0, 0.0),
        ("-2^2", -4.0, 0.0),
        ("1 - 2", -1.0, 0.0),
        ("1/2×10³", 500.0, 0.0),
        ("sqrt(2,25)", 1.5, 0.0),
        ("（１＋２）÷４", 0.75, 0.0),
    ];
    for (text, value, place) in cases {
        assert_eq!(parse_typed(text), Some(Typed { value, place }), "{text}");
    }
}

#[test]
fn everything_else_is_refused() {
    let formulas = ["2x3", "x", "a=2", "1;2", "2(3)", "max(1,2)", "ln(-1)", "1+"];
    let ambiguous = ["1 1/2", "1 2", "1 000", "1,000", "+100,000", "1,000e3", "2*1,000", "0.3 -0.4", "1, 2"];
    let broken = ["", " ", ".", "-", "0.0.5", "1,2.3", "1e", "e3", "1 e3", "1e 3", "10^", "⁻⁷", "5%"];
    let out_of_range = ["inf", "-Infinity", "NaN", "1/0", "0/0", "1e999", "1e-999", "1e-300/1e300"];
    for text in [&formulas[..], &ambiguous, &broken, &out_of_range].concat() {
        assert_eq!(parse_typed(text), None, "{text}");
    }
}

#[test]
fn a_cell_is_a_finite_decimal() {
    assert_eq!(parse_number("3504."), Some(3504.0));
    assert_eq!(parse_number("0.30000000000000004"), Some(0.1 + 0.2));
    for text in ["", "inf", "-infinity", "nan", "NaN", "1e999", "0x10", "1_000"] {
        assert_eq!(parse_number(text), None, "{text}");
    }
}

fn raised(exponent: &str) -> String {
    let superscripts: Vec<char> = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().collect();
    let raise = |letter: char| letter.to_digit(10).map_or('⁻', |digit| superscripts[digit as usize]);
    exponent.chars().map(raise).collect()
}

/// School arithmetic, by splitting at the loosest operator. Two numbers side by side have no value.
fn evaluate(text: &str) -> Option<f64> {
    if let Some((left, right)) = text.rsplit_once('+') {
        return Some(evaluate(left)? + evaluate(right)?);
    }
    if let Some(at) = text.rfind(['*', '/']) {
        let left = evaluate(&text[..at])?;
        let right = evaluate(&text[at + 1..])?;
        return Some(if text[at..].starts_with('*') { left * right } else { left / right });
    }
    let text = text.trim();
    if let Some(size) = text.strip_prefix('-') {
        return Some(-evaluate(size)?);
    }
    match text.split_once('^') {
        Some((base, exponent)) => Some(evaluate(base)?.powf(evaluate(exponent)?)),
        None => text.parse().ok(),
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn arithmetic_is_read_truly_or_refused(
        text in r"-?(10|100|[0-9]|[0-9]\.[0-9])( ?[*/^+ ] ?-?(10|100|[0-9]|[0-9]\.[0-9])){0,3}",
    ) {
        if let Some(read) = value_of(&text) {
            let truth = evaluate(&text);
            let is_true = truth.is_some_and(|truth| (read - truth).abs() <= 1e-12 * truth.abs());
            prop_assert!(is_true, "{text} is {truth:?}, but was read as {read}");
        }
    }

    #[test]
    fn every_spelling_of_a_number_reads_back_exactly(value in prop::num::f64::NORMAL) {
        let scientific = format!("{value:e}");
        let (factor, exponent) = scientific.split_once('e').unwrap();
        let spellings = [
            format!("{value}"),
            format!("{factor}*10^{exponent}"),
            format!("{} × 10{}", factor.replace('-', "−"), raised(exponent)),
            scientific.clone(),
        ];
        for text in spellings {
            prop_assert_eq!(value_of(&text), Some(value), "{}", text);
        }
    }
}
