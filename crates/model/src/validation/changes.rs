//! What has changed in the documents since a model was trained, and what learning that does.
//!
//! The model itself cannot be tested on its own documents. So some of the unchanged ones are held
//! out, and the recipe is trained on the others twice: without the changes, and with them.

use foldhash::HashSet;
use lexcat_artifact::Block;
use lexcat_corpus::LabelFinder;
use lexcat_features::Counts;

use super::decisions::{SplitDecisions, Truth};
use super::split_validation::SplitValidation;
use super::test_corpus::{TestCounts, TestDecisions};
use crate::budget::MemoryBudget;
use crate::error::Result;
use crate::model::{DocumentDigests, Model};
use crate::settings::TrainSettings;
use crate::split::{Copies, Split};
use crate::stored::model::trained_on;
use crate::task::Task;
use crate::workload::Workload;

const FOLDS: u128 = 5;
/// Folds are held out in turn until so many documents are tested.
const ENOUGH_TESTED: usize = 1000;
/// Fewer unchanged documents show nothing.
const FEWEST_UNCHANGED: usize = 20;

pub struct ChangesSince<'a> {
    task: Task<'a>,
    settings: &'a TrainSettings,
    unchanged: Vec<u32>,
    /// Numbers of documents.
    pub added: usize,
    pub relabelled: usize,
    pub removed: usize,
    /// Those whose number of documents differs.
    pub labels: Vec<LabelChange>,
}

pub struct LabelChange {
    pub label: String,
    pub documents_before: u32,
    pub documents_now: u32,
}

impl<'a> ChangesSince<'a> {
    pub fn of(previous: &Model, counts: &'a Counts, settings: &'a TrainSettings) -> Result<Self> {
        let task = Task::for_model(counts, settings)?;
        let before = trained_on(previous)?;
        let texts_before: HashSet<u128> = before.iter().map(|digests| digests.text).collect();
        let labelled_before: HashSet<u64> = before.iter().filter_map(|it| it.labelled).collect();
        let now = DocumentDigests::of_all(&counts.catalogue);

        let mut unchanged = Vec::new();
        let mut relabelled = 0;
        let mut texts_now = HashSet::default();
        for &document in &task.documents {
            let DocumentDigests { text, labelled, .. } = now[document as usize];
            texts_now.insert(text);
            let has_same_labels = labelled_before.is_empty()
                || labelled.is_some_and(|it| labelled_before.contains(&it));
            match texts_before.contains(&text) {
                true if has_same_labels => unchanged.push(document),
                true => relabelled += 1,
                false => {}
            }
        }
        Ok(Self {
            added: task.documents.len() - unchanged.len() - relabelled,
            relabelled,
            removed: texts_before.difference(&texts_now).count(),
            labels: label_changes(previous, &task),
            unchanged,
            task,
            settings,
        })
    }

    /// Decisions on the same documents, without the changes and with them. `None` if nothing was
    /// added or relabelled, or if too little is as it was.
    pub fn decisions(&mut self, memory: MemoryBudget) -> Result<Option<[TestDecisions; 2]>> {
        if self.added + self.relabelled == 0 || self.unchanged.len() < FEWEST_UNCHANGED {
            return Ok(None);
        }
        self.task.at_once =
            Workload::one_fit(self.settings, self.task.used).at_once(&self.task, memory)?;
        let folds = self.folds();
        let mut pooled: [Option<SplitDecisions>; 2] = [None, None];
        let mut tested = 0;
        for fold in 0..FOLDS {
            let is_held_out = |document: &u32| folds[*document as usize] == fold;
            let (test, old): (Vec<u32>, Vec<u32>) =
                self.unchanged.iter().copied().partition(is_held_out);
            if tested >= ENOUGH_TESTED || test.is_empty() || old.is_empty() {
                continue;
            }
            tested += test.len();
            let new = self.task.documents.iter().copied().filter(|it| !is_held_out(it)).collect();
            for (so_far, train) in pooled.iter_mut().zip([old, new]) {
                let more = self.decide(Split { train, test: test.clone(), ..Split::default() })?;
                *so_far = Some(joined(so_far.take(), more));
            }
        }
        let [Some(without), Some(with)] = pooled else { return Ok(None) };
        Ok(Some([without, with].map(|decisions| self.as_test(decisions))))
    }

    /// By document. Near copies share a fold.
    fn folds(&self) -> Vec<u128> {
        let Task { documents, counts, .. } = &self.task;
        let mut folds = vec![0; counts.catalogue.documents.len()];
        for (&document, original) in
            documents.iter().zip(Copies::among(&self.task, documents).originals)
        {
            folds[document as usize] = self.task.document(documents[original]).text_digest % FOLDS;
        }
        folds
    }

    fn decide(&self, split: Split) -> Result<SplitDecisions> {
        // The task has only its share of the documents already.
        let settings = TrainSettings { share: 1.0, ..self.settings.clone() };
        Ok(SplitValidation::new(&self.task, split, &[&settings])?.decide(&[0])?.remove(0))
    }

    fn as_test(&self, decisions: SplitDecisions) -> TestDecisions {
        let digest = Block::encode(&decisions.documents).digest();
        TestDecisions {
            truth: Truth::of(&self.task),
            decisions: SplitDecisions { digest, review: None, ..decisions },
            counts: TestCounts::default(),
            provenance: self.task.counts.artifact.as_input("counts"),
        }
    }
}

fn joined(first: Option<SplitDecisions>, mut second: SplitDecisions) -> SplitDecisions {
    let Some(mut first) = first else { return second };
    first.documents.append(&mut second.documents);
    first.scores.append(&mut second.scores);
    first
}

fn label_changes(previous: &Model, task: &Task) -> Vec<LabelChange> {
    let finder = LabelFinder::new(&task.labels, task.concepts.as_ref());
    let change = |(label, documents_now): (&String, u32)| LabelChange {
        label: label.clone(),
        documents_before: 0,
        documents_now,
    };
    let sizes = task.label_sizes(&task.documents);
    let mut changes: Vec<LabelChange> = task.labels.iter().zip(sizes).map(change).collect();
    for ((label, name), &size) in (0..).zip(&previous.labels).zip(&previous.label_sizes) {
        let id = previous.concepts.as_ref().and_then(|concepts| concepts.id_of(label));
        match id.and_then(|id| finder.find(id)).or_else(|| finder.find(name)) {
            Some(now) => changes[now as usize].documents_before += size,
            None => changes.push(LabelChange { documents_before: size, ..change((name, 0)) }),
        }
    }
    changes.retain(|change| change.documents_before != change.documents_now);
    changes
}
