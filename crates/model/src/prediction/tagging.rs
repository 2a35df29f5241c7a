//! Getting tags for new texts that are like those a model was trained on.

use lexcat_annotation::{AnnotateSettings, Annotations, External, FROG, SPACY, Tags};
use lexcat_features::Suffix;

use crate::error::{Error, Result};
use crate::model::Model;

impl Model {
    /// Whether its terms are made from lemmas or parts of speech.
    pub fn needs_tags(&self) -> bool {
        self.analysis.tagger.is_some()
    }

    fn needs_chunks(&self) -> bool {
        self.analysis.settings.suffix == Suffix::Chunk
    }

    /// The tags that its terms need, if any: those `given`, or else its own tagger's.
    pub(crate) fn usable_tags<'a>(&'a self, given: Option<&'a Tags>) -> Result<Option<&'a Tags>> {
        let Some(trained_with) = self.analysis.tagger.as_deref() else { return Ok(None) };
        if given.is_some() {
            return Ok(given);
        }
        if let Some(tagger) = &self.tagger {
            return tagger.tags().map(Some).ok_or_else(|| self.unknown_layout());
        }
        let tagger = if [SPACY, FROG].contains(&trained_with) { trained_with } else { "NAME" };
        Err(Error::NeedsTags { model: self.name.clone(), tagger: tagger.into() })
    }

    /// The tags of documents that were annotated beforehand.
    pub fn tags_from(&self, annotations: Annotations) -> Result<Tags> {
        if self.needs_chunks() && !annotations.summary.has_chunks {
            let annotations = annotations.artifact.name.clone();
            return Err(Error::NeedsChunks { model: self.name.clone(), annotations });
        }
        Ok(Tags::from_annotations(annotations)?)
    }

    /// How its training texts were tagged. A model never says what to run, so spaCy's model, which
    /// is a Python package, is left out.
    pub fn tagger_settings(&self) -> Result<AnnotateSettings> {
        let trained = self.settings_of::<AnnotateSettings>("annotate")?;
        Ok(AnnotateSettings { spacy_model: None, chunks: self.needs_chunks(), ..trained })
    }

    /// `settings` are [`Self::tagger_settings`], with the user's changes.
    pub fn outside_tagger<'a>(
        &'a self,
        tagger: &'a str,
        settings: &'a AnnotateSettings,
    ) -> Result<External<'a>> {
        if tagger == SPACY
            && settings.spacy_model.is_none()
            && let Some(spacy_model) = self.settings_of::<AnnotateSettings>("annotate")?.spacy_model
        {
            return Err(Error::NeedsSpacyModel { model: self.name.clone(), spacy_model });
        }
        Ok(External::new(tagger, settings, self.summary.language.as_deref())?)
    }

    pub fn warn_of_other_tagger(&self, tags: &Tags) {
        let Some(trained_with) = &self.analysis.tagger else { return };
        let is_unknown = trained_with == Tags::IMPORTED || tags.source == Tags::IMPORTED;
        if tags.source != *trained_with && !is_unknown {
            log::warn!(
                "the model was trained with the tagger '{trained_with}', and these tags are from '{}'",
                tags.source
            );
        }
    }
}
