//! The inner loops. Each multiplies and adds in separate steps, in an order that depends only on
//! the row, so that every instruction set rounds alike.

use fearless_simd::{f32x16, prelude::*};

use crate::lanes::Lanes;
use crate::simd::prefetch;
use crate::sparse::Entry;

/// Of a next row that is the longer, only so many more chunks are fetched: the CPU can wait for
/// only a few cache lines at once.
const EXTRA_FETCHED_CHUNKS: usize = 32;

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::load_array_ref(simd, &lanes.0)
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
    let (chunks, rest) = row.as_chunks::<4>();
    let mut coming = next.as_chunks::<4>().0.iter();
    let fetch = |chunk: &[Entry; 4]| {
        for entry in chunk {
            prefetch(weights.as_ptr().wrapping_add(entry.column as usize));
        }
    };
    for chunk in chunks {
        if let Some(coming) = coming.next() {
            fetch(coming);
        }
        for k in 0..4 {
            sums[k] += load(simd, &weights[chunk[k].column as usize]) * map(chunk[k].value);
        }
    }
    coming.take(EXTRA_FETCHED_CHUNKS).for_each(fetch);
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
        let weight = &mut weights[entry.column as usize];
        let scale = &scales[entry.column as usize];
        (load(simd, weight) + step * entry.value * load(simd, scale)).store_array(&mut weight.0);
    }
}
