//! The teacher's output, as texts to learn from.

use std::path::{Path, PathBuf};

use lexcat_artifact::Artifact;
use lexcat_corpus::{files_in, language};

use crate::annotations::Annotations;
use crate::error::Result;
use crate::formats::reader::read_tagged;
use crate::settings::AnnotateSettings;
use crate::tagged::Tagged;

/// One text in this many is held out.
pub(super) const HELD_OUT_EVERY: usize = 10;
/// Input with too few documents to hold some out is cut into passages of about this many words.
const PASSAGE_WORDS: usize = 200;
/// The language is told from a few words of a few texts, spread over the input.
const TEXTS_FOR_LANGUAGE: usize = 30;
const WORDS_FOR_LANGUAGE: usize = 60;

pub(super) fn read_teacher(inputs: &[PathBuf], settings: &AnnotateSettings) -> Result<Vec<Tagged>> {
    let mut texts = Vec::new();
    for path in inputs.iter().flat_map(|input| files_in(input)) {
        texts.extend(read_file(&path?, settings)?);
    }
    texts.retain(|text| !text.is_empty());
    let has_enough = texts.len() >= 2 * HELD_OUT_EVERY;
    Ok(if has_enough { texts } else { passages_of(&texts) })
}

fn read_file(path: &Path, settings: &AnnotateSettings) -> Result<Vec<Tagged>> {
    if !Artifact::is_one(path) {
        let documents = read_tagged(path, &settings.tag_map)?;
        return documents.map(|document| Ok(document?.tagged)).collect();
    }
    let annotations = Annotations::open(path)?;
    let mut texts = Vec::new();
    for block in 0..annotations.blocks() {
        texts.extend(annotations.block(block)?);
    }
    Ok(texts)
}

/// Cuts between sentences.
fn passages_of(texts: &[Tagged]) -> Vec<Tagged> {
    let words: usize = texts.iter().map(Tagged::len).sum();
    let least_words = PASSAGE_WORDS.min(words / HELD_OUT_EVERY);
    let mut passages = Vec::new();
    let mut passage = Tagged::default();
    for word in texts.iter().flat_map(Tagged::words) {
        if word.starts_sentence && !passage.is_empty() && passage.len() >= least_words {
            passages.push(std::mem::take(&mut passage));
        }
        passage.push(&word);
    }
    if !passage.is_empty() {
        passages.push(passage);
    }
    passages
}

pub(super) fn detect_language(texts: &[Tagged]) -> Option<&'static str> {
    let mut sample = Vec::new();
    for text in texts.iter().step_by(texts.len().div_ceil(TEXTS_FOR_LANGUAGE)) {
        // A document opens with names and numbers, which tell little.
        let running_text = text.words().skip(text.len() / 3);
        sample.extend(running_text.take(WORDS_FOR_LANGUAGE).map(|word| word.form));
    }
    language::detect(&sample.join(" "))
}
