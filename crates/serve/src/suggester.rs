//! One version of a model, and the subjects that it suggests.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use hyper::StatusCode;
use lexcat_corpus::{IngestSettings, MetadataReader, Record, SetAsideReason};
use lexcat_model::{LabelScore, Model, PredictorPool};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::request::{AskedDocument, Wishes};

/// The tag for a language that is not known.
const UNDETERMINED: &str = "und";

self_cell::self_cell!(
    struct ModelWithPredictors {
        owner: Model,
        #[not_covariant]
        dependent: PredictorPool,
    }
);

pub(crate) struct Suggester {
    loaded: ModelWithPredictors,
    reader: MetadataReader,
    /// Those in which labels can be shown.
    pub languages: BTreeSet<String>,
    pub modified: Option<SystemTime>,
}

#[derive(Serialize)]
pub(crate) struct Subject<'a> {
    uri: &'a str,
    label: &'a str,
    notation: Option<&'a str>,
    score: f32,
}

impl Suggester {
    pub fn open(path: &Path, modified: Option<SystemTime>) -> Result<Self> {
        let model = Model::open(path).map_err(lexcat_model::Error::from)?;
        let reader = MetadataReader::new(
            IngestSettings::default().after_training(model.settings_of("ingest")?),
        );
        let loaded = ModelWithPredictors::try_new(model, |model| PredictorPool::new(model, None))
            .map_err(|error| match error {
            lexcat_model::Error::NeedsTags { model, .. } => Error::NeedsTagger { model },
            other => other.into(),
        })?;
        let mut suggester = Self { loaded, reader, languages: BTreeSet::new(), modified };
        let concepts = suggester.model().concepts.as_ref();
        suggester.languages = concepts.map_or_default(|it| it.thesaurus.languages());
        suggester.languages.insert(suggester.language_of_labels().to_owned());
        Ok(suggester)
    }

    pub fn model(&self) -> &Model {
        self.loaded.borrow_owner()
    }

    pub fn language_of_texts(&self) -> &str {
        self.model().summary.language.as_deref().unwrap_or(UNDETERMINED)
    }

    pub fn language_of_labels(&self) -> &str {
        let own = self.model().concepts.as_ref().and_then(|it| it.thesaurus.language());
        own.unwrap_or(self.language_of_texts())
    }

    pub fn ensure_language(&self, wishes: &Wishes) -> std::result::Result<(), Problem> {
        match wishes.language.as_ref().filter(|&language| !self.languages.contains(language)) {
            Some(language) => Err(Problem::bad_request(format!(
                "language \"{language}\" not supported by vocabulary, which has {}",
                Vec::from_iter(self.languages.iter().map(String::as_str)).join(", ")
            ))),
            None => Ok(()),
        }
    }

    /// Best first: the scores that `lexcat-predict --top` gives.
    pub fn suggest(
        &self,
        document: AskedDocument,
        wishes: &Wishes,
    ) -> std::result::Result<Vec<Subject<'_>>, Problem> {
        let AskedDocument { text, document_id, metadata } = document;
        let record = match self.reader.read(text, document_id, metadata.unwrap_or_default()) {
            Ok(record) => record,
            Err(refusal) if refusal.reason == SetAsideReason::NoText => return Ok(Vec::new()),
            Err(refusal) => return Err(Problem::bad_request(refusal.detail)),
        };
        let scores = self.scores(&record, wishes.limit);
        let scores = scores.map_err(|it| Problem::new(StatusCode::SERVICE_UNAVAILABLE, it))?;
        let wanted = scores.iter().take(wishes.limit).filter(|it| it.score >= wishes.threshold);
        let language = wishes.language.as_deref().filter(|&it| it != self.language_of_labels());
        Ok(wanted.map(|score| self.subject(score, language)).collect())
    }

    fn scores(&self, record: &Record, top: usize) -> lexcat_model::Result<Vec<LabelScore>> {
        self.loaded.with_dependent(|model, predictors| {
            predictors.lend(|predictor| {
                predictor.set_top(top.min(model.labels.len()));
                let prediction = predictor.predict(record)?;
                // A client would take the scores of the commonest labels for suggestions.
                Ok(if prediction.has_known_word { prediction.scores } else { Vec::new() })
            })
        })
    }

    /// A label without a concept is its own URI.
    fn subject(&self, score: &LabelScore, other_language: Option<&str>) -> Subject<'_> {
        let model = self.model();
        let name = model.labels[score.label as usize].as_str();
        let concept = model.concepts.as_ref().and_then(|it| it.concept_of(score.label));
        let translated =
            concept.zip(other_language).and_then(|(it, language)| it.term_in(language));
        Subject {
            uri: concept.map_or(name, |concept| &concept.id),
            label: translated.unwrap_or(name),
            notation: concept.and_then(|concept| concept.codes.first()).map(String::as_str),
            score: score.score,
        }
    }
}
