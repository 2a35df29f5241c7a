//! The class of a word in its context: an averaged perceptron (Collins, 2002) over hashed features.
//! All arithmetic is on integers, so results are the same on every machine.

use bincode::{Decode, Encode};
use lexcat_svm::Random;
use xxhash_rust::xxh3::xxh3_64;

use super::lexicon::{Entry, Lexicon};
use crate::Pos;

const TABLE_BITS: u32 = 18;
/// A row of weights fills one SIMD register. The rarest of the 17 classes is left to the lexicon.
const CLASSES: usize = 16;
const FEATURES: usize = 32;
const EPOCHS: u64 = 8;
/// Blanks before and after a text, so that every word has neighbours.
const MARGIN: usize = 2;

/// Hashes of what can be seen of one form.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    form: u32,
    lower: u32,
    endings: [u32; 4],
    beginning: u32,
    shape: u32,
    /// Which classes the teacher gave this form, and its spelling in the other case.
    classes: u32,
    other_classes: u32,
    /// The class, if the teacher hardly ever gave another.
    settled: Option<Pos>,
}

fn hash(bytes: &[u8]) -> u32 {
    xxh3_64(bytes) as u32
}

fn classes_of(entry: Option<&Entry>) -> u32 {
    let readings = entry.map_or(&[][..], |entry| &entry.readings);
    let total: u32 = readings.iter().map(|reading| reading.count).sum();
    let usual = readings.iter().take(3).filter(|reading| reading.count * 12 >= total);
    usual.fold(u32::from(total > 2), |classes, reading| classes << 5 | (reading.pos as u32 + 1))
}

impl Traits {
    pub fn of(form: &str, entry: Option<&Entry>, lexicon: &Lexicon) -> Self {
        let lower = form.to_lowercase();
        let mut shape = Vec::with_capacity(8);
        for character in form.chars() {
            let kind = match character {
                _ if character.is_uppercase() => b'A',
                _ if character.is_alphabetic() => b'a',
                _ if character.is_numeric() => b'0',
                _ => character as u8,
            };
            if shape.len() < 8 && !shape.ends_with(&[kind, kind]) {
                shape.push(kind);
            }
        }
        let readings = entry.map_or(&[][..], |entry| &entry.readings);
        let total: u32 = readings.iter().map(|reading| reading.count).sum();
        let bytes = lower.as_bytes();
        Self {
            form: hash(form.as_bytes()),
            lower: hash(bytes),
            endings: [1, 2, 3, 5].map(|length| hash(&bytes[bytes.len().saturating_sub(length)..])),
            beginning: hash(&bytes[..bytes.len().min(3)]),
            shape: hash(&shape),
            classes: classes_of(entry),
            other_classes: if lower == form { 0 } else { classes_of(lexicon.get(&lower)) },
            settled: readings
                .first()
                .filter(|first| total >= 12 && (total - first.count) * 100 <= total)
                .map(|first| first.pos),
        }
    }

    /// The traits of a text's words, between margins.
    pub fn of_all<'a>(
        words: impl Iterator<Item = (&'a str, Option<&'a Entry>)>,
        lexicon: &Lexicon,
    ) -> Vec<Self> {
        let traits = words.map(|(form, entry)| {
            entry.map_or_else(|| Self::of(form, None, lexicon), |entry| lexicon.traits(entry))
        });
        let margin = [Self::default(); MARGIN];
        margin.into_iter().chain(traits).chain(margin).collect()
    }
}

/// The rows for the middle word of five, after words of the classes `before`.
#[inline(always)]
fn features(words: &[Traits; 5], before: [Pos; 2]) -> [u32; FEATURES] {
    let [far_left, left, word, right, far_right] = words;
    let (last, both) = (before[1] as u32, (before[0] as u32) << 8 | before[1] as u32);
    let triples = [
        [0, 0, 0],
        [word.form, 0, 0],
        [word.lower, 0, 0],
        [word.endings[0], word.shape, 0],
        [word.endings[1], 0, 0],
        [word.endings[2], 0, 0],
        [word.endings[3], 0, 0],
        [word.beginning, 0, 0],
        [word.shape, last, 0],
        [word.classes, word.shape, word.other_classes],
        [word.classes, last, 0],
        [word.classes, both, 0],
        [word.classes, right.classes, 0],
        [word.classes, last, right.classes],
        [word.classes, left.lower, 0],
        [word.classes, right.lower, 0],
        [word.endings[1], last, 0],
        [word.lower, last, 0],
        [word.lower, right.classes, 0],
        [word.lower, left.lower, 0],
        [word.lower, right.lower, 0],
        [left.lower, 0, 0],
        [right.lower, 0, 0],
        [far_left.lower, last, 0],
        [far_right.lower, 0, 0],
        [right.classes, far_right.classes, 0],
        [right.endings[2], 0, 0],
        [left.endings[2], 0, 0],
        [left.shape, word.shape, right.shape],
        [word.shape, right.shape, far_right.shape],
        [far_left.shape, left.shape, word.shape],
        [left.lower, word.lower, right.lower],
    ];
    std::array::from_fn(|template| {
        let [a, b, c] = triples[template];
        let mixed = (a ^ (template as u32).wrapping_mul(0x9E37_79B9))
            .wrapping_add(b.wrapping_mul(0x85EB_CA6B).rotate_left(15))
            .wrapping_add(c.wrapping_mul(0xC2B2_AE35).rotate_left(7));
        mixed.wrapping_mul(0x2C1B_3C6D) >> (32 - TABLE_BITS)
    })
}

