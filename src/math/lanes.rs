//! Element-wise work on slices, four numbers at a time.
//!
//! What is left at the end goes through as a pair and then as a single number, each repeated to fill the lanes.
//! So a result never depends on its position, and the compiler drops the half of the work that is not used.

use super::quad::{Pair, Quad, add_halves};

pub const ZERO: Quad = Quad(Pair::ZERO, Pair::ZERO);
pub const ONE: Quad = Quad(Pair::ONE, Pair::ONE);

#[inline(always)]
pub fn splat(value: f64) -> Quad {
    value.into()
}

#[inline(always)]
pub fn first(quad: Quad) -> f64 {
    quad.to_array()[0]
}

/// The `i`th four numbers, as two whole registers.
#[inline(always)]
fn load(values: &[f64], i: usize) -> Quad {
    let halves: &[[f64; 2]] = values.as_chunks::<4>().0[i].as_chunks().0;
    Quad(Pair::from_array(halves[0]), Pair::from_array(halves[1]))
}

#[inline(always)]
fn store(values: &mut [f64], i: usize, quad: Quad) {
    let halves: &mut [[f64; 2]] = values.as_chunks_mut::<4>().0[i].as_chunks_mut().0;
    (halves[0], halves[1]) = (quad.0.to_array(), quad.1.to_array());
}

#[inline(always)]
fn last_pair(values: &[f64]) -> Quad {
    let pair = Pair::from_array(values.as_chunks().0[values.len() / 2 - 1]);
    Quad(pair, pair)
}

#[inline(always)]
fn last(values: &[f64]) -> Quad {
    splat(values[values.len() - 1])
}

/// `out[i] = f(out[i], x[i], y[i], z[i])`. Inputs that `f` ignores cost nothing.
#[inline(always)]
fn rewrite(out: &mut [f64], [x, y, z]: [&[f64]; 3], mut f: impl FnMut(Quad, Quad, Quad, Quad) -> Quad) {
    let count = out.len();
    let (x, y, z) = (&x[..count], &y[..count], &z[..count]);
    for i in 0..count / 4 {
        let result = f(load(out, i), load(x, i), load(y, i), load(z, i));
        store(out, i, result);
    }
    if count % 4 >= 2 {
        let result = f(last_pair(out), last_pair(x), last_pair(y), last_pair(z));
        out.as_chunks_mut().0[count / 2 - 1] = result.0.to_array();
    }
    if count % 2 == 1 {
        out[count - 1] = first(f(last(out), last(x), last(y), last(z)));
    }
}

#[inline(always)]
pub fn map3(out: &mut [f64], x: &[f64], y: &[f64], z: &[f64], mut f: impl FnMut(Quad, Quad, Quad) -> Quad) {
    rewrite(
        out,
        [x, y, z],
        #[inline(always)]
        |_, x, y, z| f(x, y, z),
    );
}

#[inline(always)]
pub fn map2(out: &mut [f64], x: &[f64], y: &[f64], mut f: impl FnMut(Quad, Quad) -> Quad) {
    rewrite(
        out,
        [x, y, y],
        #[inline(always)]
        |_, x, y, _| f(x, y),
    );
}

/// `map2` for a long list and a short `f`, where the loop itself is much of the work.
#[inline(always)]
pub fn map2_long(out: &mut [f64], x: &[f64], y: &[f64], mut f: impl FnMut(Quad, Quad) -> Quad) {
    let count = out.len();
    let ((xs, x), (ys, y)) = (x[..count].as_chunks::<8>(), y[..count].as_chunks::<8>());
    let (outs, rest) = out.as_chunks_mut::<8>();
    for i in 0..outs.len() {
        store(&mut outs[i], 0, f(load(&xs[i], 0), load(&ys[i], 0)));
        store(&mut outs[i], 1, f(load(&xs[i], 1), load(&ys[i], 1)));
    }
    map2(rest, x, y, f);
}

#[inline(always)]
pub fn map(out: &mut [f64], x: &[f64], mut f: impl FnMut(Quad) -> Quad) {
    rewrite(
        out,
        [x, x, x],
        #[inline(always)]
        |_, x, _, _| f(x),
    );
}

/// `values[i] = f(values[i], x[i])`.
#[inline(always)]
pub fn update(values: &mut [f64], x: &[f64], f: impl Fn(Quad, Quad) -> Quad) {
    rewrite(
        values,
        [x, x, x],
        #[inline(always)]
        |value, x, _, _| f(value, x),
    );
}

/// `values[i] *= factor`.
pub fn scale(values: &mut [f64], factor: f64) {
    for i in 0..values.len() / 4 {
        store(values, i, load(values, i) * factor);
    }
    values.as_chunks_mut::<4>().1.iter_mut().for_each(|value| *value *= factor);
}

/// `Σ f(x[i], y[i])`.
#[inline(always)]
pub fn sum2(x: &[f64], y: &[f64], f: impl Fn(Quad, Quad) -> Quad) -> f64 {
    let count = x.len();
    let y = &y[..count];
    let mut totals = ZERO;
    for i in 0..count / 4 {
        totals += f(load(x, i), load(y, i));
    }
    let mut sum = total(totals);
    if count % 4 >= 2 {
        sum += add_halves(f(last_pair(x), last_pair(y)).0);
    }
    if count % 2 == 1 {
        sum += first(f(last(x), last(y)));
    }
    sum
}

#[inline(always)]
pub fn sum(x: &[f64], f: impl Fn(Quad) -> Quad) -> f64 {
    sum2(
        x,
        x,
        #[inline(always)]
        |x, _| f(x),
    )
}

/// `Σ |x[i]|`.
pub fn size(x: &[f64]) -> f64 {
    sum(x, Quad::abs)
}

/// Whether all the numbers that were joined with `|` are between −2 and 2. The exponents of all others,
/// and of NaN, have their top bit set. This is the cheapest way to watch a long list.
#[inline(always)]
pub fn are_all_below_two(joined: Quad) -> bool {
    let [low, high] = (joined.0 | joined.1).to_array();
    (low.to_bits() | high.to_bits()) & 2f64.to_bits() == 0
}

#[inline(always)]
pub fn total(quad: Quad) -> f64 {
    add_halves(quad.0 + quad.1)
}

/// The position of the largest value. The first wins a tie.
#[inline(always)]
pub fn largest(values: &[f64]) -> usize {
    let (mut position, mut best) = (0, f64::NEG_INFINITY);
    for (i, &value) in values.iter().enumerate() {
        if value > best {
            (position, best) = (i, value);
        }
    }
    position
}
