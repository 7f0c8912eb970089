//! Four numbers in two SIMD128 registers. Taking both through each step hides the wait for one result
//! behind the other. `wide::f64x4` is the same idea, but in a build for size it goes through memory.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Sub};

/// Two f64 in one register.
pub type Pair = wide::f64x2;

/// The sum of both. `Pair::reduce_add` would loop over them in memory.
#[inline(always)]
pub fn add_halves(pair: Pair) -> f64 {
    let [low, high] = pair.to_array();
    low + high
}

#[derive(Clone, Copy)]
pub struct Quad(pub Pair, pub Pair);

macro_rules! operators {
    ($($operator:ident $method:ident,)*) => {$(
        impl<T: Into<Quad>> $operator<T> for Quad {
            type Output = Quad;
            #[inline(always)]
            fn $method(self, other: T) -> Quad {
                let other = other.into();
                Quad(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

operators! { Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor, }

macro_rules! methods {
    ($($method:ident($($argument:ident),*),)*) => {
        impl Quad {$(
            #[inline(always)]
            pub fn $method(self, $($argument: Quad),*) -> Quad {
                Quad(self.0.$method($($argument.0),*), self.1.$method($($argument.1),*))
            }
        )*}
    };
}

methods! { abs(), sqrt(), fast_min(other), fast_max(other), simd_gt(other), simd_lt(other), select(then, otherwise), }

impl Quad {
    #[inline(always)]
    pub fn to_array(self) -> [f64; 4] {
        let ([a, b], [c, d]) = (self.0.to_array(), self.1.to_array());
        [a, b, c, d]
    }

    /// Moves the low bits of each number to where its exponent is kept.
    #[inline(always)]
    pub fn low_bits_as_exponent(self) -> Self {
        Self(Pair::from_bits(self.0.to_bits() << 52), Pair::from_bits(self.1.to_bits() << 52))
    }
}

impl From<f64> for Quad {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self(Pair::splat(value), Pair::splat(value))
    }
}

impl Neg for Quad {
    type Output = Quad;
    #[inline(always)]
    fn neg(self) -> Quad {
        Quad(-self.0, -self.1)
    }
}

impl AddAssign for Quad {
    #[inline(always)]
    fn add_assign(&mut self, other: Quad) {
        *self = *self + other;
    }
}
