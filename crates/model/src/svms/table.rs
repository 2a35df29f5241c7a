//! A number for each column and label, laid out for scoring one document at a time.

use fearless_simd::dispatch;
use lexcat_svm::{Entry, simd};
use rayon::prelude::*;

/// Full columns are added this many labels at a time.
const STRIDE: usize = 8;
/// Threads fill bands of this many columns, each small enough to stay in cache.
const BAND: usize = 2048;

/// Columns by labels. A full column has the bits of an `f32` for each of `width` labels. A sparse
/// one is shorter, and each of its cells has a label in place of the lowest bits of its value.
pub struct WeightTable {
    pub width: usize,
    /// Column `i` is `cells[starts[i]..starts[i + 1]]`.
    pub starts: Vec<u64>,
    pub cells: Vec<u32>,
}

/// Some neighbouring columns, which one thread fills.
struct Band<'a> {
    first_column: usize,
    starts: &'a [u64],
    cells: &'a mut [u32],
}

fn label_mask(width: usize) -> u32 {
    width.next_power_of_two() as u32 - 1
}

/// A column that is over a fifth full is quicker to add as a whole.
fn column_length(values: u64, width: usize) -> u64 {
    if 5 * values > width as u64 { width as u64 } else { values }
}

impl WeightTable {
    /// `by_label` has each label's values by rising column.
    pub fn new(columns: usize, by_label: &[&[(u32, f32)]]) -> Self {
        let width = by_label.len().next_multiple_of(STRIDE);
        let mut starts = vec![0; columns + 1];
        for &(column, _) in by_label.iter().copied().flatten() {
            starts[column as usize + 1] += 1;
        }
        for column in 0..columns {
            starts[column + 1] = starts[column] + column_length(starts[column + 1], width);
        }

        let mut cells = vec![0; starts[columns] as usize];
        let mut rest = &mut cells[..];
        let mut bands = Vec::new();
        for first_column in (0..columns).step_by(BAND) {
            let starts = &starts[first_column..=columns.min(first_column + BAND)];
            let length = starts[starts.len() - 1] - starts[0];
            let cells = rest.split_off_mut(..length as usize).expect("the bands add up");
            bands.push(Band { first_column, starts, cells });
        }
        bands.into_par_iter().for_each(|band| band.fill(by_label, width));
        Self { width, starts, cells }
    }

    #[inline(always)]
    fn cells(&self, column: usize) -> &[u32] {
        &self.cells[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// A sparse cell's label and value.
    #[inline(always)]
    fn unpack(&self, cell: u32) -> (u32, f32) {
        let mask = label_mask(self.width);
        (cell & mask, f32::from_bits(cell & !mask))
    }

    /// For each label, `Σ cell × map(value)`, added in the order of the row.
    pub fn sum(&self, row: &[Entry], labels: usize, map: impl Fn(f32) -> f32, sums: &mut Vec<f32>) {
        sums.clear();
        sums.resize(self.width, 0.0);
        for entry in row {
            simd::prefetch(self.cells(entry.column as usize).as_ptr());
        }
        dispatch!(simd::level(), _simd => {
            for entry in row {
                self.add_column(entry.column as usize, map(entry.value), sums);
            }
        });
        sums.truncate(labels);
    }

    #[inline(always)]
    fn add_column(&self, column: usize, factor: f32, sums: &mut [f32]) {
        let cells = self.cells(column);
        if cells.len() == self.width {
            let strides = sums.as_chunks_mut::<STRIDE>().0.iter_mut();
            for (sums, cells) in strides.zip(cells.as_chunks::<STRIDE>().0) {
                *sums = std::array::from_fn(|i| sums[i] + f32::from_bits(cells[i]) * factor);
            }
        } else {
            for &cell in cells {
                let (label, value) = self.unpack(cell);
                sums[label as usize] += value * factor;
            }
        }
    }

    /// The labels that have a value in a column.
    pub fn column(&self, column: usize) -> Vec<(u32, f32)> {
        let cells = self.cells(column);
        if cells.len() < self.width {
            return cells.iter().map(|&cell| self.unpack(cell)).collect();
        }
        let values = cells.iter().map(|&cell| f32::from_bits(cell));
        (0..).zip(values).filter(|&(_, value)| value != 0.0).collect()
    }

    pub fn value(&self, column: u32, label: u32) -> f32 {
        let cells = self.cells(column as usize);
        if cells.len() == self.width {
            return f32::from_bits(cells[label as usize]);
        }
        let found = cells.binary_search_by_key(&label, |&cell| self.unpack(cell).0);
        found.map_or(0.0, |at| self.unpack(cells[at]).1)
    }
}

impl Band<'_> {
    fn fill(self, by_label: &[&[(u32, f32)]], width: usize) {
        let mask = label_mask(width);
        let mut next_cells: Vec<usize> =
            self.starts.iter().map(|start| (start - self.starts[0]) as usize).collect();
        for (label, values) in by_label.iter().enumerate() {
            let place =
                |edge: usize| values.partition_point(|&(column, _)| (column as usize) < edge);
            for &(column, value) in
                &values[place(self.first_column)..place(self.first_column + BAND)]
            {
                let column = column as usize - self.first_column;
                let at = next_cells[column];
                if self.starts[column + 1] - self.starts[column] == width as u64 {
                    self.cells[at + label] = value.to_bits();
                } else {
                    let rounded = (value.to_bits() + mask / 2) & !mask;
                    self.cells[at] = rounded | label as u32;
                    next_cells[column] += 1;
                }
            }
        }
    }
}
