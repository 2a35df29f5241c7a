//! Dropping the weights that are too small to matter.

use lexcat_features::Space;

/// Below this a weight is what rounding left of an update that was undone.
const RESIDUE: f64 = 1e-7;
/// A label whose largest weight is below this has small weights throughout, and its limit shrinks.
const USUAL_LARGEST_WEIGHT: f32 = 0.5;
/// Negative weights on a term in this many documents have the same limit as positive ones.
const USUAL_FREQUENCY: f32 = 200.0;
const LEAST_NEGATIVE_FACTOR: f32 = 0.5;
/// About half of all weights are smaller.
const HALVING_SIZE: f64 = 0.006;
/// Of an `f32`'s 23 bits of fraction. Where small weights go altogether, the rest need only three.
const ROUNDED_BITS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pruning {
    size: f32,
}

impl Pruning {
    pub fn new(size: f64) -> Self {
        Self { size: size.max(RESIDUE) as f32 }
    }

    /// The size up to which a label's weights are dropped.
    pub fn limit(self, largest_weight: f32) -> f32 {
        self.size * (largest_weight / USUAL_LARGEST_WEIGHT).min(1.0)
    }

    /// About what share of a label's weights it keeps.
    pub fn kept_share(self) -> f64 {
        1.0 / (1.0 + f64::from(self.size) / HALVING_SIZE)
    }

    /// Rounds the weights that are left, so that they compress well.
    pub fn round(self, weights: &mut [(u32, f32)]) {
        if self.size <= RESIDUE as f32 {
            return;
        }
        for (_, weight) in weights {
            let with_half = weight.to_bits() + (1 << (ROUNDED_BITS - 1));
            *weight = f32::from_bits(with_half >> ROUNDED_BITS << ROUNDED_BITS);
        }
    }
}

/// By column, how much larger a negative weight must be to be kept. Most weights are negative ones
/// on rare terms, which seldom meet their label again.
pub fn negative_factors(space: &Space) -> Vec<f32> {
    let factor = |&frequency: &u32| {
        let rarity = USUAL_FREQUENCY / frequency as f32;
        rarity.sqrt().sqrt().max(LEAST_NEGATIVE_FACTOR)
    };
    space.frequencies.iter().map(factor).collect()
}
