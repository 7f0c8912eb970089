//! The matrix products of backpropagation, in register-sized tiles.
//!
//! Every element is summed in the same order whichever tile holds it, so a row gives the same bits
//! alone as in a batch.
//!
//! With a single row, setting up the general loops would take longer than the arithmetic. So each product
//! first asks whether it has that case, and keeps the general one [`apart`].
//!
//! This is the crate's only unsafe code: bounds checks in the inner loops would cost more than the
//! arithmetic. Each public function asserts its shapes, and no tile reaches past a shape.
#![allow(unsafe_code, clippy::needless_range_loop)]

use super::View;
use super::quad::{Pair, add_halves};

/// Whether a product replaces what its output holds, or is added to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Write {
    Replace,
    Add,
}

/// out = a · wᵀ, with `bias` added to every row.
#[inline(always)]
pub fn affine(out: &mut [f64], a: View, w: View, bias: &[f64]) {
    assert!(a.columns() == w.columns() && bias.len() == w.rows() && out.len() == a.rows() * w.rows());
    let dots = Dots {
        out: out.as_mut_ptr(),
        a: a.values().as_ptr(),
        w: w.values().as_ptr(),
        bias: bias.as_ptr(),
        rows: a.rows(),
        units: w.rows(),
        depth: a.columns(),
    };
    // SAFETY: the shapes agree.
    unsafe {
        // With the constant, only the tiles of one row are compiled here.
        if a.rows() == 1 { Dots { rows: 1, ..dots }.run() } else { apart(move || dots.run()) }
    }
}

/// out = a · b.
#[inline(always)]
pub fn multiply(out: &mut [f64], a: View, b: View) {
    assert!(a.columns() == b.rows());
    if b.rows() == 1 {
        return outer(out, a.values(), b.values());
    }
    // SAFETY: these strides walk the whole of `a`, row by row.
    apart(move || unsafe { blend(out, a.values(), [a.columns(), 1], a.rows(), b, Write::Replace) });
}

/// out = aᵀ · b.
#[inline(always)]
pub fn multiply_transposed(out: &mut [f64], a: View, b: View, write: Write) {
    assert!(a.rows() == b.rows());
    if b.rows() == 1 && write == Write::Replace {
        return outer(out, a.values(), b.values());
    }
    // SAFETY: these strides walk the whole of `a`, column by column.
    apart(move || unsafe { blend(out, a.values(), [1, a.columns()], a.columns(), b, write) });
}

/// out = the sum of the rows of b.
#[inline(always)]
pub fn sum_rows(out: &mut [f64], b: View, write: Write) {
    if b.rows() == 1 && write == Write::Replace {
        return outer(out, &[1.0], b.values());
    }
    // SAFETY: zero strides read the one factor every time.
    apart(move || unsafe { blend(out, &[1.0], [0, 0], 1, b, write) });
}

/// Compiles some work as a function of its own, so that it does not crowd its caller's registers.
#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

/// Two numbers, or with `ONE` a single number and a zero.
#[inline(always)]
unsafe fn load<const ONE: bool>(from: *const f64) -> Pair {
    unsafe { if ONE { Pair::from_array([*from, 0.0]) } else { from.cast::<Pair>().read_unaligned() } }
}

#[inline(always)]
unsafe fn store<const ONE: bool>(to: *mut f64, pair: Pair) {
    unsafe { if ONE { *to = pair.to_array()[0] } else { to.cast::<Pair>().write_unaligned(pair) } }
}

/// Repeats a statement for each index below a constant count of at most 4. Tiles only stay in
/// registers when their loops are unrolled, and a build for size would not unroll them.
macro_rules! unrolled {
    ($index:ident < $count:expr => $body:expr) => {
        unrolled!($index < $count => $body; 0 1 2 3)
    };
    ($index:ident < $count:expr => $body:expr; $($value:literal)*) => {{
        $(if $value < $count {
            let $index: usize = std::convert::identity($value);
            $body;
        })*
    }};
}

/// Every output is the dot product of a row of `a` and a row of `w`.
#[derive(Clone, Copy)]
struct Dots {
    out: *mut f64,
    a: *const f64,
    w: *const f64,
    bias: *const f64,
    rows: usize,
    units: usize,
    depth: usize,
}

