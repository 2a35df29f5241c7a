//! Which documents and labels are learned.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use foldhash::HashSet;
use lexcat_corpus::{DocumentInfo, Hierarchy, LabelConcepts, LabelFinder, text_digest};
use lexcat_features::Counts;
use lexcat_svm::Random;

use crate::budget::AtOnce;
use crate::error::{Error, MOST_LABELS, Result};
use crate::settings::{DocumentChoice, TrainSettings};

/// The share of cases that makes a habit.
const USUALLY: f64 = 0.9;

/// The labels to learn, and the documents to learn them from.
///
/// A document is known by its number in the counts, and a label by its place in `labels`. Every
/// list of documents in this crate is sorted.
pub struct Task<'a> {
    pub counts: &'a Counts,
    /// One of each, until a [`Workload`](crate::Workload) allows more.
    pub at_once: AtOnce,
    /// The documents that take part.
    pub documents: Vec<u32>,
    /// The first `used` are those that documents carry, and each has an SVM. Then come any other
    /// concepts of the vocabulary, which can be suggested by their names.
    pub labels: Vec<String>,
    pub used: usize,
    pub concepts: Option<LabelConcepts>,
    /// Child and parent.
    pub parents: Vec<(u32, u32)>,
    pub hierarchy: Hierarchy,
    pub(crate) skips_unrefined: bool,
    pub(crate) suggests_unseen: bool,
    /// Document `i` has the labels `true_labels[ends[i]..ends[i + 1]]`.
    true_labels: Vec<u32>,
    ends: Vec<usize>,
}

impl<'a> Task<'a> {
    pub fn new(counts: &'a Counts, settings: &TrainSettings) -> Result<Self> {
        settings.validate()?;
        let catalogue = &counts.catalogue;
        let documents = chosen_documents(counts, settings)?;
        let kept = chosen_labels(counts, &documents, settings)?;

        let mut numbers = vec![None; catalogue.labels.len()];
        for (number, &label) in (0..).zip(&kept) {
            numbers[label] = Some(number);
        }
        let number_of = |label: &u32| numbers[*label as usize];
        let mut true_labels = Vec::new();
        let mut ends = vec![0];
        for document in &catalogue.documents {
            true_labels.extend(document.label_list().iter().filter_map(number_of));
            ends.push(true_labels.len());
        }
        let renumbered = |(child, parent): &(u32, u32)| number_of(child).zip(number_of(parent));
        let parents: Vec<_> = catalogue.parents.iter().filter_map(renumbered).collect();
        if settings.skip_unrefined && parents.is_empty() {
            return Err(Error::NoHierarchy);
        }
        let mut labels: Vec<String> =
            kept.iter().map(|&label| catalogue.labels[label].clone()).collect();
        let mut concepts = catalogue.concepts.as_ref().map(|all| LabelConcepts {
            thesaurus: all.thesaurus.clone(),
            by_label: kept.iter().map(|&label| all.by_label[label]).collect(),
        });
        let suggests_unseen = settings.suggests_unseen() && concepts.is_some();
        if let Some(concepts) = concepts.as_mut().filter(|_| suggests_unseen) {
            add_unused_concepts(&mut labels, concepts);
        }
        Ok(Self {
            counts,
            at_once: AtOnce::ONE,
            documents,
            hierarchy: Hierarchy::new(labels.len(), &parents),
            labels,
            used: kept.len(),
            concepts,
            suggests_unseen,
            parents,
            skips_unrefined: settings.skip_unrefined,
            true_labels,
            ends,
        })
    }

    /// With only the share of the documents that the recipe trains on.
    pub(crate) fn for_model(counts: &'a Counts, settings: &TrainSettings) -> Result<Self> {
        let task = Self::new(counts, settings)?;
        Ok(Self { documents: task.share_of(&task.documents, settings), ..task })
    }

    /// A random `train.share` of some documents. A larger share holds every smaller one.
    pub(crate) fn share_of(&self, documents: &[u32], settings: &TrainSettings) -> Vec<u32> {
        let mut chosen = documents.to_vec();
        if settings.share < 1.0 {
            chosen.sort_by_cached_key(|&document| {
                let id = text_digest(&self.document(document).id);
                Random::new(settings.seed, id as u64).share().to_bits()
            });
            chosen.truncate((settings.share * documents.len() as f64).ceil() as usize);
            chosen.sort_unstable();
        }
        chosen
    }

    pub(crate) fn document(&self, document: u32) -> &DocumentInfo {
        &self.counts.catalogue.documents[document as usize]
    }

    pub fn labels_of(&self, document: u32) -> &[u32] {
        &self.true_labels[self.ends[document as usize]..self.ends[document as usize + 1]]
    }

    pub(crate) fn used_labels(&self) -> Vec<u32> {
        (0..self.used as u32).collect()
    }

