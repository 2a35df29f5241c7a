//! From a solution's dense weights to the few that are worth keeping.

use fearless_simd::{dispatch, prelude::*};

use crate::lanes::{LANES, LaneSet, Lanes, has_lane};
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
            let is_large = weight.simd_gt(least) | weight.simd_lt(least * -factor);
            *kept = is_large.to_bitmask() as LaneSet;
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
