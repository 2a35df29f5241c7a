//! The vectorize stage: from a corpus to its counts.

use std::collections::BTreeMap;

use lexcat_annotation::{Annotations, Tagger};
use lexcat_artifact::{Kind, Provenance, Storage, Writer};
use lexcat_corpus::{Corpus, Thesaurus};

use super::counts::{Counts, CountsSummary, FamilySize};
use super::near_copies;
use super::rounds::{Totals, count_corpus};
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::family::Family;
use crate::openings::JobSize;
use crate::settings::{Suffix, VectorizeSettings};
use crate::stored::counts::{write_layout, write_name_words, write_originals, write_terms};
use crate::terms::Terms;
use crate::text::analyzer::Analyzer;
use crate::vocabulary::Vocabulary;

/// Counts the terms of every document, on the threads of the current rayon pool. `annotations`
/// are only read if the settings [need](VectorizeSettings::needs_annotations) them.
pub fn vectorize(
    corpus: &Corpus,
    annotations: Option<&Annotations>,
    settings: &VectorizeSettings,
    storage: &Storage,
) -> Result<Counts> {
    let language = &corpus.summary.language;
    let job = JobSize::of(corpus, settings)?;
    let mut analysis = Analysis::resolve(settings, language.as_deref(), job)?;
    check_sections(corpus, settings)?;
    let annotations = needed_annotations(annotations, corpus, settings)?;
    let mut writer = Writer::new(storage, Kind::Counts)?;
    let provenance = provenance(corpus, annotations, settings)?;
    if let Some(annotations) = annotations {
        analysis.tagger = Some(annotations.summary.source.clone());
        writer.copy_from(&annotations.artifact, |section| section == Tagger::SECTION)?;
    }

    let Totals { families, mut vocabularies, non_zeros, layout, sketches } =
        count_corpus(corpus, annotations, &analysis, &mut writer)?;

    if let Some(concepts) = &corpus.catalogue.concepts {
        let words = &mut vocabularies[Family::Words as usize];
        write_name_words(&add_name_words(&concepts.thesaurus, &analysis, words), &mut writer)?;
    }
    let mut sizes = BTreeMap::new();
    for (at, vocabulary) in vocabularies.into_iter().enumerate() {
        let terms = vocabulary.into_terms();
        sizes.insert(families[at], FamilySize { terms: terms.len(), non_zeros: non_zeros[at] });
        write_terms(families[at], &terms, &mut writer)?;
    }
    corpus.catalogue.write(&mut writer)?;
    write_layout(&layout, &mut writer)?;
    write_originals(&near_copies::originals(&sketches), &mut writer)?;
    analysis.write(&mut writer)?;
    let documents = layout.lengths_in_words.len();
    let summary = CountsSummary { documents, language: language.clone(), families: sizes };
    Counts::from_artifact(writer.finish(&provenance, &summary)?)
}

/// The words of the concepts' names are terms even if no document has them, so that a model can
/// find a name in a new text. Returns their sorted numbers.
fn add_name_words(thesaurus: &Thesaurus, analysis: &Analysis, words: &mut Vocabulary) -> Vec<u32> {
    let mut analyzer = Analyzer::new(analysis);
    let mut terms = Terms::default();
    for name in thesaurus.names_by_concept().into_iter().flatten() {
        for word in analyzer.words_of_name(name) {
            terms.push(word.as_bytes());
        }
    }
    let mut numbers = words.add_terms(terms);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

fn provenance(
    corpus: &Corpus,
    annotations: Option<&Annotations>,
    settings: &VectorizeSettings,
) -> Result<Provenance> {
    let provenance = corpus.artifact.as_input("corpus").with_settings("vectorize", settings);
    let Some(annotations) = annotations else { return Ok(provenance) };
    let annotate: serde_json::Value = annotations.artifact.settings("annotate")?;
    let provenance = provenance.with_settings("annotate", &annotate);
    Ok(provenance.with_input("annotations", annotations.artifact.digest))
}

/// The annotations if the settings need any, checked against the corpus and the settings.
fn needed_annotations<'a>(
    given: Option<&'a Annotations>,
    corpus: &Corpus,
    settings: &VectorizeSettings,
) -> Result<Option<&'a Annotations>> {
    if !settings.needs_annotations() {
        return Ok(None);
    }
    let annotations = given.ok_or(Error::NeedsAnnotations)?;
    annotations.check_belongs_to(corpus)?;
    if settings.suffix == Suffix::Chunk && !annotations.summary.has_chunks {
        return Err(Error::NoChunks { annotations: annotations.artifact.name.clone() });
    }
    Ok(Some(annotations))
}

fn check_sections(corpus: &Corpus, settings: &VectorizeSettings) -> Result<()> {
    if !settings.needs_sections() {
        return Ok(());
    }
    let marked = corpus.catalogue.documents.iter().filter(|document| document.has_sections).count();
    if marked == 0 {
        return Err(Error::NoSections { corpus: corpus.artifact.name.clone() });
    }
    let all = corpus.summary.documents;
    log::info!(
        "{marked} of {all} documents have marked sections; the others are counted unweighted"
    );
    Ok(())
}
