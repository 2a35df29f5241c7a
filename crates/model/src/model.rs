//! A model: the whole path from raw text to labels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use lexcat_annotation::{Tagger, Tags};
use lexcat_artifact::{Artifact, Block, Damage, Digest, Kind, Provenance};
use lexcat_corpus::{
    Catalogue, DocumentInfo, IngestSettings, LabelConcepts, TextField, Thesaurus, VocabularyFile,
    label_key, language, text_digest,
};
use lexcat_features::{Analysis, Family, Terms, Vocabulary, Weigher, WordColumns};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::calibration::review_rule::ReviewRule;
use crate::classifier::Classifier;
use crate::error::{Error, Result};
use crate::offer::Offer;
use crate::settings::TrainSettings;
use crate::svms::linear::LabelWeights;
use crate::svms::plan::Choice;

/// Made by [`Model::fit`] or [`Model::open`], applied by a [`Predictor`](crate::Predictor), and
/// saved through [`Save`](lexcat_artifact::Save).
pub struct Model {
    /// For messages: its path, if it was opened.
    pub name: String,
    /// Of the file that it was opened from.
    pub digest: Option<Digest>,
    pub provenance: Provenance,
    pub settings: TrainSettings,
    pub summary: ModelSummary,
    /// Those that training documents carry come first. With a vocabulary, any others follow.
    pub labels: Vec<String>,
    pub concepts: Option<LabelConcepts>,
    /// How many training documents carry each label.
    pub label_sizes: Vec<u32>,
    /// Child and parent.
    pub parents: Vec<(u32, u32)>,
    pub analysis: Analysis,
    pub weigher: Weigher,
    pub(crate) columns: ColumnTerms,
    pub(crate) classifier: Classifier,
    pub(crate) tagger: Option<EmbeddedTagger>,
    pub(crate) trained_on: TrainedOn,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModelSummary {
    pub documents: usize,
    pub labels: usize,
    pub language: Option<String>,
    pub texts_from: BTreeMap<TextField, usize>,
    pub chosen: Choice,
    pub columns: usize,
    /// The columns that one label may use.
    pub features: usize,
    /// The mean number of terms in a training document: all, and distinct.
    pub terms_per_document: [f64; 2],
    pub calibrated: bool,
    pub weights: usize,
    pub unconverged: usize,
}

impl ModelSummary {
    pub(crate) fn count_weights(&mut self, labels: &[LabelWeights]) {
        self.weights = labels.iter().map(|label| label.weights.len()).sum();
        self.unconverged = labels.iter().filter(|label| !label.converged).count();
    }
}

/// Each family's terms. End to end, they are the columns.
pub(crate) struct ColumnTerms {
    /// A model that is only fitted and saved never needs to look a term up.
    unindexed: Vec<Terms>,
    indexed: OnceLock<Vec<Vocabulary>>,
}

impl ColumnTerms {
    pub fn unindexed(terms: Vec<Terms>) -> Self {
        Self { unindexed: terms, indexed: OnceLock::new() }
    }

    pub fn indexed(terms: Vec<Terms>) -> Self {
        let vocabularies: Vec<Vocabulary> = terms.into_par_iter().map(Vocabulary::new).collect();
        Self { unindexed: Vec::new(), indexed: vocabularies.into() }
    }

    pub fn vocabularies(&self) -> &[Vocabulary] {
        self.indexed.get_or_init(|| self.unindexed.iter().cloned().map(Vocabulary::new).collect())
    }

    pub fn word_columns(&self, families: &[Family]) -> WordColumns {
        WordColumns::new(families.iter().copied().zip(self.terms()))
    }