impl Dots {
    #[inline(always)]
    unsafe fn run(self) {
        unsafe {
            let unit = self.strips::<2, 4>(0);
            let unit = self.strips::<4, 2>(unit);
            self.strips::<4, 1>(unit);
        }
    }

    /// Fills strips of `U` units while one fits, and returns the first unit left.
    #[inline(always)]
    unsafe fn strips<const R: usize, const U: usize>(self, mut unit: usize) -> usize {
        while unit + U <= self.units {
            let mut row = 0;
            while row + R <= self.rows {
                unsafe { self.tile::<R, U>(row, unit) };
                row += R;
            }
            while row < self.rows {
                unsafe { self.tile::<1, U>(row, unit) };
                row += 1;
            }
            unit += U;
            // No second strip can fit after the wider ones. Saying so spares the setting up of a loop.
            if U < 4 {
                break;
            }
        }
        unit
    }

    #[inline(always)]
    unsafe fn tile<const R: usize, const U: usize>(self, row: usize, unit: usize) {
        let mut sums = [[Pair::ZERO; U]; R];
        unsafe {
            let (a, w) = (self.a.add(row * self.depth), self.w.add(unit * self.depth));
            let mut k = 0;
            // One row has so little arithmetic for each turn of the loop that it takes two steps at a time.
            while R == 1 && k + 4 <= self.depth {
                self.add::<R, U, false>(&mut sums, a.add(k), w.add(k));
                self.add::<R, U, false>(&mut sums, a.add(k + 2), w.add(k + 2));
                k += 4;
            }
            while k + 2 <= self.depth {
                self.add::<R, U, false>(&mut sums, a.add(k), w.add(k));
                k += 2;
                if R == 1 {
                    break;
                }
            }
            if k < self.depth {
                self.add::<R, U, true>(&mut sums, a.add(k), w.add(k));
            }
            let bias = self.bias.add(unit);
            unrolled!(r < R => {
                let out = self.out.add((row + r) * self.units + unit);
                if U == 1 {
                    *out = add_halves(sums[r][0]) + *bias;
                }
                unrolled!(half < U / 2 => {
                    let [low, high] = Pair::transpose([sums[r][2 * half], sums[r][2 * half + 1]]);
                    store::<false>(out.add(2 * half), low + high + load::<false>(bias.add(2 * half)));
                });
            });
        }
    }

    #[inline(always)]
    unsafe fn add<const R: usize, const U: usize, const ONE: bool>(
        self,
        sums: &mut [[Pair; U]; R],
        a: *const f64,
        w: *const f64,
    ) {
        unsafe {
            unrolled!(u < U => {
                let weights = load::<ONE>(w.add(u * self.depth));
                unrolled!(r < R => sums[r][u] += load::<ONE>(a.add(r * self.depth)) * weights);
            });
        }
    }
}

/// Row r of the output is `factors[r]` × b. These are sums of one term, and like any sum they start from 0,
/// which turns −0 into 0.
#[inline(always)]
fn outer(out: &mut [f64], factors: &[f64], b: &[f64]) {
    assert!(out.len() == factors.len() * b.len());
    // SAFETY: the shapes agree.
    unsafe {
        match *factors {
            [factor] => outer_row(out.as_mut_ptr(), factor, b),
            _ => outer_rows(out.as_mut_ptr(), factors, b),
        }
    }
}

#[inline(never)]
unsafe fn outer_row(out: *mut f64, factor: f64, b: &[f64]) {
    unsafe { outer_strip::<1>(out, &factor, b) }
}

#[inline(never)]
unsafe fn outer_rows(out: *mut f64, factors: &[f64], b: &[f64]) {
    let mut row = 0;
    unsafe {
        while row + 4 <= factors.len() {
            outer_strip::<4>(out.add(row * b.len()), factors.as_ptr().add(row), b);
            row += 4;
        }
        if factors.len() % 4 >= 2 {
            outer_strip::<2>(out.add(row * b.len()), factors.as_ptr().add(row), b);
            row += 2;
        }
        if factors.len() % 2 == 1 {
            outer_strip::<1>(out.add(row * b.len()), factors.as_ptr().add(row), b);
        }
    }
}

