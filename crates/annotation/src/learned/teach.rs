//! Learning a tagger from a teacher's output, and measuring how well it agrees.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lexcat_artifact::{Artifact, Block, Digest, Kind, Provenance, Writer};
use lexcat_corpus::{files_in, language};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::{Perceptron, Traits};
use super::lemmas::Endings;
use super::lexicon::Lexicon;
use super::{Tagger, Token};
use crate::{AnnotateSettings, Annotations, Tagged, read_tagged};

/// One document in this many is held out.
const HELD_OUT: usize = 10;
const FOLDS: usize = 8;
/// Input with too few documents to hold some out is cut into passages of about this many words.
const PASSAGE_WORDS: usize = 200;

/// A learned tagger's summary.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Agreement {
    pub language: Option<String>,
    pub taught_words: usize,
    pub held_out_words: usize,
    /// The share of held-out words with the teacher's universal part of speech.
    pub tags: f64,
    pub lemmas: f64,
}

/// Learns from tagged files or annotations. The agreement is that of a twin taught without the
/// held-out documents, on the teacher's own words.
pub fn learn(inputs: &[PathBuf], settings: &AnnotateSettings, output: &Path) -> Result<Agreement> {
    let texts = load(inputs, settings)?;
    ensure!(
        texts.len() > 1,
        "{} has too few tagged words to learn from; tag about a million",
        inputs[0].display()
    );
    let sample = texts
        .iter()
        .step_by(texts.len().div_ceil(30))
        .flat_map(|text| text.words().skip(text.len() / 3).take(60));
    let detected = language::detect(&sample.map(|word| word.form).collect::<Vec<_>>().join(" "));
    let language = settings.language_for(detected)?.map(str::to_owned);

    let held_out: Vec<&Tagged> = texts.iter().step_by(HELD_OUT).collect();
    let taught = texts
        .iter()
        .enumerate()
        .filter(|(at, _)| at % HELD_OUT != 0)
        .map(|(_, text)| text)
        .collect();
    let (tagger, twin) =
        rayon::join(|| teach(texts.iter().collect(), language.clone()), || teach(taught, None));
    let (mut tags, mut lemmas, mut words) = (0, 0, 0);
    for truth in held_out {
        let tokens =
            truth.words().map(|word| Token { entry: twin.lexicon.get(word.form), word }).collect();
        for (guess, truth) in twin.tag_tokens(tokens).words().zip(truth.words()) {
            tags += usize::from(guess.pos == truth.pos);
            lemmas += usize::from(guess.lemma == truth.lemma);
            words += 1;
        }
    }
    let agreement = Agreement {
        language,
        taught_words: texts.iter().map(Tagged::len).sum(),
        held_out_words: words,
        tags: tags as f64 / words as f64,
        lemmas: lemmas as f64 / words as f64,
    };
    let mut writer = Writer::create(output, Kind::Tagger)?;
    writer.push(Tagger::SECTION, &tagger.to_block()?)?;
    let teacher = Digest::of(Block::encode(&texts).bytes());
    writer.finish(
        &Provenance::default().with_settings("annotate", settings).with_input("teacher", teacher),
        &agreement,
    )?;
    Ok(agreement)
}

fn load(inputs: &[PathBuf], settings: &AnnotateSettings) -> Result<Vec<Tagged>> {
    let mut texts = Vec::new();
    for path in inputs.iter().flat_map(|input| files_in(input)) {
        let path = path?;
        if Artifact::is_one(&path) {
            let annotations = Annotations::open(&path)?;
            (0..annotations.blocks())
                .try_for_each(|block| annotations.block(block).map(|more| texts.extend(more)))?;
        } else {
            read_tagged(&path, &settings.tag_map, &mut |document| {
                texts.push(document.tagged);
                Ok(())
            })?;
        }
    }
    texts.retain(|text| !text.is_empty());
    if texts.len() >= 2 * HELD_OUT {
        return Ok(texts);
    }
    let mut passages = Vec::<Tagged>::new();
    let length = PASSAGE_WORDS.min(texts.iter().map(Tagged::len).sum::<usize>() / HELD_OUT);
    for word in texts.iter().flat_map(Tagged::words) {
        if passages.last().is_none_or(|last| word.starts_sentence && last.len() >= length) {
            passages.push(Tagged::default());
        }
        passages.last_mut().into_iter().for_each(|last| last.push(&word));
    }
    Ok(passages)
}

fn teach(texts: Vec<&Tagged>, language: Option<String>) -> Tagger {
    // Each text is seen through a lexicon of other texts, as new texts will be. Otherwise the
    // perceptron would never meet an unknown word, and would trust rare entries too much.
    let lessons = |fold: usize| {
        let part = |inside: bool| {
            texts
                .iter()
                .enumerate()
                .filter(move |(at, _)| (at % FOLDS == fold) == inside)
                .map(|(_, text)| *text)
        };
        let lexicon = Lexicon::of(part(false));
        let lesson = |text: &Tagged| {
            let words = text.words().map(|word| (word.form, lexicon.get(word.form)));
            (Traits::of_all(words, &lexicon), text.words().map(|word| word.pos).collect())
        };
        part(true).map(lesson).collect::<Vec<_>>()
    };
    let perceptron =
        Perceptron::teach(&(0..FOLDS).into_par_iter().flat_map_iter(lessons).collect::<Vec<_>>());
    let lexicon = Lexicon::of(texts.into_iter());
    Tagger { language, endings: Endings::of(&lexicon), lexicon, perceptron }
}
