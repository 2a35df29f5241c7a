//! The class of a word in its context: an averaged perceptron (Collins, 2002) over hashed features.
//! All arithmetic is on integers, so results are the same on every machine.

use std::cmp::Reverse;

use fearless_simd::dispatch;
use lexcat_svm::{Random, simd};

use super::templates::{FEATURES, Features, TABLE_BITS, features};
use super::traits::{MARGIN, Traits};
use crate::pos::Pos;

/// A row of weights fills one SIMD register. The rarest of the 17 classes is left to the lexicon.
const CLASSES: usize = 16;
const CLASS_BITS: u32 = CLASSES.ilog2();
const ROWS: usize = 1 << TABLE_BITS;
/// The weights do not fit a core's cache, so those of a word are fetched this many words ahead.
const WORDS_AHEAD: usize = 4;
const EPOCHS: u64 = 8;
/// The right class must win by one for each feature, which generalises better than a bare win.
const WINNING_MARGIN: i32 = FEATURES as i32;
/// Averages are kept in thirds; the few beyond a byte's range saturate.
const WEIGHT_SCALE: i64 = 3;
const LARGEST_WEIGHT: i64 = i8::MAX as i64;

/// The classes that stand before a text.
const START: [Pos; 2] = [Pos::Punct; 2];

pub(crate) struct Perceptron {
    /// The class of each column, commonest first.
    pub classes: Vec<Pos>,
    /// A row of [`CLASSES`] signed bytes for each hash.
    pub weights: Vec<u8>,
}

/// A text to learn from: its traits between margins, and the teacher's classes.
pub(super) struct Lesson {
    pub traits: Vec<Traits>,
    pub classes: Vec<Pos>,
}

impl Perceptron {
    /// The class of each word of a text.
    pub(super) fn classify(&self, traits: &[Traits]) -> Vec<Pos> {
        dispatch!(simd::level(), _simd => self.classify_in_line(traits))
    }

    /// Inlined, so that it is compiled for each instruction set.
    #[inline(always)]
    fn classify_in_line(&self, traits: &[Traits]) -> Vec<Pos> {
        let (rows, _) = self.weights.as_chunks::<CLASSES>();
        let mut classes = Vec::with_capacity(traits.len());
        let mut before = START;
        for (at, words) in traits.array_windows().enumerate() {
            if let Some(later) = traits.get(at + WORDS_AHEAD..).and_then(<[_]>::first_chunk) {
                fetch_rows(later, rows);
            }
            let pos = match words[MARGIN].settled {
                Some(settled) => settled,
                None => self.best_class(features(words, before), rows),
            };
            before = [before[1], pos];
            classes.push(pos);
        }
        classes
    }

    #[inline(always)]
    fn best_class(&self, features: Features, rows: &[[u8; CLASSES]]) -> Pos {
        let mut scores = [0i16; CLASSES];
        for feature in features {
            for (score, weight) in scores.iter_mut().zip(rows[feature as usize]) {
                *score += i16::from(weight as i8);
            }
        }
        self.classes[best_column(scores.map(i32::from), self.classes.len())]
    }

    pub(super) fn teach(lessons: &[Lesson]) -> Self {
        let mut learner = Learner::new(commonest_classes(lessons));
        for epoch in 0..EPOCHS {
            for number in Random::new(0, epoch).order(lessons.len()) {
                let Lesson { traits, classes } = &lessons[number as usize];
                let mut before = START;
                for (words, &truth) in traits.array_windows().zip(classes) {
                    let guess = || learner.guess_and_learn(features(words, before), truth);
                    before = [before[1], words[MARGIN].settled.unwrap_or_else(guess)];
                }
            }
        }
        learner.into_average()
    }
}

/// The classes before the word are not all known yet, and a wrong guess only wastes a few fetches.
#[inline(always)]
fn fetch_rows(words: &[Traits; 2 * MARGIN + 1], rows: &[[u8; CLASSES]]) {
    if words[MARGIN].settled.is_none() {
        let before = [0, 1].map(|at| words[at].settled.unwrap_or(Pos::Noun));
        for feature in features(words, before) {
            simd::prefetch(rows.as_ptr().wrapping_add(feature as usize));
        }
    }
}

/// The best of the first `columns`; of equals, the first.
#[inline(always)]
fn best_column(scores: [i32; CLASSES], columns: usize) -> usize {
    const LAST: i32 = CLASSES as i32 - 1;
    // With the column in the low bits, the best is a plain maximum, which needs no branch.
    let key = |column: usize| scores[column] << CLASS_BITS | (LAST - column as i32);
    let keys: [i32; CLASSES] =
        std::array::from_fn(|column| if column < columns { key(column) } else { i32::MIN });
    let best = keys.into_iter().max().unwrap_or(0);
    (LAST - (best & LAST)) as usize
}

fn commonest_classes(lessons: &[Lesson]) -> Vec<Pos> {
    let mut counts = [0usize; Pos::ALL.len()];
    for &pos in lessons.iter().flat_map(|lesson| &lesson.classes) {
        counts[pos as usize] += 1;
    }
    let mut classes = Pos::ALL.to_vec();
    classes.retain(|&pos| counts[pos as usize] > 0);
    classes.sort_by_key(|&pos| Reverse(counts[pos as usize]));
    classes.truncate(CLASSES);
    classes
}

struct Learner {
    classes: Vec<Pos>,
    weights: Vec<[i32; CLASSES]>,
    /// The sum of each change times the step at which it came, from which the average follows.
    timed_changes: Vec<[i64; CLASSES]>,
    step: i64,
}

impl Learner {
    fn new(classes: Vec<Pos>) -> Self {
        Self {
            classes,
            weights: vec![[0; CLASSES]; ROWS],
            timed_changes: vec![[0; CLASSES]; ROWS],
            step: 1,
        }
    }

    #[inline]
    fn guess_and_learn(&mut self, features: Features, truth: Pos) -> Pos {
        let mut scores = [0; CLASSES];
        for feature in features {
            for (score, weight) in scores.iter_mut().zip(self.weights[feature as usize]) {
                *score += weight;
            }
        }
        let guess = self.classes[best_column(scores, self.classes.len())];
        let Some(right) = self.classes.iter().position(|&pos| pos == truth) else { return guess };
        scores[right] -= WINNING_MARGIN;
        let rival = best_column(scores, self.classes.len());
        if rival != right {
            self.change(&features, right, 1);
            self.change(&features, rival, -1);
        }
        self.step += 1;
        guess
    }

    fn change(&mut self, features: &Features, column: usize, change: i32) {
        for &feature in features {
            self.weights[feature as usize][column] += change;
            self.timed_changes[feature as usize][column] += i64::from(change) * self.step;
        }
    }

    fn into_average(self) -> Perceptron {
        let steps = self.step;
        let average = |(&weight, &timed_changes): (&i32, &i64)| {
            let sum_over_steps = i64::from(weight) * steps - timed_changes;
            let rounded = (2 * WEIGHT_SCALE * sum_over_steps + steps).div_euclid(2 * steps);
            rounded.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) as u8
        };
        let pairs = self.weights.as_flattened().iter().zip(self.timed_changes.as_flattened());
        Perceptron { classes: self.classes, weights: pairs.map(average).collect() }
    }
}
