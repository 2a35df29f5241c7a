//! The inner loops. Each multiplies and adds in separate steps, in an order that depends only on
//! the row, so that every instruction set rounds alike.

use fearless_simd::{f32x16, prelude::*};

use crate::simd::prefetch;
use crate::{Entry, Lanes};

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::load_array_ref(simd, &lanes.0)
}

pub fn squared_norm(row: &[Entry]) -> f32 {
    let mut sums = [0.0; 8];
    for chunk in row.chunks(8) {
        sums.iter_mut().zip(chunk).for_each(|(sum, entry)| *sum += entry.value * entry.value);
    }
    sums.iter().sum()
}

/// `Σ map(value) × weights[column]`, in four sums so that additions overlap. Meanwhile it fetches
/// the weights of the `next` row.
#[inline(always)]
pub fn dot<S: Simd>(
    simd: S,
    row: &[Entry],
    next: &[Entry],
    weights: &[Lanes],
    map: impl Fn(f32) -> f32,
) -> f32x16<S> {
    let mut sums = [f32x16::splat(simd, 0.0); 4];
    let ((chunks, rest), mut coming) = (row.as_chunks::<4>(), next.as_chunks::<4>().0.iter());
    let fetch = |chunk: &[Entry; 4]| {
        chunk
            .iter()
            .for_each(|entry| prefetch(weights.as_ptr().wrapping_add(entry.column as usize)))
    };
    for chunk in chunks {
        coming.next().into_iter().for_each(fetch);
        for k in 0..4 {
            sums[k] += load(simd, &weights[chunk[k].column as usize]) * map(chunk[k].value);
        }
    }
    coming.take(32).for_each(fetch);
    for entry in rest {
        sums[0] += load(simd, &weights[entry.column as usize]) * map(entry.value);
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

/// `weights[column] += step × value`.
#[inline(always)]
pub fn add<S: Simd>(simd: S, row: &[Entry], weights: &mut [Lanes], step: f32x16<S>) {
    for entry in row {
        let weight = &mut weights[entry.column as usize];
        (load(simd, weight) + step * entry.value).store_array(&mut weight.0);
    }
}

/// `weights[column] += step × value × scales[column]`.
#[inline(always)]
pub fn add_scaled<S: Simd>(
    simd: S,
    row: &[Entry],
    weights: &mut [Lanes],
    scales: &[Lanes],
    step: f32x16<S>,
) {
    for entry in row {
        let (weight, scale) = (&mut weights[entry.column as usize], &scales[entry.column as usize]);
        (load(simd, weight) + step * entry.value * load(simd, scale)).store_array(&mut weight.0);
    }
}
