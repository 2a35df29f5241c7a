//! How well a learned tagger agrees with its teacher.

use serde::{Deserialize, Serialize};

use super::tagger::Tagger;
use crate::tagged::Tagged;

/// A learned tagger's summary.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Agreement {
    pub language: Option<String>,
    pub taught_words: usize,
    pub held_out_words: usize,
    /// The share of held-out words with the teacher's universal part of speech.
    pub tags: f64,
    /// The share with the teacher's lemma.
    pub lemmas: f64,
}

impl Agreement {
    /// Fills in what the held-out texts tell.
    pub(super) fn of(tagger: &Tagger, held_out: &[&Tagged]) -> Self {
        let mut words = 0;
        let mut same_tags = 0;
        let mut same_lemmas = 0;
        for text in held_out {
            for (guess, truth) in tagger.retag(text).words().zip(text.words()) {
                words += 1;
                same_tags += usize::from(guess.pos == truth.pos);
                same_lemmas += usize::from(guess.lemma == truth.lemma);
            }
        }
        Self {
            held_out_words: words,
            tags: same_tags as f64 / words as f64,
            lemmas: same_lemmas as f64 / words as f64,
            ..Self::default()
        }
    }
}