    pub fn terms(&self) -> Vec<&Terms> {
        match self.indexed.get() {
            Some(vocabularies) => vocabularies.iter().map(|vocabulary| &vocabulary.terms).collect(),
            None => self.unindexed.iter().collect(),
        }
    }
}

/// A learned tagger, which is unpacked when it is first needed.
pub(crate) struct EmbeddedTagger {
    pub block: Block,
    tags: OnceLock<Option<Tags>>,
}

impl EmbeddedTagger {
    pub fn in_artifact(artifact: &Artifact) -> lexcat_artifact::Result<Option<Self>> {
        if artifact.blocks(Tagger::SECTION) == 0 {
            return Ok(None);
        }
        Ok(Some(Self { block: artifact.block(Tagger::SECTION, 0)?, tags: OnceLock::new() }))
    }

    /// `None` if the block cannot be unpacked.
    pub fn tags(&self) -> Option<&Tags> {
        self.tags.get_or_init(|| Tagger::from_block(&self.block).map(Tags::from)).as_ref()
    }
}

/// Tells a test document that was trained on, without giving away ids or texts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DocumentDigests {
    pub text: u128,
    pub id: u128,
    /// Of its text and labels together. A model of release 0.1.0 has none.
    pub labelled: Option<u64>,
}

impl DocumentDigests {
    /// By document.
    pub fn of_all(catalogue: &Catalogue) -> Vec<Self> {
        let label_digest = |label| text_digest(&label_key(catalogue.id_or_name(label)));
        let of_labels: Vec<u128> = (0..catalogue.labels.len() as u32).map(label_digest).collect();
        let digests = |document: &DocumentInfo| {
            let labels = document.label_list().iter().map(|&label| of_labels[label as usize]);
            let together = (document.text_digest, labels.fold(0, u128::wrapping_add));
            let labelled = Block::encode(&together).digest().0.first_chunk().copied();
            Self {
                text: document.text_digest,
                id: text_digest(&document.id),
                labelled: labelled.map(u64::from_le_bytes),
            }
        };
        catalogue.documents.par_iter().map(digests).collect()
    }
}

/// Only a test needs the digests, so an opened model leaves them in its file.
pub(crate) enum TrainedOn {
    Digests(Vec<DocumentDigests>),
    Unread(Box<Artifact>),
}

impl Model {
    pub fn families(&self) -> &[Family] {
        &self.summary.chosen.terms
    }

    /// Each column's family and term.
    pub fn terms(&self) -> impl Iterator<Item = (Family, &str)> {
        let families = self.families().iter().zip(self.columns.terms());
        families.flat_map(|(&family, terms)| {
            (0..terms.len()).map(move |term| (family, terms.get(term)))
        })
    }

    /// The labels that have a weight in a column.
    pub fn weights(&self, column: usize) -> Vec<(u32, f32)> {
        self.classifier.linear.weights.column(column)
    }

    pub fn intercepts(&self) -> &[f32] {
        &self.classifier.linear.intercepts
    }

    /// All its labels as they were trained. A [`Predictor`](crate::Predictor) can be given a changed offer.
    pub fn offer(&self) -> Offer {
        Offer::new(self.labels.clone(), self.concepts.clone())
    }

    /// Its labels as the vocabulary that `settings` name has them now, and in the language that they ask for.
    pub fn offer_under(&self, settings: &IngestSettings) -> Result<Offer> {
        let own = self.concepts.as_ref().map(|concepts| &*concepts.thesaurus);
        let asked_language = settings.language_of_terms();
        let thesaurus = match (&settings.vocabulary, own) {
            (Some(path), _) => VocabularyFile::load(Path::new(path))?,
            (None, Some(own)) if asked_language.is_some() => own.clone(),
            (None, _) => return Ok(self.offer()),
        };
        let trained_language = own.map_or(self.summary.language.as_deref(), Thesaurus::language);
        self.offer().revised(thesaurus.shown_in(asked_language.as_deref().or(trained_language)))
    }

    /// Present if scores are probabilities.
    pub fn review_rule(&self) -> Option<&ReviewRule> {
        self.classifier.rule.review()
    }

    /// The settings that an earlier stage had, such as `"ingest"`.
    pub fn settings_of<T: DeserializeOwned>(&self, stage: &str) -> Result<T> {
        self.provenance.settings_of(stage).ok_or_else(|| self.unknown_layout())
    }

