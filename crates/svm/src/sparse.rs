//! Sparse rows.

/// A row's value in one column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub column: u32,
    pub value: f32,
}

/// So many sums are kept apart, so that additions overlap.
const SUMS: usize = 8;

/// `Σ value²`, added in an order that depends only on the row.
pub fn squared_norm(row: &[Entry]) -> f32 {
    let mut sums = [0.0; SUMS];
    for chunk in row.chunks(SUMS) {
        for (sum, entry) in sums.iter_mut().zip(chunk) {
            *sum += entry.value * entry.value;
        }
    }
    sums.iter().sum()
}
