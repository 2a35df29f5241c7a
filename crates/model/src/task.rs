//! Which documents and labels are learned.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use lexcat_corpus::{Hierarchy, label_key};
use lexcat_features::Counts;

use crate::names::NameTerms;
use crate::table::MOST_LABELS;
use crate::{Documents, TrainSettings, Truth};

pub struct Task<'a> {
    pub counts: &'a Counts,
    /// The documents that take part, by their number in the counts.
    pub documents: Vec<u32>,
    pub labels: Vec<String>,
    /// Child and parent.
    pub parents: Vec<(u32, u32)>,
    pub hierarchy: Hierarchy,
    pub(crate) names: NameTerms,
    pub(crate) skips_unrefined: bool,
    /// Document `i` has the labels `given[ends[i]..ends[i + 1]]`.
    given: Vec<u32>,
    ends: Vec<usize>,
}

impl<'a> Task<'a> {
    pub fn new(counts: &'a Counts, settings: &TrainSettings) -> Result<Self> {
        settings.validate()?;
        let (catalogue, path) = (&counts.catalogue, counts.artifact.path.display());
        let takes_part = |document: &lexcat_corpus::Document| {
            document.labels.is_some()
                && (settings.documents == Documents::All || document.has_sections)
        };
        let documents: Vec<u32> = (0..)
            .zip(&catalogue.documents)
            .filter(|(_, document)| takes_part(document))
            .map(|(at, _)| at)
            .collect();
        ensure!(
            catalogue.unlabelled() < catalogue.documents.len(),
            "no document in {path} has labels; ingest labelled documents, or name their column with --label-field"
        );
        ensure!(
            !documents.is_empty(),
            "no labelled document in {path} has marked sections; ingest the rulings' XML, or set train.documents=all"
        );

        let mut sizes = vec![0; catalogue.labels.len()];
        documents
            .iter()
            .flat_map(|&at| catalogue.documents[at as usize].label_list())
            .for_each(|&label| sizes[label as usize] += 1);
        let mut kept: Vec<usize> = (0..sizes.len()).collect();
        if !settings.labels.is_empty() {
            let keys: Vec<String> = catalogue.labels.iter().map(|label| label_key(label)).collect();
            let find = |name: &String| {
                keys.binary_search(&label_key(name)).ok().with_context(|| format!("train.labels names '{name}', which no document has; lexcat inspect {path} lists the labels"))
            };
            kept = settings.labels.iter().map(find).collect::<Result<_>>()?;
        }
        kept.retain(|&label| sizes[label] >= settings.min_label_documents.max(1));
        kept.sort_by_key(|&label| (std::cmp::Reverse(sizes[label]), label));
        kept.dedup();
        kept.truncate(if settings.top_labels > 0 { settings.top_labels } else { usize::MAX });
        kept.sort_unstable();
        ensure!(
            !kept.is_empty(),
            "no label in {path} has {} or more documents; add documents, or lower train.min_label_documents",
            settings.min_label_documents.max(1)
        );

        ensure!(
            kept.len() <= MOST_LABELS,
            "{path} has over the limit of {MOST_LABELS} labels; set train.top_labels or train.min_label_documents"
        );

        let mut numbers = vec![None; sizes.len()];
        kept.iter().zip(0..).for_each(|(&label, number)| numbers[label] = Some(number));
        let (mut given, mut ends) = (Vec::new(), vec![0]);
        for document in &catalogue.documents {
            given.extend(document.label_list().iter().filter_map(|&label| numbers[label as usize]));
            ends.push(given.len());
        }
        let parents: Vec<_> = catalogue
            .parents
            .iter()
            .filter_map(|&(child, parent)| numbers[child as usize].zip(numbers[parent as usize]))
            .collect();
        ensure!(
            !settings.skip_unrefined || !parents.is_empty(),
            "train.skip_unrefined needs a hierarchy; name a file in ingest.hierarchy"
        );
        let labels: Vec<String> =
            kept.iter().map(|&label| catalogue.labels[label].clone()).collect();
        Ok(Self {
            counts,
            documents,
            names: NameTerms::new(counts, &labels)?,
            labels,
            hierarchy: Hierarchy::new(kept.len(), &parents),
            parents,
            skips_unrefined: settings.skip_unrefined,
            given,
            ends,
        })
    }

    pub fn labels_of(&self, document: u32) -> &[u32] {
        &self.given[self.ends[document as usize]..self.ends[document as usize + 1]]
    }

    /// The labels for which a document is neither an example nor a counter-example.
    pub(crate) fn undecided(&self, document: u32) -> impl Iterator<Item = u32> {
        self.hierarchy.undecided(if self.skips_unrefined { self.labels_of(document) } else { &[] })
    }

    /// How many of some documents carry each label.
    pub fn label_sizes(&self, documents: &[u32]) -> Vec<u32> {
        let mut sizes = vec![0; self.labels.len()];
        documents
            .iter()
            .flat_map(|&document| self.labels_of(document))
            .for_each(|&label| sizes[label as usize] += 1);
        sizes
    }

    /// From the fewest to the most labels that one of some documents has.
    pub(crate) fn labels_each(&self, documents: &[u32]) -> RangeInclusive<usize> {
        let counts = documents.iter().map(|&document| self.labels_of(document).len());
        counts.clone().min().unwrap_or(0)..=counts.max().unwrap_or(0)
    }

    pub fn truth(&self) -> Truth {
        let documents = &self.counts.catalogue.documents;
        Truth {
            labels: self.labels.clone(),
            ids: documents.iter().map(|document| document.id.clone()).collect(),
            given: (0..documents.len() as u32)
                .map(|document| self.labels_of(document).to_vec())
                .collect(),
            unrefined_parents: if self.skips_unrefined { self.parents.clone() } else { Vec::new() },
        }
    }

    /// The bytes that the vectors of all documents may take.
    pub fn bytes(&self) -> u64 {
        self.counts
            .summary
            .families
            .values()
            .map(|size| 8 * size.non_zeros + 16 * size.terms as u64)
            .sum()
    }

    /// Says what was left out, and how many documents stop at a parent label.
    pub fn describe(&self) {
        let (all, unlabelled, used) = (
            self.counts.catalogue.documents.len(),
            self.counts.catalogue.unlabelled(),
            self.documents.len(),
        );
        if unlabelled > 0 {
            log::warn!("skipping {unlabelled} unlabelled documents");
        }
        if used + unlabelled < all {
            log::info!(
                "using the {used} of {} labelled documents that have marked sections",
                all - unlabelled
            );
        }
        if self.label_sizes(&self.documents).iter().all(|&size| size as usize == used) {
            log::warn!(
                "every document has every label, so there is nothing to learn; add documents with other labels or with none"
            );
        }
        let unrefined = self
            .documents
            .iter()
            .filter(|&&at| self.hierarchy.unrefined(self.labels_of(at)).next().is_some())
            .count();
        if unrefined > 0 {
            let fate = if self.skips_unrefined {
                "are left out for those children"
            } else {
                "count against those children (see train.skip_unrefined)"
            };
            log::info!(
                "{:.0}% of the documents carry a parent label without any of its children, and {fate}",
                100.0 * unrefined as f64 / used as f64
            );
        }
    }
}
