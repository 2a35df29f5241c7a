//! The linear models of all labels.

use anyhow::Result;
use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Writer};
use lexcat_svm::Entry;

use crate::table::Table;

const WEIGHTS: &str = "weights";
const SELECTED: &str = "selected";
const INTERCEPTS: &str = "intercepts";

/// What the solver found for one label.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Solved {
    /// By rising column.
    pub weights: Vec<(u32, f32)>,
    pub intercept: f32,
    /// The columns over which this label's vectors have unit length, if it has its own.
    pub selected: Option<Vec<u32>>,
    pub converged: bool,
}

impl Solved {
    /// A label without examples, which is never given and ranks below all others.
    pub fn never() -> Self {
        Self { intercept: -10.0, converged: true, ..Self::default() }
    }
}

pub struct Linear {
    pub weights: Table,
    pub intercepts: Vec<f32>,
    /// Ones for each label's selected columns, where labels normalise their own vectors.
    selected: Option<Table>,
}

impl Linear {
    pub fn new(columns: usize, labels: &[Solved]) -> Self {
        let ones = |label: &Solved| {
            label.selected.iter().flatten().map(|&column| (column, 1.0)).collect::<Vec<_>>()
        };
        let selected = labels.iter().any(|label| label.selected.is_some()).then(|| {
            let ones: Vec<_> = labels.iter().map(ones).collect();
            Table::new(columns, &ones.iter().map(Vec::as_slice).collect::<Vec<_>>())
        });
        let weights = Table::new(
            columns,
            &labels.iter().map(|label| label.weights.as_slice()).collect::<Vec<_>>(),
        );
        Self { weights, intercepts: labels.iter().map(|label| label.intercept).collect(), selected }
    }

    /// Each label's distance from its hyperplane, in margins.
    pub fn score(&self, row: &[Entry], scores: &mut Vec<f32>) {
        self.weights.sum(row, self.intercepts.len(), |value| value, scores);
        scores.iter_mut().zip(self.row_scales(row)).for_each(|(score, scale)| *score *= scale);
        scores.iter_mut().zip(&self.intercepts).for_each(|(score, intercept)| *score += intercept);
    }

    /// By label; empty where all labels see the row as it is.
    pub fn row_scales(&self, row: &[Entry]) -> Vec<f32> {
        let mut squares = Vec::new();
        if let Some(selected) = &self.selected {
            selected.sum(row, self.intercepts.len(), |value| value * value, &mut squares);
        }
        squares.into_iter().map(unit_scale).collect()
    }

    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        self.weights.write(WEIGHTS, writer)?;
        self.selected.iter().try_for_each(|selected| selected.write(SELECTED, writer))?;
        writer.push(INTERCEPTS, &Block::encode(&self.intercepts))
    }

    pub fn read(artifact: &Artifact) -> Result<Self> {
        let selected =
            (artifact.blocks(SELECTED) > 0).then(|| Table::read(SELECTED, artifact)).transpose()?;
        Ok(Self {
            weights: Table::read(WEIGHTS, artifact)?,
            intercepts: artifact.get(INTERCEPTS, 0)?,
            selected,
        })
    }
}

/// What brings a vector of this squared length to unit length.
pub fn unit_scale(square: f32) -> f32 {
    if square > 0.0 { 1.0 / square.sqrt() } else { 0.0 }
}