#[inline]
fn best(scores: [i32; CLASSES], classes: usize) -> usize {
    // With the class in the low bits, the best is a plain maximum, which needs no branch.
    let keys: [i32; CLASSES] = std::array::from_fn(|class| {
        if class < classes { scores[class] << 4 | (15 - class as i32) } else { i32::MIN }
    });
    15 - (keys.into_iter().max().unwrap_or(0) & 15) as usize
}

#[derive(Encode, Decode)]
pub struct Perceptron {
    classes: Vec<Pos>,
    /// A row of [`CLASSES`] signed bytes for each hash.
    weights: Vec<u8>,
}

/// Goes through a text from left to right. `choose` gets the words that are not settled.
#[inline]
fn walk(
    traits: &[Traits],
    mut choose: impl FnMut(usize, [u32; FEATURES]) -> Pos,
) -> impl Iterator<Item = Pos> {
    let mut before = [Pos::Punct; 2];
    traits.array_windows().enumerate().map(move |(at, words)| {
        let pos = words[MARGIN].settled.unwrap_or_else(|| choose(at, features(words, before)));
        before = [before[1], pos];
        pos
    })
}

impl Perceptron {
    pub fn classes(&self, traits: &[Traits]) -> impl Iterator<Item = Pos> {
        let rows = self.weights.as_chunks::<CLASSES>().0;
        walk(traits, move |_, features| {
            let mut scores = [0i16; CLASSES];
            for feature in features {
                scores
                    .iter_mut()
                    .zip(rows[feature as usize])
                    .for_each(|(score, weight)| *score += i16::from(weight as i8));
            }
            self.classes[best(scores.map(i32::from), self.classes.len())]
        })
    }

    /// Learns from each text's traits and the teacher's classes.
    pub fn teach(texts: &[(Vec<Traits>, Vec<Pos>)]) -> Self {
        let mut counts = [0usize; Pos::ALL.len()];
        texts.iter().flat_map(|(_, truth)| truth).for_each(|&pos| counts[pos as usize] += 1);
        let mut classes = Pos::ALL.to_vec();
        classes.sort_by_key(|&pos| std::cmp::Reverse(counts[pos as usize]));
        classes.truncate(CLASSES);
        classes.retain(|&pos| counts[pos as usize] > 0);

        let mut weights = vec![[0i32; CLASSES]; 1 << TABLE_BITS];
        // Each change times the step at which it came, from which the average follows.
        let mut timed = vec![[0i64; CLASSES]; 1 << TABLE_BITS];
        let mut step = 1i64;
        for epoch in 0..EPOCHS {
            for text in Random::new(0, epoch).order(texts.len()) {
                let (traits, truth) = &texts[text as usize];
                let learn = |at: usize, features: [u32; FEATURES]| {
                    let mut scores = [0; CLASSES];
                    for feature in features {
                        scores
                            .iter_mut()
                            .zip(weights[feature as usize])
                            .for_each(|(score, weight)| *score += weight);
                    }
                    let guess = classes[best(scores, classes.len())];
                    let Some(right) = classes.iter().position(|&pos| pos == truth[at]) else {
                        return guess;
                    };
                    // The right class must win by a margin, which generalises better than a bare win.
                    scores[right] -= FEATURES as i32;
                    let rival = best(scores, classes.len());
                    for (class, change) in
                        [(right, 1), (rival, -1)].into_iter().filter(|_| rival != right)
                    {
                        for feature in features {
                            weights[feature as usize][class] += change;
                            timed[feature as usize][class] += i64::from(change) * step;
                        }
                    }
                    step += 1;
                    guess
                };
                walk(traits, learn).for_each(drop);
            }
        }
        // Averages are stored in thirds; the few beyond a byte's range saturate.
        let average = |(&weight, &timed): (&i32, &i64)| {
            let thirds = (6 * (i64::from(weight) * step - timed) + step).div_euclid(2 * step);
            thirds.clamp(-127, 127) as u8
        };
        Self {
            classes,
            weights: weights.as_flattened().iter().zip(timed.as_flattened()).map(average).collect(),
        }
    }
}
