//! The kernels against plain loops and the standard library.

use backprop_lab::data::parse_number;
use backprop_lab::graph::parse_typed;
use backprop_lab::math::lanes::{first, splat};
use backprop_lab::math::product::{Write, affine, multiply, multiply_transposed, sum_rows};
use backprop_lab::math::{Matrix, functions};
use proptest::prelude::*;

use crate::support::{Dice, assert_close, seeded};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn functions_keep_their_digits(mantissa in -7.0..7.0f64, exponent in -12..3) {
        let x = mantissa * 10f64.powi(exponent);
        let pairs = [
            (functions::exp(splat(x)), x.exp()),
            (functions::tanh(splat(x)), x.tanh()),
            (functions::sigmoid(splat(x)), 1.0 / (1.0 + (-x).exp())),
            (splat(functions::ln_1p(x.abs())), x.abs().ln_1p()),
        ];
        for (got, expected) in pairs {
            assert_close(first(got), expected, 1.5e-15 * expected.abs());
        }
    }

    #[test]
    fn products_equal_plain_loops(rows in 1..12usize, depth in 1..12usize, columns in 1..20usize, seed: u32) {
        let mut dice = Dice::new(seed);
        let mut matrix = |rows, columns| Matrix::from_values(columns, dice.matrix(rows, columns, 1.0).concat());
        let (a, at, b, w, bias) = (matrix(rows, depth), matrix(depth, rows), matrix(depth, columns), matrix(columns, depth), matrix(1, columns));
        let mut out = vec![vec![1.0; rows * columns]; 3];
        let mut sums = vec![1.0; columns];
        affine(&mut out[0], a.view(), w.view(), bias.values());
        multiply(&mut out[1], a.view(), b.view());
        multiply_transposed(&mut out[2], at.view(), b.view(), Write::Add);
        sum_rows(&mut sums, b.view(), Write::Replace);
        for (r, c) in (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c))) {
            let sum = |term: &dyn Fn(usize) -> f64| (0..depth).map(term).sum::<f64>();
            assert_close(out[0][r * columns + c], sum(&|k| a.row(r)[k] * w.row(c)[k]) + bias.row(0)[c], 1e-12);
            assert_close(out[1][r * columns + c], sum(&|k| a.row(r)[k] * b.row(k)[c]), 1e-12);
            assert_close(out[2][r * columns + c], sum(&|k| at.row(k)[r] * b.row(k)[c]) + 1.0, 1e-12);
            assert_close(sums[c], sum(&|k| b.row(k)[c]), 1e-12);
        }
    }

    #[test]
    fn decimals_read_as_the_standard_library_reads_them(text in r"-?[0-9]{0,7}\.[0-9]{1,8}(e-?[0-9])?") {
        prop_assert_eq!(parse_number(&text), text.parse().ok());
    }

    #[test]
    fn any_typed_text_is_a_finite_number_or_none(text in r"[-0-9.,/eE×^⁻⁷０-９ ]{0,12}|\PC{0,6}") {
        prop_assert!(parse_typed(&text).is_none_or(|typed| typed.value.is_finite()));
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let cases = [
        ("0,5", 0.5),
        ("1/3", 1.0 / 3.0),
        ("−0.4", -0.4),
        ("－０．２５", -0.25),
        (" +2 ", 2.0),
        (".5", 0.5),
        ("0。5", 0.5),
        ("0,125", 0.125),
        ("3.1 × 10⁻⁷", 3.1e-7),
        ("2*10^3", 2000.0),
        ("2*3", 6.0),
    ];
    for (text, value) in cases {
        assert_eq!(parse_typed(text).map(|typed| typed.value), Some(value), "{text}");
    }
    for text in ["", "abc", "1/0", "1,000", "1.2.3", "NaN", "1e999", "2 3"] {
        assert_eq!(parse_typed(text), None, "{text}");
    }
}
