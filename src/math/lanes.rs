//! Element-wise work on slices, four numbers at a time.
//!
//! Spare lanes at the end repeat the last number, so a result never depends on its position.

use super::quad::{Pair, Quad};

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

/// Four neighbours as two whole registers.
#[inline(always)]
fn load(chunk: &[f64; 4]) -> Quad {
    let halves: &[[f64; 2]] = chunk.as_chunks().0;
    Quad(Pair::from_array(halves[0]), Pair::from_array(halves[1]))
}

#[inline(always)]
fn store(chunk: &mut [f64; 4], quad: Quad) {
    let halves: &mut [[f64; 2]] = chunk.as_chunks_mut().0;
    (halves[0], halves[1]) = (quad.0.to_array(), quad.1.to_array());
}

/// The one to three numbers that are left after the whole chunks.
#[inline(always)]
fn load_rest(rest: &[f64]) -> Quad {
    let last = Pair::splat(rest.last().copied().unwrap_or(0.0));
    Quad(rest.first_chunk().map_or(last, |&pair| Pair::from_array(pair)), last)
}

#[inline(always)]
fn store_rest(rest: &mut [f64], quad: Quad) {
    match rest.as_chunks_mut() {
        ([pair], []) => *pair = quad.0.to_array(),
        ([pair], [last]) => (*pair, *last) = (quad.0.to_array(), quad.1.to_array()[0]),
        ([], [only]) => *only = first(quad),
        _ => {}
    }
}

/// `out[i] = f(out[i], x[i], y[i], z[i])`. Inputs that `f` ignores cost nothing.
#[inline(always)]
fn rewrite(out: &mut [f64], [x, y, z]: [&[f64]; 3], mut f: impl FnMut(Quad, Quad, Quad, Quad) -> Quad) {
    let count = out.len();
    let ((xs, x), (ys, y), (zs, z)) =
        (x[..count].as_chunks(), y[..count].as_chunks(), z[..count].as_chunks());
    let (chunks, rest) = out.as_chunks_mut();
    for i in 0..chunks.len() {
        let result = f(load(&chunks[i]), load(&xs[i]), load(&ys[i]), load(&zs[i]));
        store(&mut chunks[i], result);
    }
    if !rest.is_empty() {
        store_rest(rest, f(load_rest(rest), load_rest(x), load_rest(y), load_rest(z)));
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
#[inline(always)]
pub fn scale(values: &mut [f64], factor: f64) {
    let (chunks, rest) = values.as_chunks_mut();
    for chunk in chunks {
        store(chunk, load(chunk) * factor);
    }
    rest.iter_mut().for_each(|value| *value *= factor);
}

/// `Σ f(x[i], y[i])`.
#[inline(always)]
pub fn sum2(x: &[f64], y: &[f64], f: impl Fn(Quad, Quad) -> Quad) -> f64 {
    let ((xs, x), (ys, y)) = (x.as_chunks(), y[..x.len()].as_chunks());
    let mut totals = ZERO;
    for i in 0..xs.len() {
        totals += f(load(&xs[i]), load(&ys[i]));
    }
    if x.is_empty() {
        return total(totals);
    }
    let Quad(pair, last) = f(load_rest(x), load_rest(y));
    total(totals)
        + if x.len() > 1 { pair.reduce_add() } else { 0.0 }
        + if x.len() != 2 { last.to_array()[0] } else { 0.0 }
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

#[inline(always)]
pub fn total(quad: Quad) -> f64 {
    (quad.0 + quad.1).reduce_add()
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
