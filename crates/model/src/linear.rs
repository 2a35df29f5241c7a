//! The weights of all labels, laid out for scoring one document at a time.

use bincode::{Decode, Encode};
use fearless_simd::dispatch;
use lexcat_svm::{Entry, simd};
use rayon::prelude::*;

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

/// Columns by labels, in whichever form is smaller. Both add up in the same order.
#[derive(Encode, Decode)]
enum Table {
    Dense { width: usize, values: Vec<f32> },
    Sparse { starts: Vec<u64>, labels: Vec<u32>, values: Vec<f32> },
}

impl Table {
    fn new(columns: usize, by_label: &[&[(u32, f32)]]) -> Self {
        let (filled, width) = (
            by_label.iter().map(|cells| cells.len()).sum::<usize>(),
            by_label.len().next_multiple_of(8),
        );
        // Threads fill bands of columns, each small enough to stay in cache.
        const BAND: usize = 2048;
        let in_band = |band: usize| {
            by_label.iter().enumerate().flat_map(move |(label, cells)| {
                let [start, end] = [band, band + 1]
                    .map(|band| cells.partition_point(|cell| (cell.0 as usize) < band * BAND));
                cells[start..end]
                    .iter()
                    .map(move |&(column, value)| (column as usize % BAND, label, value))
            })
        };
        if 2 * (filled + columns) >= columns * width {
            let mut values = vec![0.0; columns * width];
            let bands = values.par_chunks_mut(BAND * width).enumerate();
            bands.for_each(|(band, values)| {
                in_band(band)
                    .for_each(|(column, label, value)| values[column * width + label] = value)
            });
            return Self::Dense { width, values };
        }
        let mut starts = vec![0; columns + 1];
        by_label.iter().flat_map(|cells| *cells).for_each(|cell| starts[cell.0 as usize + 1] += 1);
        (0..columns).for_each(|column| starts[column + 1] += starts[column]);
        let (mut next, mut labels, mut values) =
            (starts.clone(), vec![0; filled], vec![0.0; filled]);
        for (label, cells) in (0..).zip(by_label) {
            for &(column, value) in *cells {
                let at = &mut next[column as usize];
                (labels[*at as usize], values[*at as usize], *at) = (label, value, *at + 1);
            }
        }
        Self::Sparse { starts, labels, values }
    }

    /// For each label, `Σ cell × map(value)`.
    fn sum(&self, row: &[Entry], labels: usize, map: impl Fn(f32) -> f32, sums: &mut Vec<f32>) {
        sums.clear();
        sums.resize(labels.next_multiple_of(8), 0.0);
        match self {
            Self::Dense { width, values } => dispatch!(simd::level(), _simd => {
                row.iter().for_each(|entry| simd::prefetch(&values[entry.column as usize * width]));
                for entry in row {
                    let (cells, value) = (&values[entry.column as usize * width..][..*width], map(entry.value));
                    for (sums, cells) in sums.as_chunks_mut::<8>().0.iter_mut().zip(cells.as_chunks::<8>().0) {
                        *sums = std::array::from_fn(|i| sums[i] + cells[i] * value);
                    }
                }
            }),
            Self::Sparse { starts, labels, values } => {
                for entry in row {
                    let (cells, value) = (
                        starts[entry.column as usize] as usize
                            ..starts[entry.column as usize + 1] as usize,
                        map(entry.value),
                    );
                    labels[cells.clone()]
                        .iter()
                        .zip(&values[cells])
                        .for_each(|(&label, cell)| sums[label as usize] += cell * value);
                }
            }
        }
        sums.truncate(labels);
    }

    /// The labels that have a weight in a column.
    fn column(&self, column: usize) -> Vec<(u32, f32)> {
        match self {
            Self::Dense { width, values } => (0..)
                .zip(values[column * width..][..*width].iter().copied())
                .filter(|cell| cell.1 != 0.0)
                .collect(),
            Self::Sparse { starts, labels, values } => (starts[column] as usize
                ..starts[column + 1] as usize)
                .map(|at| (labels[at], values[at]))
                .collect(),
        }
    }
}

#[derive(Encode, Decode)]
pub struct Linear {
    weights: Table,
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

    pub fn column(&self, column: usize) -> Vec<(u32, f32)> {
        self.weights.column(column)
    }

    pub fn weight(&self, column: u32, label: u32) -> f32 {
        match &self.weights {
            Table::Dense { width, values } => values[column as usize * width + label as usize],
            Table::Sparse { starts, labels, values } => {
                let [start, end] =
                    [column, column + 1].map(|column| starts[column as usize] as usize);
                labels[start..end].binary_search(&label).map_or(0.0, |at| values[start + at])
            }
        }
    }
}

/// What brings a vector of this squared length to unit length.
pub fn unit_scale(square: f32) -> f32 {
    if square > 0.0 { 1.0 / square.sqrt() } else { 0.0 }
}
