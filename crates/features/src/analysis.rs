//! What a term is: the settings with every choice made and every word list loaded.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use lexcat_artifact::{Artifact, Block, Writer};
use lexcat_corpus::{fold_accents, language, read_text};
use rust_stemmers::Algorithm;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{Auto, Family, Form, VectorizeSettings};

const SECTION: &str = "analysis";
/// The most text for which a family is counted unasked. Both multiply the work of training.
const PHRASES_UP_TO_BYTES: u64 = 256 << 20;
const CHARACTERS_UP_TO_BYTES: u64 = 24 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    pub settings: VectorizeSettings,
    /// Where the annotations came from, if terms need any.
    pub tagger: Option<String>,
    #[serde(skip)]
    pub(crate) stop_words: HashSet<String>,
    /// From form to lemma.
    #[serde(skip)]
    pub(crate) lexicon: HashMap<String, String>,
}

fn tidy(word: &str) -> String {
    word.trim().nfc().collect::<String>().to_lowercase()
}

impl Analysis {
    /// `texts` is the corpus's language, and `text_bytes` its size.
    pub fn resolve(
        settings: &VectorizeSettings,
        texts: Option<&str>,
        text_bytes: u64,
    ) -> Result<Self> {
        settings.validate()?;
        let language = settings.language.as_deref().or(texts).map(language::code).transpose()?;
        let characters = if text_bytes <= CHARACTERS_UP_TO_BYTES { vec![4, 5] } else { Vec::new() };
        let mut settings =
            VectorizeSettings {
                language: language.map(str::to_owned),
                word_ngrams: Auto::Set(
                    settings.word_ngrams.or(if text_bytes <= PHRASES_UP_TO_BYTES { 2 } else { 1 }),
                ),
                character_ngrams: Auto::Set(settings.character_ngrams.or(characters)),
                ..settings.clone()
            };
        let mut stop_words: HashSet<String> =
            stop_list(&settings.stop_words, language)?.iter().map(|word| tidy(word)).collect();
        if settings.fold_accents {
            stop_words = stop_words.iter().map(|word| fold_accents(word)).collect();
        }
        let lexicon =
            settings.lexicon.as_deref().map(load_lexicon).transpose()?.unwrap_or_default();
        if settings.lexicon.is_some() && settings.form == Form::Surface {
            settings.form = Form::Lemma;
        }
        let analysis = Self { settings, tagger: None, stop_words, lexicon };
        analysis.stemmer()?;
        Ok(analysis)
    }

    pub fn families(&self) -> Vec<Family> {
        let counted = [
            (Family::Words, true),
            (Family::Phrases, self.settings.word_ngrams.or(1) > 1),
            (
                Family::Characters,
                self.settings.character_ngrams.set().is_some_and(|lengths| !lengths.is_empty()),
            ),
            (Family::Lead, self.settings.lead_words > 0),
        ];
        counted
            .into_iter()
            .filter_map(|(family, is_counted)| is_counted.then_some(family))
            .collect()
    }

    pub(crate) fn stemmer(&self) -> Result<Option<Algorithm>> {
        if self.settings.form != Form::Stem {
            return Ok(None);
        }
        let name = language::name(self.settings.language.as_deref().context(UNKNOWN_LANGUAGE)?);
        // The crate's algorithms are named by their languages, with a capital.
        let algorithm = serde_json::from_value((name[..1].to_uppercase() + &name[1..]).into());
        algorithm.map(Some).ok().with_context(|| {
            format!(
                "there is no stemmer for {name}; set vectorize.language, or another vectorize.form"
            )
        })
    }

    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        let mut stop_words: Vec<_> = self.stop_words.iter().collect();
        let mut lexicon: Vec<_> = self.lexicon.iter().collect();
        stop_words.sort();
        lexicon.sort();
        writer.push(SECTION, &Block::encode(&(serde_json::to_string(self)?, stop_words, lexicon)))
    }

    pub fn read(artifact: &Artifact) -> Result<Self> {
        let (json, stop_words, lexicon): (String, Vec<String>, Vec<(String, String)>) =
            artifact.get(SECTION, 0)?;
        let analysis: Self = serde_json::from_str(&json).map_err(|_| artifact.unknown_layout())?;
        Ok(Self {
            stop_words: stop_words.into_iter().collect(),
            lexicon: lexicon.into_iter().collect(),
            ..analysis
        })
    }
}

const UNKNOWN_LANGUAGE: &str = "the language of the texts is not known; set vectorize.language";

/// `choice` is `none`, `auto`, a language or a file.
fn stop_list(choice: &str, texts: Option<&str>) -> Result<Vec<String>> {
    let code = match (choice, language::code(choice)) {
        ("none", _) => return Ok(Vec::new()),
        ("auto", _) => texts.context(UNKNOWN_LANGUAGE)?,
        (_, Ok(code)) => code,
        (path, Err(_)) if Path::new(path).exists() => {
            // Snowball's lists have comments after a bar.
            let text = read_text(Path::new(path))?;
            let words = text
                .lines()
                .flat_map(|line| line.split(['#', '|']).take(1))
                .flat_map(|line| line.split([' ', '\t', ',', ';']));
            return Ok(words.filter(|word| !word.is_empty()).map(str::to_owned).collect());
        }
        _ => bail!(
            "vectorize.stop_words is '{choice}', which is not \"none\", \"auto\", a language or a file"
        ),
    };
    let words = stop_words::lookup(code).with_context(|| {
        format!(
            "there is no stop list for {}; name a file in vectorize.stop_words",
            language::name(code)
        )
    })?;
    Ok(words.iter().map(|&word| word.to_owned()).collect())
}

/// Lines of a form and its lemma. A form's first line counts.
fn load_lexicon(path: &str) -> Result<HashMap<String, String>> {
    let mut lexicon = HashMap::default();
    for (number, line) in (1..).zip(read_text(Path::new(path))?.lines()) {
        let separator =
            ['\t', ';', ','].into_iter().find(|&separator| line.contains(separator)).unwrap_or(' ');
        let mut cells = line
            .split(separator)
            .map(|cell| tidy(cell.trim().trim_matches('"')))
            .filter(|cell| !cell.is_empty());
        let Some(form) = cells.next().filter(|form| !form.starts_with('#')) else { continue };
        let lemma = cells.next().with_context(|| {
            format!("{path}:{number}: write a form and its lemma, separated by a tab")
        })?;
        lexicon.entry(form).or_insert(lemma);
    }
    ensure!(!lexicon.is_empty(), "{path} has no forms; write a form and its lemma on each line");
    Ok(lexicon)
}
