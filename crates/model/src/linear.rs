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

/// Columns by labels. A column has a value for each of `width` labels, or, if that is shorter,
/// pairs of a label and its value. Values are the bits of an `f32`.
#[derive(Encode, Decode)]
struct Table {
    width: usize,
    starts: Vec<u64>,
    cells: Vec<u32>,
}

/// Threads fill bands of this many columns, each small enough to stay in cache.
const BAND: usize = 2048;

impl Table {
    fn new(columns: usize, by_label: &[&[(u32, f32)]]) -> Self {
        let width = by_label.len().next_multiple_of(8);
        let mut starts = vec![0; columns + 1];
        by_label.iter().flat_map(|cells| *cells).for_each(|cell| starts[cell.0 as usize + 1] += 2);
        (0..columns).for_each(|column| starts[column + 1] = starts[column] + starts[column + 1].min(width as u64));

        let mut cells = vec![0; starts[columns] as usize];
        let (mut rest, mut bands) = (&mut cells[..], Vec::new());
        for first in (0..columns).step_by(BAND) {
            let starts = &starts[first..=columns.min(first + BAND)];
            bands.extend(rest.split_off_mut(..(starts[starts.len() - 1] - starts[0]) as usize).map(|cells| (first, starts, cells)));
        }
        bands.into_par_iter().for_each(|(first, starts, cells)| {
            let mut next: Vec<usize> = starts.iter().map(|start| (start - starts[0]) as usize).collect();
            for (label, own) in by_label.iter().enumerate() {
                let [from, to] = [first, first + BAND].map(|edge| own.partition_point(|cell| (cell.0 as usize) < edge));
                for (column, value) in own[from..to].iter().map(|&(column, value)| (column as usize - first, value.to_bits())) {
                    let at = next[column];
                    if starts[column + 1] - starts[column] == width as u64 {
                        cells[at + label] = value;
                    } else {
                        (cells[at], cells[at + 1], next[column]) = (label as u32, value, at + 2);
                    }
                }
            }
        });
        Self { width, starts, cells }
    }

    #[inline(always)]
    fn cells(&self, column: usize) -> &[u32] {
        &self.cells[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// For each label, `Σ cell × map(value)`, added in the order of the row.
    fn sum(&self, row: &[Entry], labels: usize, map: impl Fn(f32) -> f32, sums: &mut Vec<f32>) {
        sums.clear();
        sums.resize(self.width, 0.0);
        row.iter().for_each(|entry| simd::prefetch(self.cells(entry.column as usize).as_ptr()));
        dispatch!(simd::level(), _simd => {
            for entry in row {
                let (cells, value) = (self.cells(entry.column as usize), map(entry.value));
                if cells.len() == self.width {
                    for (sums, cells) in sums.as_chunks_mut::<8>().0.iter_mut().zip(cells.as_chunks::<8>().0) {
                        *sums = std::array::from_fn(|i| sums[i] + f32::from_bits(cells[i]) * value);
                    }
                } else {
                    cells.as_chunks().0.iter().for_each(|&[label, cell]| sums[label as usize] += f32::from_bits(cell) * value);
                }
            }
        });
        sums.truncate(labels);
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

    /// The labels that have a weight in a column.
    pub fn column(&self, column: usize) -> Vec<(u32, f32)> {
        match self.weights.cells(column) {
            cells if cells.len() == self.weights.width => (0..).zip(cells.iter().map(|&cell| f32::from_bits(cell))).filter(|cell| cell.1 != 0.0).collect(),
            pairs => pairs.as_chunks().0.iter().map(|&[label, cell]| (label, f32::from_bits(cell))).collect(),
        }
    }

    pub fn weight(&self, column: u32, label: u32) -> f32 {
        f32::from_bits(match self.weights.cells(column as usize) {
            cells if cells.len() == self.weights.width => cells[label as usize],
            cells => {
                let pairs = cells.as_chunks::<2>().0;
                pairs.binary_search_by_key(&label, |pair| pair[0]).map_or(0, |at| pairs[at][1])
            }
        })
    }
}

/// What brings a vector of this squared length to unit length.
pub fn unit_scale(square: f32) -> f32 {
    if square > 0.0 { 1.0 / square.sqrt() } else { 0.0 }
}
