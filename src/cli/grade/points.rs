//! What the whole exercise is worth.

use std::str::FromStr;

/// More than any exam has, and few enough that a share in hundredths is exact.
const MAX_POINTS: f64 = 1e6;
const MILLIONTHS: u64 = 1_000_000;

/// A number of points in millionths, so that a half is rounded as it is on paper.
#[derive(Clone, Copy)]
pub struct Points(u64);

impl FromStr for Points {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let points = text.parse().ok();
        let points = points.filter(|points: &f64| (0.01..=MAX_POINTS).contains(points));
        let points = points.ok_or("give a number from 0.01 to 1000000, such as 40 or 2.5")?;
        Ok(Self((points * MILLIONTHS as f64).round() as u64))
    }
}

impl Points {
    pub fn full(self) -> f64 {
        self.0 as f64 / MILLIONTHS as f64
    }

    /// The points for `part` of `whole`, to two decimals, with halves rounded up.
    pub fn share(self, part: usize, whole: usize) -> f64 {
        let divisor = whole.max(1) as u64 * MILLIONTHS / 100;
        let hundredths = (self.0 * part as u64 + divisor / 2) / divisor;
        hundredths as f64 / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::Points;

    #[test]
    fn a_share_is_rounded_as_on_paper() {
        let share = |full: &str, part, whole| full.parse::<Points>().unwrap().share(part, whole);
        assert_eq!(share("40", 7, 9), 31.11);
        assert_eq!(share("2.01", 1, 2), 1.01);
        assert_eq!(share("10", 2, 3), 6.67);
        assert_eq!(share("10", 0, 0), 0.0);
    }

    #[test]
    fn only_a_positive_number_is_points() {
        for text in ["0", "-1", "nan", "inf", "2,5", ""] {
            assert!(text.parse::<Points>().is_err(), "{text}");
        }
    }
}
