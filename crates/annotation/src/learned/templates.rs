//! The features of a word in its context, each hashed to a row of the perceptron's weights.
//! Stored taggers rely on the templates, their order and the hash.

use super::traits::Traits;
use crate::pos::Pos;

/// A table has two to the power of this many rows.
pub(super) const TABLE_BITS: u32 = 18;
pub(super) const FEATURES: usize = 32;

/// The row of each of a word's features.
pub(super) type Features = [u32; FEATURES];

/// The features of the middle word of five, after two words of the classes `before`.
#[inline(always)]
pub(super) fn features(words: &[Traits; 5], before: [Pos; 2]) -> Features {
    let [far_left, left, word, right, far_right] = words;
    let [far_left_class, left_class] = before.map(|pos| pos as u32);
    let both_classes = far_left_class << 8 | left_class;
    // A template joins up to three traits. The first has none, and is the bias.
    let templates = [
        [0, 0, 0],
        [word.form, 0, 0],
        [word.lower, 0, 0],
        [word.last_1, word.shape, 0],
        [word.last_2, 0, 0],
        [word.last_3, 0, 0],
        [word.last_5, 0, 0],
        [word.beginning, 0, 0],
        [word.shape, left_class, 0],
        [word.classes, word.shape, word.lower_classes],
        [word.classes, left_class, 0],
        [word.classes, both_classes, 0],
        [word.classes, right.classes, 0],
        [word.classes, left_class, right.classes],
        [word.classes, left.lower, 0],
        [word.classes, right.lower, 0],
        [word.last_2, left_class, 0],
        [word.lower, left_class, 0],
        [word.lower, right.classes, 0],
        [word.lower, left.lower, 0],
        [word.lower, right.lower, 0],
        [left.lower, 0, 0],
        [right.lower, 0, 0],
        [far_left.lower, left_class, 0],
        [far_right.lower, 0, 0],
        [right.classes, far_right.classes, 0],
        [right.last_3, 0, 0],
        [left.last_3, 0, 0],
        [left.shape, word.shape, right.shape],
        [word.shape, right.shape, far_right.shape],
        [far_left.shape, left.shape, word.shape],
        [left.lower, word.lower, right.lower],
    ];
    let mut rows = [0; FEATURES];
    for (template, row) in rows.iter_mut().enumerate() {
        *row = row_of(template as u32, templates[template]);
    }
    rows
}

/// A multiplicative hash, which vectorises. Its factors are arbitrary odd numbers.
#[inline(always)]
fn row_of(template: u32, [a, b, c]: [u32; 3]) -> u32 {
    let mixed = (a ^ template.wrapping_mul(0x9E37_79B9))
        .wrapping_add(b.wrapping_mul(0x85EB_CA6B).rotate_left(15))
        .wrapping_add(c.wrapping_mul(0xC2B2_AE35).rotate_left(7));
    mixed.wrapping_mul(0x2C1B_3C6D) >> (u32::BITS - TABLE_BITS)
}
