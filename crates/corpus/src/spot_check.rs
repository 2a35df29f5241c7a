//! Whether labels that were accepted without review are as often right as was promised.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A shortfall that chance gives less often than this is real.
const BY_CHANCE: f64 = 0.05;
const FEW_LABELS: u32 = 10;

/// Of one document that was drawn at random from a review queue, or of all from one queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpotChecks {
    /// The precision that the queue was made for.
    pub promised: f64,
    pub drawn: u32,
    pub checked: u32,
    /// The labels that were accepted in the checked documents, and those that the reviewer kept.
    pub accepted: u32,
    pub right: u32,
}

impl SpotChecks {
    pub(crate) fn add(&mut self, other: Self) {
        self.promised = self.promised.max(other.promised);
        self.drawn += other.drawn;
        self.checked += other.checked;
        self.accepted += other.accepted;
        self.right += other.right;
    }

    fn precision(self) -> f64 {
        f64::from(self.right) / f64::from(self.accepted)
    }

    pub fn is_promise_broken(self) -> bool {
        self.precision() < self.promised && self.chance_of_so_few() < BY_CHANCE
    }

    /// The binomial distribution's lower tail, if the promise holds.
    fn chance_of_so_few(self) -> f64 {
        let log_odds = (self.promised / (1.0 - self.promised)).ln();
        let mut log_chance = f64::from(self.accepted) * (1.0 - self.promised).ln();
        let mut chance = 0.0;
        for right in 0..=self.right {
            chance += log_chance.exp();
            log_chance += log_odds + (f64::from(self.accepted - right) / f64::from(right + 1)).ln();
        }
        if self.promised < 1.0 { chance } else { 0.0 }
    }
}

impl fmt::Display for SpotChecks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { promised, drawn, checked, accepted, right } = *self;
        if accepted == 0 {
            return write!(
                f,
                "none of its {drawn} spot checks was done, so nothing shows whether the promised precision of {promised} held"
            );
        }
        let verdict = if self.precision() >= promised && accepted < FEW_LABELS {
            "held, but so small a sample shows little"
        } else if self.precision() >= promised {
            "held"
        } else if self.is_promise_broken() {
            "did not hold; review the other accepted documents too"
        } else {
            "was not reached, but so small a sample may fall that short by chance"
        };
        write!(
            f,
            "in {checked} of its {drawn} spot checks, {right} of {accepted} accepted labels were right ({:.3}): the promised precision of {promised} {verdict}",
            self.precision()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promise_is_broken_only_beyond_chance() {
        let of_fifty =
            |right| SpotChecks { promised: 0.9, accepted: 50, right, ..Default::default() };
        // As SciPy's binom.cdf gives them.
        assert!((of_fifty(41).chance_of_so_few() - 0.057_867).abs() < 1e-5);
        assert!((of_fifty(40).chance_of_so_few() - 0.024_538).abs() < 1e-5);
        assert_eq!([50, 41, 40].map(|it| of_fifty(it).is_promise_broken()), [false, false, true]);
        assert!(SpotChecks { promised: 1.0, ..of_fifty(49) }.is_promise_broken());
    }
}
