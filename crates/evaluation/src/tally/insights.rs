//! What only the report on a single run tells: work saved, scores by source, and wrong documents.

use std::cmp::Reverse;

use lexcat_model::{HeldBack, SplitDecisions, Truth};

use super::documents::{ScoredDocument, for_each_document};
use crate::scores::DecisionCounts;

/// The precisions at which the saving of work is told.
pub const PRECISIONS: [f64; 3] = [0.9, 0.95, 0.99];
/// Of each kind, for each label.
const KEPT_IDS: usize = 10;

/// What a review queue saves at one required precision.
#[derive(Clone, Copy, Default)]
pub struct Saving {
    pub accepted: DecisionCounts,
    /// The documents that needed no review.
    pub unreviewed: u64,
}

#[derive(Clone, Default)]
pub struct SourceTally {
    pub name: String,
    pub documents: u64,
    pub decisions: DecisionCounts,
    /// At the run's required precision.
    pub accepted: DecisionCounts,
    /// The documents of which nothing could be accepted, for lack of evidence on their source.
    pub held_back: u64,
}

/// The first few documents on which one label was wrong.
#[derive(Clone, Default)]
pub struct WrongDocuments {
    pub wrongly_given: Vec<String>,
    pub missed: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Insights {
    /// For each of [`PRECISIONS`].
    pub savings: [Saving; PRECISIONS.len()],
    pub sources: Vec<SourceTally>,
    /// The documents that were labelled by their passages.
    pub too_long: usize,
    /// By label.
    pub wrong_documents: Vec<WrongDocuments>,
}

impl Insights {
    pub fn of_split(truth: &Truth, split: &SplitDecisions, precision: f64) -> Self {
        let source = |name: &String| SourceTally { name: name.clone(), ..SourceTally::default() };
        let mut insights = Self {
            sources: truth.groups.iter().map(source).collect(),
            wrong_documents: vec![WrongDocuments::default(); truth.labels.len()],
            too_long: split.by_passages.len(),
            ..Self::default()
        };
        for_each_document(truth, split, |document| {
            insights.count_savings(document);
            insights.count_source(document, precision);
            insights.note_mistakes(document);
        });
        insights
    }

    fn count_savings(&mut self, document: &ScoredDocument) {
        for (saving, precision) in self.savings.iter_mut().zip(PRECISIONS) {
            let Some(bar) = document.bar(precision) else { return };
            let reviewed = document.reviewed(&bar);
            saving.accepted += reviewed.accepted;
            saving.unreviewed += u64::from(!reviewed.needs_review);
        }
    }

    fn count_source(&mut self, document: &ScoredDocument, precision: f64) {
        let Some(group) = document.group else { return };
        let source = &mut self.sources[group as usize];
        source.documents += 1;
        source.decisions += document.counts();
        if let Some(bar) = document.bar(precision) {
            source.accepted += document.reviewed(&bar).accepted;
            source.held_back += u64::from(bar.held_back == Some(HeldBack::Source));
        }
    }

    fn note_mistakes(&mut self, document: &ScoredDocument) {
        let ScoredDocument { id, true_labels, predicted, .. } = *document;
        for &label in predicted.iter().filter(|label| !true_labels.contains(label)) {
            note(&mut self.wrong_documents[label as usize].wrongly_given, id);
        }
        for &label in true_labels.iter().filter(|label| !predicted.contains(label)) {
            note(&mut self.wrong_documents[label as usize].missed, id);
        }
    }

    /// With those of a later split.
    pub fn and(mut self, other: Self) -> Self {
        self.too_long += other.too_long;
        for (saving, more) in self.savings.iter_mut().zip(other.savings) {
            saving.accepted += more.accepted;
            saving.unreviewed += more.unreviewed;
        }
        for (source, more) in self.sources.iter_mut().zip(other.sources) {
            source.documents += more.documents;
            source.decisions += more.decisions;
            source.accepted += more.accepted;
            source.held_back += more.held_back;
        }
        for (wrong, more) in self.wrong_documents.iter_mut().zip(other.wrong_documents) {
            more.wrongly_given.iter().for_each(|id| note(&mut wrong.wrongly_given, id));
            more.missed.iter().for_each(|id| note(&mut wrong.missed, id));
        }
        self
    }

    /// Those with a test document, the largest first.
    pub fn tested_sources(&self) -> Vec<&SourceTally> {
        let mut sources: Vec<_> = self.sources.iter().filter(|it| it.documents > 0).collect();
        sources.sort_by_key(|source| Reverse(source.documents));
        sources
    }
}

fn note(ids: &mut Vec<String>, id: &str) {
    if ids.len() < KEPT_IDS && ids.iter().all(|other| other != id) {
        ids.push(id.to_owned());
    }
}
