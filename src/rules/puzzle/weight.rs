//! Numbers of layouts, which go far beyond the range of `f64`.

use std::iter::Sum;
use std::ops::{AddAssign, Mul};

/// 2^256, so that scaling by it never rounds, and the product of two mantissas never overflows.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `mantissa * BASE^exponent`, with a mantissa of 0 or from 1 up to `BASE`.
///
/// It neither overflows nor underflows, and is never subtracted. So although its digits are
/// rounded, it is zero exactly if the true number is, and certainty may rest on that.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    mantissa: f64,
    exponent: i32,
}

impl Weight {
    /// Zero has an exponent below every other, so that a sum needs no test for it.
    pub const ZERO: Self = Self {
        mantissa: 0.0,
        exponent: i32::MIN / 4,
    };
    pub const ONE: Self = Self {
        mantissa: 1.0,
        exponent: 0,
    };

    /// The mantissa may be out of its range by a factor of `BASE`.
    #[inline]
    fn new(mantissa: f64, exponent: i32) -> Self {
        if (1.0..BASE).contains(&mantissa) {
            Self { mantissa, exponent }
        } else if mantissa == 0.0 {
            Self::ZERO
        } else if mantissa < 1.0 {
            Self {
                mantissa: mantissa * BASE,
                exponent: exponent - 1,
            }
        } else {
            Self {
                mantissa: mantissa / BASE,
                exponent: exponent + 1,
            }
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// This as a share of the sum of both, which must not be zero.
    pub fn share_beside(self, other: Self) -> f64 {
        let mut sum = self;
        sum += other;
        self.mantissa_at(sum.exponent) / sum.mantissa
    }

    /// This as a share of a whole that is no smaller, but for rounding, and not zero.
    pub fn share_of(self, whole: Self) -> f64 {
        let exponent = self.exponent.max(whole.exponent);
        self.mantissa_at(exponent) / whole.mantissa_at(exponent)
    }

    /// The nearest whole number, or `usize::MAX`.
    pub fn rounded(self) -> usize {
        match self.exponent {
            1.. => usize::MAX,
            _ => self.mantissa_at(0).round() as usize,
        }
    }

    /// The mantissa for an exponent that is no smaller than its own.
    #[inline]
    fn mantissa_at(self, exponent: i32) -> f64 {
        match exponent - self.exponent {
            0 => self.mantissa,
            1 => self.mantissa / BASE,
            _ => 0.0,
        }
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ZERO
    }
}

impl AddAssign for Weight {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        let exponent = self.exponent.max(other.exponent);
        *self = Self::new(
            self.mantissa_at(exponent) + other.mantissa_at(exponent),
            exponent,
        );
    }
}

impl Mul for Weight {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(
            self.mantissa * other.mantissa,
            self.exponent + other.exponent,
        )
    }
}

/// Multiplies by a factor of ordinary size.
impl Mul<f64> for Weight {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        let mut sum = Self::ZERO;
        for weight in weights {
            sum += weight;
        }
        sum
    }
}
