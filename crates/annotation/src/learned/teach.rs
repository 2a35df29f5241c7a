//! Teaching the three parts of a tagger from tagged texts.

use rayon::prelude::*;

use super::counting::lexicon_of;
use super::lemmas::Endings;
use super::perceptron::{Lesson, Perceptron};
use super::tagger::Tagger;
use super::traits::KnownTraits;
use crate::tagged::Tagged;

/// With this many, a fold's lexicon is nearly as large as the tagger's own.
const FOLDS: usize = 8;

pub(super) fn teach(texts: &[&Tagged], language: Option<String>) -> Tagger {
    let folds = (0..FOLDS).into_par_iter();
    let lessons: Vec<Lesson> = folds.flat_map_iter(|fold| lessons_of(fold, texts)).collect();
    let perceptron = Perceptron::teach(&lessons);
    drop(lessons);
    let lexicon = lexicon_of(texts);
    let endings = Endings::of(&lexicon);
    Tagger::new(language, lexicon, endings, perceptron)
}

/// Each text is seen through a lexicon of other texts, as new texts will be. Otherwise the
/// perceptron would never meet an unknown word, and would trust rare forms too much.
fn lessons_of(fold: usize, texts: &[&Tagged]) -> Vec<Lesson> {
    let (inside, outside) = split_off_every(FOLDS, fold, texts);
    let lexicon = lexicon_of(&outside);
    let traits = KnownTraits::new(&lexicon);
    let lesson = |text: &Tagged| {
        let forms = text.words().map(|word| (word.form, lexicon.get(word.form)));
        Lesson {
            traits: traits.of_text(forms, &lexicon),
            classes: text.words().map(|word| word.pos).collect(),
        }
    };
    inside.into_iter().map(lesson).collect()
}

/// One text in every `step` from the `first` on, and the rest.
pub(super) fn split_off_every<'a>(
    step: usize,
    first: usize,
    texts: &[&'a Tagged],
) -> (Vec<&'a Tagged>, Vec<&'a Tagged>) {
    let mut chosen = Vec::new();
    let mut rest = Vec::new();
    for (at, &text) in texts.iter().enumerate() {
        if at % step == first {
            chosen.push(text);
        } else {
            rest.push(text);
        }
    }
    (chosen, rest)
}