/// Fills `R` rows.
#[inline(always)]
unsafe fn outer_strip<const R: usize>(out: *mut f64, factors: *const f64, b: &[f64]) {
    unsafe {
        let mut splats = [Pair::ZERO; R];
        unrolled!(r < R => splats[r] = Pair::splat(*factors.add(r)));
        let mut column = 0;
        while column + 4 <= b.len() {
            outer_tile::<R, 2, false>(out, splats, b, column);
            column += 4;
        }
        if b.len() % 4 >= 2 {
            outer_tile::<R, 1, false>(out, splats, b, column);
        }
        if b.len() % 2 == 1 {
            outer_tile::<R, 1, true>(out, splats, b, b.len() - 1);
        }
    }
}

/// Fills a tile `P` pairs wide, or `ONE` number wide.
#[inline(always)]
unsafe fn outer_tile<const R: usize, const P: usize, const ONE: bool>(
    out: *mut f64,
    factors: [Pair; R],
    b: &[f64],
    column: usize,
) {
    unsafe {
        unrolled!(p < P => {
            let pair = load::<ONE>(b.as_ptr().add(column + 2 * p));
            unrolled!(r < R => store::<ONE>(out.add(r * b.len() + column).add(2 * p), pair * factors[r] + Pair::ZERO));
        });
    }
}

/// Row r of the output is Σₖ `factors[r × strides[0] + k × strides[1]]` × row k of b.
///
/// # Safety
/// Every such index, for r below `rows` and k below `b.rows()`, must be inside `factors`.
#[inline(always)]
unsafe fn blend(out: &mut [f64], factors: &[f64], strides: [usize; 2], rows: usize, b: View, write: Write) {
    assert!(out.len() == rows * b.columns() && b.rows() > 0);
    let blend = Blend {
        out: out.as_mut_ptr(),
        factors: factors.as_ptr(),
        b: b.values().as_ptr(),
        strides,
        rows,
        columns: b.columns(),
        depth: b.rows(),
        write,
    };
    unsafe {
        let row = blend.strips::<4>(0);
        let row = blend.strips::<2>(row);
        blend.strips::<1>(row);
    }
}

#[derive(Clone, Copy)]
struct Blend {
    out: *mut f64,
    factors: *const f64,
    b: *const f64,
    strides: [usize; 2],
    rows: usize,
    columns: usize,
    depth: usize,
    write: Write,
}

impl Blend {
    /// Fills strips of `R` rows while one fits, and returns the first row left.
    #[inline(always)]
    unsafe fn strips<const R: usize>(self, mut row: usize) -> usize {
        while row + R <= self.rows {
            unsafe {
                let column = if R < 4 { self.tiles::<R, 4, false>(row, 0) } else { 0 };
                let column = self.tiles::<R, 2, false>(row, column);
                let column = self.tiles::<R, 1, false>(row, column);
                self.tiles::<R, 1, true>(row, column);
            }
            row += R;
        }
        row
    }

    /// Fills tiles `P` pairs wide (or `ONE` number wide) while one fits, and returns the first column left.
    #[inline(always)]
    unsafe fn tiles<const R: usize, const P: usize, const ONE: bool>(
        self,
        row: usize,
        mut column: usize,
    ) -> usize {
        let width = if ONE { 1 } else { 2 * P };
        while column + width <= self.columns {
            let mut sums = [[Pair::ZERO; P]; R];
            unsafe {
                let out = self.out.add(row * self.columns + column);
                if self.write == Write::Add {
                    unrolled!(r < R => unrolled!(p < P => sums[r][p] = load::<ONE>(out.add(r * self.columns + 2 * p))));
                }
                let (mut factors, mut b) = (self.factors.add(row * self.strides[0]), self.b.add(column));
                for _ in 0..self.depth {
                    unrolled!(r < R => {
                        let factor = Pair::splat(*factors.add(r * self.strides[0]));
                        unrolled!(p < P => sums[r][p] += factor * load::<ONE>(b.add(2 * p)));
                    });
                    (factors, b) = (factors.wrapping_add(self.strides[1]), b.wrapping_add(self.columns));
                }
                unrolled!(r < R => unrolled!(p < P => store::<ONE>(out.add(r * self.columns + 2 * p), sums[r][p])));
            }
            column += width;
        }
        column
    }
}