    /// By label.
    pub(crate) fn names(&self) -> Vec<Vec<&str>> {
        let Some(LabelConcepts { thesaurus, by_label }) = &self.concepts else {
            return self.labels.iter().map(|label| vec![label.as_str()]).collect();
        };
        let mut names = thesaurus.names_by_concept();
        by_label.iter().flatten().map(|&it| std::mem::take(&mut names[it as usize])).collect()
    }

    /// Whether a child label goes with a parent. Indexers who work from a thesaurus give only the
    /// narrowest concept, unless these documents show otherwise.
    pub(crate) fn gives_parents_too(&self, documents: &[u32]) -> bool {
        if self.concepts.is_none() {
            return true;
        }
        let mut children = 0;
        let mut with_parent = 0;
        for labels in documents.iter().map(|&document| self.labels_of(document)) {
            for parents in labels.iter().map(|&label| &self.hierarchy.parents[label as usize]) {
                children += usize::from(!parents.is_empty());
                with_parent += usize::from(parents.iter().any(|parent| labels.contains(parent)));
            }
        }
        children > 0 && with_parent as f64 >= USUALLY * children as f64
    }

    /// The labels for which a document is neither an example nor a counter-example.
    pub(crate) fn undecided(&self, document: u32) -> impl Iterator<Item = u32> {
        self.hierarchy.undecided(if self.skips_unrefined { self.labels_of(document) } else { &[] })
    }

    /// How many of some documents carry each label.
    pub fn label_sizes(&self, documents: &[u32]) -> Vec<u32> {
        let mut sizes = vec![0; self.labels.len()];
        for &label in documents.iter().flat_map(|&document| self.labels_of(document)) {
            sizes[label as usize] += 1;
        }
        sizes
    }

    /// From the fewest to the most labels that one of some documents has.
    pub(crate) fn labels_each(&self, documents: &[u32]) -> RangeInclusive<usize> {
        let counts = documents.iter().map(|&document| self.labels_of(document).len());
        counts.clone().min().unwrap_or(0)..=counts.max().unwrap_or(0)
    }
}

fn add_unused_concepts(labels: &mut Vec<String>, concepts: &mut LabelConcepts) {
    let used: HashSet<u32> = concepts.by_label.iter().flatten().copied().collect();
    for concept in concepts.thesaurus.current().filter(|concept| !used.contains(concept)) {
        labels.push(concepts.thesaurus.term(concept).to_owned());
        concepts.by_label.push(Some(concept));
    }
}

fn chosen_documents(counts: &Counts, settings: &TrainSettings) -> Result<Vec<u32>> {
    let catalogue = &counts.catalogue;
    if catalogue.unlabelled() == catalogue.documents.len() {
        return Err(Error::NoLabelledDocuments { counts: counts.artifact.name.clone() });
    }
    let mut documents = Vec::new();
    for (number, document) in (0..).zip(&catalogue.documents) {
        let is_wanted = settings.documents == DocumentChoice::All || document.has_sections;
        if catalogue.is_labelled(document) && is_wanted {
            documents.push(number);
        }
    }
    if documents.is_empty() {
        return Err(Error::NoSectionedDocuments { counts: counts.artifact.name.clone() });
    }
    Ok(documents)
}

/// The labels to learn, by their sorted numbers in the catalogue.
fn chosen_labels(
    counts: &Counts,
    documents: &[u32],
    settings: &TrainSettings,
) -> Result<Vec<usize>> {
    let catalogue = &counts.catalogue;
    let mut sizes = vec![0; catalogue.labels.len()];
    for &document in documents {
        for &label in catalogue.documents[document as usize].label_list() {
            sizes[label as usize] += 1;
        }
    }
    let mut kept = if settings.labels.is_empty() {
        (0..sizes.len()).collect()
    } else {
        labels_named(counts, &settings.labels)?
    };
    let least = settings.min_label_documents.max(1);
    kept.retain(|&label| sizes[label] >= least && !catalogue.is_outside(label as u32));
    kept.sort_by_key(|&label| (Reverse(sizes[label]), label));
    kept.dedup();
    if settings.top_labels > 0 {
        kept.truncate(settings.top_labels);
    }
    kept.sort_unstable();
    match kept.len() {
        0 => Err(Error::NoLabelLeft { counts: counts.artifact.name.clone(), least }),
        1..=MOST_LABELS => Ok(kept),
        _ => Err(Error::TooManyLabels { counts: counts.artifact.name.clone() }),
    }
}

fn labels_named(counts: &Counts, names: &[String]) -> Result<Vec<usize>> {
    let finder = LabelFinder::new(&counts.catalogue.labels, counts.catalogue.concepts.as_ref());
    let find = |name: &String| {
        finder.find(name).map(|label| label as usize).ok_or_else(|| Error::UnknownLabel {
            label: name.clone(),
            counts: counts.artifact.name.clone(),
        })
    };
    names.iter().map(find).collect()
}
