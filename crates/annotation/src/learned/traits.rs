//! What the perceptron can see of a single word.

use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64;

use super::lexicon::{KnownForm, Lexicon};
use crate::pos::Pos;

/// Blanks before and after a text, so that every word has neighbours.
pub(super) const MARGIN: usize = 2;
const BEGINNING_BYTES: usize = 3;
const LONGEST_SHAPE: usize = 8;
/// A form's usual classes are its commonest few, if each has one in this many of its occurrences.
const MOST_USUAL_CLASSES: usize = 3;
const USUAL_ONE_IN: u32 = 12;
/// Holds any class's number, counted from 1.
const CLASS_BITS: u32 = 5;
/// A form that was seen no more often than this may well have other classes too.
const RARE_COUNT: u32 = 2;
/// The lexicon alone settles a form that was seen this often, with at most one exception in so many.
const SETTLED_COUNT: u32 = 12;
const SETTLED_EXCEPTION_ONE_IN: u32 = 100;

/// Hashes of what can be seen of one form.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub form: u32,
    pub lower: u32,
    /// Its last bytes in lower case, and its first.
    pub last_1: u32,
    pub last_2: u32,
    pub last_3: u32,
    pub last_5: u32,
    pub beginning: u32,
    pub shape: u32,
    /// Which classes the teacher gave this form, and its spelling in lower case.
    pub classes: u32,
    pub lower_classes: u32,
    /// The class, if the teacher hardly ever gave another.
    pub settled: Option<Pos>,
}

impl Traits {
    fn of(form: &str, known: Option<&KnownForm>, lexicon: &Lexicon) -> Self {
        let lower = form.to_lowercase();
        let bytes = lower.as_bytes();
        let last = |length: usize| hash(&bytes[bytes.len().saturating_sub(length)..]);
        let known_in_lower_case = if lower == form { None } else { lexicon.get(&lower) };
        Self {
            form: hash(form.as_bytes()),
            lower: hash(bytes),
            last_1: last(1),
            last_2: last(2),
            last_3: last(3),
            last_5: last(5),
            beginning: hash(&bytes[..bytes.len().min(BEGINNING_BYTES)]),
            shape: hash(&shape_of(form)),
            classes: known.map_or(0, usual_classes),
            lower_classes: known_in_lower_case.map_or(0, usual_classes),
            settled: known.and_then(settled_class),
        }
    }
}

fn hash(bytes: &[u8]) -> u32 {
    xxh3_64(bytes) as u32
}

/// The kinds of a form's characters, at most two of a run: `Aaa-00` for "Wet-2004".
fn shape_of(form: &str) -> Vec<u8> {
    let mut shape = Vec::with_capacity(LONGEST_SHAPE);
    for character in form.chars() {
        let kind = match character {
            _ if character.is_uppercase() => b'A',
            _ if character.is_alphabetic() => b'a',
            _ if character.is_numeric() => b'0',
            _ => character as u8,
        };
        if shape.len() < LONGEST_SHAPE && !shape.ends_with(&[kind, kind]) {
            shape.push(kind);
        }
    }
    shape
}

/// Packs whether the form is common, and then its usual classes.
fn usual_classes(known: &KnownForm) -> u32 {
    let total = known.count();
    let mut packed = u32::from(total > RARE_COUNT);
    for reading in known.readings.iter().take(MOST_USUAL_CLASSES) {
        if reading.count * USUAL_ONE_IN >= total {
            packed = packed << CLASS_BITS | (reading.pos as u32 + 1);
        }
    }
    packed
}

fn settled_class(known: &KnownForm) -> Option<Pos> {
    let commonest = known.readings.first()?;
    let total = known.count();
    let exceptions = total - commonest.count;
    let is_settled = total >= SETTLED_COUNT && exceptions * SETTLED_EXCEPTION_ONE_IN <= total;
    is_settled.then_some(commonest.pos)
}

/// The traits of one lexicon's forms, each worked out when it is first needed.
pub(super) struct KnownTraits(Vec<OnceLock<Traits>>);

impl KnownTraits {
    pub fn new(lexicon: &Lexicon) -> Self {
        Self(lexicon.forms().iter().map(|_| OnceLock::new()).collect())
    }

    /// The traits of a text's forms, between margins.
    pub fn of_text<'a>(
        &self,
        forms: impl Iterator<Item = (&'a str, Option<&'a KnownForm>)>,
        lexicon: &Lexicon,
    ) -> Vec<Traits> {
        let traits = forms.map(|(form, known)| match known {
            Some(known) => self.of_known(known, lexicon),
            None => Traits::of(form, None, lexicon),
        });
        let margin = [Traits::default(); MARGIN];
        margin.into_iter().chain(traits).chain(margin).collect()
    }

    #[inline]
    fn of_known(&self, known: &KnownForm, lexicon: &Lexicon) -> Traits {
        let traits = &self.0[lexicon.number_of(known)];
        *traits.get_or_init(|| Traits::of(&known.form, Some(known), lexicon))
    }
}
