//! Using a solution's dense weights, and finding the few that are worth keeping.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};

use crate::lanes::{LANES, LaneSet, Lanes, has_lane};
use crate::sparse::Entry;
use crate::{kernel, simd};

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
    let mut kept: Vec<LaneSet> = vec![0; weights.len()];
    let mut sizes = [0; LANES];
    dispatch!(simd::level(), simd => {
        let least = kernel::load(simd, least);
        for ((kept, weight), factor) in kept.iter_mut().zip(weights).zip(negative_factors) {
            let weight = kernel::load(simd, weight);
            *kept = is_large(weight, least, *factor).to_bitmask() as LaneSet;
            sizes = std::array::from_fn(|lane| sizes[lane] + u32::from(has_lane(*kept, lane)));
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

/// Sets those weights to zero that [`sparse_lanes`] would leave out.
pub fn drop_small_weights(weights: &mut [Lanes], least: &Lanes, negative_factors: &[f32]) {
    dispatch!(simd::level(), simd => {
        let least = kernel::load(simd, least);
        let zero = f32x16::splat(simd, 0.0);
        for (lanes, factor) in weights.iter_mut().zip(negative_factors) {
            let weight = kernel::load(simd, lanes);
            is_large(weight, least, *factor).select(weight, zero).store_array(&mut lanes.0);
        }
    });
}

#[inline(always)]
fn is_large<S: Simd>(weight: f32x16<S>, least: f32x16<S>, negative_factor: f32) -> mask32x16<S> {
    weight.simd_gt(least) | weight.simd_lt(least * -negative_factor)
}

/// For each row and lane, `Σ weight × value`.
pub fn scores(weights: &[Lanes], rows: &[&[Entry]]) -> Vec<Lanes> {
    let mut scores = vec![Lanes::default(); rows.len()];
    dispatch!(simd::level(), simd => {
        for (at, (row, score)) in rows.iter().zip(&mut scores).enumerate() {
            let next = rows.get(at + 1).copied().unwrap_or_default();
            kernel::dot(simd, row, next, weights, |value| value).store_array(&mut score.0);
        }
    });
    scores
}
