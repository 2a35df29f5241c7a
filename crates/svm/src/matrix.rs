//! The sparse rows that problems share.

use std::sync::OnceLock;

use fearless_simd::{dispatch, prelude::*};

use crate::lanes::{LANES, Lanes};
use crate::random::Random;
use crate::sparse::{Entry, squared_norm};
use crate::{kernel, simd};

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
        self.squared_norms.get_or_init(|| self.rows.iter().map(|row| squared_norm(row)).collect())
    }

    /// For each row and lane, `Σ value² × column_squares`.
    pub fn scaled_squared_norms(&self, column_squares: &[Lanes]) -> Vec<Lanes> {
        let mut norms = vec![Lanes::default(); self.rows.len()];
        dispatch!(simd::level(), simd => {
            for (norm, row) in norms.iter_mut().zip(&self.rows) {
                let sum = kernel::dot(simd, row, &[], column_squares, |value| value * value);
                sum.store_array(&mut norm.0);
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
                    let column = entry.column as usize;
                    let value = kernel::load(simd, scale) * entry.value;
                    let high = kernel::load(simd, &highest[column]).max(value);
                    high.store_array(&mut highest[column].0);
                    let low = kernel::load(simd, &lowest[column]).min(value);
                    low.store_array(&mut lowest[column].0);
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
