//! From a text to its labels, and to the words behind them.

use lexcat_annotation::{Lookup, Tags};
use lexcat_corpus::{Record, Section};
use lexcat_features::{Counter, Input, excerpts, length_in_words};
use lexcat_svm::Entry;

use super::explanation::Explanation;
use super::outcome::Prediction;
use super::reasons::Origins;
use crate::calibration::evidence::{Circumstances, Evidence};
use crate::classifier::{LabelScore, WantedScores};
use crate::error::Result;
use crate::long_texts::Pool;
use crate::model::Model;
use crate::offer::Offer;

/// A text to label. A `&str` and a `&Record` both become one.
#[derive(Clone, Copy)]
pub struct NewText<'t> {
    /// For messages.
    pub id: &'t str,
    pub text: &'t str,
    pub sections: &'t [Section],
    /// Its source, such as a court.
    pub group: Option<&'t str>,
    /// Without one, the text is taken to be as recent as the latest training texts.
    pub year: Option<u16>,
}

impl<'t> From<&'t str> for NewText<'t> {
    fn from(text: &'t str) -> Self {
        Self { id: "the text", text, sections: &[], group: None, year: None }
    }
}

impl<'t> From<&'t Record> for NewText<'t> {
    fn from(record: &'t Record) -> Self {
        Self {
            id: &record.id,
            text: &record.text,
            sections: &record.sections,
            group: record.group(),
            year: record.year(),
        }
    }
}

/// A model with one thread's buffers.
pub struct Predictor<'m> {
    model: &'m Model,
    lookup: Option<Lookup<'m>>,
    counter: Counter<'m>,
    /// The first column of each family.
    first_columns: Vec<u32>,
    top: usize,
    offer: Option<&'m Offer>,
    /// The latest text's vector, and what followed from it.
    row: Vec<Entry>,
    evidence: Evidence,
    /// By column: its place in that vector. Only explaining fills it, and it is never cleared.
    entry_of_column: Vec<u32>,
}

impl<'m> Predictor<'m> {
    /// Fails for a model on tagged words that has no learned tagger; see [`Self::with_tags`].
    pub fn new(model: &'m Model) -> Result<Self> {
        Ok(Self::tagging_with(model, model.usable_tags(None)?))
    }

    /// For a model that was trained with an outside tagger.
    pub fn with_tags(model: &'m Model, tags: &'m Tags) -> Result<Self> {
        Ok(Self::tagging_with(model, model.usable_tags(Some(tags))?))
    }

    pub(super) fn tagging_with(model: &'m Model, tags: Option<&'m Tags>) -> Self {
        let mut first_columns = Vec::new();
        let mut columns = 0;
        for vocabulary in model.columns.vocabularies() {
            first_columns.push(columns);
            columns += vocabulary.len() as u32;
        }
        Self {
            model,
            lookup: tags.map(Tags::lookup),
            counter: Counter::new(&model.analysis, model.families()),
            first_columns,
            top: 0,
            offer: None,
            row: Vec::new(),
            evidence: Evidence::default(),
            entry_of_column: vec![0; columns as usize],
        }
    }

    /// From now on, also give the scores of this many best labels.
    pub fn set_top(&mut self, top: usize) {
        self.top = top;
    }

    /// From now on, give the labels of this [offer](Model::offer), which is of the same model.
    pub fn set_offer(&mut self, offer: &'m Offer) {
        self.offer = Some(offer);
    }

