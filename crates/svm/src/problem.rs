//! What a solver is given, and what it returns.

use serde::{Deserialize, Serialize};

use crate::lanes::{LANES, Lanes};

const ROUGH_GAP: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    SquaredHinge,
    Hinge,
}

/// One binary task. Rows that are neither positive nor ignored are negative.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub positives: &'a [u32],
    pub ignored: &'a [u32],
    pub positive_cost: f32,
    pub negative_cost: f32,
}

/// Lets each lane see its own version of the matrix: `row × value × column`.
pub struct Scaling {
    /// The square of each column's scale.
    pub column_squares: Vec<Lanes>,
    pub rows: Vec<Lanes>,
}

/// When a problem counts as solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accuracy {
    /// At this duality gap, as a share of the objective.
    Gap(f32),
    /// After one pass over all rows, and a few over those that matter.
    Rough,
}

impl Accuracy {
    /// The gap at which the last round ends.
    pub(crate) fn gap(self) -> f32 {
        match self {
            Self::Gap(gap) => gap,
            Self::Rough => ROUGH_GAP,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub loss: Loss,
    /// The value of a constant extra feature; 0 for none. Its weight is regularised too.
    pub bias: f32,
    pub accuracy: Accuracy,
    pub max_passes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            loss: Loss::SquaredHinge,
            bias: 1.0,
            accuracy: Accuracy::Gap(0.001),
            max_passes: 10_000,
        }
    }
}

/// A row scores `row scale × Σ weight × value + intercept`: weights include the column scale.
pub struct Solution {
    pub weights: Vec<Lanes>,
    pub intercepts: Lanes,
    pub converged: [bool; LANES],
    pub duals: Duals,
}

/// What lets a solver go on from a solution.
#[derive(Default)]
pub struct Duals {
    /// By row.
    pub(crate) alpha: Vec<Lanes>,
    pub(crate) objectives: Lanes,
}