    pub(crate) fn unknown_layout(&self) -> Error {
        let file = self.name.clone();
        lexcat_artifact::Error::Damaged { file, kind: Kind::Model, damage: Damage::UnknownLayout }
            .into()
    }

    /// The provenance to start from for a result that is made with this model.
    pub fn as_input(&self) -> Provenance {
        match self.digest {
            Some(digest) => self.provenance.clone().with_input("model", digest),
            None => self.provenance.clone(),
        }
    }

    /// For each label, the words and phrases of the greatest weight.
    pub fn top_terms(&self, count: usize) -> Vec<Vec<(&str, f32)>> {
        let mut top = vec![Vec::new(); self.labels.len()];
        for (column, term) in self.readable_terms() {
            for (label, weight) in self.weights(column as usize) {
                keep_if_heavy(&mut top[label as usize], HeavyTerm { column, term, weight }, count);
            }
        }
        top.iter().map(|best| best.iter().map(|it| (it.term, it.weight)).collect()).collect()
    }

    /// The same for one label, each with its column.
    pub(crate) fn top_terms_of(&self, label: u32, count: usize) -> Vec<(u32, &str)> {
        if self.label_sizes[label as usize] == 0 {
            return Vec::new();
        }
        let mut best = Vec::new();
        for (column, term) in self.readable_terms() {
            let weight = self.classifier.linear.weights.value(column, label);
            keep_if_heavy(&mut best, HeavyTerm { column, term, weight }, count);
        }
        best.iter().map(|it| (it.column, it.term)).collect()
    }

    /// Each with its column. Character n-grams count only in a model that has nothing else.
    fn readable_terms(&self) -> impl Iterator<Item = (u32, &str)> {
        let has_words = self.families().iter().any(|&family| family != Family::Characters);
        let terms = (0..).zip(self.terms());
        let readable =
            terms.filter(move |(_, (family, _))| *family != Family::Characters || !has_words);
        readable.map(|(column, (_, term))| (column, term))
    }

    /// Warns if some texts are of another kind or in another language than the training texts.
    pub fn warn_of_other_texts(
        &self,
        texts_from: &BTreeMap<TextField, usize>,
        language: Option<&str>,
    ) {
        if let Some((trained, met)) = self.summary.language.as_deref().zip(language)
            && trained != met
        {
            log::warn!(
                "the model was trained on {} texts, and these seem {}; its scores then mean nothing, so use a model for their language",
                language::name(trained),
                language::name(met)
            );
        }
        let Some(trained) = commonest(&self.summary.texts_from) else { return };
        let all: usize = texts_from.values().sum();
        for (&field, count) in texts_from {
            let is_new = !self.summary.texts_from.contains_key(&field);
            if is_new || (commonest(texts_from) == Some(field) && field != trained) {
                log::warn!(
                    "the model was trained on the {} of documents, but {count} of these {all} texts are the {}; expect worse labels, or choose alike with ingest.text",
                    trained.name(),
                    field.name()
                );
            }
        }
    }
}

#[derive(Clone, Copy)]
struct HeavyTerm<'a> {
    column: u32,
    term: &'a str,
    weight: f32,
}

/// Keeps the `count` heaviest terms, heaviest first. A word may be in two families, and stands once.
fn keep_if_heavy<'a>(best: &mut Vec<HeavyTerm<'a>>, new: HeavyTerm<'a>, count: usize) {
    let place = best.partition_point(|other| other.weight >= new.weight);
    if new.weight > 0.0 && place < count && best[..place].iter().all(|it| it.term != new.term) {
        best.retain(|other| other.term != new.term);
        best.insert(place, new);
        best.truncate(count);
    }
}

fn commonest(counts: &BTreeMap<TextField, usize>) -> Option<TextField> {
    counts.iter().max_by_key(|(_, count)| **count).map(|(field, _)| *field)
}