    pub fn predict<'t>(&mut self, text: impl Into<NewText<'t>>) -> Result<Prediction<'m>> {
        self.predict_with(text.into(), &[])
    }

    /// Also gives the scores of `labels`.
    pub(crate) fn predict_with(&mut self, text: NewText, labels: &[u32]) -> Result<Prediction<'m>> {
        self.decide(text, labels, false)
    }

    /// Predicts by the same steps, while noting where each term was counted. The reasons for a long
    /// text, which is labelled by its passages, are those of the whole.
    pub fn explain<'t>(&mut self, text: impl Into<NewText<'t>>) -> Result<Explanation<'_, 't>> {
        self.explain_with(text.into(), &[])
    }

    /// As [`Self::explain`], and also gives the scores of `labels`.
    pub fn explain_with<'t>(
        &mut self,
        text: NewText<'t>,
        labels: &[u32],
    ) -> Result<Explanation<'_, 't>> {
        let prediction = self.decide(text, labels, true)?;
        let origins = self.origins(text.text);
        Ok(Explanation {
            prediction,
            model: self.model,
            row: &self.row,
            evidence: &self.evidence,
            origins,
        })
    }

    /// If it `explains`, it leaves the whole text's vector, scores and occurrences in the buffers.
    fn decide(&mut self, text: NewText, labels: &[u32], explains: bool) -> Result<Prediction<'m>> {
        let model = self.model;
        let tagged =
            self.lookup.as_mut().map(|lookup| lookup.of(text.id, text.text)).transpose()?;
        let input = Input { text: text.text, sections: text.sections, tagged: tagged.as_ref() };
        let words = length_in_words(input, &model.analysis.settings);
        let circumstances = Circumstances { group: text.group, year: text.year, words };
        let wanted = WantedScores { top: self.top, labels, offer: self.offer };

        let mut scores = self.decide_by_passages(input, circumstances, wanted);
        let is_by_passages = scores.is_some();
        if !is_by_passages || explains {
            self.vectorize(input, explains);
            let whole =
                model.classifier.decide(&self.row, circumstances, wanted, &mut self.evidence);
            scores.get_or_insert(whole);
        }
        Ok(Prediction {
            scores: scores.unwrap_or_default(),
            is_by_passages,
            has_known_word: is_by_passages || model.classifier.knows_a_word_of(&self.row),
            names: self.offer.map_or(&model.labels, |offer| &offer.names),
            concepts: self.offer.map_or(&model.concepts, |offer| &offer.concepts).as_ref(),
            min_score: self.offer.and_then(|offer| offer.min_score),
            review: model.review_rule(),
        })
    }

    /// `None` for a text that is to be scored whole.
    fn decide_by_passages(
        &mut self,
        input: Input,
        whole: Circumstances,
        wanted: WantedScores,
    ) -> Option<Vec<LabelScore>> {
        let Model { classifier, analysis, .. } = self.model;
        let rule = classifier.rule.passages?;
        let words = rule.passage_words(whole.words)?;
        let circumstances = Circumstances { words, ..whole };
        let mut pool = Pool::new(rule.pooling);
        for excerpt in excerpts(input, &analysis.settings, words as usize) {
            self.vectorize(excerpt.input(), false);
            classifier.pool_passage(&self.row, circumstances, &mut self.evidence, &mut pool);
        }
        classifier.decide_pooled(pool, wanted)
    }

    fn vectorize(&mut self, input: Input, notes_occurrences: bool) {
        self.counter.note_occurrences(notes_occurrences);
        self.counter.count(input, self.model.columns.vocabularies(), &mut []);
        self.row.clear();
        self.model.weigher.vector(&mut self.row, |family, row| {
            let first_column = self.first_columns[family];
            let entry = |(term, count)| Entry { column: first_column + term, value: count as f32 };
            row.extend(self.counter.drain(family).map(entry));
        });
    }

    /// Where each entry of the latest vector stands in its text.
    fn origins<'t>(&mut self, text: &'t str) -> Origins<'t> {
        for (at, entry) in (0..).zip(&self.row) {
            self.entry_of_column[entry.column as usize] = at;
        }
        let mut origins = Origins::new(text, self.row.len());
        for occurrence in self.counter.occurrences() {
            let column = self.first_columns[occurrence.family] + occurrence.term;
            let entry = self.entry_of_column[column as usize];
            origins.add(entry, occurrence.source.clone(), occurrence.count);
        }
        origins
    }
}
