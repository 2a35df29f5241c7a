//! The sparse rows that problems share.

use std::sync::OnceLock;

use fearless_simd::{dispatch, prelude::*};

use crate::{Random, kernel, simd};

/// Sixteen `f32` fill a cache line. Wider groups fetch as many lines but can skip fewer rows.
pub const LANES: usize = 16;

/// One number for each problem in a group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub column: u32,
    pub value: f32,
}

/// Passes take these many row orders in turn, so that groups need not shuffle anew.
const ORDERS: usize = 32;

pub struct Matrix<'a> {
    pub rows: Vec<&'a [Entry]>,
    pub columns: usize,
    seed: u64,
    orders: [OnceLock<Vec<u32>>; ORDERS],
    squared_norms: OnceLock<Vec<f32>>,
}

impl<'a> Matrix<'a> {
    /// A row names each column once at most, in any order. `seed` fixes the order of rows in a pass.
    pub fn new(rows: Vec<&'a [Entry]>, columns: usize, seed: u64) -> Self {
        Self { rows, columns, seed, orders: Default::default(), squared_norms: OnceLock::new() }
    }

    pub(crate) fn order(&self, pass: usize) -> &[u32] {
        let turn = pass % ORDERS;
        self.orders[turn].get_or_init(|| Random::new(self.seed, turn as u64).order(self.rows.len()))
    }

    pub(crate) fn squared_norms(&self) -> &[f32] {
        self.squared_norms
            .get_or_init(|| self.rows.iter().map(|row| kernel::squared_norm(row)).collect())
    }

    /// For each row and lane, `Σ value² × column_squares`.
    pub fn scaled_squared_norms(&self, column_squares: &[Lanes]) -> Vec<Lanes> {
        let mut norms = vec![Lanes::default(); self.rows.len()];
        dispatch!(simd::level(), simd => {
            for (norm, row) in norms.iter_mut().zip(&self.rows) {
                kernel::dot(simd, row, &[], column_squares, |value| value * value).store_array(&mut norm.0);
            }
        });
        norms
    }

    /// For each column and lane, the largest minus the smallest of `value × row_scales`.
    /// Values may not be negative.
    pub fn column_ranges(&self, row_scales: &[Lanes]) -> Vec<Lanes> {
        let mut highest = vec![Lanes::default(); self.columns];
        let mut lowest = vec![Lanes([f32::INFINITY; LANES]); self.columns];
        let mut filled = vec![0; self.columns];
        dispatch!(simd::level(), simd => {
            for (row, scale) in self.rows.iter().zip(row_scales) {
                for entry in *row {
                    let (column, value) = (entry.column as usize, kernel::load(simd, scale) * entry.value);
                    kernel::load(simd, &highest[column]).max(value).store_array(&mut highest[column].0);
                    kernel::load(simd, &lowest[column]).min(value).store_array(&mut lowest[column].0);
                    filled[column] += 1;
                }
            }
        });
        // Any column that some row lacks has 0 for its smallest value.
        for column in (0..self.columns).filter(|&column| filled[column] == self.rows.len()) {
            highest[column].0 =
                std::array::from_fn(|lane| highest[column].0[lane] - lowest[column].0[lane]);
        }
        highest
    }
}

/// Each lane's largest weight in size.
pub fn largest_weights(weights: &[Lanes]) -> Lanes {
    dispatch!(simd::level(), simd => {
        let mut largest = kernel::load(simd, &Lanes::default());
        for weight in weights {
            largest = largest.max(kernel::load(simd, weight).abs());
        }
        Lanes(largest.to_array())
    })
}

/// For each lane, the columns whose weight is above `least`, or below `-least` times their factor.
pub fn sparse_lanes(
    weights: &[Lanes],
    least: &Lanes,
    negative_factors: &[f32],
) -> [Vec<(u32, f32)>; LANES] {
    let mut kept = vec![0u16; weights.len()];
    let mut sizes = [0; LANES];
    dispatch!(simd::level(), simd => {
        let least = kernel::load(simd, least);
        for ((kept, weight), factor) in kept.iter_mut().zip(weights).zip(negative_factors) {
            let weight = kernel::load(simd, weight);
            *kept = (weight.simd_gt(least) | weight.simd_lt(least * -factor)).to_bitmask() as u16;
            sizes = std::array::from_fn(|lane| sizes[lane] + u32::from(*kept >> lane & 1));
        }
    });
    let mut lanes = sizes.map(|size| Vec::with_capacity(size as usize));
    for ((column, weight), mut kept) in (0..).zip(weights).zip(kept) {
        while kept != 0 {
            let lane = kept.trailing_zeros() as usize;
            lanes[lane].push((column, weight.0[lane]));
            kept &= kept - 1;
        }
    }
    lanes
}
