//! Element-wise work on slices, two numbers at a time.
//!
//! An odd last element fills both lanes, so a number's result never depends on its position.

/// Two f64 in one SIMD128 register.
pub type Pair = wide::f64x2;

pub const ZERO: Pair = Pair::ZERO;
pub const ONE: Pair = Pair::ONE;

#[inline(always)]
pub const fn splat(value: f64) -> Pair {
    Pair::from_array([value; 2])
}

#[inline(always)]
pub fn first(pair: Pair) -> f64 {
    pair.to_array()[0]
}

/// `out[i] = f(x[i], y[i], z[i])`. Inputs that `f` ignores cost nothing.
#[inline(always)]
pub fn map3(out: &mut [f64], x: &[f64], y: &[f64], z: &[f64], mut f: impl FnMut(Pair, Pair, Pair) -> Pair) {
    let count = out.len();
    let (x, y, z) = (&x[..count], &y[..count], &z[..count]);
    let (pairs, rest) = out.as_chunks_mut();
    let (xs, ys, zs) = (x.as_chunks().0, y.as_chunks().0, z.as_chunks().0);
    for i in 0..pairs.len() {
        pairs[i] = f(Pair::from_array(xs[i]), Pair::from_array(ys[i]), Pair::from_array(zs[i])).to_array();
    }
    if let [last] = rest {
        *last = first(f(splat(x[count - 1]), splat(y[count - 1]), splat(z[count - 1])));
    }
}

#[inline(always)]
pub fn map2(out: &mut [f64], x: &[f64], y: &[f64], mut f: impl FnMut(Pair, Pair) -> Pair) {
    map3(
        out,
        x,
        y,
        y,
        #[inline(always)]
        |x, y, _| f(x, y),
    );
}

#[inline(always)]
pub fn map(out: &mut [f64], x: &[f64], mut f: impl FnMut(Pair) -> Pair) {
    map3(
        out,
        x,
        x,
        x,
        #[inline(always)]
        |x, _, _| f(x),
    );
}

/// `values[i] = f(values[i], x[i])`.
#[inline(always)]
pub fn update(values: &mut [f64], x: &[f64], f: impl Fn(Pair, Pair) -> Pair) {
    let x = &x[..values.len()];
    let ((pairs, rest), (xs, x_rest)) = (values.as_chunks_mut(), x.as_chunks());
    for i in 0..pairs.len() {
        pairs[i] = f(Pair::from_array(pairs[i]), Pair::from_array(xs[i])).to_array();
    }
    if let ([last], [x]) = (rest, x_rest) {
        *last = first(f(splat(*last), splat(*x)));
    }
}

/// `values[i] *= factor`.
#[inline(always)]
pub fn scale(values: &mut [f64], factor: f64) {
    let (pairs, rest) = values.as_chunks_mut();
    for pair in pairs {
        *pair = (Pair::from_array(*pair) * factor).to_array();
    }
    if let [last] = rest {
        *last *= factor;
    }
}

/// `Σ f(x[i], y[i])`.
#[inline(always)]
pub fn sum2(x: &[f64], y: &[f64], f: impl Fn(Pair, Pair) -> Pair) -> f64 {
    let ((xs, x_rest), (ys, y_rest)) = (x.as_chunks(), y[..x.len()].as_chunks());
    let mut total = ZERO;
    for i in 0..xs.len() {
        total += f(Pair::from_array(xs[i]), Pair::from_array(ys[i]));
    }
    match (x_rest, y_rest) {
        ([x], [y]) => total.reduce_add() + first(f(splat(*x), splat(*y))),
        _ => total.reduce_add(),
    }
}

#[inline(always)]
pub fn sum(x: &[f64], f: impl Fn(Pair) -> Pair) -> f64 {
    sum2(
        x,
        x,
        #[inline(always)]
        |x, _| f(x),
    )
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
