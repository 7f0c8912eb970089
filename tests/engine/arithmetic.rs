//! The kernels against plain loops and the standard library.

use backprop_lab::data::parse_number;
use backprop_lab::graph::parse_typed;
use backprop_lab::math::lanes::{first, splat};
use backprop_lab::math::product::{Write, affine, multiply, multiply_transposed, sum_rows};
use backprop_lab::math::{Matrix, functions};
use backprop_lab::network::Optimizer;
use backprop_lab::network::optimizer::Tuning;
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
    fn one_row_gives_the_bits_that_it_gives_in_a_batch(inputs in 1..20usize, units in 1..12usize, seed: u32) {
        let mut dice = Dice::new(seed);
        let mut matrix = |rows, columns| Matrix::from_values(columns, dice.matrix(rows, columns, 1.0).concat());
        let (mut a, w, bias, mut delta) = (matrix(4, inputs), matrix(units, inputs), matrix(1, units), matrix(4, units));
        // The other rows add nothing to a gradient. A zero input makes products of −0, which a sum turns into 0.
        delta.values_mut()[units..].fill(0.0);
        a.values_mut()[0] = 0.0;
        let bits = |rows: usize| {
            let (a, delta) = (a.view().slice(0..rows), delta.view().slice(0..rows));
            let [mut z, mut weights, mut biases] = [rows * units, units * inputs, units].map(|count| vec![1.0; count]);
            affine(&mut z, a, w.view(), bias.values());
            multiply_transposed(&mut weights, delta, a, Write::Replace);
            sum_rows(&mut biases, delta, Write::Replace);
            [&z[..units], &weights, &biases].concat().into_iter().map(f64::to_bits).collect::<Vec<_>>()
        };
        prop_assert_eq!(bits(1), bits(4));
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
fn a_step_owns_up_to_its_growth_wherever_the_large_derivative_is() {
    let size = |parameters: &[f64]| parameters.iter().map(|parameter| parameter.abs()).sum::<f64>();
    let places = (1..20).flat_map(|count| (0..count).map(move |place| (count, place)));
    for (count, place) in places {
        for derivative in [-0.19, 0.2, -7.0, 1e100, -1e308, f64::INFINITY, f64::NAN] {
            for &optimizer in Optimizer::ALL {
                let old = optimizer.start(vec![0.0; count]);
                let mut new = old.clone();
                let mut gradient = vec![0.19; count];
                gradient[place] = derivative;
                let growth = optimizer.step(Tuning { rate: 10.0, momentum: 0.9 }, &gradient, &old, &mut new);
                let is_finite = new.parameters.iter().chain(&new.memory).all(|number| number.is_finite());
                let case = format!("{optimizer:?}, {derivative} at {place} of {count}");
                assert_eq!(growth.is_finite(), is_finite, "{case}");
                assert!(!is_finite || growth >= size(&new.parameters) * (1.0 - 1e-12), "{case}");
            }
        }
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
